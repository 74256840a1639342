//! Solving speed on seeded endgames, by the number of empty squares. An item is one board.

#[path = "../tests/common/mod.rs"]
mod common;

use divan::{Bencher, counter::ItemsCount};
use outflank_rules::Board;
use outflank_solver::{Solver, solve_small};

fn main() {
    divan::main();
}

fn boards(count: u64, empties: usize) -> Vec<Board> {
    (0..count).map(|seed| common::endgame(seed, empties)).collect()
}

#[divan::bench(args = [1, 2, 3, 4, 5, 6, 8], sample_count = 9)]
fn small(bencher: Bencher, empties: usize) {
    // Too many boards for the branch predictor to learn.
    let boards = boards(5000, empties);
    bencher
        .counter(ItemsCount::new(boards.len()))
        .bench(|| boards.iter().map(|&board| solve_small(board).discs()).sum::<i32>());
}

#[divan::bench(consts = [1, 2], args = [10, 12, 14, 16, 18], sample_count = 3)]
fn threads<const THREADS: usize>(bencher: Bencher, empties: usize) {
    let boards = boards(20, empties);
    bencher.counter(ItemsCount::new(boards.len())).bench(|| {
        boards.iter().map(|&board| Solver::with_threads(THREADS).solve(board).nodes).sum::<u64>()
    });
}
