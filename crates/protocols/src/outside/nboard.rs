//! The GUI's side of the NBoard protocol.

use std::time::Duration;

use outflank_arena::{Clock, Player, PlayerError, Resignation};
use outflank_records::{Note, Record, TimeControl, ggf};
use outflank_rules::{Game, Move, Square};
use outflank_search::Choice;

use super::{EngineError, Program, answer::parse_move, process::Process};

/// A program that speaks NBoard, version 2.
///
/// It is sent the whole position before each move, so it can be asked about any position, and
/// there is no state on which the two sides could disagree.
pub struct NBoardEngine {
    program: Program,
    depth: u32,
    clock: Clock,
    /// Taken out while in use, so that an error ends the program.
    process: Option<Process>,
    pings: u64,
}

impl NBoardEngine {
    /// A player that will run `program` and set its search depth.
    pub fn new(program: Program, depth: u32) -> Self {
        Self { program, depth, clock: Clock::default(), process: None, pings: 0 }
    }

    fn resume(&mut self) -> Result<Process, EngineError> {
        if let Some(process) = self.process.take() {
            return Ok(process);
        }
        let mut process = Process::start(&self.program)?;
        process.send("nboard 2")?;
        process.send(&format!("set depth {}", self.depth))?;
        Ok(process)
    }

    /// The program's move, and the margin that it gives with it.
    fn go(&mut self, game: &Game) -> Result<(Square, Option<f32>), PlayerError> {
        let mut process = self.resume()?;
        process.send(&format!("set game {}", position_with_clock(game, &self.clock)))?;
        process.send("go")?;
        process.wait_by(&self.clock);
        let (square, margin) =
            process.receive_until(|line| line.strip_prefix("===").map(parse_answer))??;
        self.process = Some(process);
        Ok((square.ok_or(Resignation)?, margin))
    }
}

impl Player for NBoardEngine {
    /// Waits until the program is idle, so that its start is not timed as a move and nothing
    /// that it said earlier is taken for one. NBoard has no seeds.
    fn new_game(&mut self, _seed: u64) -> Result<(), PlayerError> {
        let mut process = self.resume()?;
        self.pings += 1;
        let number = self.pings.to_string();
        process.send(&format!("ping {number}"))?;
        process
            .receive_until(|line| line.split_whitespace().eq(["pong", &number]).then_some(()))?;
        self.process = Some(process);
        Ok(())
    }

    fn choose(&mut self, game: &Game) -> Result<Square, PlayerError> {
        Ok(self.go(game)?.0)
    }

    fn choose_within(&mut self, game: &Game, _: &dyn Fn() -> f32) -> Result<Choice, PlayerError> {
        let (square, margin) = self.go(game)?;
        let mut choice = Choice::from(Move::from(square));
        choice.margin = margin;
        Ok(choice)
    }

    fn set_clock(&mut self, clock: &Clock) {
        self.clock = *clock;
    }
}

/// Reads `F5/1.5/0.2`, or Edax's `f5 1.5 0.2`.
fn parse_answer(answer: &str) -> Result<(Option<Square>, Option<f32>), EngineError> {
    let fields = ggf::parse_move(&answer.trim().replace(' ', "/"));
    Ok((parse_move(answer)?, fields.ok().and_then(|(_, note)| note.eval)))
}

/// The position as GGF, in which the mover has the time that `clock` has left.
///
/// Engines read a game's clock in whole seconds, but a move's time to any precision. So the clock
/// is rounded up, and the last two moves are included, of which the mover's took the difference.
fn position_with_clock(game: &Game, clock: &Clock) -> Record {
    let mut record = Record::new(Game::new(game.position()));
    let Some(left) = clock.left() else { return record };
    let increment = Duration::from_secs(clock.increment().as_secs());
    let mut main = Duration::from_secs(left.as_secs().max(1));
    if let [.., (before, own), (_, reply)] = game.turns().collect::<Vec<_>>()[..] {
        record.game = Game::new(before);
        for mv in [own, reply] {
            record.game.play(mv).expect("it was played there");
        }
        main = Duration::from_secs(left.as_secs().saturating_add(1));
        record.notes = vec![Note::default()];
        record.notes[0].seconds = Some((main.saturating_sub(left) + increment).as_secs_f32());
    }
    record.clocks = [Some(TimeControl::new(main, increment)); 2];
    record
}
