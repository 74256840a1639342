//! Any player as an NBoard engine.

mod inbox;
mod request;

use std::{
    fmt::Display,
    io::{self, BufRead, Write},
    mem,
    time::{Duration, Instant},
};

use inbox::Inbox;
use outflank_arena::{Clock, Session};
use outflank_records::{Record, TimeControl};
use outflank_rules::{Color, Game, Move};
use outflank_search::Analysis;
use request::Request;

/// No game has more moves.
const MAX_DEPTH: u32 = 60;
/// NBoard leaves this out of a clock.
const USUAL_GRACE: Duration = Duration::from_secs(120);
const NO_SCORES: &str = "this player does not score moves";

/// Speaks NBoard's protocol, version 2, for any player.
///
/// It listens while it thinks, so a `ping` or the end of the input ends a search. A line that it
/// does not know is ignored. One that is malformed or illegal gets a `status` and changes nothing.
/// It keeps the clocks of the GUI's game, and plans its time by them.
///
/// ```
/// use outflank_arena::{Session, baselines::Greedy};
/// use outflank_protocols::NBoardServer;
///
/// let mut replies = Vec::new();
/// let mut server = NBoardServer::new(Session::new(Box::new(Greedy::new()), 0));
/// server.serve(&b"move F5\nmove A1\nping 7\n"[..], &mut replies)?;
/// assert_eq!(replies, b"status error: a1 flips no disc\npong 7\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct NBoardServer {
    session: Session,
    game: Game,
    /// Black's and White's.
    clocks: [Clock; 2],
    /// What the last `go` in this position took, for a GUI that does not time the moves it sends.
    own_seconds: f32,
}

impl NBoardServer {
    /// A server at the start of a game.
    pub fn new(session: Session) -> Self {
        let (game, clocks) = Default::default();
        Self { session, game, clocks, own_seconds: 0.0 }
    }

    /// Answers requests until `quit` or the end of the input.
    pub fn serve(
        &mut self,
        input: impl BufRead + Send + 'static,
        mut output: impl Write,
    ) -> io::Result<()> {
        let (inbox, gui) = (Inbox::open(input)?, &mut Gui(&mut output));
        loop {
            let (request, started) = (inbox.receive()?, Instant::now());
            let cancelled = || inbox.cancels(started);
            match request {
                Request::Greeting => gui.send("set myname Outflank")?,
                Request::SetDepth(depth) => self.set_depth(depth, gui)?,
                Request::SetGame(record) => self.set_game(*record),
                Request::Move(mv, seconds) => self.play(mv, seconds, gui)?,
                Request::Go => self.go(&cancelled, gui)?,
                Request::Hint(count) => self.hint(count, &cancelled, gui)?,
                Request::Analyze => self.analyze(&cancelled, gui)?,
                Request::Ping(number) => gui.send(format!("pong {number}").trim_end())?,
                Request::Learn => gui.send("learned")?,
                Request::Malformed(how) => gui.complain(how)?,
                Request::Quit => return Ok(()),
            }
        }
    }

    fn set_depth(&mut self, depth: u32, gui: &mut Gui) -> io::Result<()> {
        let depth = depth.min(MAX_DEPTH);
        if !self.session.set_depth(depth) {
            return Ok(());
        }
        gui.send(format!("set myname Outflank{depth}"))
    }

    /// The clocks are those of the game's start, less the times of its moves.
    fn set_game(&mut self, record: Record) {
        let clock = |it: TimeControl| Clock::from(it).with_grace(it.grace.unwrap_or(USUAL_GRACE));
        self.clocks = record.clocks.map(|control| control.map(clock).unwrap_or_default());
        for ((position, _), note) in record.game.turns().zip(&record.notes) {
            self.clocks[position.turn as usize].spend(note.seconds.unwrap_or_default().into());
        }
        (self.game, self.own_seconds) = (record.game, 0.0);
    }

