//! Any player as a GTP engine.

mod game;
mod request;

use std::io::{self, BufRead, Write};

use game::ControllerGame;
use outflank_arena::{Clock, Session};
use outflank_rules::{Color, Move};
use request::{COMMANDS, Command, Refusal, Request};

use crate::lines::read_line;

/// Speaks GTP, version 2, for any player.
///
/// It ignores case, and takes forced passes both sent and left out. A bad request gets an error
/// and changes nothing. Komi is accepted and ignored. Under a clock it plans its time over the game,
/// within any limit that the player's own settings give.
///
/// ```
/// use outflank_arena::{Session, baselines::Greedy};
/// use outflank_protocols::GtpServer;
///
/// let mut replies = Vec::new();
/// let mut server = GtpServer::new(Session::new(Box::new(Greedy::new()), 0));
/// server.serve(&b"play black f5\n7 play white a1\n"[..], &mut replies)?;
/// assert_eq!(replies, b"= \n\n?7 illegal move\n\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct GtpServer {
    session: Session,
    game: ControllerGame,
    /// A clock as it is when a game starts.
    full_clock: Clock,
    /// Black's and White's.
    clocks: [Clock; 2],
}

impl GtpServer {
    /// A server at the start of a game without clocks.
    pub fn new(session: Session) -> Self {
        let full_clock = Clock::default();
        Self { session, game: ControllerGame::default(), full_clock, clocks: [full_clock; 2] }
    }

    /// Answers requests until `quit` or the end of the input.
    pub fn serve(&mut self, mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
        while let Some(line) = read_line(&mut input)? {
            if line.is_cut {
                input.skip_until(b'\n')?;
            }
            let Some(Request { id, command }) = Request::parse(&line) else { continue };
            let is_last = matches!(command, Ok(Command::Quit));
            match command.and_then(|command| self.obey(command)) {
                Ok(text) => write!(output, "={id} {text}\n\n")?,
                Err(refusal) => write!(output, "?{id} {refusal}\n\n")?,
            }
            output.flush()?;
            if is_last {
                break;
            }
        }
        Ok(())
    }

    fn obey(&mut self, command: Command) -> Result<String, Refusal> {
        let done = |()| String::new();
        match command {
            Command::ProtocolVersion => Ok("2".to_owned()),
            Command::Name => Ok("Outflank".to_owned()),
            Command::Version => Ok(env!("CARGO_PKG_VERSION").to_owned()),
            Command::IsKnown(name) => Ok(COMMANDS.contains(&name.as_str()).to_string()),
            Command::ListCommands => Ok(COMMANDS.join("\n")),
            Command::ListGames => Ok("Othello".to_owned()),
            Command::Quit | Command::Ignored => Ok(String::new()),
            Command::NewGame => {
                (self.game, self.clocks) = (ControllerGame::default(), [self.full_clock; 2]);
                self.session.new_game();
                Ok(String::new())
            }
            Command::Play(color, mv) => self.game.play(color, mv).map(done),
            Command::Suggest(color) => Ok(self.choose(color)?.0.to_string()),
            Command::Generate(color) => {
                let (mv, seconds) = self.choose(color)?;
                self.clocks[color as usize].spend(seconds);
                self.game.play(color, mv).map(|()| mv.to_string())
            }
            Command::TopMoves => self.top_moves(),
            Command::TimeSettings { main, overtime } => {
                self.full_clock = Clock::canadian(main, overtime);
                self.clocks = [self.full_clock; 2];
                Ok(String::new())
            }
            Command::TimeLeft(color, left) => {
                self.clocks[color as usize].correct(left);
                Ok(String::new())
            }
            Command::Undo => self.game.undo().map(done),
            Command::ShowBoard => Ok(self.game.diagram()),
            Command::FinalScore => self.game.final_score(),
        }
    }

    /// The move for `color`, within its time, and the seconds that it took.
    fn choose(&mut self, color: Color) -> Result<(Move, f64), Refusal> {
        let (game, clock) = (self.game.with_turn(color)?, &self.clocks[color as usize]);
        let (choice, time) =
            self.session.choose_by(&game, clock, &|| false).map_err(Refusal::player)?;
        Ok((choice.mv, time.as_secs_f64()))
    }

    /// Each move of the side to move and its margin, best first, in the form that GNU Go uses.
    fn top_moves(&mut self) -> Result<String, Refusal> {
        let analysis =
            self.session.analyze_until(self.game.played().position().board, &|| false, &mut |_| {});
        let moves = analysis.ok_or(Refusal::NoScores)?.moves;
        let pairs: Vec<_> = moves.iter().map(|m| format!("{} {:.2}", m.mv, m.margin)).collect();
        Ok(pairs.join(" "))
    }
}
