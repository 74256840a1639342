//! Reversi baselines, outside engines, matches and ratings.
