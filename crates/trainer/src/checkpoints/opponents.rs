//! Whom a new checkpoint plays, and so which are kept.
//!
//! Were it only its neighbours and the best, ratings would ratchet upwards. A chain of matches
//! between neighbours wanders. When it has wandered down, the best is an old checkpoint, and matches
//! against that pull the chain back up. When it has wandered up, the best is a neighbour, and nothing
//! pulls. So each checkpoint also plays two *milestones*, which are chosen by their games and never by
//! their results, and which tie together all that lies between them.

use outflank_store::{Checkpoint, Status};

use crate::Config;

/// How many milestones a checkpoint plays. They lie on both sides of half its games.
const MILESTONES: usize = 2;
/// A run plays the network that it started from until it leads by this much Elo, and the games say
/// little. It is then a milestone like any other.
const OUT_OF_REACH: f64 = 400.0;
/// The most opponents of a checkpoint: the milestones, its neighbour, the best and the first.
pub(crate) const MOST_OPPONENTS: usize = MILESTONES + 3;
/// The newest checkpoints that are always kept: one to be rated, its neighbour, and a spare.
pub(crate) const NEWEST_KEPT: u32 = 3;
/// The most that are kept besides the newest: the first, the best, and the milestones of the newest
/// checkpoint and of the next.
pub(crate) const MOST_OTHERS_KEPT: usize = 3 + MILESTONES;

pub(crate) fn newest(status: &Status) -> Checkpoint {
    *status.checkpoints.last().expect("a run starts with a checkpoint")
}

/// Whether retention keeps a checkpoint: the first, the best, the newest, and any that has yet to be
/// played. Whether another is still there depends on when the last snapshot was taken.
pub(super) fn is_spared(config: &Config, status: &Status, number: u32) -> bool {
    let (keep, all) = (config.storage.keep_checkpoints, &status.checkpoints);
    let is_recent = keep == 0 || newest(status).number - number < keep.max(NEWEST_KEPT);
    let to_play = milestones(all).chain(milestones(&all[..all.len() - 1]));
    all[number as usize].kept && (is_recent || to_play.chain([0, status.best]).any(|n| n == number))
}

/// The checkpoint that the newest one's doubling is counted from: if possible one that it can play.
pub(super) fn halfway(config: &Config, status: &Status) -> Option<u32> {
    let (newest, near) = (newest(status), status.about_halfway_to(&newest(status)));
    let playable = near.iter().find(|&&number| is_spared(config, status, number));
    newest.doubling.map(|doubling| doubling.from).or(playable.or(near.first()).copied())
}

/// The last few of `earlier` that were the first to pass a power of two in games.
fn milestones(earlier: &[Checkpoint]) -> impl Iterator<Item = u32> {
    let octave = |checkpoint: &Checkpoint| checkpoint.games.checked_ilog2();
    let passes =
        move |[before, one]: &[Checkpoint; 2]| (octave(one) > octave(before)).then_some(one.number);
    earlier.array_windows().rev().filter_map(passes).chain([0]).take(MILESTONES)
}

/// The opponents of the checkpoint that comes after `earlier`, those that matter most first.
pub(super) fn opponents(earlier: &[Checkpoint], status: &Status) -> Vec<u32> {
    let Some(previous) = earlier.last() else { return Vec::new() };
    let start = previous.rating.is_none_or(|lead| lead.elo < OUT_OF_REACH).then_some(0);
    let mut opponents = Vec::new();
    for number in [status.best, previous.number].into_iter().chain(milestones(earlier)).chain(start)
    {
        if earlier.get(number as usize).is_some_and(|one| one.kept) && !opponents.contains(&number)
        {
            opponents.push(number);
        }
    }
    opponents
}
