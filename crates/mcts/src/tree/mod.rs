//! The search tree: its storage, and what can be read from it.

mod batch;
mod compact;
mod parallel;
mod simulate;
mod visits;

use std::ops::Range;

use outflank_rules::{Bitboard, Board, Square};

use crate::Puct;

pub use simulate::{Leaf, Step};

/// How a [`Tree`] searches.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TreeSettings {
    /// Picks moves and backs values up.
    pub puct: Puct,
    /// New positions with this many empty squares or fewer are solved instead of evaluated.
    pub solve_empties: usize,
}

/// A search tree. Its storage is reused, so a warm tree allocates nothing.
///
/// A forced pass has no node: a move that causes one leads to a node with the same mover.
///
/// ```
/// use outflank_mcts::{Tree, TreeSettings, Uniform};
/// use outflank_rules::Board;
///
/// let mut tree = Tree::new(TreeSettings::default());
/// tree.set_root(Board::START);
/// tree.search(&Uniform, 100);
/// assert_eq!(tree.moves().map(|stats| stats.visits).sum::<u32>(), 100);
/// ```
#[derive(Clone, Debug)]
pub struct Tree {
    settings: TreeSettings,
    /// The root first. A parent comes before its children.
    nodes: Vec<Node>,
    /// [`ROOT_EDGE`], then each node's edges as one run, in the order of the nodes.
    edges: Vec<Edge>,
}

/// An index into [`Tree::nodes`].
type NodeId = u32;
/// An index into [`Tree::edges`].
type EdgeId = u32;

const ROOT: NodeId = 0;
const NO_NODE: NodeId = NodeId::MAX;
/// Leads to the root, and holds the root's value for the root's own mover.
const ROOT_EDGE: EdgeId = 0;

/// A position whose mover has a move.
#[derive(Clone, Copy, Debug)]
struct Node {
    board: Board,
    /// The evaluator's margin for the mover.
    estimate: f32,
    parent: NodeId,
    /// The parent's edge that leads here.
    parent_edge: EdgeId,
    first_edge: EdgeId,
    edge_count: u8,
    /// The edges that have been tried come first, then the untried one with the highest prior.
    tried: u8,
    /// Whether the parent has the same mover.
    same_mover: bool,
    priors: Priors,
    /// Set only during compaction.
    survives: bool,
}

/// What the `policy` of a node's edges holds. Half of all nodes never need more than logits.
#[derive(Clone, Copy, Debug)]
enum Priors {
    Logits {
        largest: f32,
    },
    /// Priors, but for a common factor.
    Unnormalised {
        scale: f32,
    },
}

impl Node {
    fn has_priors(&self) -> bool {
        matches!(self.priors, Priors::Unnormalised { .. })
    }

    fn edges(&self) -> Range<usize> {
        self.first_edge as usize..self.first_edge as usize + usize::from(self.edge_count)
    }

    fn tried_edges(&self) -> Range<usize> {
        self.first_edge as usize..self.first_edge as usize + usize::from(self.tried)
    }

    /// Converts a value between this node's mover and its parent's, in either direction.
    fn switch_perspective(&self, value: f32) -> f32 {
        if self.same_mover { value } else { -value }
    }
}

/// A move.
#[derive(Clone, Copy, Debug)]
struct Edge {
    /// Its logit, or its unnormalised prior: see [`Priors`].
    policy: f32,
    /// For the side that plays the move.
    value: f32,
    /// Counted on the way down, so that a pending simulation steers the next one elsewhere.
    visits: u32,
    child: NodeId,
    square: Square,
    state: EdgeState,
}

impl Edge {
    fn is_estimated(&self) -> bool {
        matches!(self.state, EdgeState::Estimated | EdgeState::Lent)
    }

    fn untried(square: Square) -> Self {
        Self {
            policy: 0.0,
            value: 0.0,
            visits: 0,
            child: NO_NODE,
            square,
            state: EdgeState::Untried,
        }
    }
}

