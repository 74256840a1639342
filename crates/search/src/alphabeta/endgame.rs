//! The search to the end of the game: the solver, with the evaluator as its guide.

use outflank_rules::{Bitboard, Board, Square};
use outflank_solver::{DECISIVE_DISCS, Guide, POLL_NODES, Question};

use super::{
    cache::Opinion,
    move_order::{Candidate, MoveOrder},
    score::{DISC, Finding, Score},
    worker::{Interrupt, Node, Worker},
};

// All tuned, for the time of exact solves of 20 to 24 empty squares.
/// From this many empty squares, a short search of each move adds to the policy's opinion of it.
const SEARCHED_EMPTIES: usize = 15;
/// That search looks a ply further for every this many more.
const EMPTIES_A_PLY: usize = 2;
/// It is spared a move that the policy puts this far under the bar, and half as far under the best.
const HOPELESS: Score = 12 * DISC;
/// What a move gains for having been the best of a deep search.
const FAVOUR: Score = 20 * DISC;

impl Worker<'_> {
    /// The score at the end of the game if it is inside the window, and else a bound.
    pub fn solve(
        &mut self,
        board: Board,
        [alpha, beta]: [Score; 2],
        guess: Score,
    ) -> Result<Score, Interrupt> {
        // Final scores are even, so the window is widened to even scores.
        let even_below = |score: Score| (2 * score.div_euclid(2 * DISC)).clamp(-64, 62);
        let window = [even_below(alpha), -even_below(-beta)];
        let question = Question { board, window, guess: guess.div_euclid(DISC) };
        // The searches that advise the solver are too short to share.
        let (table, team) = (&self.memory.endgame, self.team.take());
        let answer = question.answer(table, team, self);
        self.team = team;
        answer.map(|discs| DISC * discs).ok_or(Interrupt::Stopped)
    }

    /// A move that keeps the board's exact `score`.
    pub fn move_that_keeps(
        &mut self,
        board: Board,
        score: Score,
    ) -> Result<Option<Square>, Interrupt> {
        let moves = board.legal_moves();
        let hint = self.memory.endgame.get(board).map(|bounds| bounds.hint);
        for Candidate { square, .. } in MoveOrder::new(self.opinion(board, moves), moves, hint) {
            if -self.solve(board.play_unchecked(square), [-score, 1 - score], -score)? >= score {
                return Ok(Some(square));
            }
        }
        Ok(None)
    }

    /// The evaluator's opinion, unless the search is to stop. A slow evaluator cannot wait for the
    /// solver's own reports, which are thousands of nodes apart.
    fn advice(&mut self, board: Board, moves: Bitboard) -> Option<Opinion> {
        if self.meter.tick() {
            self.meter.report(0)?;
        }
        Some(self.opinion(board, moves))
    }
}

impl Guide for Worker<'_> {
    fn report(&mut self, nodes: u64) -> Option<u64> {
        self.meter.report(nodes).map(|left| left.min(POLL_NODES))
    }

    fn estimates(&mut self, board: Board, moves: Bitboard, bar: i32) -> Option<[i16; 64]> {
        let (legal, bar, reach) = (board.legal_moves(), DISC * bar, DISC * DECISIVE_DISCS);
        let depth = board.empties().checked_sub(SEARCHED_EMPTIES).map(|more| more / EMPTIES_A_PLY);
        let (opinion, mut estimates) = (self.advice(board, legal)?, [0; 64]);
        let is_deep = |it: &Finding| !it.at_most && 2.0 * it.depth >= board.empties() as f32;
        let favourite = self.memory.midgame.get(board).filter(is_deep).map(|it| it.hint);
        for (square, loss) in opinion.losses(legal).filter(|&(square, _)| moves.contains(square)) {
            let mut estimate = opinion.score - loss;
            if let Some(depth) =
                depth.filter(|_| estimate >= bar - HOPELESS || loss <= HOPELESS / 2)
            {
                let (board, window) = (board.play_unchecked(square), [-bar - reach, reach - bar]);
                let searched = -self
                    .search(Node { board, depth: depth as f32, window, expected: None })
                    .ok()?;
                estimate = (2 * estimate + 3 * searched) / 5;
            }
            if favourite == Some(square) {
                estimate += FAVOUR;
            }
            estimates[square.index()] = estimate as i16;
        }
        Some(estimates)
    }
}
