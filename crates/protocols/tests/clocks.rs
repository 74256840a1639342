//! What a player is shown of its clock under GTP, under NBoard and in a match.

use std::{
    io::Cursor,
    sync::{Arc, Mutex},
    time::Duration,
};

use outflank_arena::{Clock, Match, Openings, Player, PlayerError, Session, baselines::Greedy};
use outflank_protocols::{GtpServer, NBoardServer};
use outflank_records::TimeControl;
use outflank_rules::{Game, Square};

/// A player that notes the whole seconds on its clock.
#[derive(Clone, Default)]
struct Witness {
    seconds: Arc<Mutex<Vec<Option<u64>>>>,
}

impl Witness {
    fn seconds(&self) -> Vec<Option<u64>> {
        self.seconds.lock().unwrap().clone()
    }
}

impl Player for Witness {
    fn new_game(&mut self, _: u64) -> Result<(), PlayerError> {
        Ok(())
    }

    fn choose(&mut self, game: &Game) -> Result<Square, PlayerError> {
        Greedy::new().choose(game)
    }

    fn set_clock(&mut self, clock: &Clock) {
        self.seconds.lock().unwrap().push(clock.left().map(|left| left.as_secs()));
    }
}

fn nboard(player: impl Player + 'static, requests: &'static str) {
    NBoardServer::new(Session::new(Box::new(player), 0))
        .serve(Cursor::new(requests), vec![])
        .unwrap();
}

#[test]
fn gtp_ignores_a_time_of_zero_unless_there_is_a_limit() {
    let witness = Witness::default();
    let requests = "time_left b 0 0\nreg_genmove b\ntime_settings 60 0 0\nreg_genmove b\n\
                    time_left b 0 0\nreg_genmove b\nclear_board\nreg_genmove b";
    GtpServer::new(Session::new(Box::new(witness.clone()), 0))
        .serve(requests.as_bytes(), vec![])
        .unwrap();
    assert_eq!(witness.seconds(), [None, Some(60), Some(0), Some(60)]);
}

#[test]
fn nboard_takes_the_times_of_the_moves_from_the_clocks_of_the_game() {
    let witness = Witness::default();
    nboard(
        witness.clone(),
        "set game (;TB[5:00/2]TW[1:00]B[F5//100]W[D6/1.5/9.5];)\ngo\nmove C3//0:50\ngo\n\
         move D3\ngo\nset game (;TI[0];)\ngo",
    );
    assert_eq!(witness.seconds()[..3].iter().flatten().collect::<Vec<_>>(), [&202, &50, &154]);
    assert_eq!(witness.seconds()[3], None);
}

#[test]
fn each_game_of_a_match_has_a_new_clock_and_its_increments() {
    let (witness, openings) = (Witness::default(), Openings::built_in());
    let mut terms = Match::new(&openings, 1);
    let [main, increment] = [1000, 10_000].map(Duration::from_secs);
    (terms.threads, terms.clock) = (1, Some(TimeControl::new(main, increment)));
    let mut records = Vec::new();
    let report =
        terms.play([&|| witness.clone(), &Greedy::new], |game, _| records.push(game.record()));

    let seconds = witness.seconds();
    assert_eq!(seconds.iter().filter(|&&left| left == Some(1000)).count(), 2);
    assert!(seconds[1] > Some(10_000) && seconds[1] < Some(11_000));
    assert_eq!(
        report.summary.thinking[0].allowed,
        2 * main + (seconds.len() as u32 - 2) * increment
    );
    assert!(records[0].notes[7].seconds.is_none() && records[0].notes[8].seconds.is_some());
}
