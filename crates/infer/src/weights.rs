use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{Architecture, Buffer, HeadTensor, SIDES, features::rows_of};

/// A network's weights at full precision, as a learner keeps them.
#[derive(Clone, Debug)]
pub struct Weights {
    /// Gives the lengths of the other two.
    pub architecture: Architecture,
    /// The table, row after row.
    pub table: Buffer<f32>,
    /// The [`HeadTensor`]s, end to end.
    pub head: Vec<f32>,
}

/// A row that was never trained should add next to nothing.
const TABLE_SPREAD: f32 = 0.02;

/// A squared ReLU has no gradient at zero, so its inputs start above that.
const INITIAL_SUM: f32 = 0.2;

impl Weights {
    /// Weights that know nothing, drawn from `seed`.
    pub fn random(architecture: Architecture, seed: u64) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut draw = |spread: f32| spread * (2.0 * rng.random::<f32>() - 1.0);
        let mut table = Buffer::zeroed(architecture.table_len());
        table.fill_with(|| draw(TABLE_SPREAD));
        let in_every_sum = rows_of(0).end * architecture.width();
        table[..in_every_sum].iter_mut().for_each(|weight| *weight += INITIAL_SUM);

        let mut head = vec![0.0; architecture.head_len()];
        let spread = (3.0 / (SIDES * architecture.width()) as f32).sqrt();
        for tensor in [HeadTensor::Policy, HeadTensor::Hidden] {
            head[tensor.range(architecture)].fill_with(|| draw(spread));
        }
        // Every phase starts with the same output layer, so that they pull the table the same way.
        for tensor in [HeadTensor::Skip, HeadTensor::Output] {
            let [_, inputs] = tensor.shape(architecture);
            let layer: Vec<f32> = (0..crate::OUTPUTS * inputs).map(|_| draw(spread)).collect();
            for phase in head[tensor.range(architecture)].chunks_mut(layer.len()) {
                phase.copy_from_slice(&layer);
            }
        }
        Self { architecture, table, head }
    }
}
