//! `outflank._native`: what the Python package needs of the crates. `outflank/_native.pyi` gives
//! its types.

#![cfg(feature = "module")]

mod arguments;
mod arrays;
mod board;
mod callables;
mod games;
mod measuring;
mod model;
mod player;
mod runs;
mod screen;
mod selfplay;
mod solved;
mod worker;

#[pyo3::pymodule(name = "_native")]
mod native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    /// Does what the `outflank` program does with these arguments, and gives its exit code.
    #[pyfunction]
    fn main(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| outflank::main(arguments))
    }

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python names it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    use crate::{
        board::Board,
        games::Games,
        measuring::{examine, play_match},
        model::Model,
        player::{Player, ScoredMove},
        runs::{info, metrics, train},
        selfplay::selfplay,
        solved::{Solution, solve, suite},
    };
}
