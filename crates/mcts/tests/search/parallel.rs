//! One search on several threads, or in batches.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;

#[test]
fn several_threads_spend_the_budget_exactly_and_prove_the_same_values() {
    let mut tree = tree_at(Board::START);
    assert_eq!(tree.search_on(3, &Uniform, 5000), 5000);
    assert_eq!(tree.moves().map(|stats| stats.visits).sum::<u32>(), 5000);
    tree.shrink_to(tree.bytes() - 1);
    let mut alone = tree_at(Board::START);
    alone.search(&Uniform, 5000);
    assert!(tree.bytes().abs_diff(alone.bytes()) < alone.bytes() / 10, "old copies are dropped");

    let mut rng = rng(9);
    for _ in 0..30 {
        let board = random_board(8, &mut rng);
        let mut tree = tree_at(board);
        tree.search_on(3, &Uniform, 1_000_000);
        assert!(tree.is_proven());
        assert_eq!(tree.value(), solve_small(board).into());
    }
}

/// Asks for batches, and notes the largest that it got.
struct Batched(AtomicUsize);

impl Evaluator for Batched {
    fn evaluate(&self, boards: &[Board], evaluations: &mut [Evaluation]) {
        self.0.fetch_max(boards.len(), Ordering::Relaxed);
        Uniform.evaluate(boards, evaluations);
    }

    fn batch_size(&self) -> usize {
        16
    }
}

#[test]
fn a_search_in_batches_spends_its_budget_exactly_and_proves_the_same_values() {
    let (evaluator, mut tree) = (Batched(0.into()), tree_at(Board::START));
    assert_eq!(tree.search(&evaluator, 20), 20);
    assert!(evaluator.0.load(Ordering::Relaxed) <= 3, "a small tree has few leaves pending");
    assert_eq!(tree.search(&evaluator, 481), 481);
    assert_eq!(tree.moves().map(|stats| stats.visits).sum::<u32>(), 501);
    assert_eq!(evaluator.0.load(Ordering::Relaxed), 16);

    let mut rng = rng(5);
    for _ in 0..30 {
        let board = random_board(6, &mut rng);
        let mut tree = tree_at(board);
        assert!(tree.search(&evaluator, 100_000) < 100_000 && tree.is_proven());
        assert_eq!(tree.value(), f32::from(solve_small(board)));
    }
}
