//! Gumbel and PUCT tree search for Reversi.
