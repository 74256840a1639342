//! The controller's side of the Go Text Protocol.

use std::mem;

use outflank_arena::{Clock, Period, Player, PlayerError, Resignation};
use outflank_rules::{Color, Game, Position, Square};

use super::{
    EngineError, Program,
    answer::{excerpt, parse_move},
    process::Process,
};

/// A program that speaks GTP, version 2.
///
/// It is spoken to in the dialect that GRhino, Edax and Egaroucid all accept: no ids, colours in
/// lower case, no pass ever sent, and no move asked of a side that has none.
pub struct GtpEngine {
    program: Program,
    clock: Clock,
    /// Taken out while in use, so that an error ends the program.
    connection: Option<Connection>,
}

impl GtpEngine {
    /// A player that will run `program`.
    pub fn new(program: Program) -> Self {
        Self { program, clock: Clock::default(), connection: None }
    }

    fn resume(&mut self) -> Result<Connection, EngineError> {
        self.connection.take().map_or_else(|| Connection::start(&self.program), Ok)
    }
}

impl Player for GtpEngine {
    /// GTP has no seeds: a program that plays at random does so by its own.
    fn new_game(&mut self, _seed: u64) -> Result<(), PlayerError> {
        let mut connection = self.resume()?;
        connection.clear_board()?;
        self.connection = Some(connection);
        Ok(())
    }

    fn choose(&mut self, game: &Game) -> Result<Square, PlayerError> {
        if game.start() != Position::START {
            return Err(EngineError::CustomStart.into());
        }
        let mut connection = self.resume()?;
        connection.catch_up(game)?;
        let answer = connection.generate_move(game.position(), &self.clock)?;
        self.connection = Some(connection);
        Ok(answer.ok_or(Resignation)?)
    }

    fn set_clock(&mut self, clock: &Clock) {
        self.clock = *clock;
    }
}

struct Connection {
    process: Process,
    /// The moves on the program's board.
    known: Vec<(Color, Square)>,
    /// Whether it has been sent the time settings of this game.
    is_timed: bool,
}

impl Connection {
    fn start(program: &Program) -> Result<Self, EngineError> {
        let process = Process::start(program)?;
        let mut connection = Self { process, known: Vec::new(), is_timed: false };
        connection.ask("boardsize 8")?;
        Ok(connection)
    }

    fn clear_board(&mut self) -> Result<(), EngineError> {
        (self.known, self.is_timed) = (Vec::new(), false);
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

    /// A program need not know these commands, and is held to its clock all the same.
    fn tell_time(&mut self, position: Position, clock: &Clock) -> Result<(), EngineError> {
        let Some(Period { seconds, moves }) = in_whole_seconds(clock, position.board.empties())
        else {
            return Ok(());
        };
        let settings = (!mem::replace(&mut self.is_timed, true)).then(|| match moves {
            0 => format!("time_settings {seconds} 0 0"),
            _ => format!("time_settings 0 {seconds} {moves}"),
        });
        let left = format!("time_left {} {seconds} {moves}", position.turn);
        for request in settings.into_iter().chain([left]) {
            match self.ask(&request) {
                Ok(_) | Err(EngineError::Refused { .. }) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// None if the program resigns.
    fn generate_move(
        &mut self,
        position: Position,
        clock: &Clock,
    ) -> Result<Option<Square>, EngineError> {
        self.tell_time(position, clock)?;
        let square = parse_move(&self.ask_by(&format!("genmove {}", position.turn), clock)?)?;
        self.known.extend(square.map(|square| (position.turn, square)));
        Ok(square)
    }

    fn ask(&mut self, request: &str) -> Result<String, EngineError> {
        self.ask_by(request, &Clock::default())
    }

    /// Sends a request and returns the first line of its reply. Banners before it are skipped, and
    /// so is what is left of a refusal.
    fn ask_by(&mut self, request: &str, clock: &Clock) -> Result<String, EngineError> {
        self.process.send(request)?;
        self.process.wait_by(clock);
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

/// A clock as GTP can tell it, which has only whole seconds and no increment. Rounding down would
/// turn less than a second into no time, and rounding up would lure the program into overstepping.
/// So that is told as one second for as many moves as the clock allows in a second.
fn in_whole_seconds(clock: &Clock, empties: usize) -> Option<Period> {
    Some(match clock.left()?.as_secs() {
        0 => Period { seconds: 1.0, moves: clock.allowance(empties)?.recip().ceil() as u32 },
        seconds => Period { seconds: seconds as f64, moves: 0 },
    })
}
