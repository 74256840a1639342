//! The solver as its users see it: a table, and threads to fill it.

use std::{fmt, thread};

use outflank_rules::{Board, Margin, Move, kernel::Simd, with_kernel};

use crate::{deep::Deep, table::Table, team::Team};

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
    table: Table,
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
        Self { table: Table::default(), threads: threads.max(1) }
    }

    /// Solves `board`. Each empty square multiplies the time by 2 to 3.
    pub fn solve(&mut self, board: Board) -> Solution {
        self.solve_until(board, || false).expect("only `stop` ends a solve early")
    }

    /// Solves `board`, unless `stop` returns true first. It is called on this thread, at the start
    /// and then every few thousand nodes. The longest gap comes first, while the table grows and
    /// the score is guessed. What a stopped solve has proved speeds up the next.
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
        self.table.prepare(board.empties());
        if self.threads > 1 && board.empties() >= THREAD_EMPTIES {
            self.search_together(board, &stop)
        } else {
            self.search(board, None, &stop).ok()
        }
    }

    /// The answer is the calling thread's. The others speed it up through the table.
    fn search_together(&self, board: Board, stop: &dyn Fn() -> bool) -> Option<Solution> {
        let team = Team::new();
        let help = || match self.search(board, Some(&team), &|| team.is_dismissed()) {
            Ok(Solution { nodes, .. }) | Err(Stopped { nodes }) => nodes,
        };
        thread::scope(|scope| {
            // If the system has no more threads to give, the solve is only slower.
            let helpers: Vec<_> = (1..self.threads)
                .map_while(|_| thread::Builder::new().spawn_scoped(scope, help).ok())
                .collect();
            let result = self.search(board, Some(&team), stop);
            team.dismiss();
            let helped: u64 =
                helpers.into_iter().map(|helper| helper.join().expect("a search failed")).sum();
            result.ok().map(|solution| Solution { nodes: solution.nodes + helped, ..solution })
        })
    }

    /// One thread's part of a solve.
    fn search(
        &self,
        board: Board,
        team: Option<&Team>,
        stop: &dyn Fn() -> bool,
    ) -> Result<Solution, Stopped> {
        with_kernel!(Simd::active(), |kernel| {
            let mut search = Deep::new(kernel, &self.table, team, stop);
            let result = search.solve(board);
            let nodes = search.nodes();
            result.map(|(best, margin)| Solution { best, margin, nodes }).or(Err(Stopped { nodes }))
        })
    }
}

/// A search that was stopped after this many nodes.
struct Stopped {
    nodes: u64,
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
