//! The choice between the two searches.

use outflank_search::{AlphaBetaPlayer, AlphaBetaSettings, Effort, Evaluator, Search};

use crate::{PlayerSettings, SearchPlayer};

/// One of the two searches, with its settings.
///
/// ```
/// use outflank_mcts::{Method, Uniform};
/// use outflank_rules::Board;
///
/// let mut search = Method::strongest(&Uniform, 3000, 100).with_exact(12).search(Uniform);
/// assert_eq!(search.analyze(Board::START).moves.len(), 4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    /// That of an [`AlphaBetaPlayer`].
    AlphaBeta(AlphaBetaSettings),
    /// That of a [`SearchPlayer`].
    Tree(PlayerSettings),
}

impl Method {
    /// The stronger search for an evaluator: `nodes` of alpha-beta for a pattern network, and
    /// `simulations` of the tree search for one that wants its boards in batches, as a ResNet does.
    pub fn strongest(evaluator: &impl Evaluator, nodes: u64, simulations: u32) -> Self {
        match evaluator.batch_size() {
            0 | 1 => Self::AlphaBeta(AlphaBetaSettings::new(Effort::Nodes(nodes))),
            _ => Self::Tree(PlayerSettings::new(Effort::Simulations(simulations))),
        }
    }

    /// How long it searches.
    pub fn effort(self) -> Effort {
        match self {
            Self::AlphaBeta(settings) => settings.effort,
            Self::Tree(settings) => settings.effort,
        }
    }

    /// The threads that it keeps busy.
    pub fn threads(self) -> usize {
        match self {
            Self::AlphaBeta(settings) => settings.threads,
            Self::Tree(settings) => settings.threads,
        }
    }

    /// The same, but with perfect play from this many empty squares.
    #[must_use]
    pub fn with_exact(self, exact: usize) -> Self {
        match self {
            Self::AlphaBeta(settings) => Self::AlphaBeta(settings.with_exact(exact)),
            Self::Tree(settings) => Self::Tree(settings.with_exact(exact)),
        }
    }

    /// The same, but with tables or a tree of at most this many bytes.
    #[must_use]
    pub fn with_memory(mut self, bytes: usize) -> Self {
        match &mut self {
            Self::AlphaBeta(settings) => settings.table_bytes = bytes,
            Self::Tree(settings) => settings.tree_bytes = bytes,
        }
        self
    }

    /// The search itself, guided by `evaluator`.
    pub fn search<'a>(self, evaluator: impl Evaluator + 'a) -> Box<dyn Search + Send + 'a> {
        match self {
            Self::AlphaBeta(settings) => Box::new(AlphaBetaPlayer::new(evaluator, settings)),
            Self::Tree(settings) => Box::new(SearchPlayer::new(evaluator, settings)),
        }
    }
}

/// Hints and reviews are exact from this many empty squares, where solving every move takes some
/// tenths of a second.
pub const QUICK_SOLVE_EMPTIES: usize = 18;
