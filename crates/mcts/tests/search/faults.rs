//! Evaluators and settings that misbehave. No search may hang or panic over them.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::atomic::{AtomicU32, Ordering},
};

use super::*;

/// Gives `number` as the margin and as half of the logits, on one call in every `period`.
struct Broken {
    number: f32,
    period: u32,
    batch_size: usize,
    calls: AtomicU32,
}

impl Evaluator for Broken {
    fn evaluate(&self, _: &[Board], evaluations: &mut [Evaluation]) {
        let fails = self.calls.fetch_add(1, Ordering::Relaxed).is_multiple_of(self.period);
        let number = if fails { self.number } else { 0.0 };
        let logits = std::array::from_fn(|square| if square < 32 { number } else { 1.0 });
        evaluations.fill(Evaluation::new(number, logits));
    }

    fn batch_size(&self) -> usize {
        self.batch_size
    }
}

fn broken_evaluators() -> impl Iterator<Item = Broken> {
    let numbers = [f32::NAN, -f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN];
    numbers.into_iter().flat_map(|number| {
        [(1, 1), (7, 1), (1, 8), (7, 8)].map(|(period, batch_size)| Broken {
            number,
            period,
            batch_size,
            calls: AtomicU32::new(0),
        })
    })
}

#[track_caller]
fn assert_margin(margin: f32) {
    assert!((-64.001..=64.001).contains(&margin), "{margin}");
}

#[track_caller]
fn assert_distribution(shares: &[f32]) {
    assert!((shares.iter().sum::<f32>() - 1.0).abs() < 1e-4, "{shares:?}");
}

#[test]
fn a_search_spends_its_budget_whatever_numbers_it_is_given() {
    for evaluator in broken_evaluators() {
        for threads in [1, 3] {
            let mut tree = tree_at(Board::START);
            assert_eq!(tree.search_on(threads, &evaluator, 500), 500, "{}", evaluator.number);
            assert_margin(tree.value());
            assert_distribution(&Vec::from_iter(tree.moves().map(|stats| stats.prior)));
        }
    }
}

#[test]
fn self_play_gets_finite_targets_whatever_numbers_it_is_given() {
    let (mut rng, mut policy) = (rng(1), Vec::new());
    for evaluator in broken_evaluators() {
        let complete = |tree: &mut Tree, leaf: Leaf| {
            let mut evaluation = [Evaluation::default()];
            evaluator.evaluate(&[leaf.board()], &mut evaluation);
            tree.complete(leaf, &evaluation[0]);
        };

        let (mut tree, mut gumbel) = (tree_at(Board::START), Gumbel::default());
        gumbel.begin(GumbelSettings::default());
        while let Some(leaf) = gumbel.next_leaf(&mut tree, &mut rng) {
            complete(&mut tree, leaf);
        }
        assert_margin(gumbel.improved_policy(&tree, &mut policy));
        assert_distribution(&policy);

        let (mut tree, mut classic) = (tree_at(Board::START), Classic::default());
        classic.begin(ClassicSettings::default());
        while let Some(leaf) = classic.next_leaf(&mut tree, &mut rng) {
            complete(&mut tree, leaf);
        }
        assert_margin(classic.improved_policy(&tree, &mut policy));
        assert_distribution(&policy);
    }
}

#[test]
fn a_player_answers_whatever_numbers_it_is_given() {
    let mut settings = PlayerSettings::new(Effort::Simulations(200));
    settings.threads = 2;
    for evaluator in broken_evaluators() {
        let choice = SearchPlayer::new(&evaluator, settings).choose_within(Board::START, &|| 0.0);
        assert!(Board::START.try_play(choice.mv).is_ok());
        assert_margin(choice.margin.unwrap());
        let analysis = SearchPlayer::new(&evaluator, settings).analyze(Board::START);
        assert_eq!(analysis.moves.len(), 4);
        analysis.moves.iter().for_each(|scored| assert_margin(scored.margin));
        for level in Level::all().take(8) {
            assert!(Board::START.try_play(level.choose(&evaluator, Board::START, 1)).is_ok());
        }
    }
}

#[test]
fn an_infinite_logit_is_a_certain_move_and_a_nan_is_no_opinion() {
    let mut logits = [0.0; 64];
    let [certain, unknown] = ["f5", "d3"].map(|name| name.parse::<Square>().unwrap());
    (logits[certain.index()], logits[unknown.index()]) = (f32::INFINITY, f32::NAN);
    let mut tree = tree_at(Board::START);
    let root = tree.unevaluated_root().unwrap();
    tree.complete(root, &Evaluation::new(f32::NAN, logits));
    assert_eq!(tree.estimate(), 0.0);
    assert_eq!(tree.moves().find(|stats| stats.square == certain).unwrap().prior, 1.0);
}

#[test]
fn a_rule_that_can_choose_no_move_ends_the_search() {
    for exploration in [f32::NAN, f32::NEG_INFINITY] {
        let mut settings = PlayerSettings::default();
        (settings.puct.exploration, settings.threads) = (exploration, 3);
        assert_ne!(SearchPlayer::new(Uniform, settings).choose(Board::START), Move::Pass);
    }
}

#[test]
fn threads_do_not_wait_for_leaves_that_the_caller_holds() {
    let mut tree = tree_at(Board::START);
    tree.search(&Uniform, 0);
    while let Step::Evaluate(_) = tree.descend() {}
    assert_eq!(tree.search_on(3, &Uniform, 100), 0);
}

#[test]
fn a_panic_in_one_thread_reaches_the_caller() {
    struct PanicsOnce(AtomicU32);

    impl Evaluator for PanicsOnce {
        fn evaluate(&self, boards: &[Board], evaluations: &mut [Evaluation]) {
            assert_ne!(self.0.fetch_add(1, Ordering::Relaxed), 1, "the first leaf fails");
            Uniform.evaluate(boards, evaluations);
        }
    }
    // With one move at the root, the other threads have nowhere to go but the lost leaf.
    let mut tree = tree_at(board_with_one_move());
    let search = || tree.search_on(3, &PanicsOnce(AtomicU32::new(0)), 100);
    assert!(catch_unwind(AssertUnwindSafe(search)).is_err());
}
