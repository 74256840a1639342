use std::ops::{Add, Div};

use burn::tensor::{Device, Int, Tensor, TensorData, activation::log_softmax};
use outflank_infer::{VALUE_UNIT, policy_probabilities};
use outflank_rules::{Bitboard, Board, Outcome, Symmetry};

use crate::{
    Outputs,
    tensors::{matrix, numbers},
};

/// A board whose mover has a move, and what the network should say of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Example<'a> {
    /// The board.
    pub board: Board,
    /// A weight for each legal move, by rising square. They need not add up to anything.
    pub policy: &'a [u8],
    /// The margin in discs, for the mover.
    pub margin: f32,
    /// How the game ended for the mover.
    pub outcome: Outcome,
    /// How many times its policy's loss counts: once, unless this is changed.
    pub policy_emphasis: f32,
}

impl<'a> Example<'a> {
    /// An example with these targets.
    pub fn new(board: Board, policy: &'a [u8], margin: f32, outcome: Outcome) -> Self {
        Self { board, policy, margin, outcome, policy_emphasis: 1.0 }
    }

    /// The moves that its policy has a weight for.
    pub(crate) fn moves(&self) -> Bitboard {
        self.board.legal_moves().iter().take(self.policy.len()).collect()
    }

    /// The probabilities of a win, a draw and a loss.
    pub(crate) fn wdl(&self) -> [f32; 3] {
        [Outcome::Win, Outcome::Draw, Outcome::Loss].map(|end| f32::from(end == self.outcome))
    }
}

/// How much each cross-entropy counts beside the margin's squared error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LossWeights {
    /// The weight of [`Losses::policy`].
    pub policy: f32,
    /// The weight of [`Losses::wdl`].
    pub wdl: f32,
    /// A board's squared error counts half if its predicted margin is this many discs, and less
    /// beyond. At 0, all boards count alike.
    pub focus: f32,
}

impl LossWeights {
    /// These weights.
    pub const fn new(policy: f32, wdl: f32) -> Self {
        Self { policy, wdl, focus: 0.0 }
    }
}

/// The parts of the loss.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Losses {
    /// The squared error of the margin, in units of 16 discs.
    pub margin: f32,
    /// The cross-entropy of the policy, over the legal moves.
    pub policy: f32,
    /// The cross-entropy of win, draw and loss.
    pub wdl: f32,
}

impl Losses {
    /// Whether all three are finite.
    pub fn is_finite(self) -> bool {
        (self.margin + self.policy + self.wdl).is_finite()
    }
}

impl Add for Losses {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            margin: self.margin + other.margin,
            policy: self.policy + other.policy,
            wdl: self.wdl + other.wdl,
        }
    }
}

impl Div<f32> for Losses {
    type Output = Self;

    fn div(self, count: f32) -> Self {
        Self { margin: self.margin / count, policy: self.policy / count, wdl: self.wdl / count }
    }
}

/// What the network should say of a batch.
#[derive(Clone, Debug)]
pub struct Targets {
    /// Each board's legal squares, padded to the most that any board has. A softmax over these
    /// is a third of the work of one over the whole board.
    squares: Tensor<2, Int>,
    /// Zero for a legal square, and hugely negative for padding.
    padding: Tensor<2>,
    policy: Tensor<2>,
    wdl: Tensor<2>,
    margin: Tensor<2>,
}

impl Targets {
    /// The targets of at least one example.
    pub fn new(examples: &[Example], device: &Device) -> Self {
        Self::turned(examples, |_| Symmetry::ALL[0], device)
    }

    /// The targets for a network that sees each example through the symmetry of its index.
    pub fn turned(examples: &[Example], view: impl Fn(usize) -> Symmetry, device: &Device) -> Self {
        let columns = examples.iter().map(|example| example.policy.len()).fold(1, usize::max);
        let cells = examples.len() * columns;
        let (mut squares, mut padding, mut policy) =
            (vec![0; cells], vec![-1e4; cells], vec![0.0; cells]);
        for (row, example) in examples.iter().enumerate() {
            let moves =
                example.board.legal_moves().iter().zip(policy_probabilities(example.policy));
            for ((square, probability), cell) in moves.zip(row * columns..) {
                (squares[cell], padding[cell]) = (view(row).square(square).index() as i32, 0.0);
                policy[cell] = example.policy_emphasis * probability;
            }
        }
        Self {
            squares: Tensor::from_data(TensorData::new(squares, [examples.len(), columns]), device),
            padding: matrix(padding, columns, device),
            policy: matrix(policy, columns, device),
            wdl: matrix(examples.iter().flat_map(Example::wdl).collect(), 3, device),
            margin: matrix(examples.iter().map(|e| e.margin / VALUE_UNIT).collect(), 1, device),
        }
    }

    /// The weighted loss and its parts, all summed over the batch.
    pub fn loss(self, outputs: Outputs, weights: LossWeights) -> (Tensor<1>, Losses) {
        let Outputs { policy, margin, wdl } = outputs;
        let legal_logits = policy.gather(1, self.squares);
        let cross_entropy = |logits, target: Tensor<2>| -(log_softmax(logits, 1) * target).sum();
        let errors = (margin.clone() - self.margin).square();
        let policy = cross_entropy(legal_logits + self.padding, self.policy);
        let wdl = cross_entropy(wdl, self.wdl);
        let value = |loss: &Tensor<1>| numbers(loss.clone())[0];
        let losses = Losses {
            margin: value(&errors.clone().sum()),
            policy: value(&policy),
            wdl: value(&wdl),
        };
        // By the prediction and not by the target, whose noise would then pull it towards a draw.
        let predicted = margin.detach() * VALUE_UNIT;
        let margin = match weights.focus {
            0.0 => errors.sum(),
            focus => (errors / ((predicted / focus).square() + 1.0)).sum(),
        };
        (margin + policy * weights.policy + wdl * weights.wdl, losses)
    }
}

