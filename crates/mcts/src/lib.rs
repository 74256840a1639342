//! Monte Carlo tree search for Reversi, guided by an [`Evaluator`].
//!
//! A [`Tree`] grows by one position a simulation. It stops at each new position with a [`Leaf`],
//! so that a caller can evaluate the leaves of many trees as one batch. [`Puct`] picks the moves
//! inside the tree. [`SearchPlayer`] puts a tree, an evaluator and the endgame solver together, a
//! [`Level`] weakens one to a person's strength, and a [`Method`] picks between it and alpha-beta.
//!
//! All values are margins in discs. Searches repeat exactly on every CPU.
//!
//! ```
//! use outflank_mcts::{Effort, PlayerSettings, SearchPlayer, Uniform};
//! use outflank_rules::Board;
//!
//! let settings = PlayerSettings::new(Effort::Simulations(100)).with_exact(12);
//! let mv = SearchPlayer::new(Uniform, settings).choose(Board::START);
//! assert!(Board::START.try_play(mv).is_ok());
//! ```

mod analysis;
mod classic;
mod gumbel;
mod halving;
mod handicap;
mod level;
mod method;
mod player;
mod puct;
mod sampling;
mod settings;
mod tree;

pub use level::Level;
pub use method::Method;
#[doc(hidden)]
pub use method::QUICK_SOLVE_EMPTIES;
// What it takes to build a player, so that an app need not depend on that crate too.
pub use outflank_search::{Effort, Evaluation, Evaluator, Uniform};
pub use player::SearchPlayer;
pub use puct::Puct;
pub use settings::PlayerSettings;
pub use tree::{Leaf, MoveStats, Step, Tree, TreeSettings};
// The root rules of self-play, whose signatures follow `rand`'s releases.
#[doc(hidden)]
pub use {
    classic::{Classic, ClassicSettings},
    gumbel::{Gumbel, GumbelSettings},
};
