//! How strong is a Reversi player? Opponents, matches, and the statistics to read them by.
//!
//! A [`Player`] is one of the [`baselines`], a search over a network, or another
//! program. The unit of evidence is a [`Pair`]: one opening played with both colours, so that
//! whatever the opening gives to one side cancels out. A [`Match`] plays many pairs, and [`outflank_stats`]
//! turns them into Elo. An [`Exam`] tests single moves, such as those of the solved [`Suite`], and
//! a [`Session`] lets a person or a GUI ask a player about any position.
//!
//! ```
//! use outflank_arena::{Match, Openings, baselines::{Positional, Random}};
//!
//! let openings = Openings::built_in();
//! let report = Match::new(&openings, 50).play([&Positional::new, &Random::new], |_, _| {});
//! assert_eq!(report.summary.distinct_games(), 100);
//! assert!(report.summary.evidence().elo().low > 0.0);
//! ```

pub mod baselines;
mod clock;
mod matches;
mod openings;
mod parallel;
mod play;
mod played;
mod player;
mod quality;
mod schedule;
mod seed;
mod session;
mod stop;
mod stopwatch;
mod summary;

pub use clock::{Clock, Period};
pub use matches::{Ending, Match, Report};
pub use openings::{Openings, OpeningsError};
pub use play::{Fault, GameError, play_pair};
pub use played::{Pair, PlayedGame, Seat, Thinking};
pub use player::{Entrant, Player, PlayerError, Resignation};
pub use quality::{Difference, Exam, ExamError, Mark, Quality, Suite};
pub use schedule::{round_robin, schedule};
pub use seed::derive_seed;
pub use session::Session;
pub use stop::{Alarm, Stop};
pub use stopwatch::Stopwatch;
pub use summary::Summary;
