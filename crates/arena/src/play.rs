//! Refereeing one game, and one pair of games.

use std::sync::Mutex;

use outflank_records::{Forfeit, TimeControl};
use outflank_rules::{Game, IllegalMove};

use crate::{
    Clock, Pair, PlayedGame, Player, PlayerError, Resignation, Seat, Stop, Stopwatch, derive_seed,
};

/// A game that could not be finished.
#[derive(Debug, thiserror::Error)]
#[error("{fault}; {}", so_far(.game))]
pub struct GameError {
    /// The player at fault.
    pub seat: Seat,
    /// What it did.
    pub fault: Fault,
    /// The game up to the fault.
    pub game: Game,
}

fn so_far(game: &Game) -> String {
    match game.moves() {
        [] => "no move had been played".to_owned(),
        _ => format!("the game so far: {}", game.transcript()),
    }
}

/// What a player did to end a game early.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// It gave no move.
    #[error("{0}")]
    Failed(PlayerError),
    /// It gave a move against the rules.
    #[error("it played an illegal move: {0}")]
    Illegal(IllegalMove),
    /// Nothing: the game was stopped while it was to move.
    #[error("it was asked to stop")]
    Stopped,
}

/// Plays `opening` with both colours. Apart from the thinking times, the result is a function of
/// the players' settings, the opening and the seed. A `stop` ends it within a move.
///
/// ```
/// use outflank_arena::{Openings, Stop, baselines::{AlphaBeta, Random}, play_pair};
///
/// let (openings, stop) = (Openings::built_in(), Stop::default());
/// let pair = play_pair(&mut AlphaBeta::new(2, 8), &mut Random::new(), openings.get(0), 1, &stop)?;
/// assert_eq!(pair.half_points(), 4);
/// # Ok::<(), outflank_arena::GameError>(())
/// ```
pub fn play_pair(
    first: &mut dyn Player,
    second: &mut dyn Player,
    opening: &Game,
    seed: u64,
    stop: &Stop,
) -> Result<Pair, GameError> {
    let halted = || stop.is_raised();
    let mut play =
        |number| play_game([first, second], number, opening, seed, None, [None; 2], &halted);
    Ok(Pair([play(0)?, play(1)?]))
}

/// Plays game `number` of a match, which is one of the pair that has this opening and seed.
pub(crate) fn play_game(
    mut players: [&mut dyn Player; 2],
    number: usize,
    opening: &Game,
    seed: u64,
    control: Option<TimeControl>,
    turns: [Option<&Mutex<()>>; 2],
    halted: &dyn Fn() -> bool,
) -> Result<PlayedGame, GameError> {
    let mut played = PlayedGame::begin(number, opening.clone(), control);
    let mut clocks = [control.map(Clock::from).unwrap_or_default(); 2];
    let blame = |seat, fault, game: &Game| GameError { seat, fault, game: game.clone() };

    let game_seed = derive_seed(seed, played.first_color as u64);
    for seat in [Seat::First, Seat::Second] {
        players[seat as usize]
            .new_game(derive_seed(game_seed, seat as u64))
            .map_err(|error| blame(seat, Fault::Failed(error), opening))?;
    }
    let stopwatch = Stopwatch::start();
    while !played.game.is_over() && played.forfeit.is_none() {
        played.game.pass_if_forced();
        let seat = played.seat_of(played.game.position().turn);
        let (player, clock) = (&mut players[seat as usize], &mut clocks[seat as usize]);
        let _turn = turns[seat as usize].map(Mutex::lock);
        let started = stopwatch.elapsed();
        let spent = clock.start_move(played.game.position().board.empties(), &stopwatch, halted);
        player.set_clock(clock);
        let answer = (!halted()).then(|| player.choose_within(&played.game, &spent));
        // A search that was cut short gives another move than the match should have.
        let Some(answer) = answer.filter(|_| !halted()) else {
            return Err(blame(seat, Fault::Stopped, &played.game));
        };
        let (time, left) = (stopwatch.elapsed() - started, clock.left());
        played.time_next_move(left.map_or(time, |left| time.min(left)));
        clock.spend(time.as_secs_f64());

        match answer {
            _ if left.is_some_and(|left| time > left) => {
                played.forfeit = Some((seat, Forfeit::Time))
            }
            Err(error) if error.is::<Resignation>() => {
                played.forfeit = Some((seat, Forfeit::Resignation));
            }
            Err(error) => return Err(blame(seat, Fault::Failed(error), &played.game)),
            Ok(choice) => {
                let legal = played.game.play(choice.mv);
                legal.map_err(|error| blame(seat, Fault::Illegal(error), &played.game))?;
            }
        }
    }
    Ok(played)
}
