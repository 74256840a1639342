//! Scoring every move of a position, and finding the mistakes of a game.
//!
//! ```
//! use outflank_app::review::{analyze, review};
//! use outflank_records::{Record, transcript};
//! use outflank_rules::Board;
//!
//! let player = "builtin".parse()?;
//! assert_eq!(analyze(&player, Board::START, &|| false)?.moves.len(), 4);
//! let wipe_out = review(&player, Record::new(transcript::parse("d3c3b3d2e1d6d7e3f4")?))?;
//! assert_eq!(wipe_out.mistakes()[0].played.mv.to_string(), "e3");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotated;
mod game;
mod position;
mod totals;

pub use annotated::AnnotatedFile;
pub use game::{Review, ReviewedMove, review};
pub use position::{MoveScore, Scores, analyze, line_text, margin_text};
pub use totals::{PlayerTotal, Totals};
