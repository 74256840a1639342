use burn::tensor::{Device, activation::softmax};
use outflank_infer::{Architecture, Network, Weights, pattern::Shape};
use outflank_mcts::{Evaluation, Evaluator, PlayerSettings, SearchPlayer};
use outflank_net::{Learner, OptimizerState, Targets, pattern::*};
use outflank_rules::{Board, kernel::Simd};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{LOSS_WEIGHTS, RATES, assert_close, boards, examples, numbers};

/// Weights as large as trained ones, which differ from phase to phase.
fn weights(width: usize) -> Weights {
    let mut weights = Weights::random(Architecture::pattern(width).unwrap(), 2);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    weights.table.iter_mut().for_each(|weight| *weight *= 8.0);
    weights.dense.iter_mut().for_each(|weight| *weight += rng.random_range(-0.1..0.1));
    weights
}

fn module(weights: &Weights, device: &Device) -> PatternNet {
    let shape = Shape::new(weights.architecture.table_dims()[1]).unwrap();
    PatternNet::new(shape, &weights.table, &weights.dense, device)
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
    for width in Shape::WIDTHS {
        let network = Network::new(&weights(width));
        let module = module(&network.weights(), &Device::flex());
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
    let module = module(&weights(16), &Device::flex());
    let effort = outflank_mcts::Effort::Simulations(20);
    let mut player = SearchPlayer::new(module, PlayerSettings::new(effort));
    assert!(Board::START.try_play(player.choose(Board::START)).is_ok());
    assert_eq!(player.tree().moves().map(|stats| stats.visits).sum::<u32>(), 20);
}

#[test]
fn the_sparse_gradient_equals_burns_dense_one() {
    let (examples, device) = (examples(200), Device::flex().autodiff());
    for width in Shape::WIDTHS {
        let weights = weights(width);
        let module = module(&weights, &device);
        let outputs = module.forward(&Inputs::new(&boards(200), &device));
        let (loss, losses) = Targets::new(&examples, &device).loss(outputs, LOSS_WEIGHTS);
        let dense = loss.backward();

        let state = OptimizerState::new(weights.architecture);
        let sparse = PatternLearner::new(Shape::new(width).unwrap(), weights, state).gradients(
            &examples,
            3,
            LOSS_WEIGHTS,
        );
        assert_close(&sparse.table(), &numbers(module.table.grad(&dense).unwrap()), 1e-3);
        assert_close(&sparse.head(), &module.heads.gradient(&dense), 1e-2);
        assert_close(&[sparse.losses().policy], &[losses.policy], 1e-2);
    }
}

#[test]
fn all_three_losses_fall() {
    let (examples, mut learner) =
        (examples(256), Learner::new(Weights::random(Default::default(), 1), &Default::default()));
    let losses: Vec<_> = (0..60).map(|_| learner.step(&examples, 2, LOSS_WEIGHTS, RATES)).collect();
    let (first, last) = (losses[0], losses[59]);
    assert!(last.margin < first.margin / 4.0, "{first:?} {last:?}");
    assert!(last.policy < first.policy / 2.0 && last.wdl < first.wdl / 2.0, "{first:?} {last:?}");
}
