//! An exact Reversi endgame solver.
