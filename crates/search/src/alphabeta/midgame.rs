//! The search to a depth: principal variation search that fails soft.

use outflank_rules::{Board, Square, kernel::Kernel, with_kernel};

use super::{
    move_order::{Candidate, MoveOrder},
    score::{Finding, INFINITY, LEAF_DEPTH, Score, WIPE_OUT, final_score, towards},
    worker::{Interrupt, Node, Worker},
};
use crate::wipe_out::can_wipe_out;

/// From this depth, threads share out a node's moves.
const SHARED_DEPTH: f32 = 4.0;

impl Worker<'_> {
    /// The answer to a question.
    pub fn search(&mut self, node: Node) -> Result<Score, Interrupt> {
        with_kernel!(self.simd, |kernel| kernel.run(
            #[inline(always)]
            || self.search_with(kernel, node)
        ))
    }

    #[inline(always)]
    fn search_with(&mut self, kernel: impl Kernel, node: Node) -> Result<Score, Interrupt> {
        let (Node { board, depth, window: [alpha, beta], expected }, tuning) =
            (node, self.tuning());
        if self.meter.count() {
            self.poll()?;
        }
        let moves = kernel.legal_moves(board);
        if moves.is_empty() {
            let (window, expected) = ([-beta, -alpha], expected.map(|score| -score));
            let passed = Node { board: board.swapped(), depth, window, expected };
            return Ok(if board.is_over() { final_score(board) } else { -self.search(passed)? });
        }
        if can_wipe_out(kernel, board, moves) {
            return Ok(WIPE_OUT);
        }
        if self.selective && board.empties() as f32 <= tuning.solved_empties {
            return self.solve(board, node.window, alpha);
        }
        // The parent's value and policy are a second opinion, whose errors are partly its own.
        let blend = |own, share| expected.map_or(own, |expected| towards(own, expected, share));
        if depth < LEAF_DEPTH {
            return Ok(blend(self.estimate(board), self.pruning.blends[0]));
        }
        let known = self.memory.midgame.get(board);
        if let Some(score) = self.recall(node, known) {
            return Ok(score);
        }
        let opinion = self.opinion(board, moves);
        let estimate = blend(opinion.score, self.pruning.blends[1]);
        if let Some(bound) = self.probable_cut(node, estimate)? {
            return Ok(bound);
        }
        if self.selective && self.pruning.is_worth_solving(board.empties(), depth) {
            return self.solve(board, node.window, known.map_or(estimate, |known| known.score));
        }
        let (open, order) =
            (self.shared_path.len(), MoveOrder::new(opinion, moves, known.map(|it| it.hint)));
        match self.try_moves(kernel, node, order, estimate) {
            Err(Interrupt::Settled(at, score)) if at == open => Ok(score),
            result => result,
        }
    }

    #[inline(always)]
    fn prefetch(&self, board: Board, depth: f32) {
        if depth < LEAF_DEPTH {
            self.memory.evaluations.prefetch_score(board);
        } else {
            self.memory.midgame.prefetch(board);
            self.memory.evaluations.prefetch_opinion(board);
        }
    }

    /// The table's answer, if it has one. Without pruning it must be that of exactly this depth.
    #[inline(always)]
    fn recall(&self, node: Node, known: Option<Finding>) -> Option<Score> {
        let known = known?;
        let deep_enough = known.depth == node.depth || self.selective && known.depth > node.depth;
        (deep_enough && known.settles(node.window)).then_some(known.score)
    }

    /// A bound that the search of a null window is likely to find, from the `estimate` (futility
    /// pruning) or else from a shallower search (Buro's ProbCut).
    #[inline(always)]
    fn probable_cut(&mut self, node: Node, estimate: Score) -> Result<Option<Score>, Interrupt> {
        let Node { board, depth, window: [alpha, beta], .. } = node;
        if !self.selective || node.is_principal() {
            return Ok(None);
        }
        // What follows is the same for failing high and failing low, but for this sign.
        let is_high = estimate >= beta;
        let (sign, edge) = if is_high { (1, beta) } else { (-1, alpha) };
        let lead = |score: Score| sign * (score - edge);
        let bound = |score: Score, margin: Score| {
            (lead(score) >= margin).then(|| (score - sign * margin).clamp(-WIPE_OUT, WIPE_OUT))
        };
        if let Some(bound) = bound(estimate, self.pruning.futility(board.empties(), depth, is_high))
        {
            return Ok(Some(bound));
        }
        match self.pruning.probe(board.empties(), depth, is_high, lead(estimate)) {
            Some(probe) if (beta + sign * probe.margin).abs() < WIPE_OUT => {
                let shallow = node.test(probe.depth, beta + sign * probe.margin);
                Ok(bound(self.search(shallow)?, probe.margin))
            }
            _ => Ok(None),
        }
    }

    /// Searches the moves until one reaches beta, and stores the result.
    #[inline(always)]
    fn try_moves(
        &mut self,
        kernel: impl Kernel,
        node: Node,
        mut order: MoveOrder,
        estimate: Score,
    ) -> Result<Score, Interrupt> {
        let (Node { board, depth, window: [alpha, beta], .. }, tuning) = (node, self.tuning());
        let team = self.team.filter(|_| depth >= SHARED_DEPTH);
        let extension =
            if self.selective && order.len() == 1 { tuning.forced_extension } else { 0.0 };
        let (mut best, mut best_square, mut tried) = (-INFINITY, Square::wrapping(0), 0);
        while best < beta
            && let Some(Candidate { square, loss, may_wait }) = order.next()
        {
            let (floor, deficit) = (alpha.max(best), alpha.max(best) - estimate);
            let mut reduction = self.reduction(node, tried, [loss, deficit]);
            // A move that would be reduced to nothing is left out, unless all else loses every disc.
            if reduction > 0.0 && depth - 1.0 - reduction < tuning.least_depth && best > -WIPE_OUT {
                continue;
            }
            let child = Node {
                board: kernel.play(board, square),
                depth: depth - 1.0 + extension,
                window: [-beta, -floor],
                expected: self.selective.then_some(loss - estimate),
            };
            self.prefetch(child.board, child.depth - reduction);
            let claim = team.map(|team| team.claim(child.board));
            // Most nodes are settled by their first move, so every thread helps with that.
            if matches!(claim, Some(None)) && may_wait && tried > 0 {
                order.postpone(square, loss);
                continue;
            }
            if tried > 0
                && depth >= tuning.lookahead_depth
                && let Some(seen) = self.glance(kernel, child.board, child.depth - reduction)
            {
                let loss = towards(loss, estimate + seen, tuning.lookahead_weight);
                reduction = self.reduction(node, tried, [loss, deficit]);
            }
            let open = self.shared_path.len();
            self.shared_path.extend(team.and(Some(node)));
            let score = if tried == 0 {
                self.search(child)
            } else {
                self.search_later_move(child, reduction)
            };
            self.shared_path.truncate(open);
            (best, best_square) = match -score? {
                score if score > best => (score, square),
                _ => (best, best_square),
            };
            tried += 1;
        }
        if self.selective && beta < best && best < WIPE_OUT {
            best = towards(best, beta, tuning.fail_high_pull.clamp(0.0, 1.0));
        }
        self.memory.midgame.insert(board, Finding::new(best, node.window, depth, best_square));
        Ok(best)
    }

    /// What is known of a board without searching it: the table's score, or else the evaluator's. The
    /// policy is left out if the board is expected to be searched to a leaf's `depth`.
    #[inline(always)]
    fn glance(&self, kernel: impl Kernel, board: Board, depth: f32) -> Option<Score> {
        let moves = kernel.legal_moves(board);
        if !self.selective || moves.is_empty() {
            return None;
        }
        Some(match self.memory.midgame.get(board) {
            Some(known) => known.score,
            None if depth < LEAF_DEPTH => self.estimate(board),
            None => self.opinion(board, moves).score,
        })
    }

    /// As [`Pruning::reduction`](super::pruning::Pruning::reduction). The first move has none.
    #[inline(always)]
    pub fn reduction(&self, node: Node, tried: u32, shortfall: [Score; 2]) -> f32 {
        if tried == 0 || !self.selective {
            return 0.0;
        }
        let (empties, is_principal) = (node.board.empties(), node.is_principal());
        self.pruning.reduction(empties, node.depth, is_principal, tried, shortfall)
    }

    /// A move after the first is expected to fail. So the board after it is tested with a null
    /// window and perhaps less depth, and searched in full only if the move passes.
    #[inline(always)]
    pub fn search_later_move(&mut self, child: Node, reduction: f32) -> Result<Score, Interrupt> {
        let Node { depth, window: [alpha, beta], .. } = child;
        let mut score = self.search(child.test(depth - reduction, beta))?;
        if score < beta && reduction > 0.0 && depth >= LEAF_DEPTH {
            score = self.search(child.test(depth, beta))?;
        }
        if alpha < score && score < beta {
            score = self.search(child)?;
        }
        Ok(score)
    }

    /// Gives up if the budget is spent, or if the work in hand has become pointless.
    #[cold]
    fn poll(&mut self) -> Result<(), Interrupt> {
        self.meter.report(0).ok_or(Interrupt::Stopped)?;
        let settled = |(at, &node): (usize, &Node)| {
            Some(Interrupt::Settled(at, self.recall(node, self.memory.midgame.get(node.board))?))
        };
        self.shared_path.iter().enumerate().find_map(settled).map_or(Ok(()), Err)
    }
}
