use outflank_search::Effort;

use crate::Puct;

/// How a [`SearchPlayer`](crate::SearchPlayer) plays.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayerSettings {
    /// How long it searches.
    pub effort: Effort,
    /// It plays perfectly from this many empty squares.
    pub exact: usize,
    /// The threads that it uses. With more than one, its moves vary from run to run.
    pub threads: usize,
    /// At 0 it plays its best move. Above, it draws moves in proportion to their visits, or
    /// without a search their priors, to the power 1 / `temperature`.
    pub temperature: f32,
    /// Seeds those draws.
    pub seed: u64,
    /// The search's rule.
    pub puct: Puct,
    /// The tree is pruned to half of this many bytes whenever it outgrows them.
    pub tree_bytes: usize,
}

impl Default for PlayerSettings {
    fn default() -> Self {
        Self {
            effort: Effort::Simulations(1000),
            exact: 0,
            threads: 1,
            temperature: 0.0,
            seed: 0,
            puct: Puct::default(),
            tree_bytes: 256 << 20,
        }
    }
}

impl PlayerSettings {
    /// The defaults, but with this effort.
    pub fn new(effort: Effort) -> Self {
        Self { effort, ..Self::default() }
    }

    /// The same, but with perfect play from this many empty squares.
    pub fn with_exact(self, exact: usize) -> Self {
        Self { exact, ..self }
    }
}
