//! The controller's side of the Go Text Protocol.

use outflank_rules::{Color, Game, Position, Square};

use super::{EngineError, Program, excerpt, parse_move, process::Process};
use crate::{Player, PlayerError};

/// A program that speaks GTP, version 2.
///
/// It is spoken to in the dialect that GRhino, Edax and Egaroucid all accept: no ids, colours in
/// lower case, no pass ever sent, and no move asked of a side that has none.
pub struct GtpEngine {
    program: Program,
    /// Taken out while in use, so that an error ends the program.
    session: Option<Session>,
}

impl GtpEngine {
    /// A player that will run `program`.
    pub fn new(program: Program) -> Self {
        Self { program, session: None }
    }

    fn resume(&mut self) -> Result<Session, EngineError> {
        self.session.take().map_or_else(|| Session::start(&self.program), Ok)
    }
}

impl Player for GtpEngine {
    /// GTP has no seeds: a program that plays at random does so by its own.
    fn new_game(&mut self, _seed: u64) -> Result<(), PlayerError> {
        let mut session = self.resume()?;
        session.clear_board()?;
        self.session = Some(session);
        Ok(())
    }

    fn choose(&mut self, game: &Game) -> Result<Square, PlayerError> {
        if game.start() != Position::START {
            return Err(EngineError::CustomStart.into());
        }
        let mut session = self.resume()?;
        session.catch_up(game)?;
        let square = session.generate_move(game.position().turn)?;
        self.session = Some(session);
        Ok(square)
    }
}

struct Session {
    process: Process,
    /// The moves on the program's board.
    known: Vec<(Color, Square)>,
}

impl Session {
    fn start(program: &Program) -> Result<Self, EngineError> {
        let mut session = Self { process: Process::start(program)?, known: Vec::new() };
        session.ask("boardsize 8")?;
        Ok(session)
    }

    fn clear_board(&mut self) -> Result<(), EngineError> {
        self.known.clear();
        self.ask("clear_board").map(drop)
    }

    /// Brings the program's board to the position of `game`.
    fn catch_up(&mut self, game: &Game) -> Result<(), EngineError> {
        let placed = game.turns().filter_map(|(position, mv)| Some((position.turn, mv.square()?)));
        let moves: Vec<_> = placed.collect();
        if !moves.starts_with(&self.known) {
            self.clear_board()?;
        }
        for (color, square) in &moves[self.known.len()..] {
            self.ask(&format!("play {color} {square}"))?;
        }
        self.known = moves;
        Ok(())
    }

    fn generate_move(&mut self, color: Color) -> Result<Square, EngineError> {
        let square = parse_move(&self.ask(&format!("genmove {color}"))?)?;
        self.known.push((color, square));
        Ok(square)
    }

    /// Sends a request and returns the first line of its reply. Banners before it are skipped.
    fn ask(&mut self, request: &str) -> Result<String, EngineError> {
        self.process.send(request)?;
        let reply = self.process.receive_until(|line| match line.split_at_checked(1)? {
            ("=", text) => Some(Ok(text.to_owned())),
            ("?", reason) => Some(Err(excerpt(reason))),
            _ => None,
        })?;
        let text =
            reply.map_err(|reason| EngineError::Refused { request: request.into(), reason })?;
        while !self.process.receive()?.is_empty() {}
        Ok(text)
    }
}