    fn play(&mut self, mv: Move, seconds: Option<f32>, gui: &mut Gui) -> io::Result<()> {
        let played = match mv {
            Move::Place(square) => self.game.place(square),
            Move::Pass => self.game.play(mv),
        };
        if let Err(illegal) = played {
            return gui.complain(illegal);
        }
        let (mover, own_seconds) = (!self.game.position().turn, mem::take(&mut self.own_seconds));
        self.clocks[mover as usize].spend(seconds.unwrap_or(own_seconds).into());
        Ok(())
    }

    fn go(&mut self, cancelled: &dyn Fn() -> bool, gui: &mut Gui) -> io::Result<()> {
        let clock = &self.clocks[self.game.position().turn as usize];
        let (choice, time) = match self.session.choose_by(&self.game, clock, cancelled) {
            Ok(chosen) => chosen,
            Err(error) => return gui.complain(format!("the player failed: {error}")),
        };
        let margin = choice.margin.map(|margin| format!("{margin:.2}")).unwrap_or_default();
        self.own_seconds = time.as_secs_f32();
        gui.send(format!("=== {}/{margin}/{:.3}", name(choice.mv), self.own_seconds))
    }

    /// A long search shows each round as it ends. A short one shows only its last.
    fn hint(
        &mut self,
        count: usize,
        cancelled: &dyn Fn() -> bool,
        gui: &mut Gui,
    ) -> io::Result<()> {
        const QUIET_SECONDS: f32 = 0.5;
        let (started, mut shown) = (Instant::now(), None);
        let last =
            self.session.analyze_until(self.game.position().board, cancelled, &mut |round| {
                if started.elapsed().as_secs_f32() > QUIET_SECONDS {
                    shown = Some(gui.show(round, count));
                }
            });
        let Some(last) = last else { return gui.complain(NO_SCORES) };
        shown.unwrap_or_else(|| gui.show(&last, count))?;
        gui.send("status")
    }

    /// Black's margin in each position, which is what the GUI plots. It starts from the last, where
    /// the solver learns most.
    fn analyze(&mut self, cancelled: &dyn Fn() -> bool, gui: &mut Gui) -> io::Result<()> {
        let mut game = self.game.clone();
        while !cancelled() {
            let board = game.position().board;
            let Some(analysis) = self.session.analyze_until(board, cancelled, &mut |_| {}) else {
                return gui.complain(NO_SCORES);
            };
            let best = analysis.moves.first().map(|scored| scored.margin);
            let margin = best.unwrap_or(board.final_margin().into());
            // Taken from zero, since a negated zero would be printed with its sign.
            let margin = if game.position().turn == Color::Black { margin } else { 0.0 - margin };
            gui.send(format!("analysis {} {margin:.2}", game.moves().len()))?;
            if game.undo().is_none() {
                break;
            }
        }
        Ok(())
    }
}

struct Gui<'a>(&'a mut dyn Write);

impl Gui<'_> {
    fn send(&mut self, line: impl Display) -> io::Result<()> {
        writeln!(self.0, "{line}")?;
        self.0.flush()
    }

    fn complain(&mut self, problem: impl Display) -> io::Result<()> {
        self.send(format!("status error: {problem}").replace(char::is_control, " "))
    }

    /// The best `count` moves. Their depth is the one that `set depth` would give their search.
    fn show(&mut self, analysis: &Analysis, count: usize) -> io::Result<()> {
        let depth = analysis.depth.max(analysis.simulations.max(1).ilog2()).to_string();
        analysis.moves.iter().take(count).try_for_each(|scored| {
            let line: String = scored.line.iter().copied().map(name).collect();
            let depth = if scored.exact { "100%" } else { &depth };
            self.send(format!("search {line} {:.2} 0 {depth}", scored.margin))
        })
    }
}

fn name(mv: Move) -> String {
    mv.square().map_or("PA".to_owned(), |square| square.to_string().to_uppercase())
}
