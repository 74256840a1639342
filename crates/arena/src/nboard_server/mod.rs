//! Any player as an NBoard engine.

mod inbox;
mod request;

use std::{
    fmt::Display,
    io::{self, BufRead, Write},
    time::Instant,
};

use inbox::Inbox;
use outflank_mcts::{Analysis, Effort};
use outflank_rules::{Game, Move};
use request::Request;

use crate::Engine;

/// `set depth N` asks for 2^N simulations, up to this N: several seconds a move.
const MAX_DEPTH: u32 = 22;
const NO_SCORES: &str = "this player does not score moves";

/// Speaks NBoard's protocol, version 2, for an [`Engine`].
///
/// It listens while it thinks, so a `ping` or the end of the input ends a search. A line that it
/// does not know is ignored. One that is malformed or illegal gets a `status` and changes nothing.
///
/// ```
/// use outflank_arena::{Engine, NBoardServer, baselines::Greedy};
///
/// let mut replies = Vec::new();
/// let mut server = NBoardServer::new(Engine::new(Greedy::new(), 0), false);
/// server.serve(&b"move F5\nmove A1\nping 7\n"[..], &mut replies)?;
/// assert_eq!(replies, b"status error: a1 flips no disc\npong 7\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct NBoardServer {
    engine: Engine,
    follows_depth: bool,
    game: Game,
}

impl NBoardServer {
    /// A server at the start of a game. If it `follows_depth`, the GUI's `set depth N` replaces the
    /// engine's effort with 2^N simulations.
    pub fn new(engine: Engine, follows_depth: bool) -> Self {
        Self { engine, follows_depth, game: Game::default() }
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
                Request::SetGame(game) => self.game = game,
                Request::Move(mv) => self.play(mv, gui)?,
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
        if !self.follows_depth {
            return Ok(());
        }
        let depth = depth.min(MAX_DEPTH);
        self.engine.set_effort(Effort::Simulations(1 << depth));
        gui.send(format!("set myname Outflank{depth}"))
    }

    fn play(&mut self, mv: Move, gui: &mut Gui) -> io::Result<()> {
        let played = match mv {
            Move::Place(square) => self.game.place(square),
            Move::Pass => self.game.play(mv),
        };
        played.or_else(|illegal| gui.complain(illegal))
    }

    fn go(&mut self, cancelled: &dyn Fn() -> bool, gui: &mut Gui) -> io::Result<()> {
        let started = Instant::now();
        let choice = match self.engine.choose(&self.game, &|| cancelled().into()) {
            Ok(choice) => choice,
            Err(error) => return gui.complain(format!("the player failed: {error}")),
        };
        let margin = choice.margin.map(|margin| format!("{margin:.2}")).unwrap_or_default();
        let seconds = started.elapsed().as_secs_f32();
        gui.send(format!("=== {}/{margin}/{seconds:.2}", name(choice.mv)))
    }

    /// A long search shows each round as it ends. A short one shows only its last.
    fn hint(
        &mut self,
        count: usize,
        cancelled: &dyn Fn() -> bool,
        gui: &mut Gui,
    ) -> io::Result<()> {
        const QUIET_SECONDS: f32 = 0.5;
        let Some(analyst) = self.engine.analyst() else { return gui.complain(NO_SCORES) };
        let (started, mut shown) = (Instant::now(), None);
        let last = analyst.analyze_until(self.game.position().board, cancelled, |round| {
            if started.elapsed().as_secs_f32() > QUIET_SECONDS {
                shown = Some(gui.show(round, count));
            }
        });
        shown.unwrap_or_else(|| gui.show(&last, count))?;
        gui.send("status")
    }

    /// The mover's margin in each position, from the last, where the solver learns most.
    fn analyze(&mut self, cancelled: &dyn Fn() -> bool, gui: &mut Gui) -> io::Result<()> {
        let Some(analyst) = self.engine.analyst() else { return gui.complain(NO_SCORES) };
        let mut game = self.game.clone();
        while !cancelled() {
            let board = game.position().board;
            let analysis = analyst.analyze_until(board, cancelled, |_| {});
            let best = analysis.moves.first().map(|scored| scored.margin);
            let margin = best.unwrap_or(board.final_margin().into());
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
        let depth = analysis.simulations.max(1).ilog2().to_string();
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
