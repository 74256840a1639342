//! Selective alpha-beta search for Reversi, and what it shares with the tree search.
//!
//! An [`Evaluator`], usually a network, gives each board a margin and a policy. An
//! [`AlphaBetaPlayer`] searches ever deeper with one, and solves the game exactly when its
//! [`Effort`] allows. It and `outflank_mcts::SearchPlayer` are both a [`Search`].
//!
//! It needs no files, reads a clock only for [`Effort::Time`], and starts threads only when asked
//! to. On one thread, a search by nodes or depth repeats exactly.
//!
//! ```
//! use outflank_rules::Board;
//! use outflank_search::{AlphaBetaPlayer, AlphaBetaSettings, Effort, Search, Uniform};
//!
//! let mut player = AlphaBetaPlayer::new(Uniform, AlphaBetaSettings::new(Effort::Nodes(10_000)));
//! assert!(Board::START.try_play(player.choose(Board::START)).is_ok());
//! assert_eq!(player.analyze(Board::START).moves.len(), 4);
//! ```

mod alphabeta;
mod analysis;
mod evaluator;
mod search;
#[doc(hidden)]
pub mod softmax;
#[doc(hidden)]
pub mod wipe_out;

#[doc(hidden)]
pub use alphabeta::Tuning;
pub use alphabeta::{AlphaBetaPlayer, AlphaBetaSettings, Verdict};
pub use analysis::{Analysis, ScoredMove};
#[doc(hidden)]
pub use analysis::{Variation, analyze_symmetrically};
pub use evaluator::{Evaluation, Evaluator, Uniform};
pub use search::{Choice, Effort, Search};
