//! What `eval`, `rate` and `compare` share: the terms of their matches, and playing them.

mod clock;
mod identity;
mod journal;
mod meter;
mod openings;
mod save;
mod standings;

use std::path::PathBuf;

pub use clock::parse_clock;
use identity::MatchId;
pub use meter::Meter;
use outflank_app::Error;
use outflank_arena::{Ending, Match, Openings, PlayedGame, Report, Stop, derive_seed};
use outflank_records::TimeControl;
use outflank_rules::Color;
use outflank_stats::Sprt;
use save::GameFile;
pub use standings::{GameResult, Score, Standings};

use crate::{input::Decoding, player::PlayerSpec};

/// Simulations a move for checkpoints that the command picks itself. There are many matches to
/// play, and a tenth of a PLAYER's default gives ten times the games.
pub const CHECKPOINT_SIMULATIONS: u32 = 100;

/// Gives an interval of about ±50 Elo between equals.
const DEFAULT_PAIRS: u32 = 100;

/// The options of any command that plays matches.
#[derive(clap::Args)]
pub struct Terms {
    /// Games a match: an even number, as each opening is played with both colours [default: 200]
    #[arg(long = "games", id = "games", value_name = "N", value_parser = pairs_of)]
    pairs: Option<u32>,
    /// Seed of the openings' order and of the players' random choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Games to play at once, which does not change the result [default: enough for every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Openings: games in any format that `games` reads, such as XOT, or positions [default: 2,500 built in]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    #[command(flatten)]
    pub decoding: Decoding,
    /// Add each game as it ends: with names to a .ggf or .pgn, otherwise as transcripts. A match
    /// that was stopped goes on from its games there
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

fn pairs_of(games: &str) -> Result<u32, &'static str> {
    match games.parse::<u32>() {
        Ok(games @ 2..=100_000_000) if games % 2 == 0 => Ok(games / 2),
        _ => Err("it must be an even number from 2 to 100000000: two games for each opening"),
    }
}

impl Terms {
    /// How many games to play at once, when a player keeps `threads_each` threads busy.
    pub fn threads(&self, threads_each: usize) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.map_or((cores / threads_each).max(1), usize::from)
    }

    /// Reads the openings and opens the file of games. Call it once all else has been checked.
    pub fn begin(&self, stop: Stop) -> Result<Contest<'_>, Error> {
        let openings = match &self.openings {
            Some(path) => openings::read(path, self.decoding)?,
            None => Openings::built_in(),
        };
        let real = |path: &Option<PathBuf>| path.as_ref()?.canonicalize().ok();
        if real(&self.save).is_some_and(|save| Some(save) == real(&self.openings)) {
            return Err(Error::input("--save names the file of --openings: choose another"));
        }
        let file = self.save.as_deref().map(|path| GameFile::open(path, &openings)).transpose()?;
        Ok(Contest { terms: self, openings, file, stop, clock: None })
    }
}

/// Matches on the same terms.
pub struct Contest<'a> {
    terms: &'a Terms,
    openings: Openings,
    file: Option<GameFile>,
    stop: Stop,
    /// The time that each side has for a game.
    pub clock: Option<TimeControl>,
}

impl Contest<'_> {
    /// The pairs of a match. A test is expected to end its match, so it gets every opening.
    pub fn pairs(&self, sprt: Option<Sprt>) -> u32 {
        let every_opening = u32::try_from(self.openings.count()).unwrap_or(u32::MAX);
        let default = if sprt.is_some() { every_opening.max(DEFAULT_PAIRS) } else { DEFAULT_PAIRS };
        self.terms.pairs.unwrap_or(default)
    }

    /// Plays one match, saving its games and showing its progress. `on_game` gets them in order.
    pub fn play(
        &mut self,
        players: [&PlayerSpec; 2],
        seed: u64,
        sprt: Option<Sprt>,
        meter: &mut Meter,
        mut on_game: impl FnMut(&PlayedGame),
    ) -> Result<Report, Error> {
        let mut terms = Match::new(&self.openings, self.pairs(sprt));
        terms.threads = self.terms.threads(players[0].threads.max(players[1].threads));
        (terms.seed, terms.sprt, terms.stop) = (seed, sprt, self.stop.clone());
        terms.clock = self.clock;
        let mut saving = self.file.as_mut().map(|file| (file, MatchId::of(players, &terms)));
        if let Some((file, id)) = &mut saving {
            terms.earlier = file.take_earlier(*id);
        }
        let mut saved = Ok(());
        let report = terms.play([players[0], players[1]], |played, summary| {
            if let (Ok(()), Some((file, id)), false) = (&saved, &mut saving, played.is_earlier) {
                saved = file.append(*id, played, players).inspect_err(|_| _ = terms.stop.raise());
            }
            on_game(played);
            meter.advance(|| {
                let test = sprt.map(|sprt| sprt.log_likelihood_ratio(summary.evidence()));
                let test = test.map(|ratio| format!("  LLR {ratio:+.2}")).unwrap_or_default();
                let (wins, draws, losses) = (summary.wins, summary.draws, summary.losses);
                format!("+{wins} ={draws} -{losses}{test} against {}", players[1].short_name())
            });
        });
        saved.map(|()| report)
    }

    /// Plays the `meetings` of a field, each on openings of its own. A meeting has its later player
    /// first, and its games do not depend on who else is in the field.
    pub fn play_all(
        &mut self,
        field: &[PlayerSpec],
        meetings: &[(usize, usize)],
        standings: &mut Standings,
    ) -> Result<(), Error> {
        let games = 2 * u64::from(self.pairs(None));
        let mut meter = Meter::new(games * meetings.len() as u64, "games");
        for &(later, earlier) in meetings {
            let (players, mut pair) = ([&field[later], &field[earlier]], Vec::new());
            let place_in_round_robin = later * (later - 1) / 2 + earlier;
            let seed = derive_seed(self.terms.seed, place_in_round_robin as u64);
            let report = self.play(players, seed, None, &mut meter, |played| {
                let player = |color| [later, earlier][played.seat_of(color) as usize];
                let sides = [Color::Black, Color::White].map(player);
                pair.extend(GameResult::new(&played.record(), sides));
                if pair.len() == 2 {
                    standings.add(&std::mem::take(&mut pair));
                }
            })?;
            check_ending(&report, players)?;
        }
        Ok(())
    }
}

/// The failure that a match ended in, if it did.
pub fn check_ending(report: &Report, players: [&PlayerSpec; 2]) -> Result<(), Error> {
    match &report.ending {
        Ending::Complete | Ending::Decided(_) => Ok(()),
        Ending::Stopped => Err(Error::Interrupted),
        Ending::Failed(error) => {
            Err(Error::other(format!("player {:?}: {error}", players[error.seat as usize].name)))
        }
    }
}
