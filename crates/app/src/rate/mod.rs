//! Putting several players, those of saved games, or a run's checkpoints on one Elo scale.

mod field;
mod table;

use std::{cmp::Reverse, path::Path};

use outflank_arena::schedule;
use outflank_stats::Accuracy;
use outflank_store::{Run, RunWriter};

use self::field::Field;
pub use self::table::{Meeting, RatedPlayer, RatingTable};
use crate::{
    Error, OnProgress, Progress,
    contest::{CHECKPOINT_SIMULATIONS, Contest, Standings, Terms, suite_marks},
    player::PlayerSpec,
};

/// Who is to be rated.
#[derive(Clone, Debug, Default)]
pub struct RateRequest {
    /// PLAYERs, and files of games that count too; or one run.
    pub subjects: Vec<String>,
    /// The player at 0 Elo. The default is the first, or with saved games the busiest.
    pub anchor: Option<String>,
    /// Simulations a move for a run's checkpoints.
    pub simulations: Option<u32>,
}

/// Plays the matches that the saved games lack, and fits the ratings. A run's checkpoints are also
/// measured on the solved suite, and the run is given the figures that it lacks.
pub fn rate(
    request: &RateRequest,
    terms: &Terms,
    on_progress: OnProgress,
) -> Result<RatingTable, Error> {
    let (mut field, mut standings) = (Field::default(), Standings::default());
    let (run, files) = match request.subjects.as_slice() {
        [run] if Path::new(run).is_dir() => {
            let run = Run::open(Path::new(run))?;
            let numbers = enter_checkpoints(&mut field, &run, request, terms)?;
            (Some((run, numbers)), Vec::new())
        }
        _ => (None, enter_named(&mut field, request, terms, on_progress)?),
    };
    let mut meetings = schedule(field.at_hand.len());
    let read = |file: &&Path| field.read_games(file, &mut standings, terms, on_progress);
    let sources = files.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    warn_of_saved_games(&field, &standings, on_progress);
    let anchor = request.anchor.as_deref();
    let anchor = anchor.map(|spec| field.anchor(spec, &mut meetings, terms, on_progress));
    let anchor = anchor.transpose()?;

    let mut contest = Contest::begin(terms, on_progress)?;
    let measured = run.as_ref().map(|(run, numbers)| measure(run, numbers, terms, on_progress));
    let measured = measured.transpose()?.unwrap_or_default();
    meetings.retain(|&players| standings.games_between(players) < contest.games());
    contest.play_all(&field.at_hand, &meetings, &mut standings, on_progress)?;

    let totals = standings.totals(field.len());
    let busiest = (0..field.len()).min_by_key(|&player| Reverse(totals[player].games));
    let anchor = anchor.or(busiest.filter(|_| !files.is_empty())).unwrap_or(0);
    Ok(RatingTable {
        is_of_run: run.is_some(),
        bad_games: sources.into_iter().find_map(|source| source.finish().err()),
        ..RatingTable::fit(&field, &standings, anchor, &measured, &terms.stop, on_progress)?
    })
}

/// Enters the players that are named, and returns the files of games.
fn enter_named<'a>(
    field: &mut Field,
    request: &'a RateRequest,
    terms: &Terms,
    on_progress: OnProgress,
) -> Result<Vec<&'a Path>, Error> {
    if request.simulations.is_some() {
        return Err(Error::input("sims is for a run's checkpoints: give a player `,sims=N`"));
    }
    let files = field.enter_all(&request.subjects, terms, on_progress)?;
    if files.is_empty() && field.len() < 2 {
        return Err(Error::input(format!(
            "{:?} is neither a run's folder nor a file of games: rate takes saved games, one run, \
             or two or more players",
            request.subjects.concat()
        )));
    }
    Ok(files)
}

/// Enters a run's checkpoints, and returns their numbers.
fn enter_checkpoints(
    field: &mut Field,
    run: &Run,
    request: &RateRequest,
    terms: &Terms,
) -> Result<Vec<u32>, Error> {
    let (numbers, effort) = (run.checkpoints()?, request.simulations);
    if numbers.len() < 2 {
        return Err(Error::file(run.folder(), "it has fewer than two checkpoints to rate"));
    }
    for &number in &numbers {
        let (network, effort) = (run.checkpoint(number)?, effort.unwrap_or(CHECKPOINT_SIMULATIONS));
        let player = PlayerSpec::checkpoint(run.folder(), number, network, effort);
        field.enter(player, terms, &mut |_| {})?;
    }
    Ok(numbers)
}

fn warn_of_saved_games(field: &Field, standings: &Standings, on_progress: OnProgress) {
    let mut warn = |warning| on_progress(Progress::Warning(warning));
    if let unpaired @ 1.. = standings.unpaired() {
        warn(format!("left out {unpaired} of the games, whose pairs were not finished"));
    }
    if let repeats @ 1.. = standings.repeats {
        warn(format!("left out {repeats} of the games, which repeat others move for move"));
    }
    if let Some(name) = field.shared_name() {
        warn(format!(
            "{name} stands for several players, with other weights, programs, options or clocks; \
             those of saved games are numbered #1, #2 and so on"
        ));
    }
}

/// The suite's figures for these checkpoints. Those that the run lacks are measured and stored.
fn measure(
    run: &Run,
    numbers: &[u32],
    terms: &Terms,
    on_progress: OnProgress,
) -> Result<Vec<Option<Accuracy>>, Error> {
    // Without its status, a run can still be rated by its files.
    let mut status = run.status().unwrap_or_default();
    let mut lacking = Vec::from_iter(status.checkpoints.iter_mut());
    lacking.retain(|one| one.accuracy.is_none() && numbers.contains(&one.number));
    let count = lacking.len();
    on_progress(Progress::Stage(count as u64, "checkpoints"));
    for checkpoint in lacking {
        let marks = suite_marks(run, checkpoint.number, terms)?;
        checkpoint.accuracy = outflank_arena::Quality::from_iter(marks).accuracy();
        on_progress(Progress::Step(&|| "measured on the solved suite".to_owned()));
    }
    if count > 0 {
        on_progress(match RunWriter::open(run.folder()).and_then(|mut it| it.backfill(&status)) {
            Ok(()) => Progress::Note(format!(
                "Stored the suite's figures for {count} of its checkpoints."
            )),
            Err(error) => Progress::Warning(format!("the suite's figures are not stored: {error}")),
        });
    }
    Ok(numbers.iter().map(|&number| status.checkpoints.get(number as usize)?.accuracy).collect())
}
