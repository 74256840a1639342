//! The search to a fixed depth: principal variation search that fails soft.

use outflank_rules::{Square, kernel::Portable};

use super::{
    move_order::{Candidate, MoveOrder},
    score::{Finding, INFINITY, Score, WIPE_OUT, final_score},
    worker::{Interrupt, Node, Worker},
};
use crate::wipe_out::can_wipe_out;

/// With this many empty squares or fewer, solving a board is worth more than the evaluations that
/// fit into its time (tuned by games).
pub(super) const SOLVED_EMPTIES: usize = 7;
/// From this depth, threads share out a node's moves.
const SHARED_DEPTH: u32 = 4;

impl Worker<'_> {
    /// The answer to a question.
    pub fn search(&mut self, node: Node) -> Result<Score, Interrupt> {
        let Node { board, depth, window: [alpha, beta] } = node;
        self.prefetch(node);
        if self.meter.count() {
            self.poll()?;
        }
        let moves = board.legal_moves();
        if moves.is_empty() {
            let passed = Node { board: board.swapped(), depth, window: [-beta, -alpha] };
            return Ok(if board.is_over() { final_score(board) } else { -self.search(passed)? });
        }
        if can_wipe_out(Portable, board, moves) {
            return Ok(WIPE_OUT);
        }
        if self.selective && board.empties() <= SOLVED_EMPTIES {
            return self.solve(board, node.window, alpha, 0);
        }
        if depth == 0 {
            return Ok(self.estimate(board));
        }
        if let Some(score) = self.recall(node) {
            return Ok(score);
        }
        let opinion = self.opinion(board, moves);
        if let Some(bound) = self.probable_cut(node, opinion.score)? {
            return Ok(bound);
        }
        let hint = self.memory.midgame.get(board).map(|known| known.hint);
        let open = self.shared_path.len();
        match self.try_moves(node, MoveOrder::new(opinion, moves, hint), opinion.score) {
            Err(Interrupt::Settled(at, score)) if at == open => Ok(score),
            result => result,
        }
    }

    fn prefetch(&self, Node { board, depth, .. }: Node) {
        if depth == 0 {
            self.memory.evaluations.prefetch_score(board);
        } else {
            self.memory.midgame.prefetch(board);
            self.memory.evaluations.prefetch_opinion(board);
        }
    }

    /// The table's answer, if it has one. Without pruning it must be that of exactly this depth.
    fn recall(&self, node: Node) -> Option<Score> {
        let known = self.memory.midgame.get(node.board)?;
        let deep_enough = known.depth == node.depth || self.selective && known.depth > node.depth;
        (deep_enough && known.settles(node.window)).then_some(known.score)
    }

    /// A bound that the search of a null window is likely to find, from the evaluator's `estimate`
    /// (futility pruning) or else from a shallower search (Buro's ProbCut).
    fn probable_cut(&mut self, node: Node, estimate: Score) -> Result<Option<Score>, Interrupt> {
        let Node { board, depth, window: [alpha, beta] } = node;
        if !self.selective || node.is_principal() {
            return Ok(None);
        }
        // What follows is the same for failing high and failing low, but for this sign.
        let (sign, edge) = if estimate >= beta { (1, beta) } else { (-1, alpha) };
        let lead = |score: Score| sign * (score - edge);
        let bound = |score: Score, margin: Score| {
            (lead(score) >= margin).then(|| (score - sign * margin).clamp(-WIPE_OUT, WIPE_OUT))
        };
        if let Some(bound) = bound(estimate, self.pruning.futility(board.empties(), depth)) {
            return Ok(Some(bound));
        }
        match self.pruning.probe(board.empties(), depth) {
            Some(probe) if probe.is_promising(lead(estimate)) => {
                let shallow = Node::test(board, probe.depth, beta + sign * probe.margin);
                Ok(bound(self.search(shallow)?, probe.margin))
            }
            _ => Ok(None),
        }
    }

    /// Searches the moves until one reaches beta, and stores the result.
    fn try_moves(
        &mut self,
        node: Node,
        mut order: MoveOrder,
        estimate: Score,
    ) -> Result<Score, Interrupt> {
        let Node { board, depth, window: [alpha, beta] } = node;
        let team = self.team.filter(|_| depth >= SHARED_DEPTH);
        let (mut best, mut best_square) = (None, Square::wrapping(0));
        while best < Some(beta)
            && let Some(Candidate { square, loss, may_wait }) = order.next()
        {
            let floor = alpha.max(best.unwrap_or(-INFINITY));
            let reduction = best.map(|_| self.reduction(node, loss, floor - estimate));
            // A move that would be reduced to nothing is left out, unless all else loses every disc.
            if reduction >= Some(depth) && best > Some(-WIPE_OUT) {
                continue;
            }
            let child = Node {
                board: board.play_unchecked(square),
                depth: depth - 1,
                window: [-beta, -floor],
            };
            let claim = team.map(|team| team.claim(child.board));
            // Most nodes are settled by their first move, so every thread helps with that.
            if matches!(claim, Some(None)) && may_wait && best.is_some() {
                order.postpone(square, loss);
                continue;
            }
            let open = self.shared_path.len();
            self.shared_path.extend(team.and(Some(node)));
            let score = match reduction {
                None => self.search(child),
                Some(reduction) => self.search_later_move(child, reduction),
            };
            self.shared_path.truncate(open);
            let score = Some(-score?);
            if score > best {
                (best, best_square) = (score, square);
            }
        }
        let best = best.expect("the first move is always searched");
        self.memory.midgame.insert(board, Finding::new(best, node.window, depth, best_square));
        Ok(best)
    }

    /// As [`Pruning::reduction`](super::pruning::Pruning::reduction), if it is selective.
    pub fn reduction(&self, node: Node, loss: Score, deficit: Score) -> u32 {
        let (empties, is_principal) = (node.board.empties(), node.is_principal());
        let reduction = self.pruning.reduction(empties, node.depth, loss, deficit, is_principal);
        if self.selective { reduction } else { 0 }
    }

    /// A move after the first is expected to fail. So the board after it is tested with a null
    /// window and perhaps less depth, and searched in full only if the move passes.
    pub fn search_later_move(&mut self, child: Node, reduction: u32) -> Result<Score, Interrupt> {
        let Node { board, depth, window: [alpha, beta] } = child;
        let reduced = depth.saturating_sub(reduction);
        let mut score = self.search(Node::test(board, reduced, beta))?;
        if score < beta && reduced < depth {
            score = self.search(Node::test(board, depth, beta))?;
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
        let settled = |(at, &node)| Some(Interrupt::Settled(at, self.recall(node)?));
        self.shared_path.iter().enumerate().find_map(settled).map_or(Ok(()), Err)
    }
}
