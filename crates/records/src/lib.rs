//! Reversi game and position files.
