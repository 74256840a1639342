//! The solver as its users see it: a table, and threads to fill it.

use std::{
    fmt,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use outflank_rules::{Board, Margin, Move, kernel::Simd, with_kernel};

use crate::{
    bounds::Bounds, deep::TableSearch, guide::Unguided, table::TranspositionTable, team::Team,
};

/// With fewer empty squares, a solve is over in about a millisecond: too soon for threads to pay.
const THREAD_EMPTIES: usize = 15;

/// The result of perfect play by both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// A move that reaches `margin`, or none if the game is over. It depends on the board alone:
    /// not on the CPU, the threads or what was solved before.
    pub best: Option<Move>,
    /// The mover's final margin.
    pub margin: Margin,
    /// How many positions the search visited, on all threads. This does depend on the threads and
    /// on what was solved before.
    pub nodes: u64,
}

/// Solves endgames, and remembers what it has proved: keep one for all the moves of a game.
///
/// A new solver holds no memory. Its table grows with the most empty squares that it has met:
/// 64 kB at 14, 4 MB at 20, and 128 MB from 25.
pub struct Solver {
    table: TranspositionTable<Bounds>,
    threads: usize,
}

impl Solver {
    /// A solver that works on the calling thread.
    pub fn new() -> Self {
        Self::with_threads(1)
    }

    /// A solver that works on the calling thread and up to `threads - 1` others, which live only
    /// as long as a solve.
    pub fn with_threads(threads: usize) -> Self {
        Self { table: TranspositionTable::default(), threads: threads.max(1) }
    }

    /// Solves `board`. Each empty square multiplies the time by 2 to 3.
    pub fn solve(&mut self, board: Board) -> Solution {
        self.solve_until(board, || false).expect("only `stop` ends a solve early")
    }

    /// Solves `board`, unless `stop` returns true first. It is called on this thread, at the start
    /// and then every few thousand nodes. The longest gap comes first, while the score is guessed.
    /// What a stopped solve has proved speeds up the next.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    ///
    /// use outflank_rules::Board;
    /// use outflank_solver::Solver;
    ///
    /// let deadline = Instant::now() + Duration::from_millis(10);
    /// assert_eq!(Solver::new().solve_until(Board::START, || Instant::now() > deadline), None);
    /// ```
    pub fn solve_until(&mut self, board: Board, stop: impl Fn() -> bool) -> Option<Solution> {
        if stop() {
            return None;
        }
        // From 4 kB to 128 MB, with 4 MB at 20 empty squares. More saves hardly a node (tuned).
        self.table.grow(4 << board.empties().clamp(10, 25), 0, &stop);
        self.table.begin_search();
        let nodes = AtomicU64::new(0);
        let search = |team: Option<&Team>, stop: &dyn Fn() -> bool| {
            let mut guide = Unguided { stop, nodes: 0 };
            let result = with_kernel!(Simd::active(), |kernel| {
                let mut search = TableSearch::new(kernel, &self.table, team, &mut guide);
                let result = search.solve(board);
                search.finish();
                result
            });
            nodes.fetch_add(guide.nodes, Relaxed);
            result.ok()
        };
        let threads = if board.empties() >= THREAD_EMPTIES { self.threads } else { 1 };
        let help = |team: &Team| _ = search(Some(team), &|| team.is_dismissed());
        let (best, margin) = Team::work(threads, |team| search(team, &stop), help)?;
        Some(Solution { best, margin, nodes: nodes.into_inner() })
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("threads", &self.threads).finish_non_exhaustive()
    }
}
