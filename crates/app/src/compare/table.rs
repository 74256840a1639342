//! All the groups in some folders as one table, such as a sweep's.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use outflank_stats::{Confidence, Figure, Moments};
use outflank_store::Run;
use serde::Serialize;
use serde_json::{Value, json};

use super::{CommonBudget, ComparedRun, Findings, Footing, Verdict, budget::Candidate, weigh};
use crate::{
    Error, OnProgress, Progress,
    contest::{DEFAULT_PAIRS, Terms},
    runs::{self, Group, MOST_RUNS, Recipe},
};

/// By default, matches are shortened once a run would play more pairs of games than this. That
/// rates it to about ±15 Elo, and seeds differ by more.
const PAIRS_A_RUN: usize = 1000;

/// Groups of runs, each set against one of them.
#[derive(Clone, Debug, Serialize)]
pub struct GroupTable {
    /// The training at which the runs were compared.
    pub budget: CommonBudget,
    /// The level of each interval, so that all hold together 95% of the time.
    pub confidence: Confidence,
    /// The keys that the groups are named by.
    pub keys: Vec<&'static str>,
    /// Whatever else they differ in, such as defaults that follow the network.
    pub other_differences: Vec<String>,
    /// The strongest first.
    pub groups: Vec<GroupRow>,
    /// By their groups.
    pub runs: Vec<ComparedRun>,
}

/// A row of a [`GroupTable`].
#[derive(Clone, Debug, Serialize)]
pub struct GroupRow {
    /// What sets it apart.
    pub group: String,
    /// Its values for those of the table's keys that have an effect on it.
    #[serde(flatten)]
    pub settings: BTreeMap<&'static str, Value>,
    /// How many runs it has.
    pub seeds: usize,
    /// Its lead over the baseline.
    pub elo: f64,
    /// The lower end of that lead's interval over seeds, if it has one.
    pub elo_low: Option<f64>,
    /// The upper end.
    pub elo_high: Option<f64>,
    /// `baseline`, `stronger`, `weaker` or `inconclusive`.
    pub verdict: &'static str,
    /// The standard deviation of its runs' ratings.
    pub spread: Option<f64>,
    /// Its runs' mean figures in the solved suite.
    #[serde(flatten)]
    pub suite: BTreeMap<&'static str, f64>,
    /// The mean of their games.
    pub games: f64,
    /// The mean of their running times.
    pub seconds: f64,
}

impl GroupRow {
    /// Its keys after the name and the settings, as the columns of a table.
    pub const COLUMNS: &str = "seeds elo elo_low elo_high verdict spread disc_loss best_move_rate \
        value_error games seconds";

    fn new(group: &Group, Findings { variants, runs, .. }: &Findings) -> Self {
        let own = Vec::from_iter(runs.iter().filter(|run| run.group == group.name));
        let mean = |of: &dyn Fn(&ComparedRun) -> Option<f64>| {
            Moments::from_iter(own.iter().filter_map(|run| of(run))).mean()
        };
        let figure = |it: Figure| (it.key(), mean(&|run| Some(it.of(run.accuracy?).value)));
        let verdict = variants.iter().find(|verdict| verdict.group == group.name);
        let over_seeds = verdict.and_then(|verdict| verdict.lead.over_seeds);
        Self {
            group: group.name.clone(),
            settings: group.contrast.settings.iter().map(|it| (it.key, json!(it.value))).collect(),
            seeds: own.len(),
            elo: verdict.map_or(0.0, |verdict| verdict.lead.these_players.elo),
            elo_low: over_seeds.map(|lead| lead.low),
            elo_high: over_seeds.map(|lead| lead.high),
            verdict: verdict.map_or("baseline", Verdict::word),
            spread: verdict.map_or(variants[0].lead.spread[1], |verdict| verdict.lead.spread[0]),
            suite: Figure::ALL.map(figure).into(),
            games: mean(&|run| Some(run.games as f64)),
            seconds: mean(&|run| Some(run.seconds)),
        }
    }
}

/// Sorts the finished runs at `paths` into groups by how they were trained, and sets each against
/// the group of the runs at `baseline`, or else against that with the most settings at the default.
/// It is never chosen by its results, which would make a false verdict likelier.
pub fn tabulate(
    paths: &[PathBuf],
    baseline: Option<&Path>,
    footing: Footing,
    terms: &Terms,
    on_progress: OnProgress,
) -> Result<GroupTable, Error> {
    let runs = runs::all(paths, on_progress)?;
    let groups = finished_groups(&runs, on_progress)?;
    let baseline = match baseline {
        Some(path) => group_at(path, &groups, &runs)?,
        None => {
            groups.iter().min_by_key(|it| it.contrast.departures).expect("there are two or more")
        }
    };
    let candidates = groups.iter().flat_map(|group| {
        group.members.iter().map(|&run| Candidate::read(runs[run].clone(), &group.name))
    });
    let candidates = candidates.collect::<Result<Vec<_>, _>>()?;
    let pairs = DEFAULT_PAIRS.min(PAIRS_A_RUN.div_ceil(candidates.len() - 1) as u32);
    let terms = Terms { games: terms.games.or(Some(2 * pairs)), ..terms.clone() };
    let findings = weigh(&candidates, &baseline.name, footing, &terms, on_progress)?;

    let mut rows = Vec::from_iter(groups.iter().map(|group| GroupRow::new(group, &findings)));
    rows.sort_by(|a, b| b.elo.total_cmp(&a.elo));
    let keys = sorted(rows.iter().flat_map(|row| row.settings.keys().copied()));
    let Findings { budget, confidence, variants, runs, .. } = findings;
    let differing = variants.into_iter().flat_map(|it| it.differences).map(|it| it.key);
    let other_differences = sorted(differing.filter(|key| !keys.contains(&key.as_str())));
    Ok(GroupTable { budget, confidence, keys, other_differences, groups: rows, runs })
}

fn finished_groups(runs: &[Run], on_progress: OnProgress) -> Result<Vec<Group>, Error> {
    if runs.len() > MOST_RUNS {
        let problem = format!("a table may have {MOST_RUNS} runs, and there are {}", runs.len());
        return Err(Error::input(problem));
    }
    let mut finished = Vec::new();
    for (number, run) in runs.iter().enumerate() {
        match Recipe::if_finished(run)? {
            Some(recipe) => finished.push((number, recipe)),
            None => on_progress(Progress::Warning(format!(
                "{} is left out: it has not finished",
                run.folder().display()
            ))),
        }
    }
    match runs::groups(&finished) {
        groups if groups.len() > 1 => Ok(groups),
        _ => Err(Error::input(
            "no two finished runs differ in more than their seeds: give a sweep's folder, or \
             further runs to compare these with",
        )),
    }
}

/// The one group that has runs at `path`.
fn group_at<'a>(path: &Path, groups: &'a [Group], runs: &[Run]) -> Result<&'a Group, Error> {
    let named = Vec::from_iter(runs::at(path, &mut |_| {})?.iter().map(runs::real_path));
    let is_named = |&run: &usize| named.contains(&runs::real_path(&runs[run]));
    match Vec::from_iter(groups.iter().filter(|it| it.members.iter().any(is_named)))[..] {
        [group] => Ok(group),
        [] => {
            Err(Error::file(path, "the baseline must be among the finished runs that are compared"))
        }
        _ => Err(Error::file(path, "it holds several groups, and the baseline must be one")),
    }
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    std::collections::BTreeSet::from_iter(items).into_iter().collect()
}
