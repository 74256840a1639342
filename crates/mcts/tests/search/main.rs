//! The search alone, against exact endgame values and fixed evaluations.

mod classic;
mod faults;
mod gumbel;
mod parallel;
mod player;
mod puct;
mod tree;

use outflank_mcts::*;
use outflank_rules::{Board, Move, Position, Square};
use outflank_search::Search;
use outflank_solver::solve_small;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// A board with a legal move, reached by random play.
fn random_board(empties: usize, rng: &mut Xoshiro256PlusPlus) -> Board {
    let mut board = Board::START;
    loop {
        let moves = board.legal_moves();
        board = match moves.len() {
            0 if board.must_pass() => board.swapped(),
            0 => Board::START,
            _ if board.empties() == empties => return board,
            n => board.play_unchecked(moves.iter().nth(rng.random_range(0..n)).unwrap()),
        };
    }
}

/// A board, and the one move after which its mover loses every disc.
fn before_a_wipe_out() -> (Board, Square) {
    let moves = ["d3", "c3", "b3", "d2", "e1", "d6", "d7"].map(|name| name.parse().unwrap());
    (moves.into_iter().fold(Board::START, Board::play_unchecked), "e3".parse().unwrap())
}

fn board_with_one_move() -> Board {
    let mut rng = rng(0);
    let mut boards = std::iter::repeat_with(|| random_board(52, &mut rng));
    boards.find(|board| board.legal_moves().len() == 1).unwrap()
}

fn tree_at(board: Board) -> Tree {
    let mut tree = Tree::new(TreeSettings::default());
    tree.set_root(board);
    tree
}

/// A tree that solves each of its root's moves at the first visit.
fn solving_tree(rng: &mut Xoshiro256PlusPlus) -> Tree {
    let mut settings = TreeSettings::default();
    settings.solve_empties = 5;
    let mut tree = Tree::new(settings);
    tree.set_root(random_board(6, rng));
    tree
}

fn exact_after(board: Board, square: Square) -> f32 {
    (-solve_small(board.play_unchecked(square))).into()
}

struct Perfect;

impl Evaluator for Perfect {
    fn evaluate(&self, boards: &[Board], evaluations: &mut [Evaluation]) {
        for (board, evaluation) in boards.iter().zip(evaluations) {
            assert!(!board.legal_moves().is_empty());
            evaluation.margin = solve_small(*board).into();
            for square in board.legal_moves() {
                evaluation.logits[square.index()] = square.index() as f32 / 32.0;
            }
        }
    }
}

/// Has an arbitrary opinion of each board, and always the same one.
struct Arbitrary;

impl Arbitrary {
    fn of(board: Board) -> Evaluation {
        let mut rng = rng(board.mover().0.wrapping_mul(31) ^ board.opponent().0);
        let margin = rng.random_range(-10.0..10.0);
        Evaluation::new(margin, std::array::from_fn(|_| rng.random_range(-2.0..2.0)))
    }
}

impl Evaluator for Arbitrary {
    fn evaluate(&self, boards: &[Board], evaluations: &mut [Evaluation]) {
        for (&board, evaluation) in boards.iter().zip(evaluations) {
            *evaluation = Self::of(board);
        }
    }
}

/// The root's moves by rising square.
fn moves_of(tree: &Tree) -> Vec<MoveStats> {
    let mut moves = Vec::from_iter(tree.moves());
    moves.sort_by_key(|stats| stats.square);
    moves
}

fn softmax_of(logits: impl IntoIterator<Item = f32>) -> Vec<f32> {
    let weights = Vec::from_iter(logits.into_iter().map(f32::exp));
    weights.iter().map(|weight| weight / weights.iter().sum::<f32>()).collect()
}

/// False for NaN.
#[track_caller]
fn assert_near(found: &[f32], expected: &[f32], tolerance: f32) {
    let near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < tolerance);
    assert!(near && found.len() == expected.len(), "{found:?} is not {expected:?}");
}
