mod terminal;

use std::path::Path;

use outflank_app::{
    Error, model,
    player::{HELP, fresh_seed, parse_level, with_full_name},
};
use outflank_arena::derive_seed;
use outflank_mcts::Level;
use outflank_records::transcript;
use outflank_rules::Color;
use outflank_store::Run;
use terminal::TerminalGame;

use crate::{output::say, player};

/// Play a game in the terminal
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// Your opponent [default: the latest run in ./runs, or else builtin, at level 3]
    player: Option<String>,
    /// Your side
    #[arg(
        long,
        alias = "colour",
        value_name = "SIDE",
        default_value = "black",
        ignore_case = true
    )]
    color: Side,
    /// The model's strength, from 1 (a beginner can win) to 10, such as 2.5
    #[arg(long, value_name = "L", value_parser = parse_level)]
    level: Option<Level>,
    /// Start after these moves, such as those of a game that you left
    #[arg(long, value_name = "TRANSCRIPT", default_value = "", hide_default_value = true)]
    moves: String,
    /// Seed of the opponent's random choices [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    Black,
    White,
    Random,
}

impl Args {
    pub fn run(self) -> Result<(), Error> {
        let game = transcript::parse(&self.moves)
            .map_err(|error| Error::input(format!("--moves: {error}")))?;
        let spec = self.player.unwrap_or_else(default_opponent);
        let opponent = player::load(&spec)?;
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let person = match self.color {
            Side::Random if derive_seed(seed, u64::MAX).is_multiple_of(2) => Color::White,
            Side::Black | Side::Random => Color::Black,
            Side::White => Color::White,
        };

        let mut terminal = TerminalGame::new(game, person, &opponent, seed);
        let name = match self.level {
            Some(level) => {
                terminal.set_level(level).map_err(|why| Error::input(format!("--level: {why}")))?;
                format!("level {level}")
            }
            None => with_full_name(&spec),
        };
        say!("You are {person}, against {name}.\n{}", terminal::HELP)?;
        terminal.play()
    }
}

fn default_opponent() -> String {
    format!("{},level=3", latest_run().as_deref().unwrap_or(model::BUILTIN))
}

/// The run in `./runs` that was trained last.
fn latest_run() -> Option<String> {
    let folders = Path::new("runs").read_dir().ok()?.flatten().map(|entry| entry.path());
    let trained =
        folders.filter(|run| Run::open(run).and_then(|r| r.has_trained()).unwrap_or(false));
    let latest = trained.max_by_key(|run| run.metadata().and_then(|folder| folder.modified()).ok());
    latest?.into_os_string().into_string().ok()
}
