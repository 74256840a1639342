use burn::tensor::{Device, activation::softmax};
use outflank_infer::{
    Architecture, Network, Weights,
    pattern::{Description, LARGEST_WEIGHT, Shape},
};
use outflank_mcts::{Evaluation, Evaluator, PlayerSettings, SearchPlayer};
use outflank_net::{Learner, LossWeights, Losses, OptimizerState, Rates, Targets, pattern::*};
use outflank_rules::{Board, kernel::Simd};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{LOSS_WEIGHTS, RATES, assert_close, boards, examples, numbers, step};

/// The default network, and one that differs in every way, with patterns of over 16 bits.
fn shapes() -> [Shape; 3] {
    let other = Description {
        width: 64,
        phases: 5,
        hidden: 96,
        // More than the indexer takes at once, and the last longer than one of its lanes holds.
        patterns: ["a1 b2"; 13]
            .into_iter()
            .chain(["c3 d3 e3 c4 d4 e4 c5 d5 e5 f5 f6"])
            .map(Into::into)
            .collect(),
        move_patterns: vec!["a1 b1 c1 d1 e1 f1 g1 h1 c2 d2 e2 f2".into(), "c3".into()],
    };
    [Description::default(), Description { width: 32, ..Description::default() }, other]
        .map(|description| Shape::new(&description).unwrap())
}

/// Weights as large as trained ones, which differ from phase to phase.
fn weights(shape: &Shape) -> Weights {
    let mut weights = Weights::random(Architecture::Pattern(shape.clone()), 2);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    weights
        .table
        .iter_mut()
        .for_each(|weight| *weight = rng.random_range(-0.16..0.16) + 8.0 * *weight);
    weights.dense.iter_mut().for_each(|weight| *weight += rng.random_range(-0.1..0.1));
    weights
}

fn module(shape: &Shape, weights: &Weights, device: &Device) -> PatternNet {
    PatternNet::new(shape.clone(), &weights.table, &weights.dense, device)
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
    for shape in &shapes() {
        let network = Network::new(&weights(shape));
        let module = module(shape, &network.weights(), &Device::flex());
        let mut evaluations = vec![Evaluation::default(); boards.len()];
        module.evaluate(&boards, &mut evaluations);
        let (margins, logits) = split(&evaluations);
        for simd in Simd::available() {
            evaluations.fill(Evaluation::default());
            network.evaluate_with(simd, &boards, &mut evaluations);
            // The quantised network rounds its activations to 1/128.
            assert_close(&split(&evaluations).0, &margins, 0.2);
            assert_close(
                &split(&evaluations).1,
                &logits,
                0.1 * shape.width().max(32) as f32 / 32.0,
            );
        }
        let wdl: Vec<f32> = boards.iter().flat_map(|&board| network.predict(board).wdl).collect();
        let outputs = module.forward(&Inputs::new(shape, &boards, &Device::flex()));
        assert_close(&wdl, &numbers(softmax(outputs.wdl, 1)), 0.005);
    }
}

#[test]
fn burns_forward_pass_guides_a_search() {
    let module = module(&shapes()[0], &weights(&shapes()[0]), &Device::flex());
    let effort = outflank_mcts::Effort::Simulations(20);
    let mut player = SearchPlayer::new(module, PlayerSettings::new(effort));
    assert!(Board::START.try_play(player.choose(Board::START)).is_ok());
    assert_eq!(player.tree().moves().map(|stats| stats.visits).sum::<u32>(), 20);
}

