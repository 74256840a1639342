//! How much of its planned time a move deserves.

use outflank_rules::Move;

/// The share of the plan after which no round is begun, for a move that has never been in doubt.
const STABLE: f32 = 0.45;
/// What each recent change of mind adds to that.
const BY_CHANGES: f32 = 0.7;
/// What is added if the other moves take all the nodes, which shows that they are hard to refute.
const BY_RIVALS: f32 = 0.8;
/// How much less a change counts after each further round.
const FADING: f32 = 0.7;

/// Follows the rounds of one search.
#[derive(Default)]
pub(super) struct Pace {
    best: Option<Move>,
    changes: f32,
}

impl Pace {
    /// The share of the plan that the move deserves, after a round that found `best`. The other
    /// moves have had the share `rivals` of the nodes.
    pub fn after_round(&mut self, best: Move, rivals: f32) -> f32 {
        let has_changed = self.best.replace(best).is_some_and(|before| before != best);
        self.changes = FADING * self.changes + f32::from(has_changed);
        STABLE + BY_CHANGES * self.changes + BY_RIVALS * rivals
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stable_move_gets_less_than_its_plan_and_an_unstable_one_more() {
        let deserved = |rounds: [&str; 4], rivals| {
            let mut pace = Pace::default();
            rounds.map(|best| pace.after_round(best.parse().unwrap(), rivals))[3]
        };
        assert!(deserved(["f5"; 4], 0.1) < 0.6 && deserved(["f5", "d3", "d3", "f5"], 0.5) > 1.5);
    }
}
