//! The most that a request may ask for.

use std::time::Duration;

/// Room for a transcript with comments on every move.
pub(crate) const MAX_BODY_BYTES: usize = 16_384;
/// Of an analysis, for each legal move.
pub(crate) const MAX_SIMULATIONS: u32 = 20_000;
/// Stored games in one list.
pub(crate) const MAX_LISTED: u64 = 100;
/// A file of games to choose from: room for any year of WTHOR.
pub(crate) const MAX_FILE_BYTES: usize = 4 << 20;
/// The files that are held at once.
pub(crate) const MAX_UPLOADS: usize = 4;
/// The time in which a body must arrive.
pub(crate) const BODY_TIME: Duration = Duration::from_secs(12);
/// The games of such a file that are read.
pub(crate) const MAX_FILE_GAMES: usize = 10_000;
