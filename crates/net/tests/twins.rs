//! The fast forward pass and the sparse gradient, against burn's plain ones.

use burn::tensor::{Device, Tensor, activation::softmax};
use outflank_infer::{Architecture, Network, Weights};
use outflank_mcts::{Evaluation, Evaluator, PlayerSettings, SearchPlayer};
use outflank_net::*;
use outflank_rules::{Board, Outcome, kernel::Simd};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

const LOSS_WEIGHTS: LossWeights = LossWeights { policy: 0.3, wdl: 0.2 };
const RATES: Rates = Rates { table: 0.003, head: 0.002 };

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
    let example = |board: Board| Example {
        board,
        policy: &POLICY[..board.legal_moves().len()],
        margin: board.disc_difference().into(),
        outcome: board.disc_difference().outcome(),
    };
    boards(count).into_iter().map(example).collect()
}

/// Weights as large as trained ones, which differ from phase to phase.
fn weights(width: usize) -> Weights {
    let mut weights = Weights::random(Architecture::new(width).unwrap(), 2);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    weights.table.iter_mut().for_each(|weight| *weight *= 8.0);
    weights.head.iter_mut().for_each(|weight| *weight += rng.random_range(-0.1..0.1));
    weights
}

fn numbers(tensor: Tensor<2>) -> Vec<f32> {
    tensor.into_data().try_into_vec().unwrap()
}

fn assert_close(a: &[f32], b: &[f32], tolerance: f32) {
    assert_eq!(a.len(), b.len());
    let worst = a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
    assert!(worst <= tolerance, "off by {worst}");
    assert!(b.iter().any(|value| value.abs() > 20.0 * tolerance), "too small to tell");
}

#[test]
fn every_kernel_agrees_with_burn() {
    let boards = boards(300);
    let split = |evaluations: &[Evaluation]| {
        let legal = |(board, e): (&Board, &Evaluation)| {
            board.legal_moves().iter().map(|square| e.logits[square.index()]).collect::<Vec<_>>()
        };
        let logits: Vec<f32> = boards.iter().zip(evaluations).flat_map(legal).collect();
        (evaluations.iter().map(|e| e.margin).collect::<Vec<_>>(), logits)
    };
    for width in Architecture::WIDTHS {
        let network = Network::new(&weights(width));
        let module = PatternNet::new(&network.weights(), &Device::flex());
        let mut evaluations = vec![Evaluation::default(); boards.len()];
        module.evaluate(&boards, &mut evaluations);
        let (margins, logits) = split(&evaluations);
        for simd in Simd::available() {
            evaluations.fill(Evaluation::default());
            network.evaluate_with(simd, &boards, &mut evaluations);
            // The twin rounds its activations to 1/128.
            assert_close(&split(&evaluations).0, &margins, 0.2);
            assert_close(&split(&evaluations).1, &logits, 0.1);
        }
        let wdl: Vec<f32> = boards.iter().flat_map(|&board| network.predict(board).wdl).collect();
        let outputs = module.forward(&Inputs::new(&boards, &Device::flex()));
        assert_close(&wdl, &numbers(softmax(outputs.wdl, 1)), 0.005);
    }
}

#[test]
fn burns_forward_pass_guides_a_search() {
    let module = PatternNet::new(&weights(16), &Device::flex());
    let effort = outflank_mcts::Effort::Simulations(20);
    let mut player = SearchPlayer::new(module, PlayerSettings { effort, ..Default::default() });
    assert!(Board::START.try_play(player.choose(Board::START)).is_ok());
    assert_eq!(player.tree().moves().map(|stats| stats.visits).sum::<u32>(), 20);
}

#[test]
fn the_sparse_gradient_equals_burns_dense_one() {
    let (examples, device) = (examples(200), Device::flex().autodiff());
    for weights in Architecture::WIDTHS.map(weights) {
        let module = PatternNet::new(&weights, &device);
        let outputs = module.forward(&Inputs::new(&boards(200), &device));
        let (loss, losses) = Targets::new(&examples, &device).loss(outputs, LOSS_WEIGHTS);
        let dense = loss.backward();

        let sparse = Learner::new(weights).gradients(&examples, 3, LOSS_WEIGHTS);
        assert_close(&sparse.table(), &numbers(module.table.grad(&dense).unwrap()), 1e-3);
        assert_close(&sparse.head(), &module.heads.gradient(&dense), 1e-2);
        assert_close(&[sparse.losses().policy], &[losses.policy], 1e-2);
    }
}

#[test]
fn all_three_losses_fall() {
    let (examples, mut learner) =
        (examples(256), Learner::new(Weights::random(Default::default(), 1)));
    let losses: Vec<_> = (0..60).map(|_| learner.step(&examples, 2, LOSS_WEIGHTS, RATES)).collect();
    let (first, last) = (losses[0], losses[59]);
    assert!(last.margin < first.margin / 4.0, "{first:?} {last:?}");
    assert!(last.policy < first.policy / 2.0 && last.wdl < first.wdl / 2.0, "{first:?} {last:?}");
}

#[test]
fn learning_is_the_same_on_any_number_of_threads_and_after_a_resume() {
    let examples = examples(256);
    let learn = |threads, resume: bool| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut learner = Learner::new(weights(16));
        for _ in 0..4 {
            pool.install(|| learner.step(&examples, 4, LOSS_WEIGHTS, RATES));
            if resume {
                learner =
                    Learner::resume(learner.weights().clone(), learner.state().clone()).unwrap();
            }
        }
        (learner.weights().table.to_vec(), learner.weights().head.clone())
    };
    assert!(learn(1, false) == learn(3, true));
}

#[test]
fn a_loss_that_is_not_finite_changes_nothing() {
    let mut learner = Learner::new(weights(16));
    let example = Example { margin: f32::NAN, outcome: Outcome::Draw, ..examples(1)[0] };
    assert!(!learner.step(&[example], 1, LOSS_WEIGHTS, RATES).is_finite());
    assert_eq!(learner.weights().head, weights(16).head);
}
