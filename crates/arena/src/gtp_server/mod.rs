//! Any player as a GTP engine.

mod request;
mod table;

use std::io::{self, BufRead, Write};

use outflank_rules::{Color, Move};
use request::{COMMANDS, Command, Refusal, Request};
use table::Table;

use crate::{Player, derive_seed, lines::read_line};

/// An engine that speaks GTP, version 2, for a [`Player`].
///
/// It ignores case, and takes forced passes both sent and left out. A bad request gets an error
/// and changes nothing. Komi and clocks are accepted and ignored: how long a move takes is a
/// setting of the player.
///
/// ```
/// use outflank_arena::{GtpServer, baselines::Greedy};
///
/// let mut replies = Vec::new();
/// GtpServer::new(Greedy::new(), 0).serve(&b"play black f5\n7 play white a1\n"[..], &mut replies)?;
/// assert_eq!(replies, b"= \n\n?7 illegal move\n\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct GtpServer<P> {
    player: P,
    seed: u64,
    table: Table,
    /// How many games the player has been asked about.
    games: u64,
    /// Whether the game on the table is one of those.
    is_seated: bool,
}

impl<P: Player> GtpServer<P> {
    /// An engine whose games each draw a seed of their own from `seed`.
    pub fn new(player: P, seed: u64) -> Self {
        Self { player, seed, table: Table::default(), games: 0, is_seated: false }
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
                (self.table, self.is_seated) = (Table::default(), false);
                Ok(String::new())
            }
            Command::Play(color, mv) => self.table.play(color, mv).map(done),
            Command::Suggest(color) => Ok(self.choose(color)?.to_string()),
            Command::Generate(color) => {
                let mv = self.choose(color)?;
                self.table.play(color, mv).map(|()| mv.to_string())
            }
            Command::Undo => self.table.undo().map(done),
            Command::ShowBoard => Ok(self.table.diagram()),
            Command::FinalScore => self.table.final_score(),
        }
    }

    fn choose(&mut self, color: Color) -> Result<Move, Refusal> {
        let game = self.table.with_turn(color)?;
        if game.position().board.legal_moves().is_empty() {
            return Ok(Move::Pass);
        }
        if !self.is_seated {
            self.player.new_game(derive_seed(self.seed, self.games)).map_err(Refusal::player)?;
            (self.games, self.is_seated) = (self.games + 1, true);
        }
        self.player.choose(&game).map(Move::Place).map_err(Refusal::player)
    }
}
