//! Which moves to search less deeply, and when to trust a shallow search.

use super::{
    calibration::Calibration,
    score::{DISC, Score, exp2, log2},
    stage::Stage,
    tuning::Tuning,
};
use crate::Evaluator;

/// An evaluator that never disagrees with itself, such as one that knows nothing, still gets
/// margins above zero, and its policy still orders the moves.
const LEAST: Calibration = Calibration { inconsistency: 0.25, discs_per_logit: 0.05 };
/// The nodes at which a unit is the evaluator's inconsistency.
const PLAIN_NODES: u64 = 1024;
/// The unit of the searches that order the exact solver's moves. They do not lean on the policy
/// either: where it is wrong, one bad order costs more than all the good ones save.
const ORDERING_CARE: f32 = 2.5;

/// The margins and reductions for one evaluator, at one point of a search.
pub(super) struct Pruning {
    pub tuning: Tuning,
    /// How much a leaf, and any other node, is drawn to what its parent expected.
    pub blends: [f32; 2],
    /// By the number of empty squares, as are the others.
    calibrations: [Calibration; 65],
    /// The unit of margins, as a [`Score`].
    units: [f32; 65],
    /// The depth from which a board is solved.
    solving_depths: [f32; 65],
}

/// A shallow search that can stand in for a deep one.
pub(super) struct Probe {
    pub depth: f32,
    /// By how much it must clear the window.
    pub margin: Score,
}

impl Pruning {
    pub fn new(evaluator: &dyn Evaluator) -> Self {
        let calibrations = Calibration::by_empties(evaluator).map(|measured| Calibration {
            inconsistency: measured.inconsistency.max(LEAST.inconsistency),
            discs_per_logit: measured.discs_per_logit.max(LEAST.discs_per_logit),
        });
        let (units, solving_depths) = ([0.0; 65], [0.0; 65]);
        Self { tuning: Tuning::default(), blends: [0.0; 2], calibrations, units, solving_depths }
    }

    /// Sets the margins for a `stage` that begins after this many nodes. The longer a search has
    /// gone on, the less it has to gain from depth, and the more from care.
    pub fn follow(&mut self, stage: Stage, nodes: u64) {
        let tuning = &self.tuning;
        let doublings = log2(nodes.max(PLAIN_NODES) as f32 / PLAIN_NODES as f32);
        let care;
        (care, self.blends) = match stage {
            Stage::Exact => (ORDERING_CARE, [0.0; 2]),
            _ => (1.0 + tuning.unit_by_nodes * doublings, [tuning.leaf_blend, tuning.inner_blend]),
        };
        for (empties, calibration) in self.calibrations.iter().enumerate() {
            let phase = 1.0 + tuning.unit_by_empties * (empties as f32 - 28.0) / 28.0;
            self.units[empties] = DISC as f32 * (care * phase).max(0.2) * calibration.inconsistency;
            let power = tuning.solving_depth + tuning.solving_by_empties * (empties as f32 - 10.0);
            self.solving_depths[empties] = exp2(power);
        }
    }

    pub fn discs_per_logit(&self, empties: usize) -> f32 {
        self.calibrations[empties].discs_per_logit
    }

    /// Whether solving a board costs no more than searching it to `depth`.
    #[inline(always)]
    pub fn is_worth_solving(&self, empties: usize, depth: f32) -> bool {
        depth >= self.solving_depths[empties]
    }

    /// How far from the estimate a search to `depth` seldom strays, downwards if it `is_high`.
    #[inline(always)]
    pub fn futility(&self, empties: usize, depth: f32, is_high: bool) -> Score {
        let tuning = &self.tuning;
        let units = match is_high {
            true => tuning.futility_high + tuning.futility_high_by_depth * depth,
            false => tuning.futility_low + tuning.futility_low_by_depth * depth,
        };
        (units.max(0.0) * self.units[empties]) as Score
    }

    /// The stand-in for a search to `depth`, if one pays when the estimate is `lead` past the window.
    #[inline(always)]
    pub fn probe(&self, empties: usize, depth: f32, is_high: bool, lead: Score) -> Option<Probe> {
        let tuning = &self.tuning;
        if depth < tuning.probcut_depth {
            return None;
        }
        let base = if is_high { tuning.probcut_high } else { tuning.probcut_low };
        let units = base + tuning.probcut_by_depth * (log2(depth) - 2.5);
        let margin = units.max(0.1) * self.units[empties];
        let probe = Probe { depth: tuning.probcut_share * depth, margin: margin as Score };
        (lead as f32 >= tuning.probcut_promise * margin).then_some(probe)
    }

    /// The plies to take from a move that comes after `tried` others. It is expected to lose `loss`
    /// against the best, and the board to be `deficit` short of alpha.
    #[inline(always)]
    pub fn reduction(
        &self,
        empties: usize,
        depth: f32,
        is_principal: bool,
        tried: u32,
        [loss, deficit]: [Score; 2],
    ) -> f32 {
        let tuning = &self.tuning;
        let units = (loss as f32 + tuning.deficit_weight * deficit as f32) / self.units[empties];
        let plies = tuning.reduction
            + tuning.reduction_by_order * tried as f32
            + units * (tuning.reduction_by_loss + tuning.reduction_by_depth * depth);
        let plies = if is_principal { tuning.principal_share * plies } else { plies };
        if plies < tuning.least_reduction.max(0.0) { 0.0 } else { plies }
    }
}
