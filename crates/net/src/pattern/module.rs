use burn::{
    module::{Module, Param},
    tensor::{Device, Gradients, Int, Tensor, TensorData, activation::relu, module::embedding},
};
use outflank_infer::{
    OUTPUTS, SIDES,
    pattern::{LARGEST_MEAN, SEEN, Shape, VIEWS},
};
use outflank_mcts::{Evaluation, Evaluator};
use outflank_rules::{Board, Square};

use super::{Inputs, value_heads::ValueHeads};
use crate::{
    Outputs,
    tensors::{matrix, numbers, parameter},
};

/// The whole network. Its table has dense gradients, so training it directly is slow: that is
/// what [`PatternLearner`](super::PatternLearner) is for.
#[derive(Module, Debug)]
pub struct PatternNet {
    /// `[rows, width]`.
    pub table: Param<Tensor<2>>,
    /// Everything after the table.
    pub heads: Heads,
    #[module(skip)]
    shape: Shape,
}

/// The policy, win/draw/loss and margin heads. [`HeadTensors`](outflank_infer::pattern::HeadTensors)
/// describes the weights.
#[derive(Module, Debug)]
pub struct Heads {
    policy: Param<Tensor<2>>,
    values: ValueHeads,
    /// How many they have in all.
    weights: usize,
}

impl PatternNet {
    /// The module with these weights.
    pub fn new(shape: Shape, table: &[f32], head: &[f32], device: &Device) -> Self {
        let table = matrix(table.to_vec(), shape.width(), device);
        Self {
            table: parameter(shape.head_len(), table),
            heads: Heads::new(&shape, head, device),
            shape,
        }
    }

    /// The forward pass.
    pub fn forward(&self, inputs: &Inputs) -> Outputs {
        let sums = embedding(self.table.val(), inputs.row_tensor()).sum_dim(1);
        self.heads.forward(sums.reshape([inputs.outputs.dims()[0] as i32, -1]), inputs)
    }
}

impl Evaluator for PatternNet {
    fn evaluate(&self, boards: &[Board], evaluations: &mut [Evaluation]) {
        if boards.is_empty() {
            return;
        }
        self.forward(&Inputs::new(&self.shape, boards, &self.table.device())).read(evaluations);
    }
}

impl Heads {
    fn new(shape: &Shape, head: &[f32], device: &Device) -> Self {
        let span = shape.heads().policy;
        let policy = parameter(0, matrix(head[span.range()].to_vec(), span.dims[1], device));
        let values = ValueHeads::new(shape, head, 0..shape.heads().skip.dims[0] / OUTPUTS, device);
        Self { policy, values, weights: head.len() }
    }

    /// The forward pass from `[boards, sides · views · width]` sums of table rows.
    fn forward(&self, sums: Tensor<2>, inputs: &Inputs) -> Outputs {
        let ([boards, _], width) = (sums.dims(), self.policy.dims()[1] / SIDES);
        let activations = relu(sums).square();

        let policy = self.policy.val().reshape([64 * SIDES, width]);
        let policy = policy.select(0, squares_in_views(&activations.device()));
        let policy =
            activations.clone().matmul(policy.reshape([64, SIDES * VIEWS * width]).transpose());

        let total = activations.reshape([boards * SIDES, VIEWS, width]).sum_dim(1);
        let means = total.reshape([boards, SIDES * width]) / VIEWS as f32;
        // The quantised network saturates there, and this one must learn what that one will play.
        let (ones, means) =
            (Tensor::ones([boards, 1], &means.device()), means.clamp_max(LARGEST_MEAN));
        let all_phases = self.values.forward(Tensor::cat(vec![means, ones], 1));
        let outputs = all_phases.gather(1, inputs.outputs.clone());
        let (margin, wdl) = (outputs.clone().narrow(1, 0, 1), outputs.narrow(1, 1, OUTPUTS - 1));
        Outputs { policy, margin, wdl }
    }

    /// The gradients of all the heads' weights, end to end.
    pub fn gradient(&self, gradients: &Gradients) -> Vec<f32> {
        let mut sum = numbers(self.policy.grad(gradients).expect("the loss uses every weight"));
        sum.resize(self.weights, 0.0);
        self.values.gradient(gradients).add_to(&mut sum);
        sum
    }
}

/// For each square, side and view, the policy's weights for that side of the square as the view
/// sees it.
fn squares_in_views(device: &Device) -> Tensor<1, Int> {
    let by_side = |seen: &[Square; VIEWS], side| seen.map(|at| (at.index() * SIDES + side) as i32);
    let squares = SEEN.iter().flat_map(|seen| (0..SIDES).flat_map(move |side| by_side(seen, side)));
    Tensor::from_data(TensorData::new::<i32, _>(squares.collect(), [64 * SIDES * VIEWS]), device)
}
