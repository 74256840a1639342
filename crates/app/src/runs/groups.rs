//! Runs that differ only in their seeds, named by how they differ from the others.

use outflank_store::{History, Run};
use outflank_trainer::{
    Config,
    config::{Budget, Contrast, contrasts},
};

use super::Lineage;
use crate::Error;

/// The most runs of a sweep, and of a table of groups, in which every two runs play a match.
pub const MOST_RUNS: usize = 256;

/// How a run was trained.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// Its settings.
    pub config: Config,
    /// What they do not tell.
    pub history: History,
}

impl Recipe {
    /// That of a run, if it has finished. One that has not would hold back its group's figures.
    pub fn if_finished(run: &Run) -> Result<Option<Self>, Error> {
        if !run.status()?.finished {
            return Ok(None);
        }
        Ok(Some(Self { config: Config::of_run(run)?, history: run.manifest_or_spare()?.history() }))
    }

    /// Timed runs are extended at different games, so a change of budget sets no run apart.
    fn lineage(&self) -> String {
        let mut history = self.history.clone();
        history.changes.retain(|change| !change.key.starts_with("budget."));
        Lineage(history).to_string()
    }
}

/// Runs that were trained alike.
#[derive(Clone, Debug)]
pub struct Group {
    /// What sets it apart, such as `replay.lambda=0.5`. It is empty if there is no other group.
    pub name: String,
    /// The settings in that name.
    pub contrast: Contrast,
    /// Whether its budget is in minutes.
    pub is_timed: bool,
    /// The numbers of its runs.
    pub members: Vec<usize>,
}

/// Sorts numbered runs into groups, which come in the order of their first runs.
pub fn groups(runs: &[(usize, Recipe)]) -> Vec<Group> {
    let configs = Vec::from_iter(runs.iter().map(|(_, recipe)| recipe.config.clone()));
    let lineages = Vec::from_iter(runs.iter().map(|(_, recipe)| recipe.lineage()));
    let have_one_lineage = lineages.iter().all(|lineage| *lineage == lineages[0]);
    let mut groups = Vec::<Group>::new();
    for (((number, recipe), contrast), lineage) in
        runs.iter().zip(contrasts(&configs)).zip(lineages)
    {
        let mut parts = Vec::from_iter(contrast.settings.iter().map(ToString::to_string));
        if !have_one_lineage {
            parts.push(if lineage.is_empty() { "from random weights".to_owned() } else { lineage });
        }
        let (name, is_timed) =
            (parts.join(", "), matches!(recipe.config.budget, Budget::Minutes(_)));
        match groups.iter_mut().find(|group| group.name == name) {
            Some(group) => group.members.push(*number),
            None => groups.push(Group { name, contrast, is_timed, members: vec![*number] }),
        }
    }
    groups
}

/// The groups that have several seeds, named only by how they differ from each other.
pub fn groups_of_seeds(mut runs: Vec<(usize, Recipe)>) -> Vec<Group> {
    for Group { members, .. } in groups(&runs) {
        let own = runs.iter().filter(|(number, _)| members.contains(number));
        let seeds = Vec::from_iter(own.map(|(_, recipe)| recipe.config.seed));
        if seeds.iter().all(|&seed| seed == seeds[0]) {
            runs.retain(|(number, _)| !members.contains(number));
        }
    }
    groups(&runs)
}
