use burn::{
    module::{Module, Param},
    tensor::{Device, Gradients, Int, Tensor, TensorData, activation::relu, module::embedding},
};
use outflank_infer::{
    SIDES,
    pattern::{LARGEST_MEAN, SEEN, Shape, Span, VIEWS},
};
use outflank_mcts::{Evaluation, Evaluator};
use outflank_rules::{Board, Square};

use super::Inputs;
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
}

#[derive(Module, Debug)]
pub(crate) struct ValueHeads {
    hidden: Param<Tensor<2>>,
    hidden_bias: Param<Tensor<2>>,
    skip: Param<Tensor<2>>,
    output: Param<Tensor<2>>,
    output_bias: Param<Tensor<2>>,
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
        let policy = weights(shape.heads().policy, head, device);
        Self { policy, values: ValueHeads::new(shape, head, device) }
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
        let [margin, wdl] = self.values.forward(means, inputs);
        Outputs { policy, margin, wdl }
    }

    /// The gradients of all the heads' weights, end to end.
    pub fn gradient(&self, gradients: &Gradients) -> Vec<f32> {
        [gradient_of(&self.policy, gradients), self.values.gradient(gradients)].concat()
    }
}

impl ValueHeads {
    pub(crate) fn new(shape: &Shape, head: &[f32], device: &Device) -> Self {
        let spans = shape.heads();
        Self {
            hidden: weights(spans.hidden, head, device),
            hidden_bias: weights(spans.hidden_bias, head, device),
            skip: weights(spans.skip, head, device),
            output: weights(spans.output, head, device),
            output_bias: weights(spans.output_bias, head, device),
        }
    }

    /// The margin and the logits of a win, a draw and a loss, from `[boards, sides · width]` mean
    /// activations.
    pub(crate) fn forward(&self, means: Tensor<2>, inputs: &Inputs) -> [Tensor<2>; 2] {
        // The quantised network saturates there, and this one must learn what that one will play.
        let means = means.clamp_max(LARGEST_MEAN);
        let hidden = relu(means.clone().matmul(self.hidden.val()) + self.hidden_bias.val());
        let all_phases = means.matmul(self.skip.val().transpose())
            + hidden.matmul(self.output.val().transpose())
            + self.output_bias.val();
        let outputs = all_phases.gather(1, inputs.outputs.clone());
        [outputs.clone().narrow(1, 0, 1), outputs.narrow(1, 1, 3)]
    }

    /// The gradients of their weights, in the order in which those follow the policy's.
    pub(crate) fn gradient(&self, gradients: &Gradients) -> Vec<f32> {
        let Self { hidden, hidden_bias, skip, output, output_bias } = self;
        [hidden, hidden_bias, skip, output, output_bias]
            .map(|weights| gradient_of(weights, gradients))
            .concat()
    }
}

fn weights(span: Span, head: &[f32], device: &Device) -> Param<Tensor<2>> {
    parameter(span.range().start, matrix(head[span.range()].to_vec(), span.dims[1], device))
}

fn gradient_of(weights: &Param<Tensor<2>>, gradients: &Gradients) -> Vec<f32> {
    numbers(weights.grad(gradients).expect("the loss uses every weight"))
}

/// For each square, side and view, the policy's weights for that side of the square as the view
/// sees it.
fn squares_in_views(device: &Device) -> Tensor<1, Int> {
    let by_side = |seen: &[Square; VIEWS], side| seen.map(|at| (at.index() * SIDES + side) as i32);
    let squares = SEEN.iter().flat_map(|seen| (0..SIDES).flat_map(move |side| by_side(seen, side)));
    Tensor::from_data(TensorData::new::<i32, _>(squares.collect(), [64 * SIDES * VIEWS]), device)
}
