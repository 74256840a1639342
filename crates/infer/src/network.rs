use outflank_rules::{Board, Outcome, kernel::Simd};
use outflank_search::{Evaluation, Evaluator, softmax::softmax};
use serde::{Deserialize, Serialize};

use crate::{Architecture, Buffer, Weights, pattern, resnet};

/// A thousand times what a trainer lets a weight reach.
const ENORMOUS_WEIGHT: f32 = 1e6;
/// Above what even a ruined network gives, and so far below overflow that no other board gets there.
const ENORMOUS_OUTPUT: f32 = 1e25;

/// A network that is ready to play.
///
/// Its results do not depend on what else is in a batch. A pattern network's are the same, bit for
/// bit, with every instruction set; a ResNet's may differ in the last bits.
#[derive(Clone, Debug)]
pub struct Network {
    pub(crate) body: Body,
    /// Where it comes from.
    pub provenance: Provenance,
}

#[derive(Clone, Debug)]
pub(crate) enum Body {
    Pattern(pattern::QuantisedPatternNet),
    ResNet(resnet::FoldedResNet),
}

/// How a network came to be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Provenance {
    /// The self-play games that it has learnt from.
    pub games: u64,
    /// Whether games from a file are behind it, so that it has not learnt from the rules alone.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub outside_games: bool,
}

/// All that a network says of a board, for its mover.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prediction {
    /// The probability that each square is the best move: 0 where no move is legal.
    pub policy: [f32; 64],
    /// The probabilities of a win, a draw and a loss.
    pub wdl: [f32; 3],
    /// The expected final margin, in discs.
    pub margin: f32,
}

impl Network {
    /// Prepares a learner's weights for play. A table is rounded to 16-bit integers.
    pub fn new(Weights { architecture, table, dense }: &Weights) -> Self {
        let body = match architecture {
            Architecture::Pattern(shape) => {
                Body::Pattern(pattern::QuantisedPatternNet::rounding(shape.clone(), table, dense))
            }
            Architecture::ResNet(shape) => {
                Body::ResNet(resnet::FoldedResNet::new(*shape, dense.clone()))
            }
        };
        Self { body, provenance: Provenance::default() }
    }

    /// A pattern network whose table is already quantised, and in the order of its slots.
    #[doc(hidden)]
    pub fn of_slots(shape: pattern::Shape, table: Buffer<i16>, head: &[f32]) -> Self {
        let body = Body::Pattern(pattern::QuantisedPatternNet::of_slots(shape, table, head));
        Self { body, provenance: Provenance::default() }
    }

    /// Its kind and size.
    pub fn architecture(&self) -> Architecture {
        match &self.body {
            Body::Pattern(net) => Architecture::Pattern(net.shape.clone()),
            Body::ResNet(net) => Architecture::ResNet(net.shape),
        }
    }

    /// Its weights, from which learning can go on.
    pub fn weights(&self) -> Weights {
        let table = match &self.body {
            Body::Pattern(net) => net.unrounded(),
            Body::ResNet(_) => Buffer::zeroed(0),
        };
        Weights { architecture: self.architecture(), table, dense: self.dense().to_vec() }
    }

    pub(crate) fn dense(&self) -> &[f32] {
        match &self.body {
            Body::Pattern(net) => &net.head,
            Body::ResNet(net) => &net.dense,
        }
    }

    /// Whether some board might get a result that is not finite. Small weights rule that out for a
    /// pattern network's two layers. A ResNet's many can multiply them into anything, so it is tried.
    #[doc(hidden)]
    pub fn may_overflow(&self) -> bool {
        let are_below = |numbers: &[f32], limit| numbers.iter().all(|number| number.abs() < limit);
        let results_are_small = || {
            let Body::ResNet(net) = &self.body else { return true };
            let (Evaluation { margin, logits, .. }, wdl) = net.predict(Board::START);
            are_below(&[&logits[..], &wdl, &[margin]].concat(), ENORMOUS_OUTPUT)
        };
        let trained = &self.dense()[..self.architecture().trained_len()];
        !(are_below(trained, ENORMOUS_WEIGHT) && results_are_small())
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
        let (Evaluation { margin, logits, .. }, mut wdl) = match &self.body {
            Body::Pattern(net) => net.predict(board),
            Body::ResNet(net) => net.predict(board),
        };
        let moves = board.legal_moves();
        let mut shares: Vec<f32> = moves.iter().map(|square| logits[square.index()]).collect();
        softmax(&mut shares);
        for (square, share) in moves.iter().zip(shares) {
            policy[square.index()] = share;
        }
        softmax(&mut wdl);
        Prediction { policy, wdl, margin }
    }

    /// [`Evaluator::evaluate`] with a given instruction set.
    #[doc(hidden)]
    pub fn evaluate_with(&self, simd: Simd, boards: &[Board], evaluations: &mut [Evaluation]) {
        match &self.body {
            Body::Pattern(net) => net.evaluate(simd, boards, evaluations),
            Body::ResNet(net) => net.evaluate(simd, boards, evaluations),
        }
    }
}

impl Evaluator for Network {
    fn evaluate(&self, boards: &[Board], evaluations: &mut [Evaluation]) {
        self.evaluate_with(Simd::active(), boards, evaluations);
    }

    fn margin(&self, board: Board) -> f32 {
        match &self.body {
            Body::Pattern(net) => net.margin(Simd::active(), board),
            Body::ResNet(net) => net.predict(board).0.margin,
        }
    }

    fn batch_size(&self) -> usize {
        match self.body {
            Body::Pattern(_) => 1,
            Body::ResNet(_) => resnet::GROUP,
        }
    }
}
