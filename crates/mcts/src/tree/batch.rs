//! One search whose leaves are evaluated in batches.
//!
//! A simulation counts its visits on the way down, and no other may enter its leaf. That is the
//! virtual loss which sends the next one elsewhere. It leaves the values alone, which a search in
//! discs has no natural "loss" to pull towards.

use super::{ROOT_EDGE, Step, Tree};
use crate::{Evaluation, Evaluator};

/// Pending simulations choose blindly, so at most one part in this many of the visits is pending.
const PENDING_PARTS: u32 = 8;

impl Tree {
    /// [`Self::search`] once the root has been evaluated.
    pub(super) fn search_in_batches(
        &mut self,
        evaluator: &impl Evaluator,
        simulations: u32,
    ) -> u32 {
        let mut evaluations = vec![Evaluation::default(); evaluator.batch_size()];
        let (mut leaves, mut boards, mut done) = (Vec::new(), Vec::new(), 0);
        loop {
            let visits = self.edges[ROOT_EDGE as usize].visits;
            let size = evaluations.len().min(1 + (visits / PENDING_PARTS) as usize);
            while done < simulations && leaves.len() < size {
                match self.descend() {
                    Step::Evaluate(leaf) => leaves.push(leaf),
                    Step::Solved => {}
                    Step::Blocked => break,
                }
                done += 1;
            }
            if leaves.is_empty() {
                return done;
            }
            boards.clear();
            boards.extend(leaves.iter().map(|leaf| leaf.board()));
            evaluator.evaluate(&boards, &mut evaluations[..boards.len()]);
            for (leaf, evaluation) in leaves.drain(..).zip(&evaluations) {
                self.complete(leaf, evaluation);
            }
        }
    }
}
