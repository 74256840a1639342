use outflank_arena::derive_seed;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

/// One of a run's independent sources of randomness. None has a state to save.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Weights,
    /// By game number.
    Game(u64),
    /// The order of a generation's samples, by its first game.
    Shuffle(u64),
    /// The matches of a checkpoint, by its number.
    Rating(u32),
    /// The order of the sources' games.
    Mixing,
}

impl Stream {
    pub(crate) fn seed(self, run_seed: u64) -> u64 {
        let (kind, number) = match self {
            Self::Weights => (0, 0),
            Self::Game(number) => (1, number),
            Self::Shuffle(first_game) => (2, first_game),
            Self::Rating(checkpoint) => (3, checkpoint.into()),
            Self::Mixing => (4, 0),
        };
        derive_seed(derive_seed(run_seed, kind), number)
    }

    pub(crate) fn rng(self, run_seed: u64) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(self.seed(run_seed))
    }
}
