use burn::{
    module::{Module, Param},
    tensor::{
        Device, Gradients, Tensor,
        activation::relu,
        module::{batch_norm, batch_norm_train, conv2d},
        ops::ConvOptions,
    },
};
use outflank_infer::resnet::{EPSILON, PLANES, Part, Shape, ends_block, planes};
use outflank_rules::Board;

use crate::{
    Outputs,
    tensors::{parameter, vector},
};

/// The whole network, less its running statistics. [`Part`] describes the fields.
#[derive(Module, Debug)]
pub struct ResNet {
    layers: Vec<Layer>,
    heads: Heads,
}

#[derive(Module, Debug)]
struct Layer {
    kernels: Param<Tensor<4>>,
    scale: Param<Tensor<1>>,
    shift: Param<Tensor<1>>,
}

#[derive(Module, Debug)]
pub(super) struct Heads {
    policy: Param<Tensor<2>>,
    hidden: Param<Tensor<2>>,
    hidden_bias: Param<Tensor<2>>,
    output: Param<Tensor<2>>,
    output_bias: Param<Tensor<2>>,
}

/// `[boards, planes, 8, 8]`.
pub fn inputs(boards: &[Board], device: &Device) -> Tensor<4> {
    let squares = boards.iter().copied().flat_map(planes);
    let values = squares.flat_map(|lane| lane.0.into_iter().take(PLANES)).collect();
    vector(values, device).reshape([boards.len(), 8, 8, PLANES]).permute([0, 3, 1, 2])
}

/// One of the tensors that lie end to end in `weights`.
fn slice(shape: Shape, weights: &Tensor<1>, part: Part) -> Tensor<1> {
    let range = shape.range(part);
    weights.clone().narrow(0, range.start, range.len())
}

/// Kernels as burn takes them, from the order in which they are kept.
pub(super) fn kernels(shape: Shape, layer: usize, values: Tensor<1>) -> Tensor<4> {
    values.reshape([3, 3, shape.inputs(layer), shape.channels()]).permute([3, 2, 0, 1])
}

pub(super) fn convolve(
    input: Tensor<4>,
    kernels: Tensor<4>,
    biases: Option<Tensor<1>>,
) -> Tensor<4> {
    conv2d(input, kernels, biases, ConvOptions::new([1, 1], [1, 1], [1, 1], 1))
}

/// Joins layers into blocks, and returns `[boards, 64, channels]`. `layer` applies the one of this
/// number, up to its ReLU.
pub(super) fn tower(
    inputs: Tensor<4>,
    layers: usize,
    mut layer: impl FnMut(usize, Tensor<4>) -> Tensor<4>,
) -> Tensor<3> {
    let mut trunk = relu(layer(0, inputs));
    for last in (0..layers).filter(|&number| ends_block(number)) {
        let inner = relu(layer(last - 1, trunk.clone()));
        trunk = relu(layer(last, inner) + trunk);
    }
    let [boards, channels, ..] = trunk.dims();
    trunk.reshape([boards, channels, 64]).swap_dims(1, 2)
}

impl ResNet {
    /// The module with these weights, which lie end to end.
    pub fn new(shape: Shape, weights: &Tensor<1>) -> Self {
        let id = |part| shape.range(part).start;
        let vector = |part| parameter(id(part), slice(shape, weights, part));
        let layer = |number| {
            let part = Part::Kernels(number);
            Layer {
                kernels: parameter(id(part), kernels(shape, number, slice(shape, weights, part))),
                scale: vector(Part::Scale(number)),
                shift: vector(Part::Shift(number)),
            }
        };
        Self {
            layers: (0..shape.layers()).map(layer).collect(),
            heads: Heads::new(shape, |part| slice(shape, weights, part)),
        }
    }

    /// The forward pass of play. `statistics` has each layer's means and then its variances.
    pub fn forward(&self, inputs: Tensor<4>, statistics: Tensor<1>) -> Outputs {
        let statistics = statistics.chunk(2 * self.layers.len(), 0);
        self.heads.forward(tower(inputs, self.layers.len(), |number, input| {
            let Layer { kernels, scale, shift } = &self.layers[number];
            let [mean, variance] = [0, 1].map(|which| statistics[2 * number + which].clone());
            let sums = convolve(input, kernels.val(), None);
            batch_norm(sums, scale.val(), shift.val(), mean, variance, EPSILON.into())
        }))
    }

    /// The forward pass of learning, which normalises by the batch's own statistics and returns
    /// them too.
    pub fn forward_learning(&self, inputs: Tensor<4>) -> (Outputs, Tensor<1>) {
        let mut statistics = Vec::new();
        let squares = tower(inputs, self.layers.len(), |number, input| {
            let Layer { kernels, scale, shift } = &self.layers[number];
            let sums = convolve(input, kernels.val(), None);
            let normal = batch_norm_train(sums, scale.val(), shift.val(), EPSILON.into());
            statistics.extend([normal.mean, normal.variance].map(Tensor::without_autodiff));
            normal.output
        });
        (self.heads.forward(squares), Tensor::cat(statistics, 0))
    }

    /// The gradients of all weights, end to end.
    pub fn gradient(&self, gradients: &Gradients) -> Tensor<1> {
        let layers = self.layers.iter().flat_map(|Layer { kernels, scale, shift }| {
            let kernels = gradient_of(kernels, gradients).permute([2, 3, 1, 0]).reshape([-1]);
            [kernels, gradient_of(scale, gradients), gradient_of(shift, gradients)]
        });
        Tensor::cat(layers.chain([self.heads.gradient(gradients)]).collect(), 0)
    }
}

impl Heads {
    pub(super) fn new(shape: Shape, values: impl Fn(Part) -> Tensor<1>) -> Self {
        let [policy, hidden, hidden_bias, output, output_bias] = Part::HEADS.map(|part| {
            let columns = shape.dims(part).pop().expect("a tensor has a dimension");
            parameter(shape.range(part).start, values(part).reshape([-1, columns as i32]))
        });
        Self { policy, hidden, hidden_bias, output, output_bias }
    }

    /// The forward pass from `[boards, 64, channels]`.
    pub(super) fn forward(&self, squares: Tensor<3>) -> Outputs {
        let [boards, _, channels] = squares.dims();
        let means = squares.clone().mean_dim(1).reshape([boards, channels]);
        let policy = squares.reshape([boards * 64, channels]).matmul(self.policy.val());
        let hidden = relu(means.matmul(self.hidden.val()) + self.hidden_bias.val());
        let values = hidden.matmul(self.output.val()) + self.output_bias.val();
        Outputs {
            policy: policy.reshape([boards, 64]),
            margin: values.clone().narrow(1, 0, 1),
            wdl: values.narrow(1, 1, 3),
        }
    }

    pub(super) fn gradient(&self, gradients: &Gradients) -> Tensor<1> {
        let weights =
            [&self.policy, &self.hidden, &self.hidden_bias, &self.output, &self.output_bias];
        Tensor::cat(weights.map(|weight| gradient_of(weight, gradients).reshape([-1])).into(), 0)
    }
}

fn gradient_of<const D: usize>(weight: &Param<Tensor<D>>, gradients: &Gradients) -> Tensor<D> {
    weight.grad(gradients).expect("the loss uses every weight")
}
