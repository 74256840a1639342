use outflank_mcts::{Evaluation, Evaluator, softmax};
use outflank_rules::{
    Board, Outcome,
    kernel::{Kernel, Portable, Simd},
    with_kernel,
};
use serde::{Deserialize, Serialize};

use crate::{
    Architecture, Buffer, SIDES, Weights,
    features::{ROWS, counterparts},
    forward::{Forward, PADDED_ROWS, PolicyMap, TABLE_SCALE, round},
    vectors::SHORTS,
    with_width,
};

/// A network that is ready to play. Its table is rounded to 16-bit integers.
///
/// Its results are the same, bit for bit, with every instruction set and in any batch.
#[derive(Clone, Debug)]
pub struct Network {
    pub(crate) architecture: Architecture,
    /// [`PADDED_ROWS`] rows, each followed by its counterpart: one lookup serves both sides.
    pub(crate) table: Buffer<i16>,
    pub(crate) head: Buffer<f32>,
    pub(crate) policy: PolicyMap,
    /// Where it comes from.
    pub provenance: Provenance,
}

/// How a network came to be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provenance {
    /// The self-play games that it has learnt from.
    pub games: u64,
}

/// All that a network says of a board, for its mover.
#[derive(Clone, Debug, PartialEq)]
pub struct Prediction {
    /// The probability that each square is the best move: 0 where no move is legal.
    pub policy: [f32; 64],
    /// The probabilities of a win, a draw and a loss.
    pub wdl: [f32; 3],
    /// The expected final margin, in discs.
    pub margin: f32,
}

impl Network {
    /// Rounds a learner's weights.
    pub fn new(weights: &Weights) -> Self {
        let rounded = with_kernel!(Simd::active(), |kernel| kernel.run(
            #[inline(always)]
            || {
                let mut rounded = vec![0; weights.table.len()];
                for (rounded, weight) in rounded.iter_mut().zip(weights.table.iter()) {
                    *rounded = round(weight * TABLE_SCALE);
                }
                rounded
            }
        ));
        Self::from_parts(weights.architecture, &rounded, &weights.head)
    }

    pub(crate) fn from_parts(architecture: Architecture, rounded: &[i16], head: &[f32]) -> Self {
        let mut table = Buffer::zeroed(PADDED_ROWS * SIDES * architecture.width());
        with_width!(architecture, |W| {
            let rows = rounded.as_chunks::<W>().0;
            let pairs = table.as_chunks_mut().0.as_chunks_mut().0;
            for ((pair, row), &counterpart) in pairs.iter_mut().zip(rows).zip(counterparts()) {
                *pair = [*row, rows[counterpart as usize]];
            }
        });
        let policy = PolicyMap::new(architecture, head);
        Self { architecture, table, head: head.into(), policy, provenance: Provenance::default() }
    }

    /// The rounded table, with each row once.
    pub(crate) fn rounded(&self) -> Vec<i16> {
        let rows = self.table.chunks(self.architecture.width()).step_by(SIDES).take(ROWS);
        rows.collect::<Vec<_>>().concat()
    }

    /// Its size.
    pub fn architecture(&self) -> Architecture {
        self.architecture
    }

    /// Its weights, from which learning can go on.
    pub fn weights(&self) -> Weights {
        let mut table = Buffer::zeroed(self.architecture.table_len());
        for (weight, rounded) in table.iter_mut().zip(self.rounded()) {
            *weight = f32::from(rounded) / TABLE_SCALE;
        }
        Weights { architecture: self.architecture, table, head: self.head.to_vec() }
    }

    /// Evaluates any board. If the mover must pass, the values are those of the other side,
    /// reversed; if the game is over, they are exact.
    pub fn predict(&self, board: Board) -> Prediction {
        let mut policy = [0.0; 64];
        if board.is_over() {
            let margin = board.final_margin();
            let wdl = [Outcome::Win, Outcome::Draw, Outcome::Loss];
            let wdl = wdl.map(|outcome| f32::from(outcome == margin.outcome()));
            return Prediction { policy, wdl, margin: margin.into() };
        }
        if board.must_pass() {
            let Prediction { wdl: [win, draw, loss], margin, .. } = self.predict(board.swapped());
            return Prediction { policy, wdl: [loss, draw, win], margin: -margin };
        }
        let mut evaluation = [Evaluation::default()];
        self.evaluate(&[board], &mut evaluation);
        let [Evaluation { margin, logits }] = evaluation;
        let moves = board.legal_moves();
        let mut shares: Vec<f32> = moves.iter().map(|square| logits[square.index()]).collect();
        softmax(&mut shares);
        for (square, share) in moves.iter().zip(shares) {
            policy[square.index()] = share;
        }
        let mut wdl = with_width!(self.architecture, |W| {
            Forward::<_, { SIDES * W / SHORTS }>::new(Portable, self).wdl_logits(board)
        });
        softmax(&mut wdl);
        Prediction { policy, wdl, margin }
    }

    /// [`Evaluator::evaluate`] with a given instruction set.
    pub fn evaluate_with(&self, simd: Simd, boards: &[Board], evaluations: &mut [Evaluation]) {
        with_width!(self.architecture, |W| with_kernel!(simd, |kernel| kernel.run(
            #[inline(always)]
            || Forward::<_, { SIDES * W / SHORTS }>::new(kernel, self)
                .evaluate(boards, evaluations)
        )));
    }
}

impl Evaluator for Network {
    fn evaluate(&self, boards: &[Board], evaluations: &mut [Evaluation]) {
        self.evaluate_with(Simd::active(), boards, evaluations);
    }
}