#[cfg(test)]
mod tests {
    use outflank_rules::Square;

    use super::*;

    const WEIGHTS: LossWeights = LossWeights::new(0.3, 0.02);

    /// Boards with three and with four moves, so that the first is padded.
    fn examples() -> [Example<'static>; 3] {
        let after_f5 = Board::START.play_unchecked("f5".parse().unwrap());
        [
            Example::new(after_f5, &[10, 0, 30], -24.0, Outcome::Loss),
            Example::new(Board::START, &[1, 2, 3, 250], 8.0, Outcome::Win),
            Example::new(Board::START, &[5, 0, 0, 0], 1.0, Outcome::Draw),
        ]
    }

    /// What a made-up network says of the board in a row, at one of its outputs.
    fn output(row: usize, column: usize) -> f32 {
        ((7 * row + 3 * column) % 11) as f32 / 4.0 - 0.75
    }

    fn outputs(rows: usize) -> Outputs {
        let head = |columns: usize| {
            let cells = (0..rows * columns).map(|cell| output(cell / columns, cell % columns));
            matrix(cells.collect(), columns, &Device::default())
        };
        Outputs { policy: head(64), wdl: head(3), margin: head(1) }
    }

    fn cross_entropy(logits: &[f32], target: &[f32]) -> f32 {
        let log_total = logits.iter().map(|logit| logit.exp()).sum::<f32>().ln();
        let sum: f32 = logits.iter().zip(target).map(|(logit, t)| t * (log_total - logit)).sum();
        sum / target.iter().sum::<f32>()
    }

    fn assert_follows_the_formulas(targets: Targets, view: impl Fn(usize) -> Symmetry) {
        let (mut margin, mut policy, mut wdl) = (0.0, 0.0, 0.0);
        let outcomes = [[0.0, 0.0, 1.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
        for (row, example) in examples().into_iter().enumerate() {
            let logit = |square: Square| output(row, view(row).square(square).index());
            let logits = Vec::from_iter(example.board.legal_moves().iter().map(logit));
            let weights = Vec::from_iter(example.policy.iter().copied().map(f32::from));
            margin += (output(row, 0) - example.margin / 16.0).powi(2);
            policy += cross_entropy(&logits, &weights);
            wdl += cross_entropy(&[0, 1, 2].map(|column| output(row, column)), &outcomes[row]);
        }
        let (total, losses) = targets.loss(outputs(3), WEIGHTS);
        let found = [losses.margin, losses.policy, losses.wdl, numbers(total)[0]];
        let expected = [margin, policy, wdl, margin + 0.3 * policy + 0.02 * wdl];
        let is_close = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4);
        assert!(is_close, "{found:?} is not {expected:?}");
    }

    #[test]
    fn the_losses_are_a_squared_error_and_two_cross_entropies() {
        let targets = Targets::new(&examples(), &Device::default());
        assert_follows_the_formulas(targets, |_| Symmetry::ALL[0]);
    }

    #[test]
    fn the_policy_target_turns_with_each_examples_view() {
        let view = |row: usize| Symmetry::ALL[2 * row + 1];
        assert_follows_the_formulas(Targets::turned(&examples(), view, &Device::default()), view);
    }

    #[test]
    fn a_focus_lightens_lopsided_predictions_but_not_the_loss_that_is_reported() {
        let example = [Example::new(Board::START, &[], 0.0, Outcome::Draw)];
        let [plain, focused] = [0.0, 16.0 * -output(0, 0)].map(|focus| {
            let weights = LossWeights { focus, ..LossWeights::new(0.0, 0.0) };
            let (total, losses) =
                Targets::new(&example, &Device::default()).loss(outputs(1), weights);
            [numbers(total)[0], losses.margin]
        });
        assert_eq!(focused, [plain[0] / 2.0, plain[1]]);
    }

    #[test]
    fn an_emphasis_multiplies_the_policys_loss() {
        let [once, thrice] = [1.0, 3.0].map(|policy_emphasis| {
            let example = [Example { policy_emphasis, ..examples()[1] }];
            Targets::new(&example, &Device::default()).loss(outputs(1), WEIGHTS).1.policy
        });
        assert!((thrice - 3.0 * once).abs() < 1e-4, "{once} {thrice}");
    }

    #[test]
    fn losses_are_averaged_part_by_part_and_finite_only_if_all_are() {
        let losses = |[margin, policy, wdl]: [f32; 3]| Losses { margin, policy, wdl };
        let sum = losses([1.0, 2.0, 3.0]) + losses([5.0, 8.0, 11.0]);
        assert_eq!(sum / 2.0, losses([3.0, 5.0, 7.0]));
        assert!(sum.is_finite());
        for part in 0..3 {
            for number in [f32::NAN, f32::INFINITY] {
                let mut parts = [1.0; 3];
                parts[part] = number;
                assert!(!losses(parts).is_finite(), "{parts:?}");
            }
        }
    }
}
