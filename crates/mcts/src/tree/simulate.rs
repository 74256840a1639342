//! One simulation: down to a new position, and its value back up.

use std::hint::select_unpredictable;

use outflank_rules::{
    Board, Margin, Square,
    kernel::{Kernel, Simd},
    with_kernel,
};
use outflank_search::{
    softmax::{exp_of_negative, max},
    wipe_out::can_wipe_out,
};
use outflank_solver::solve_small;

use super::{Edge, EdgeId, EdgeState, NO_NODE, NodeId, Priors, ROOT, ROOT_EDGE, Tree};
use crate::{Evaluation, Evaluator};

/// A position that awaits its evaluation. Give it back to [`Tree::complete`] before the tree's
/// root changes.
#[derive(Debug)]
#[must_use]
pub struct Leaf {
    node: NodeId,
    /// Its value is backed up to below this node.
    top: NodeId,
    board: Board,
}

impl Leaf {
    /// The board to evaluate.
    pub fn board(&self) -> Board {
        self.board
    }
}

/// How far a simulation got.
#[derive(Debug)]
#[must_use]
pub enum Step {
    /// It paused at a new position.
    Evaluate(Leaf),
    /// It reached a position of exact value, and is complete.
    Solved,
    /// It did not start: its way down is proven, or ends at pending leaves.
    Blocked,
}

impl Tree {
    /// Runs up to `simulations` simulations, in batches if the evaluator gains by them, after
    /// evaluating the root if need be. Returns how many it ran, which is fewer only if the root has
    /// been proven.
    pub fn search(&mut self, evaluator: &impl Evaluator, simulations: u32) -> u32 {
        let mut evaluation = [Evaluation::default()];
        let mut evaluate = |tree: &mut Self, leaf: Leaf| {
            evaluator.evaluate(&[leaf.board], &mut evaluation);
            tree.complete(leaf, &evaluation[0]);
        };
        if let Some(root) = self.unevaluated_root() {
            evaluate(self, root);
        }
        if evaluator.batch_size() > 1 {
            return self.search_in_batches(evaluator, simulations);
        }
        for done in 0..simulations {
            match self.descend() {
                Step::Evaluate(leaf) => evaluate(self, leaf),
                Step::Solved => {}
                Step::Blocked => return done,
            }
        }
        simulations
    }

    /// The root as a leaf, if it is new. It must be completed before any simulation can start.
    pub fn unevaluated_root(&mut self) -> Option<Leaf> {
        let root = *self.root();
        let edge = &mut self.edges[ROOT_EDGE as usize];
        (edge.state == EdgeState::Untried && root.edge_count > 0).then(|| {
            (edge.state, edge.visits) = (EdgeState::Pending, 1);
            Leaf { node: ROOT, board: root.board, top: NO_NODE }
        })
    }

    /// Starts a simulation. Several may be pending at once.
    pub fn descend(&mut self) -> Step {
        if self.edges[ROOT_EDGE as usize].state != EdgeState::Estimated {
            return Step::Blocked;
        }
        self.make_room_for_visits();
        self.descend_from(NO_NODE, ROOT_EDGE, NO_NODE)
    }

    /// Starts a simulation with a given move at the root. It updates that move's value but not
    /// the root's own, which would take as long as the rest of the way up.
    pub fn descend_by(&mut self, square: Square) -> Step {
        let root = *self.root();
        let Some(mut edge) = root.edges().find(|&edge| self.edges[edge].square == square) else {
            return Step::Blocked;
        };
        match self.edges[edge].state {
            EdgeState::Untried if root.has_priors() => {
                self.edges.swap(edge, root.tried_edges().end);
                edge = self.try_next(ROOT) as usize;
            }
            EdgeState::Estimated => {}
            _ => return Step::Blocked,
        }
        self.make_room_for_visits();
        self.edges[ROOT_EDGE as usize].visits += 1;
        self.descend_from(ROOT, edge as EdgeId, ROOT)
    }

    /// Finishes the simulation that paused at `leaf`. A margin is held to what a game can end with.
    /// A margin that is NaN counts as a draw, and such a logit as the lowest.
    pub fn complete(&mut self, leaf: Leaf, evaluation: &Evaluation) {
        let node = &mut self.nodes[leaf.node as usize];
        let margin = if evaluation.margin.is_nan() { 0.0 } else { evaluation.margin };
        node.estimate = margin.clamp(Margin::MIN.into(), Margin::MAX.into());
        let mut largest = f32::MIN;
        for edge in &mut self.edges[node.edges()] {
            edge.policy = evaluation.logits[edge.square.index()].clamp(f32::MIN, f32::MAX);
            largest = max(largest, edge.policy);
        }
        node.priors = Priors::Logits { largest };
        let via = &mut self.edges[node.parent_edge as usize];
        (via.value, via.state) = (node.switch_perspective(node.estimate), EdgeState::Estimated);
        match node.parent {
            NO_NODE => _ = self.softmax_scale(ROOT),
            parent => self.back_up(parent, leaf.top),
        }
    }

    /// Replaces a share of the evaluated root's priors by other probabilities.
    pub(crate) fn mix_priors(&mut self, share: f32, other: impl Fn(Square) -> f32) {
        let root = *self.root();
        let Priors::Unnormalised { scale } = root.priors else { return };
        for edge in &mut self.edges[root.edges()] {
            edge.policy = (1.0 - share) * edge.policy + share * other(edge.square) / scale;
        }
        likeliest_first(&mut self.edges[root.tried_edges().end..root.edges().end]);
    }

