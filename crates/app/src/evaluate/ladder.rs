//! Finding a player's strength without playing the matches whose result is plain.

use std::fmt;

use outflank_arena::Summary;
use outflank_stats::Elo;
use serde::Serialize;

use crate::Error;

/// Weakest first. Most are about 400 Elo apart.
const LADDER: [&str; 11] = [
    "random",
    "greedy",
    "rollout",
    "positional",
    "alphabeta,depth=2,exact=6",
    "alphabeta,depth=4,exact=10",
    "alphabeta,depth=6,exact=14",
    "builtin,nodes=100",
    "builtin,nodes=500",
    "builtin,nodes=2500",
    "builtin,nodes=12500",
];

/// A lead that is surely larger than this is plain, and another rung will say more.
pub(super) const ROUT: f64 = 150.0;

/// Where a player stands on the ladder.
#[derive(Clone, Debug, Serialize)]
pub struct Strength {
    /// The highest rung that it surely beats.
    pub stronger_than: Option<&'static str>,
    /// The lowest rung that surely beats it.
    pub weaker_than: Option<&'static str>,
    /// The rung with which it is most nearly level.
    pub nearest: &'static str,
    /// Its share of the points against that.
    pub score: f64,
    /// Its lead over that.
    #[serde(flatten)]
    pub lead: Elo,
}

/// Bisects the ladder. `play` is given each rung that is needed, with its number.
pub(super) fn climb(
    mut play: impl FnMut(usize, &str) -> Result<Summary, Error>,
) -> Result<Strength, Error> {
    let (mut open, mut played) = (0..LADDER.len(), Vec::new());
    while !open.is_empty() {
        let rung = open.start.midpoint(open.end);
        let summary = play(rung, LADDER[rung])?;
        open = if summary.score() > 0.5 { rung + 1..open.end } else { open.start..rung };
        played.push((rung, summary.score(), summary.evidence().elo()));
    }
    let rungs = |is_wanted: fn(Elo) -> bool| {
        played.iter().filter(move |&&(.., lead)| is_wanted(lead)).map(|&(rung, ..)| rung)
    };
    // Of equals, the last that was played is the nearest.
    let gap = |&&(_, score, _): &&(usize, f64, Elo)| (score - 0.5).abs();
    let nearest = played.iter().rev().min_by(|a, b| gap(a).total_cmp(&gap(b)));
    let &(nearest, score, lead) = nearest.expect("the ladder has rungs");
    Ok(Strength {
        stronger_than: rungs(|lead| lead.low > 0.0).max().map(|rung| LADDER[rung]),
        weaker_than: rungs(|lead| lead.high < 0.0).min().map(|rung| LADDER[rung]),
        nearest: LADDER[nearest],
        score,
        lead,
    })
}

/// The rest of a sentence about the player.
impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { nearest, score, lead, .. } = self;
        match (self.stronger_than, self.weaker_than) {
            (Some(below), Some(above)) => {
                write!(f, "is stronger than {below} and weaker than {above}")?;
            }
            (Some(below), None) => write!(f, "is stronger than {below}")?,
            (None, Some(above)) => write!(f, "is weaker than {above}")?,
            (None, None) => f.write_str("has played too few games to be placed")?,
        }
        match score {
            0.0 => write!(f, ": it lost every game against {nearest}."),
            1.0 => write!(f, ": it won every game against {nearest}."),
            _ => write!(f, ": it scores {:.0}% against {nearest}, or {lead}.", 100.0 * score),
        }
    }
}