#[test]
fn the_sparse_gradient_equals_burns_dense_one() {
    let (mut examples, device) = (examples(200), Device::flex().autodiff());
    (examples[3].policy_emphasis, examples[4].policy, examples[5].policy) = (4.0, &[], &[0; 2]);
    let loss_weights = LossWeights { focus: 10.0, ..LOSS_WEIGHTS };
    for shape in &shapes() {
        let mut weights = weights(shape);
        // One of the activations saturates.
        weights.table.iter_mut().step_by(shape.width()).for_each(|weight| *weight += 0.4);
        let module = module(shape, &weights, &device);
        let outputs = module.forward(&Inputs::new(shape, &boards(200), &device));
        let (loss, losses) = Targets::new(&examples, &device).loss(outputs, loss_weights);
        let dense = loss.backward();

        let state = OptimizerState::new(&weights.architecture);
        let sparse =
            PatternLearner::new(shape.clone(), weights, state).gradients(&examples, loss_weights);
        assert_close(&sparse.table, &numbers(module.table.grad(&dense).unwrap()), 1e-3);
        assert_close(&sparse.head, &module.heads.gradient(&dense), 1e-2);
        let parts = |losses: Losses| [losses.margin, losses.policy, losses.wdl];
        assert_close(&parts(sparse.losses), &parts(losses), 1e-2);
    }
}

#[test]
fn a_row_goes_down_its_gradient_the_more_slowly_the_more_often_it_is_used() {
    let (shape, examples) = (&shapes()[0], examples(1000));
    let (before, state) = (weights(shape), OptimizerState::new(&Architecture::default()));
    let gradient = PatternLearner::new(shape.clone(), before.clone(), state)
        .gradients(&examples, LOSS_WEIGHTS)
        .table;
    // The rates settle while the weights stand still.
    let mut learner = Learner::new(before.clone(), &Default::default());
    (0..400).for_each(|_| _ = step(&mut learner, &examples, Rates::new(0.0, 0.0)));
    step(&mut learner, &examples, Rates::new(0.05, 0.0));
    let after = learner.weights().table;

    let mut uses = vec![0.0_f32; shape.features().rows()];
    let sides = Vec::from_iter(boards(1000).into_iter().flat_map(|board| [board, board.swapped()]));
    for &row in shape.features().indexer().rows(&sides).as_flattened() {
        uses[row as usize] += 1.0;
    }
    // A board's two sides use an empty pattern's row together.
    (4..15).for_each(|feature| uses[shape.features().rows_of(feature).start] /= 2.0);
    for (at, gradient) in gradient.iter().enumerate() {
        let expected = -1.6 * gradient / (1.0 + 2.0 * uses[at / shape.width()]).sqrt();
        // The counts grow a little within the batch, so terms that cancel leave a rest.
        let moved = after[at] - before.table[at];
        assert!((moved - expected).abs() <= 0.02 * expected.abs() + 5e-3, "{moved} {expected}");
    }
    assert!(uses.contains(&0.0) && uses.contains(&1.0) && uses.iter().any(|&uses| uses > 1000.0));
}

#[test]
fn the_learners_network_is_that_of_its_weights_even_past_what_sixteen_bits_hold() {
    for shape in &shapes() {
        let mut learner = Learner::new(weights(shape), &Default::default());
        step(&mut learner, &examples(64), Rates::new(50.0, 0.01));
        let network = learner.network();
        assert!(network.weights().table.contains(&LARGEST_WEIGHT));
        assert!(network.to_safetensors() == Network::new(&learner.weights()).to_safetensors());
    }
}

#[test]
fn burn_saturates_where_the_quantised_network_does() {
    let (shape, boards) = (&shapes()[0], boards(20));
    let mut weights = weights(shape);
    weights.table.iter_mut().for_each(|weight| *weight += 0.5);
    let network = Network::new(&weights);
    let margins = |evaluator: &dyn Evaluator| {
        let mut evaluations = vec![Evaluation::default(); boards.len()];
        evaluator.evaluate(&boards, &mut evaluations);
        evaluations.iter().map(|evaluation| evaluation.margin).collect::<Vec<_>>()
    };
    assert_close(&margins(&network), &margins(&module(shape, &weights, &Device::flex())), 1.0);
}

#[test]
fn all_three_losses_fall() {
    let (examples, mut learner) =
        (examples(256), Learner::new(Weights::random(Default::default(), 1), &Default::default()));
    let losses: Vec<_> = (0..60).map(|_| step(&mut learner, &examples, RATES)).collect();
    let (first, last) = (losses[0], losses[59]);
    assert!(last.margin < first.margin / 4.0, "{first:?} {last:?}");
    assert!(last.policy < first.policy / 2.0 && last.wdl < first.wdl / 2.0, "{first:?} {last:?}");
}
