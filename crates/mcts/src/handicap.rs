//! A person's faults, laid over an evaluator.

use outflank_rules::{Bitboard, Board, Square};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{Evaluation, Evaluator, sampling::gumbel_noise};

/// To a beginner's eye, a corner is worth this many flips.
const LURE_OF_A_CORNER: f32 = 7.0;
const BESIDE_CORNERS: Bitboard = Bitboard(0x42c3_0000_0000_c342);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Faults {
    /// The share of its judgement that is a beginner's, and not the evaluator's.
    pub(crate) greed: f32,
    /// The scale of the noise on its logits, which hides small differences and not large ones.
    pub(crate) noise: f32,
    /// The flips that it thinks a square beside a corner is worth.
    pub(crate) haste: f32,
}

pub(crate) struct Handicapped<E> {
    pub(crate) evaluator: E,
    pub(crate) faults: Faults,
    pub(crate) seed: u64,
}

impl<E: Evaluator> Evaluator for Handicapped<E> {
    fn batch_size(&self) -> usize {
        self.evaluator.batch_size()
    }

    fn evaluate(&self, boards: &[Board], evaluations: &mut [Evaluation]) {
        self.evaluator.evaluate(boards, evaluations);
        let Faults { greed, noise, haste } = self.faults;
        if greed == 0.0 && noise == 0.0 {
            return;
        }
        let blend = |judged: f32, counted: f32| (1.0 - greed) * judged + greed * counted;
        for (&board, evaluation) in boards.iter().zip(evaluations) {
            let mut rng = board_rng(self.seed, board);
            evaluation.margin = blend(evaluation.margin, board.disc_difference().into());
            for square in board.legal_moves() {
                let logit = &mut evaluation.logits[square.index()];
                *logit =
                    blend(*logit, appeal(board, square, haste)) + noise * gumbel_noise(&mut rng);
            }
        }
    }
}

/// What a beginner sees in a move.
fn appeal(board: Board, square: Square, haste: f32) -> f32 {
    let on = |squares: Bitboard| f32::from(squares.contains(square));
    board.flips(square).len() as f32
        + LURE_OF_A_CORNER * on(Bitboard::CORNERS)
        + haste * on(BESIDE_CORNERS)
}

/// Random numbers that belong to one board of one game, so that an opinion, once formed, is kept.
pub(crate) fn board_rng(seed: u64, board: Board) -> Xoshiro256PlusPlus {
    let stir =
        |key: u64, discs: u64| Xoshiro256PlusPlus::seed_from_u64(key).random::<u64>() ^ discs;
    Xoshiro256PlusPlus::seed_from_u64(stir(stir(seed, board.mover().0), board.opponent().0))
}