    /// Goes down from an edge of `node`. The value will be backed up to below `top`.
    pub(super) fn descend_from(&mut self, mut node: NodeId, mut edge: EdgeId, top: NodeId) -> Step {
        with_kernel!(Simd::active(), |kernel| kernel.run(
            #[inline(always)]
            || loop {
                let taken = &mut self.edges[edge as usize];
                if taken.child == NO_NODE {
                    return self.expand(kernel, node, edge, top);
                }
                node = taken.child;
                let Edge { visits, value, .. } = *taken;
                taken.visits += 1;
                match self.select(node, visits, value) {
                    Some(next) => edge = next,
                    None => {
                        self.take_back_visit(node);
                        return Step::Blocked;
                    }
                }
            }
        ))
    }

    /// The edge to follow from a node, given the visits and value of the edge that led to it.
    #[inline(always)]
    pub(super) fn select(&mut self, id: NodeId, visits: u32, value: f32) -> Option<EdgeId> {
        let scale = self.softmax_scale(id);
        let node = &self.nodes[id as usize];
        let weight = scale * self.settings.puct.exploration_weight(visits);
        let tried = node.tried_edges();
        let (mut best, mut best_score) = (0, f32::NEG_INFINITY);
        for (edge, id) in self.edges[tried.clone()].iter().zip(node.first_edge..) {
            let score = edge.value + weight * edge.policy / (1 + edge.visits) as f32;
            if edge.state == EdgeState::Estimated {
                best = select_unpredictable(score > best_score, id, best);
                best_score = max(best_score, score);
            }
        }
        if node.tried < node.edge_count
            && node.switch_perspective(value) + weight * self.edges[tried.end].policy > best_score
        {
            return Some(self.try_next(id));
        }
        (best_score > f32::NEG_INFINITY).then_some(best)
    }

    /// Takes the softmax of a node's logits, once, and returns the factor that normalises it.
    #[inline(always)]
    pub(super) fn softmax_scale(&mut self, id: NodeId) -> f32 {
        let node = &mut self.nodes[id as usize];
        let largest = match node.priors {
            Priors::Unnormalised { scale } => return scale,
            Priors::Logits { largest } => largest,
        };
        let edges = &mut self.edges[node.edges()];
        let (mut sum, mut likeliest) = (0.0, 0);
        for (at, edge) in edges.iter_mut().enumerate() {
            likeliest = select_unpredictable(edge.policy == largest, at, likeliest);
            edge.policy = exp_of_negative(edge.policy - largest);
            sum += edge.policy;
        }
        edges.swap(0, likeliest);
        node.priors = Priors::Unnormalised { scale: 1.0 / sum };
        1.0 / sum
    }

    /// Counts a node's first untried edge as tried, and returns it.
    #[inline(always)]
    fn try_next(&mut self, id: NodeId) -> EdgeId {
        let node = &mut self.nodes[id as usize];
        let edge = node.tried_edges().end;
        node.tried += 1;
        likeliest_first(&mut self.edges[edge + 1..node.edges().end]);
        edge as EdgeId
    }

    /// Plays the move of an edge that has no child.
    #[inline(always)]
    fn expand(&mut self, kernel: impl Kernel, parent: NodeId, via: EdgeId, top: NodeId) -> Step {
        let edge = &mut self.edges[via as usize];
        edge.visits = 1;
        let mut board = kernel.play(self.nodes[parent as usize].board, edge.square);
        let margin = if board.empties() <= self.settings.solve_empties {
            solve_small(board)
        } else {
            let mut moves = kernel.legal_moves(board);
            let passes = moves.is_empty();
            if passes {
                board = board.swapped();
                moves = kernel.legal_moves(board);
            }
            if can_wipe_out(kernel, board, moves) {
                if passes { Margin::MIN } else { Margin::MAX }
            } else if moves.is_empty() {
                -board.final_margin()
            } else {
                edge.state = EdgeState::Pending;
                let node = self.add_node(board, moves, parent, via, passes);
                return Step::Evaluate(Leaf { node, board, top });
            }
        };
        (edge.value, edge.state) = ((-margin).into(), EdgeState::Proven);
        self.back_up(parent, top);
        Step::Solved
    }

    /// Values a node anew from its moves, and then each of its ancestors below `top`.
    #[inline(always)]
    pub(super) fn back_up(&mut self, mut id: NodeId, top: NodeId) {
        while id != top {
            let node = &self.nodes[id as usize];
            let tried = &self.edges[node.tried_edges()];
            // The node's own estimate counts as one visit.
            let (mut sum, mut visits) = (node.estimate, 1);
            let (mut best_proven, mut proven) = (f32::MIN, 0);
            for edge in tried {
                if edge.is_estimated() {
                    (sum, visits) = (sum + edge.visits as f32 * edge.value, visits + edge.visits);
                } else if edge.state == EdgeState::Proven {
                    (best_proven, proven) = (max(best_proven, edge.value), proven + 1);
                }
            }
            let (value, state) = if proven == node.edge_count || best_proven == Margin::MAX.into() {
                (best_proven, EdgeState::Proven)
            } else {
                (max(sum / visits as f32, best_proven), EdgeState::Estimated)
            };
            let via = &mut self.edges[node.parent_edge as usize];
            (via.value, via.state) = (node.switch_perspective(value), state);
            id = node.parent;
        }
    }
}

/// Moves the edge with the highest prior to the front.
#[inline(always)]
fn likeliest_first(edges: &mut [Edge]) {
    // Priors are positive, so their bits order as they do, and an integer maximum has no branch.
    let keys =
        edges.iter().zip(0_u64..).map(|(edge, at)| u64::from(edge.policy.to_bits()) << 8 | at);
    if let Some(key) = keys.max() {
        edges.swap(0, usize::from(key as u8));
    }
}
