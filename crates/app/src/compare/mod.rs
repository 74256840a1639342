//! Whether one way of training beats another, from a few seeds of each.

mod budget;
mod table;
mod training;
mod verdict;

use std::{collections::HashSet, path::PathBuf};

use budget::Candidate;
pub use budget::{CommonBudget, Measure};
use outflank_arena::{Quality, round_robin};
use outflank_stats::{Accuracy, Confidence, Ratings};
use outflank_store::History;
use serde::Serialize;
pub use table::{GroupRow, GroupTable, tabulate};
pub use training::SettingDifference;
use training::Training;
pub use verdict::{Conclusion, Verdict};

use crate::{
    Error, OnProgress,
    contest::{CHECKPOINT_SIMULATIONS, Contest, Standings, Terms, suite_marks},
    player::PlayerSpec,
    runs,
};

/// The name of the baseline's group. The variants are A, C, D and so on.
const BASELINE: &str = "B";

/// What is to be compared. A group is runs that differ only in their seeds, or folders of them.
#[derive(Clone, Debug, Default)]
pub struct CompareRequest {
    /// One group or more.
    pub variants: Vec<Vec<PathBuf>>,
    /// The group that each is set against.
    pub baseline: Vec<PathBuf>,
    /// What is held equal.
    pub footing: Footing,
}

/// What is held equal among the runs that are compared.
#[derive(Clone, Copy, Debug, Default)]
pub struct Footing {
    /// What training they must have had equally. The default is what their budgets count.
    pub by: Option<Measure>,
    /// Simulations a move in the matches.
    pub simulations: Option<u32>,
}

/// All that a comparison has found. Its JSON has the first variant's keys at the top too.
#[derive(Clone, Debug, Serialize)]
pub struct Findings {
    /// The training at which the runs were compared.
    pub budget: CommonBudget,
    /// The level of each interval, so that those of all variants hold together 95% of the time.
    pub confidence: Confidence,
    /// Group A's.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// Every variant's.
    pub variants: Vec<Verdict>,
    /// By their groups.
    pub runs: Vec<ComparedRun>,
}

/// A run's part in a comparison.
#[derive(Clone, Debug, Serialize)]
pub struct ComparedRun {
    /// Its group.
    pub group: String,
    /// Its folder.
    pub run: String,
    /// The checkpoint that played.
    pub checkpoint: u32,
    /// That checkpoint as a PLAYER.
    pub player: String,
    /// Its seed.
    pub seed: u64,
    /// The games that the checkpoint had learnt from.
    pub games: u64,
    /// How long that took.
    pub seconds: f64,
    /// Its lead over the mean of the baseline.
    pub elo: f64,
    /// Its history up to the checkpoint.
    pub history: History,
    /// Its figures in the solved suite.
    #[serde(flatten)]
    pub accuracy: Option<Accuracy>,
}

/// Plays a round robin among one checkpoint of each run, and weighs the gaps between the groups
/// against the spread within them.
pub fn compare(
    request: &CompareRequest,
    terms: &Terms,
    on_progress: OnProgress,
) -> Result<Findings, Error> {
    weigh(&open_groups(request, on_progress)?, BASELINE, request.footing, terms, on_progress)
}

/// Sets each other group against the baseline. The runs of a group are next to each other.
fn weigh(
    candidates: &[Candidate],
    baseline: &str,
    footing: Footing,
    terms: &Terms,
    on_progress: OnProgress,
) -> Result<Findings, Error> {
    let (budget, checkpoints) = CommonBudget::of(candidates, footing.by, on_progress)?;
    let trainings = candidates.iter().zip(checkpoints).map(|(run, at)| Training::new(run, at));
    let mut trainings = trainings.collect::<Result<Vec<_>, _>>()?;
    let mut contest = Contest::begin(terms, on_progress)?;
    training::drop_copies(&mut trainings, on_progress);
    training::warn_of_unfairness(&trainings, budget.measure, on_progress);

    let simulations = footing.simulations.unwrap_or(CHECKPOINT_SIMULATIONS);
    let (mut field, mut marks, mut standings) = (Vec::new(), Vec::new(), Standings::default());
    for Training { candidate: Candidate { run, .. }, checkpoint, .. } in &trainings {
        let (folder, number) = (run.folder(), checkpoint.number);
        field.push(PlayerSpec::checkpoint(folder, number, run.checkpoint(number)?, simulations));
        marks.push(suite_marks(run, number, terms)?);
    }
    contest.play_all(&field, &round_robin(field.len()), &mut standings, on_progress)?;
    let ratings = Ratings::fit(field.len(), &standings.pairings()).map_err(Error::other)?;

    let mut names = Vec::from_iter(candidates.iter().map(|run| run.group.as_str()));
    names.dedup();
    names.retain(|&name| name != baseline);
    let (confidence, measure) = (Confidence::for_each_of(names.len()), budget.measure);
    let evidence = verdict::Evidence { trainings, ratings, marks, confidence, measure, baseline };
    let variants = Vec::from_iter(names.into_iter().map(|name| Verdict::new(name, &evidence)));
    let baseline = evidence.members(baseline);
    let row = |(number, training): (usize, &Training)| ComparedRun {
        group: training.candidate.group.clone(),
        run: training.folder(),
        checkpoint: training.checkpoint.number,
        player: field[number].name.clone(),
        seed: training.candidate.config.seed,
        games: training.checkpoint.games,
        seconds: training.checkpoint.seconds,
        elo: evidence.ratings.contrast(&[number], &baseline).elo,
        history: training.history.clone(),
        accuracy: Quality::from_iter(evidence.marks[number].iter().copied()).accuracy(),
    };
    let runs = evidence.trainings.iter().enumerate().map(row).collect();
    Ok(Findings { budget, confidence, verdict: variants[0].clone(), variants, runs })
}

/// All runs, in the order of their groups' names.
fn open_groups(request: &CompareRequest, on_progress: OnProgress) -> Result<Vec<Candidate>, Error> {
    let mut groups = Vec::from_iter(&request.variants);
    if !(1..=25).contains(&groups.len()) {
        return Err(Error::input("from 1 to 25 variants can be compared at once"));
    }
    groups.insert(1, &request.baseline);
    let (mut candidates, mut seen) = (Vec::new(), HashSet::new());
    for (group, paths) in ('A'..).zip(groups) {
        if paths.is_empty() {
            return Err(Error::input(format!("group {group} has no run")));
        }
        for path in paths {
            for run in runs::at(path, on_progress)? {
                if !seen.insert(runs::real_path(&run)) {
                    return Err(Error::file(run.folder(), "this run is given twice"));
                }
                candidates.push(Candidate::read(run, &group.to_string())?);
            }
        }
    }
    Ok(candidates)
}
