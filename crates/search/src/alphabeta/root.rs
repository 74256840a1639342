//! The moves of the board that was asked about, and one round of search over them.

use outflank_rules::{Board, Move};
use rand::{Rng, RngExt};

use super::{
    move_order::MoveOrder,
    score::{DISC, INFINITY, Score, WIPE_OUT, discs},
    stage::Stage,
    worker::{Interrupt, Node, Worker},
};
use crate::{ScoredMove, Variation};

#[derive(Clone, Copy)]
pub(super) struct RootMove {
    pub mv: Move,
    /// The board after it.
    child: Board,
    /// Its latest score. For all but the best move that may be only an upper bound.
    pub score: Score,
    /// What the policy expects it to lose against the best.
    loss: Score,
    /// What is added to its estimates when moves are compared, so that games vary.
    bonus: Score,
    /// The nodes that it has taken.
    nodes: u64,
}

/// The moves of a game that is not over, with the best so far first.
#[derive(Clone)]
pub(super) struct Root {
    board: Board,
    pub moves: Vec<RootMove>,
    /// The last stage that gave the first move a score.
    pub stage: Stage,
}

impl Root {
    /// The moves in the policy's order.
    pub fn new(board: Board, worker: &Worker) -> Self {
        let legal = board.legal_moves();
        let moves = if legal.is_empty() {
            vec![RootMove {
                mv: Move::Pass,
                child: board.swapped(),
                score: 0,
                loss: 0,
                bonus: 0,
                nodes: 0,
            }]
        } else {
            let opinion = worker.opinion(board, legal);
            let order = MoveOrder::new(opinion, legal, None).map(|candidate| RootMove {
                mv: candidate.square.into(),
                child: board.play_unchecked(candidate.square),
                score: opinion.score - candidate.loss,
                loss: candidate.loss,
                bonus: 0,
                nodes: 0,
            });
            order.collect()
        };
        Self { board, moves, stage: Stage::Selective(0.0) }
    }

    /// Gives each move a random bonus of up to `discs`.
    pub fn vary(&mut self, discs: f32, rng: &mut impl Rng) {
        let most = discs.clamp(0.0, 64.0) * DISC as f32;
        self.moves.iter_mut().for_each(|it| it.bonus = (rng.random::<f32>() * most) as Score);
    }

    /// The share of the nodes that the moves after the first have taken.
    pub fn share_of_rivals(&self) -> f32 {
        let all: u64 = self.moves.iter().map(|it| it.nodes).sum();
        1.0 - self.moves[0].nodes as f32 / all.max(1) as f32
    }

    /// Looks for the best move. If it is stopped, the first is the best of those that it has tried.
    pub fn find_best(&mut self, worker: &mut Worker, stage: Stage) -> Result<(), Interrupt> {
        for at in 0..self.moves.len() {
            let (before, mv) = (worker.meter.nodes(), self.moves[at].mv);
            if at == 0 {
                self.moves[0].score = self.score(worker, stage, 0, -INFINITY)?;
                self.stage = stage;
            } else {
                self.challenge(worker, stage, at)?;
            }
            let place = if self.moves[0].mv == mv {
                0
            } else if self.moves[1].mv == mv {
                1
            } else {
                at
            };
            self.moves[place].nodes += worker.meter.nodes() - before;
        }
        Ok(())
    }

    /// Puts a move first if it is better than the first.
    fn challenge(&mut self, worker: &mut Worker, stage: Stage, at: usize) -> Result<(), Interrupt> {
        let handicap = self.moves[0].bonus - self.moves[at].bonus;
        let bar = match self.moves[0].score {
            best if stage == Stage::Exact || best.abs() == WIPE_OUT => best,
            best => (best + handicap).clamp(-WIPE_OUT, WIPE_OUT - 1),
        };
        self.moves[at].score = self.test(worker, stage, at, bar)?;
        if self.moves[at].score > bar {
            // It is the better move even if there is no time to say by how much.
            self.moves[..=at].rotate_right(1);
            self.moves[0].score = self.score(worker, stage, 0, bar)?;
            // A selective search can contradict itself.
            if self.moves[0].score <= bar {
                self.moves.swap(0, 1);
            }
        }
        Ok(())
    }

