//! What evaluating, rating and comparing share: the terms of their matches, and playing them.

mod identity;
mod saved;
mod standings;
mod terms;

use std::path::Path;

pub(crate) use identity::{fingerprint, fingerprint_of_name};
use outflank_arena::{Ending, Mark, Match, Openings, PlayedGame, Report, Suite, derive_seed};
use outflank_rules::Color;
use outflank_store::Run;
use saved::SavedMatches;
pub use standings::Score;
pub(crate) use standings::{GameResult, Standings};
pub use terms::{Terms, parse_clock, sprt};

use crate::{Error, OnProgress, Progress, game_file, match_tag::MatchTag, player::PlayerSpec};

/// Simulations a move for checkpoints that a job picks itself, of which there are many to play.
pub const CHECKPOINT_SIMULATIONS: u32 = 100;

/// Gives an interval of about ±50 Elo between equals.
pub(crate) const DEFAULT_PAIRS: u32 = 100;

/// Matches on the same terms.
pub(crate) struct Contest<'a> {
    terms: &'a Terms,
    openings: Openings,
    saved: Option<SavedMatches>,
    /// As [`Match::rout`].
    pub(crate) rout: Option<f64>,
}

impl<'a> Contest<'a> {
    /// Reads the openings and opens the file of games. Call it once all else has been checked.
    pub(crate) fn begin(terms: &'a Terms, on_progress: OnProgress) -> Result<Self, Error> {
        terms.check()?;
        let openings = match &terms.openings {
            Some(path) => read_openings(path, terms, on_progress)?,
            None => Openings::built_in(),
        };
        let inputs = Vec::from_iter(terms.openings.as_deref());
        let open = |path| SavedMatches::open(path, &openings, &inputs, on_progress);
        let saved = terms.save.as_deref().map(open).transpose()?;
        Ok(Self { terms, openings, saved, rout: None })
    }

    /// The games of a match. A test is expected to end its match, so it gets every opening.
    pub(crate) fn games(&self) -> u32 {
        let tested = self.terms.sprt.map_or(0, |_| self.openings.count() as u32);
        self.terms.games.unwrap_or(2 * tested.max(DEFAULT_PAIRS))
    }

    /// Plays one match and saves its games. `on_game` gets them in order, and each is a step.
    pub(crate) fn play(
        &mut self,
        players: [&PlayerSpec; 2],
        seed: u64,
        mut on_game: impl FnMut(&PlayedGame),
        on_progress: OnProgress,
    ) -> Result<Report, Error> {
        let Terms { clock, sprt, .. } = *self.terms;
        let mut terms = Match {
            seed,
            threads: self.terms.threads(players[0].threads.max(players[1].threads)),
            sprt,
            rout: self.rout,
            stop: self.terms.stop.child(),
            clock,
            one_at_a_time: players.map(|player| player.is_changeable),
            ..Match::new(&self.openings, self.games() / 2)
        };
        let mut saving = self.saved.as_mut().map(|saved| {
            let fingerprints = players.map(|player| fingerprint(player, clock));
            let id = identity::match_id(fingerprints, &terms);
            terms.earlier = saved.take(id, on_progress);
            move |played: &PlayedGame| {
                let seats = [Color::Black, Color::White].map(|it| played.seat_of(it) as usize);
                let [black, white] = seats.map(|seat| Some(players[seat].short_name().to_owned()));
                let players = Some(seats.map(|seat| fingerprints[seat]));
                let mut record = played.record();
                record.event = Some(MatchTag { id, number: played.number, players }.to_string());
                (record.black, record.white) = (black, white);
                saved.append(&record)
            }
        });
        let mut outcome = Ok(());
        let report = terms.play([players[0], players[1]], |played, summary| {
            if let (Ok(()), Some(save), false) = (&outcome, &mut saving, played.is_earlier) {
                outcome = save(played).inspect_err(|_| _ = terms.stop.raise());
            }
            on_game(played);
            on_progress(Progress::Step(&|| {
                let test = sprt.map(|sprt| sprt.log_likelihood_ratio(summary.evidence()));
                let test = test.map(|ratio| format!("  LLR {ratio:+.2}")).unwrap_or_default();
                let (wins, draws, losses) = (summary.wins, summary.draws, summary.losses);
                format!("+{wins} ={draws} -{losses}{test} against {}", players[1].short_name())
            }));
        });
        outcome.map(|()| report)
    }

    /// Plays the `meetings` of a field, each on openings of its own. A meeting has its later player
    /// first, and its games do not depend on who else is in the field.
    pub(crate) fn play_all(
        &mut self,
        field: &[PlayerSpec],
        meetings: &[(usize, usize)],
        standings: &mut Standings,
        on_progress: OnProgress,
    ) -> Result<(), Error> {
        on_progress(Progress::Stage(u64::from(self.games()) * meetings.len() as u64, "games"));
        for &(later, earlier) in meetings {
            let (players, mut pair) = ([&field[later], &field[earlier]], Vec::new());
            let place_in_round_robin = later * (later - 1) / 2 + earlier;
            let seed = derive_seed(self.terms.seed, place_in_round_robin as u64);
            let count = |played: &PlayedGame| {
                let player = |color| [later, earlier][played.seat_of(color) as usize];
                let sides = [Color::Black, Color::White].map(player);
                pair.extend(GameResult::new(&played.record(), sides));
                if pair.len() == 2 {
                    standings.add(&std::mem::take(&mut pair));
                }
            };
            check_ending(&self.play(players, seed, count, on_progress)?, players)?;
        }
        Ok(())
    }
}

/// The error that a match ended in, if it did.
pub(crate) fn check_ending(report: &Report, players: [&PlayerSpec; 2]) -> Result<(), Error> {
    match &report.ending {
        Ending::Complete | Ending::Decided(_) => Ok(()),
        Ending::Stopped => Err(Error::Interrupted),
        Ending::Failed(error) => {
            Err(Error::other(format!("player {:?}: {error}", players[error.seat as usize].name)))
        }
    }
}

/// A checkpoint's marks in the solved suite, with the search by which the trainer measures it.
pub(crate) fn suite_marks(run: &Run, number: u32, terms: &Terms) -> Result<Vec<Mark>, Error> {
    let mut exam = Suite::built_in().exam();
    (exam.threads, exam.stop) = (terms.threads(1), terms.stop.clone());
    let network = run.checkpoint(number)?;
    let player = PlayerSpec::checkpoint(run.folder(), number, network, Suite::SIMULATIONS);
    // A network's search makes no illegal move, so only a stop ends its exam early.
    exam.marks(&player).or(Err(Error::Interrupted))
}

fn read_openings(path: &Path, terms: &Terms, on_progress: OnProgress) -> Result<Openings, Error> {
    let warn = &mut |warning| on_progress(Progress::Warning(warning));
    let games = game_file::openings(path, terms.encoding, warn)?;
    let listed = games.len();
    let openings = Openings::new(games).map_err(|error| Error::file(path, error))?;
    if let repeats @ 1.. = listed - openings.count() {
        let path = path.display();
        warn(format!("{path}: left out {repeats} of {listed} openings as repeats up to symmetry"));
    }
    Ok(openings)
}
