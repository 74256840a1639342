//! The ResNet's forward pass as tensor operations, with its normalisation folded in.

use super::{
    graph::Value,
    rules::{Boards, Outputs},
};
use crate::{
    VALUE_UNIT,
    resnet::{FoldedResNet, PLANES, Part, TAPS},
};

pub(super) fn forward<'g>(network: &FoldedResNet, boards: Boards<'g>) -> Outputs<'g> {
    let (graph, shape) = (boards.discs.graph, network.shape);
    let empty = graph.scalar(1_f32) - boards.discs.sum(1);
    let planes = boards.discs.concat(1, empty).concat(1, boards.moves).reshape(&[PLANES, 8, 8]);

    let mut trunk = convolve(network, 0, planes).relu();
    for first in (1..shape.layers()).step_by(2) {
        let inner = convolve(network, first, trunk).relu();
        trunk = (convolve(network, first + 1, inner) + trunk).relu();
    }

    let weights = |part| &network.dense[shape.range(part)];
    let tensor = |part| graph.constant(&shape.dims(part), weights(part));
    let policy = graph.constant(&[1, shape.channels(), 1, 1], weights(Part::Policy));
    let means = trunk.reshape(&[shape.channels(), 64]).sum(2).reshape(&[shape.channels()]) / 64_f32;
    let hidden = (means.matmul(tensor(Part::Hidden)) + tensor(Part::HiddenBias)).relu();
    let values = hidden.matmul(tensor(Part::Output)) + tensor(Part::OutputBias);
    Outputs {
        policy: trunk.convolve(policy, None, 0).reshape(&[64]),
        wdl: values.pick(1, &[1, 2, 3]),
        margin: values.pick(1, &[0]) * VALUE_UNIT,
    }
}

/// `[channels, 8, 8]`.
fn convolve<'g>(network: &FoldedResNet, layer: usize, input: Value<'g>) -> Value<'g> {
    let (inputs, outputs) = (network.shape.inputs(layer), network.shape.channels());
    let (kernels, biases) = network.shape.folded(&network.dense, layer);
    let mut by_output = Vec::with_capacity(kernels.len());
    for output in 0..outputs {
        for input in 0..inputs {
            by_output
                .extend((0..TAPS).map(|tap| kernels[(tap * inputs + input) * outputs + output]));
        }
    }
    let kernels = input.graph.constant(&[outputs, inputs, 3, 3], &by_output);
    input.convolve(kernels, Some(input.graph.vector(&biases)), 1)
}
