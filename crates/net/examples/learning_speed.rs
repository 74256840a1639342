//! Samples a second on one thread: the learner, beside the same network trained the plain way,
//! with burn's embedding and a dense Adam.

use std::time::{Duration, Instant};

use burn::{
    optim::{AdamConfig, GradientsParams},
    tensor::Device,
};
use outflank_infer::{Architecture, Weights};
use outflank_net::{Example, Inputs, Learner, LossWeights, PatternNet, Rates, Targets};
use outflank_rules::Board;
use rand::{
    SeedableRng,
    rngs::Xoshiro256PlusPlus,
    seq::{IteratorRandom, SliceRandom},
};

const BATCH: usize = 1024;
const LOSS_WEIGHTS: LossWeights = LossWeights { policy: 0.1, wdl: 0.02 };

/// The positions of random games, shuffled.
fn examples() -> Vec<Example<'static>> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let next = |board: &Board| {
        let next = board.play_unchecked(board.legal_moves().iter().choose(&mut rng)?);
        Some(if next.legal_moves().is_empty() { Board::START } else { next })
    };
    let example = |board: Board| Example {
        board,
        policy: &[1; 64][..board.legal_moves().len()],
        margin: board.disc_difference().into(),
        outcome: board.disc_difference().outcome(),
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

    let mut learner = Learner::new(weights.clone());
    let sparse = rayon::ThreadPoolBuilder::new().num_threads(1).build()?.install(|| {
        samples_per_second(&examples, |batch| {
            learner.step(batch, 2, LOSS_WEIGHTS, Rates { table: 0.005, head: 0.002 });
        })
    });

    let device = Device::flex().autodiff();
    let (mut network, mut adam) =
        (Some(PatternNet::new(&weights, &device)), AdamConfig::new().init());
    let dense = samples_per_second(&examples, |batch| {
        network = network.take().map(|network| {
            let boards: Vec<Board> = batch.iter().map(|example| example.board).collect();
            let outputs = network.forward(&Inputs::new(&boards, &device));
            let (loss, _) = Targets::new(batch, &device).loss(outputs, LOSS_WEIGHTS);
            let gradients = GradientsParams::from_grads(loss.backward(), &network);
            adam.step(0.002, network, gradients)
        });
    });

    println!("{sparse:>9.0} samples/s  the learner");
    println!("{dense:>9.0} samples/s  embedding with dense Adam");
    println!("{:>9.1} times", sparse / dense);
    Ok(())
}