/// What an edge's value is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum EdgeState {
    Untried,
    /// Its position awaits the evaluator.
    Pending,
    Estimated,
    /// Estimated, and another thread is searching below it.
    Lent,
    /// Exact: there is nothing more to learn.
    Proven,
}

/// What a search knows of a move at the root.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveStats {
    /// The move.
    pub square: Square,
    /// The evaluator's probability that it is best.
    pub prior: f32,
    /// The simulations that went through it. All counts are halved when the root has had 2³¹.
    pub visits: u32,
    /// Its margin for the root's mover, once it has been tried.
    pub value: Option<f32>,
    /// Whether that margin is exact.
    pub proven: bool,
}

impl Tree {
    /// A tree at the start of a game.
    pub fn new(settings: TreeSettings) -> Self {
        let mut tree = Self { settings, nodes: Vec::new(), edges: Vec::new() };
        tree.clear(Board::START);
        tree
    }

    /// Forgets everything and starts from `board`. A board without a legal move gives a tree
    /// without moves.
    pub fn clear(&mut self, board: Board) {
        self.nodes.clear();
        self.edges.clear();
        self.edges.push(Edge::untried(Square::wrapping(0)));
        self.add_node(board, board.legal_moves(), NO_NODE, ROOT_EDGE, true);
    }

    /// The board at the root.
    pub fn board(&self) -> Board {
        self.root().board
    }

    /// The search's margin for the root's mover.
    pub fn value(&self) -> f32 {
        self.edges[ROOT_EDGE as usize].value
    }

    /// The evaluator's own margin for the root's mover.
    pub fn estimate(&self) -> f32 {
        self.root().estimate
    }

    /// Whether [`Self::value`] is exact.
    pub fn is_proven(&self) -> bool {
        self.edges[ROOT_EDGE as usize].state == EdgeState::Proven
    }

    /// The root's moves, in no fixed order: none until the root has been evaluated.
    #[inline]
    pub fn moves(&self) -> impl Iterator<Item = MoveStats> + Clone + '_ {
        let (edges, scale) = match self.root().priors {
            Priors::Unnormalised { scale } => (self.root().edges(), scale),
            Priors::Logits { .. } => (0..0, 0.0),
        };
        self.edges[edges].iter().map(move |edge| MoveStats {
            square: edge.square,
            prior: scale * edge.policy,
            visits: edge.visits,
            value: matches!(edge.state, EdgeState::Estimated | EdgeState::Proven)
                .then_some(edge.value),
            proven: edge.state == EdgeState::Proven,
        })
    }

    /// Those of [`Self::moves`] that have been tried.
    #[inline]
    pub(crate) fn tried_moves(&self) -> impl Iterator<Item = MoveStats> {
        self.moves().take(self.root().tried.into())
    }

    /// Forgets everything, and goes on from `board` with other settings, in the memory that it has.
    pub fn reset(&mut self, settings: TreeSettings, board: Board) {
        self.settings = settings;
        self.clear(board);
    }

    /// The bytes that the nodes and edges now in the tree take.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..])
    }

    fn root(&self) -> &Node {
        &self.nodes[ROOT as usize]
    }

    #[inline(always)]
    fn add_node(
        &mut self,
        board: Board,
        moves: Bitboard,
        parent: NodeId,
        via: EdgeId,
        same_mover: bool,
    ) -> NodeId {
        let (id, first_edge) = (self.nodes.len() as NodeId, self.edges.len() as EdgeId);
        self.edges.extend(moves.iter().map(Edge::untried));
        self.edges[via as usize].child = id;
        self.nodes.push(Node {
            board,
            estimate: 0.0,
            parent,
            parent_edge: via,
            first_edge,
            edge_count: (self.edges.len() - first_edge as usize) as u8,
            tried: 0,
            same_mover,
            priors: Priors::Logits { largest: 0.0 },
            survives: false,
        });
        id
    }
}
