//! Samples a second on one thread: each network's learner, beside the same network trained the
//! plain way, with burn's embedding and a dense Adam, or with burn's convolution.

use std::time::{Duration, Instant};

use burn::{
    optim::{AdamConfig, GradientsParams},
    tensor::Device,
};
use outflank_infer::{Architecture, Weights};
use outflank_net::{
    Example, Learner, LossWeights, Rates, Targets,
    pattern::{Inputs, PatternNet},
};
use outflank_rules::Board;
use rand::{
    SeedableRng,
    rngs::Xoshiro256PlusPlus,
    seq::{IteratorRandom, SliceRandom},
};

const BATCH: usize = 1024;
const LOSS_WEIGHTS: LossWeights = LossWeights::new(0.1, 0.02);
const RATES: Rates = Rates::new(0.005, 0.002);

/// The positions of random games, shuffled.
fn examples() -> Vec<Example<'static>> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let next = |board: &Board| {
        let next = board.play_unchecked(board.legal_moves().iter().choose(&mut rng)?);
        Some(if next.legal_moves().is_empty() { Board::START } else { next })
    };
    let example = |board: Board| {
        let (policy, lead) = (&[1; 64][..board.legal_moves().len()], board.disc_difference());
        Example::new(board, policy, lead.into(), lead.outcome())
    };
    let boards = std::iter::successors(Some(Board::START), next);
    let mut examples: Vec<_> = boards.take(256 * BATCH).map(example).collect();
    examples.shuffle(&mut rng);
    examples
}

fn samples_per_second(examples: &[Example], mut step: impl FnMut(&[Example])) -> f64 {
    let started = Instant::now();
    let batches =
        examples.chunks(BATCH).cycle().take_while(|_| started.elapsed() < Duration::from_secs(4));
    (batches.map(&mut step).count() * BATCH) as f64 / started.elapsed().as_secs_f64()
}

fn main() -> Result<(), rayon::ThreadPoolBuildError> {
    let (examples, weights) = (examples(), Weights::random(Architecture::default(), 1));

    let mut learner = Learner::new(weights.clone(), &Default::default());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let sparse = pool.install(|| {
        samples_per_second(&examples, |batch| {
            learner.step(batch, 2, LOSS_WEIGHTS, RATES);
        })
    });

    let device = Device::flex().autodiff();
    let Architecture::Pattern(shape) = &weights.architecture else { unreachable!() };
    let network = Some(PatternNet::new(shape.clone(), &weights.table, &weights.dense, &device));
    let (mut network, mut adam) = (network, AdamConfig::new().init());
    let dense = samples_per_second(&examples, |batch| {
        network = network.take().map(|network| {
            let boards: Vec<Board> = batch.iter().map(|example| example.board).collect();
            let outputs = network.forward(&Inputs::new(shape, &boards, &device));
            let (loss, _) = Targets::new(batch, &device).loss(outputs, LOSS_WEIGHTS);
            let gradients = GradientsParams::from_grads(loss.backward(), &network);
            adam.step(0.002, network, gradients)
        });
    });

    println!("{sparse:>9.0} samples/s  the pattern network's learner");
    println!("{dense:>9.0} samples/s  embedding with dense Adam");
    println!("{:>9.1} times", sparse / dense);

    let weights = Weights::random(Architecture::resnet(4, 32).unwrap_or_default(), 1);
    let [own, plain] = [Default::default(), outflank_net::Device::reference()].map(|device| {
        let mut learner = Learner::new(weights.clone(), &device);
        pool.install(|| {
            samples_per_second(&examples, |batch| {
                batch.chunks(256).for_each(|batch| _ = learner.step(batch, 2, LOSS_WEIGHTS, RATES));
            })
        })
    });
    println!("{own:>9.0} samples/s  the 4×32 ResNet's learner");
    println!("{plain:>9.0} samples/s  burn's convolution and normalisation");
    println!("{:>9.1} times", own / plain);
    Ok(())
}
