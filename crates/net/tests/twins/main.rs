//! The fast forward passes and gradients against burn's plain ones, and learning with them.

mod pattern;
mod resnet;

use burn::tensor::Tensor;
use outflank_infer::{Architecture, Weights};
use outflank_net::*;
use outflank_rules::{Board, Outcome};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

const LOSS_WEIGHTS: LossWeights = LossWeights::new(0.3, 0.2);
const RATES: Rates = Rates::new(0.003, 0.002);

fn step(learner: &mut Learner, batch: &[Example], rates: Rates) -> Losses {
    learner.step(batch, LOSS_WEIGHTS, rates, || false).unwrap()
}

fn boards(count: usize) -> Vec<Board> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let next = |board: &Board| {
        let moves = board.legal_moves();
        let next = board.play_unchecked(moves.iter().nth(rng.random_range(0..moves.len()))?);
        [next, next.swapped(), Board::START].into_iter().find(|b| !b.legal_moves().is_empty())
    };
    std::iter::successors(Some(Board::START), next).take(count).collect()
}

fn examples(count: usize) -> Vec<Example<'static>> {
    const POLICY: [u8; 40] = {
        let mut policy = [3; 40];
        policy[1] = 200;
        policy
    };
    let example = |board: Board| {
        let (policy, lead) = (&POLICY[..board.legal_moves().len()], board.disc_difference());
        Example::new(board, policy, lead.into(), lead.outcome())
    };
    boards(count).into_iter().map(example).collect()
}

fn numbers<const D: usize>(tensor: Tensor<D>) -> Vec<f32> {
    tensor.into_data().try_into_vec().unwrap()
}

fn assert_close(a: &[f32], b: &[f32], tolerance: f32) {
    assert_eq!(a.len(), b.len());
    for (a, b) in a.iter().zip(b) {
        assert!((a - b).abs() <= tolerance, "{a} is not near {b}");
    }
    assert!(b.iter().any(|value| value.abs() > 20.0 * tolerance), "too small to tell");
}

#[test]
#[should_panic = "NaN is not near 1"]
fn nothing_is_close_to_nan() {
    assert_close(&[f32::NAN, 1.0], &[1.0, 1.0], 0.01);
}

fn learners() -> [Learner; 2] {
    [Architecture::default(), Architecture::resnet(1, 16).unwrap()]
        .map(|architecture| Learner::new(Weights::random(architecture, 1), &Device::default()))
}

#[test]
fn learning_is_the_same_on_any_number_of_threads_and_after_a_resume() {
    let examples = examples(300);
    let learn = |threads, resume: bool| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        learners().map(|mut learner| {
            for _ in 0..4 {
                pool.install(|| step(&mut learner, &examples, RATES));
                if resume {
                    let (weights, state) = (learner.weights(), learner.state());
                    learner = Learner::resume(weights, state, &Device::default()).unwrap();
                }
            }
            (learner.weights().table.to_vec(), learner.weights().dense.clone())
        })
    };
    assert!(learn(1, false) == learn(3, true));
}

#[test]
fn a_loss_that_is_not_finite_changes_nothing() {
    for (mut learner, before) in learners().into_iter().zip(learners()) {
        let example = Example::new(Board::START, &[1; 4], f32::NAN, Outcome::Draw);
        assert!(!step(&mut learner, &[example], RATES).is_finite());
        assert_eq!(learner.weights().dense, before.weights().dense);
    }
}

#[test]
fn an_empty_batch_changes_nothing() {
    for (mut learner, before) in learners().into_iter().zip(learners()) {
        assert_eq!(step(&mut learner, &[], RATES), Losses::default());
        assert_eq!(learner.weights().dense, before.weights().dense);
        assert_eq!(learner.state(), before.state());
    }
}

#[test]
fn a_weight_that_is_huge_or_no_number_is_noticed() {
    for learner in learners() {
        assert!(learner.dense_weights_are_below(10.0));
        for wrong in [-11.0, f32::NAN, f32::INFINITY] {
            let mut weights = learner.weights();
            weights.dense[7] = wrong;
            assert!(!Learner::new(weights, &Device::default()).dense_weights_are_below(10.0));
        }
    }
}
