//! What holds for every kind of network.

/// The mover, and the other side.
pub const SIDES: usize = 2;
/// The outputs of the value heads: the margin, then the logits of a win, a draw and a loss.
pub const OUTPUTS: usize = 4;
/// The discs that a margin output of 1 stands for.
pub const VALUE_UNIT: f32 = 16.0;
/// No network's file is longer.
pub const MAX_FILE_BYTES: u64 = 256 << 20;
