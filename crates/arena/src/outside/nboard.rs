//! The GUI's side of the NBoard protocol.

use outflank_records::Record;
use outflank_rules::{Game, Square};

use super::{EngineError, Program, parse_move, process::Process};
use crate::{Player, PlayerError};

/// A program that speaks NBoard, version 2.
///
/// It is sent the whole position before each move, so it can be asked about any position, and
/// there is no state on which the two sides could disagree.
pub struct NBoardEngine {
    program: Program,
    depth: u32,
    /// Taken out while in use, so that an error ends the program.
    process: Option<Process>,
    pings: u64,
}

impl NBoardEngine {
    /// A player that will run `program` and set its search depth.
    pub fn new(program: Program, depth: u32) -> Self {
        Self { program, depth, process: None, pings: 0 }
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
        let mut process = self.resume()?;
        process.send(&format!("set game {}", Record::new(Game::new(game.position()))))?;
        process.send("go")?;
        let square = process.receive_until(|line| line.strip_prefix("===").map(parse_move))??;
        self.process = Some(process);
        Ok(square)
    }
}
