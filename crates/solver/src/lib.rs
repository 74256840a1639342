//! An exact Reversi endgame solver.
//!
//! [`Solver`] finds the result of perfect play and a move that reaches it. [`solve_small`] gives
//! the result alone, with no table and no allocation, for the leaves of another search. Neither
//! needs a clock or files, and threads are used only when asked for.
//!
//! ```
//! use outflank_rules::{Move, Position};
//! use outflank_solver::{Solver, solve_small};
//!
//! let text = "OOOXXXXOOOOOOOOOOOOOOXOXOOOOXOXXOOOOXX-XOOOOOXX-OOXXXOXXOOOOOOOO X";
//! let board = text.parse::<Position>()?.board;
//!
//! let solution = Solver::new().solve(board);
//! assert_eq!(solution.best, Some(Move::Pass));
//! assert_eq!(solution.margin.discs(), -48);
//! assert_eq!(solve_small(board), solution.margin);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Inside, a score is the mover's final margin as a plain number. Searches fail soft: a score
//! outside the window asked for is a bound on the true one. A constant marked *tuned* was chosen
//! by trying a few values of it alone, on seeded endgames of 13 to 19 empty squares: an order's
//! weights for few nodes, and thresholds for little time.

mod bounds;
#[cfg(test)]
#[path = "../tests/common/mod.rs"]
mod common;
mod deep;
mod estimate;
mod guide;
mod kernel;
mod last;
mod move_list;
mod order;
mod question;
mod shallow;
mod slots;
mod solver;
mod table;
mod team;

pub use shallow::solve_small;
pub use solver::{Solution, Solver};
// For the search that guides the solver with a network.
#[doc(hidden)]
pub use {
    bounds::Bounds,
    estimate::DISC,
    guide::{Guide, POLL_NODES},
    order::DECISIVE_DISCS,
    question::Question,
    slots::{Slots, hash},
    table::{TableEntry, TranspositionTable},
    team::Team,
};
