use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{Architecture, Buffer, pattern, resnet};

/// A network's weights at full precision, as a learner keeps them.
#[derive(Clone, Debug)]
pub struct Weights {
    /// Gives the lengths of the other two.
    #[doc(hidden)]
    pub architecture: Architecture,
    /// A pattern network's table, row after row.
    #[doc(hidden)]
    pub table: Buffer<f32>,
    /// All other tensors, end to end.
    #[doc(hidden)]
    pub dense: Vec<f32>,
}

impl Weights {
    /// Weights that know nothing, drawn from `seed`.
    pub fn random(architecture: Architecture, seed: u64) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let draw = |spread: f32| spread * (2.0 * rng.random::<f32>() - 1.0);
        let (table, dense) = match &architecture {
            Architecture::Pattern(shape) => pattern::initial(shape, draw),
            Architecture::ResNet(shape) => (Buffer::zeroed(0), resnet::initial(*shape, draw)),
        };
        Self { architecture, table, dense }
    }
}
