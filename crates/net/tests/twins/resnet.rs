use burn::tensor::{self as backend, Tensor, TensorData, activation::softmax};
use outflank_infer::{Architecture, Network, Weights, resnet::Shape};
use outflank_mcts::{Evaluation, Evaluator};
use outflank_net::{Device, DeviceError, Example, Learner, OptimizerState, Rates, resnet::*};
use outflank_rules::{Board, Square, Symmetry, kernel::Simd};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{LOSS_WEIGHTS, RATES, assert_close, boards, examples, numbers, step};

/// Weights in which every normalisation has something to do.
fn weights(shape: Shape) -> Weights {
    let mut weights = Weights::random(Architecture::ResNet(shape), 2);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    weights.dense.iter_mut().for_each(|weight| *weight += rng.random_range(-0.1..0.1));
    weights
}

fn shapes() -> [Shape; 2] {
    [Shape::new(1, 16).unwrap(), Shape::new(2, 48).unwrap()]
}

/// The margins, and the logits.
fn opinions(boards: &[Board], evaluate: impl FnOnce(&mut [Evaluation])) -> [Vec<f32>; 2] {
    let mut evaluations = vec![Evaluation::default(); boards.len()];
    evaluate(&mut evaluations);
    [
        evaluations.iter().map(|e| e.margin).collect(),
        evaluations.iter().flat_map(|e| e.logits).collect(),
    ]
}

#[test]
fn every_kernel_agrees_with_burn() {
    let (boards, device) = (boards(63), backend::Device::flex());
    let vector = |values: &[f32]| Tensor::from_data(TensorData::from(values), &device);
    for shape in shapes() {
        let weights = weights(shape);
        let (trained, statistics) = weights.dense.split_at(shape.trained_len());
        let plain = ResNet::new(shape, &vector(trained))
            .forward(inputs(&boards, &device), vector(statistics));
        let network = Network::new(&weights);
        for simd in Simd::available() {
            let [margins, logits] =
                opinions(&boards, |out| network.evaluate_with(simd, &boards, out));
            assert_close(&margins, &numbers(plain.margin.clone() * 16.0), 1e-3);
            assert_close(&logits, &numbers(plain.policy.clone()), 5e-4);
        }
        let wdl: Vec<f32> = boards.iter().flat_map(|&board| network.predict(board).wdl).collect();
        assert_close(&wdl, &numbers(softmax(plain.wdl, 1)), 1e-4);
    }
}

/// Play, the gradient, and learning that moves between the CPU and `device`.
fn agrees_with_the_cpu(device: &Device, shape: Shape) {
    let (boards, examples, weights) = (boards(30), examples(30), weights(shape));
    let network = std::sync::Arc::new(Network::new(&weights));
    let on = |device: &Device| {
        opinions(&boards, |out| device.evaluator(network.clone()).evaluate(&boards, out))
    };
    let ([margins, logits], [cpu_margins, cpu_logits]) = (on(device), on(&Device::default()));
    assert_close(&margins, &cpu_margins, 1e-3);
    assert_close(&logits, &cpu_logits, 5e-4);

    let [there, here] = [device, &Device::default()].map(|device| {
        let state = OptimizerState::new(&weights.architecture);
        ResNetLearner::new(shape, weights.dense.clone(), state, device)
            .gradients(&examples, LOSS_WEIGHTS)
    });
    assert_close(&numbers(there.statistics), &numbers(here.statistics), 1e-3);
    assert_close(&[there.losses.policy], &[here.losses.policy], 1e-2);
    let (there, here) = (numbers(there.weights), numbers(here.weights));
    for part in shape.parts().take_while(|&part| shape.range(part).start < shape.trained_len()) {
        let (there, here) = (&there[shape.range(part)], &here[shape.range(part)]);
        assert_close(there, here, here.iter().fold(0.0, |most: f32, x| most.max(x.abs())) / 200.0);
    }

    let losses = |devices: [&Device; 3]| {
        let mut learner = Learner::new(weights.clone(), &Device::default());
        devices.map(|device| {
            let (weights, state) = (learner.weights(), learner.state());
            learner = Learner::resume(weights, state, device).unwrap();
            assert!(learner.dense_weights_are_below(10.0) && !learner.dense_weights_are_below(0.5));
            [0; 2].map(|_| step(&mut learner, &examples, RATES).margin)
        })
    };
    let cpu = &Device::default();
    assert_close(
        losses([device, cpu, device]).as_flattened(),
        losses([cpu; 3]).as_flattened(),
        5e-3,
    );
}

#[test]
fn the_cpus_own_backward_pass_agrees_with_burns() {
    shapes().into_iter().for_each(|shape| agrees_with_the_cpu(&Device::reference(), shape));
}

#[cfg(any(feature = "cuda", feature = "wgpu"))]
#[test]
#[ignore = "needs a GPU, or for wgpu Mesa's software Vulkan"]
fn gpu_results_agree_with_the_cpus() {
    let gpu = if cfg!(feature = "cuda") { "cuda" } else { "wgpu" };
    agrees_with_the_cpu(&gpu.parse().unwrap(), shapes()[0]);
}

#[test]
fn a_device_that_cannot_be_had_says_why() {
    let error = |name: &str| name.parse::<Device>().unwrap_err();
    assert!("CPU".parse::<Device>().unwrap().is_cpu());
    assert_eq!(["gpu", "cpu:1", "cuda:x"].map(error), [const { DeviceError::Unknown }; 3]);
    match error("cuda:999") {
        DeviceError::NotBuiltIn(_) => {
            assert!(error("cuda").to_string().contains("--features cuda"))
        }
        other => assert!(cfg!(feature = "cuda") && other != DeviceError::Unknown),
    }
}

#[test]
fn what_is_learnt_of_one_board_holds_for_all_its_symmetries() {
    let board = boards(20)[19];
    let mut policy = vec![0; board.legal_moves().len()];
    policy[2] = 255;
    let best = board.legal_moves().iter().nth(2).unwrap();
    let example = Example::new(board, &policy, 12.0, examples(1)[0].outcome);
    let mut learner =
        Learner::new(Weights::random(Architecture::ResNet(shapes()[0]), 1), &Device::default());
    for _ in 0..150 {
        step(&mut learner, &[example; 16], Rates::new(RATES.table, 0.005));
    }
    let network = Network::new(&learner.weights());
    for symmetry in Symmetry::ALL {
        let prediction = network.predict(symmetry.board(board));
        let square: Square = symmetry.square(best);
        assert!(prediction.policy[square.index()] > 0.9, "{prediction:?}");
        assert!((prediction.margin - 12.0).abs() < 1.5, "{prediction:?}");
    }
}

#[test]
fn a_step_that_is_given_up_at_any_layer_leaves_no_trace() {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    let weights = Weights::random(Architecture::ResNet(shapes()[0]), 1);
    let [mut broken, mut whole] =
        [(); 2].map(|()| Learner::new(weights.clone(), &Device::default()));
    let batch = examples(16);
    for layers in 0..2 * shapes()[0].layers() {
        let asked = AtomicUsize::new(0);
        let cancelled = || asked.fetch_add(1, Relaxed) == layers;
        assert_eq!(broken.step(&batch, LOSS_WEIGHTS, RATES, cancelled), None);
    }
    for learner in [&mut broken, &mut whole] {
        step(learner, &batch, RATES);
    }
    assert_eq!(broken.weights().dense, whole.weights().dense);
}