    /// Gives every move its true score.
    pub fn score_all(
        &mut self,
        worker: &mut Worker,
        stage: Stage,
    ) -> Result<Vec<ScoredMove>, Interrupt> {
        let mut scored = Vec::new();
        for at in 0..self.moves.len() {
            self.moves[at].score = self.score(worker, stage, at, -INFINITY)?;
            scored.push(self.with_line(worker, stage, self.moves[at])?);
        }
        self.moves.sort_by_key(|root_move| -root_move.score);
        Ok(scored)
    }

    /// A move's score if that is above `floor`, and else an upper bound.
    fn score(
        &self,
        worker: &mut Worker,
        stage: Stage,
        at: usize,
        floor: Score,
    ) -> Result<Score, Interrupt> {
        let RootMove { mv, child, score: guess, .. } = self.moves[at];
        let depth = match stage {
            Stage::Exact => return Ok(-worker.solve(child, [-INFINITY, -floor], -guess)?),
            Stage::Selective(depth) => depth - f32::from(mv != Move::Pass),
        };
        // An aspiration window, which widens on the side where it fails.
        let mut width = ((worker.tuning().aspiration * DISC as f32) as Score).max(1);
        let (mut alpha, mut beta) =
            ((guess - width).max(floor), (guess.max(floor) + width).min(INFINITY));
        loop {
            let score = -worker.search(Node {
                board: child,
                depth,
                window: [-beta, -alpha],
                expected: None,
            })?;
            width *= 2;
            if score >= beta {
                beta = (score + width).min(INFINITY);
            } else if score <= alpha && alpha > floor {
                alpha = (score - width).max(floor);
            } else {
                return Ok(score);
            }
        }
    }

    /// A bound on a move's score that says whether it is above `best`.
    fn test(
        &self,
        worker: &mut Worker,
        stage: Stage,
        at: usize,
        best: Score,
    ) -> Result<Score, Interrupt> {
        let (RootMove { child, loss, .. }, window) = (self.moves[at], [-best - 1, -best]);
        let score = match stage {
            Stage::Exact => worker.solve(child, window, -best)?,
            Stage::Selective(depth) => {
                let root =
                    Node { board: self.board, depth, window: [best, INFINITY], expected: None };
                let reduction = worker.reduction(root, 1, [loss, 0]);
                let child = Node { board: child, depth: depth - 1.0, window, expected: None };
                worker.search_later_move(child, reduction)?
            }
        };
        Ok(-score)
    }

    /// A scored move with the play that is expected after it.
    fn with_line(
        &self,
        worker: &mut Worker,
        stage: Stage,
        first: RootMove,
    ) -> Result<ScoredMove, Interrupt> {
        let mut line = Variation::new(self.board, first.mv);
        let ends_game = line.board().is_over();
        while !line.board().is_over() {
            let (board, memory) = (line.board(), worker.memory);
            let solved = || memory.endgame.get(board).map(|bounds| bounds.hint);
            let searched = || memory.midgame.get(board).map(|finding| finding.hint);
            let next = match stage {
                Stage::Exact => worker
                    .move_that_keeps(board, line.across(discs(first.score)) as Score * DISC)?,
                Stage::Selective(depth)
                    if (self.board.empties() - board.empties()) as f32 >= depth =>
                {
                    None
                }
                Stage::Selective(_) => solved().or_else(searched),
            };
            let Some(square) = next else { break };
            line.play(square.into());
        }
        Ok(line.scored(discs(first.score), stage == Stage::Exact || ends_game))
    }
}
