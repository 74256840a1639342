//! The mean curves of runs that differ only in their seeds.

use std::collections::BTreeMap;

use outflank_app::runs::{Band, Group, GroupCurves, groups_of_seeds};
use serde::Serialize;

use crate::overview::Overview;

#[derive(Debug, Serialize)]
pub(crate) struct GroupOverview {
    name: String,
    /// The numbers of its runs.
    runs: Vec<usize>,
    curves: BTreeMap<String, Vec<Band>>,
}

/// The groups among the finished runs.
pub(crate) fn of(runs: &[Overview]) -> Vec<GroupOverview> {
    let recipes = runs.iter().enumerate().filter_map(|(at, run)| Some((at, run.recipe.clone()?)));
    let overview = |Group { name, members, is_timed, .. }| {
        let curves = members.iter().map(|&run| runs[run].curves()).collect();
        GroupOverview {
            name,
            runs: members,
            curves: GroupCurves { runs: curves, is_timed }.bands(),
        }
    };
    groups_of_seeds(recipes.collect()).into_iter().map(overview).collect()
}
