//! Perfect play: the solver, and the solved suite.

use std::collections::BTreeMap;

use outflank_app::Error;
use outflank_arena::Suite;
use outflank_records::obf::Problem;
use outflank_rules::Game;
use outflank_solver::Solver;
use pyo3::prelude::*;

use crate::{
    board::{Board, value_error},
    worker::run_quietly,
};

/// The result of perfect play by both sides.
#[pyclass(frozen, get_all, module = "outflank")]
pub struct Solution {
    /// A best move, or None if the game is over.
    r#move: Option<String>,
    /// The mover's final margin, in discs.
    margin: i32,
    /// How many positions the search visited.
    nodes: u64,
}

#[pymethods]
impl Solution {
    fn __repr__(&self) -> String {
        format!("<Solution {}: {:+}>", self.r#move.as_deref().unwrap_or("-"), self.margin)
    }
}

/// Solves a board exactly. Each empty square multiplies the time by 2 to 3.
#[pyfunction]
#[pyo3(signature = (board, *, threads=1))]
pub fn solve(py: Python, board: &Board, threads: usize) -> PyResult<Solution> {
    if !(1..=1024).contains(&threads) {
        return Err(value_error(format!("threads must be from 1 to 1024, not {threads}")));
    }
    let board = board.discs();
    run_quietly(py, move |caller| {
        let solution = Solver::with_threads(threads).solve_until(board, || caller.stop.is_raised());
        let solution = solution.ok_or(Error::Interrupted)?;
        let r#move = solution.best.map(|mv| mv.to_string());
        Ok(Solution { r#move, margin: solution.margin.discs(), nodes: solution.nodes })
    })
}

/// The positions of the solved suite, each with the exact margin of every legal move.
#[pyfunction]
pub fn suite() -> Vec<(Board, BTreeMap<String, i32>)> {
    let entry = |problem: &Problem| {
        let scores = problem.scores.iter().map(|(mv, margin)| (mv.to_string(), margin.discs()));
        (Board { game: Game::new(problem.position) }, scores.collect())
    };
    Suite::built_in().problems().iter().map(entry).collect()
}
