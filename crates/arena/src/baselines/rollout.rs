//! Tree search with no knowledge but the rules.

use outflank_rules::{Bitboard, Board, Game, Outcome, Square};

use super::Dice;
use crate::{Player, PlayerError};

/// UCB1's own constant for rewards from 0 to 1, under the root: not tuned.
const EXPLORATION: f32 = 2.0;

/// Monte Carlo tree search (UCT) that judges a board by one game of random moves.
#[derive(Clone, Debug)]
pub struct Rollout {
    simulations: u32,
    dice: Dice,
    /// The root comes first.
    tree: Vec<Node>,
}

#[derive(Clone, Debug)]
struct Node {
    /// Past any forced pass, so that it has a move unless the game is over.
    board: Board,
    /// Whether a pass gave the move back to the side that played into this node.
    moves_again: bool,
    untried: Bitboard,
    children: Vec<(Square, usize)>,
    visits: u32,
    /// Of the side that played into this node: 2 for each win and 1 for each draw.
    half_points: u32,
}

impl Node {
    fn new(board: Board) -> Self {
        let moves_again = board.must_pass();
        let board = if moves_again { board.swapped() } else { board };
        let untried = board.legal_moves();
        Self { board, moves_again, untried, children: Vec::new(), visits: 0, half_points: 0 }
    }

    /// Counts a game that gave this node's mover `half_points`, and returns the parent's.
    fn record(&mut self, half_points: u32) -> u32 {
        let parents = if self.moves_again { half_points } else { 2 - half_points };
        self.visits += 1;
        self.half_points += parents;
        parents
    }

    fn upper_bound(&self, log_parent_visits: f32) -> f32 {
        let visits = self.visits as f32;
        self.half_points as f32 / (2.0 * visits) + (EXPLORATION * log_parent_visits / visits).sqrt()
    }
}

impl Rollout {
    /// A player that plays `simulations` random games (at least one) for each move.
    pub fn new(simulations: u32) -> Self {
        Self { simulations: simulations.max(1), dice: Dice::default(), tree: Vec::new() }
    }

    /// Plays one game on from a node, and returns the half points of the side that led there.
    fn simulate(&mut self, index: usize) -> u32 {
        let node = &self.tree[index];
        let half_points = if !node.untried.is_empty() {
            self.expand(index)
        } else if let Some(child) = self.most_promising_child(node) {
            self.simulate(child)
        } else {
            random_game(node.board, &mut self.dice)
        };
        self.tree[index].record(half_points)
    }

    /// Tries a new move from a node, and returns the half points of the side that made it.
    fn expand(&mut self, index: usize) -> u32 {
        let child_index = self.tree.len();
        let node = &mut self.tree[index];
        let square = self.dice.pick(node.untried);
        node.untried ^= square.into();
        node.children.push((square, child_index));

        let mut child = Node::new(node.board.play_unchecked(square));
        let half_points = child.record(random_game(child.board, &mut self.dice));
        self.tree.push(child);
        half_points
    }

    fn most_promising_child(&self, node: &Node) -> Option<usize> {
        // libm gives the same bits on every platform, and so the same moves.
        let log_visits = libm::logf(node.visits as f32);
        let bounds = node.children.iter().map(|&(_, i)| (i, self.tree[i].upper_bound(log_visits)));
        bounds.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }
}

/// The mover's half points after random moves to the end.
fn random_game(mut board: Board, dice: &mut Dice) -> u32 {
    let (mut same_mover, mut passed) = (true, false);
    loop {
        let moves = board.legal_moves();
        if moves.is_empty() && passed {
            break;
        }
        passed = moves.is_empty();
        board = if passed { board.swapped() } else { board.play_unchecked(dice.pick(moves)) };
        same_mover = !same_mover;
    }
    let margin = if same_mover { board.final_margin() } else { -board.final_margin() };
    match margin.outcome() {
        Outcome::Win => 2,
        Outcome::Draw => 1,
        Outcome::Loss => 0,
    }
}

impl Player for Rollout {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.dice = Dice::new(seed);
        Ok(())
    }

    fn choose(&mut self, game: &Game) -> Result<Square, PlayerError> {
        self.tree.clear();
        self.tree.push(Node::new(game.position().board));
        for _ in 0..self.simulations {
            self.simulate(0);
        }
        let evidence = |index: usize| (self.tree[index].visits, self.tree[index].half_points);
        let best = self.tree[0].children.iter().max_by_key(|&&(_, index)| evidence(index));
        Ok(best.expect("the mover has a move").0)
    }
}
