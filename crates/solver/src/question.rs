//! The solver as part of a larger search, which owns the table and the threads.

use outflank_rules::{Board, kernel::Simd, with_kernel};

use crate::{
    bounds::Bounds, deep::TableSearch, guide::Guide, table::TranspositionTable, team::Team,
};

/// What a guided search asks of a board, in discs.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    /// The board.
    pub board: Board,
    /// Two even scores. Outside them, a bound will do.
    pub window: [i32; 2],
    /// Where the score is expected.
    pub guess: i32,
}

impl Question {
    /// One thread's search for the answer, unless its guide stops it.
    pub fn answer(
        self,
        table: &TranspositionTable<Bounds>,
        team: Option<&Team>,
        guide: &mut dyn Guide,
    ) -> Option<i32> {
        with_kernel!(Simd::active(), |kernel| {
            let mut search = TableSearch::new(kernel, table, team, guide);
            let score = search.score(self.board, self.window, self.guess);
            search.finish();
            score.ok()
        })
    }
}
