use burn::tensor::{Device, Tensor};
use outflank_infer::resnet::Shape;
use outflank_mcts::{Evaluation, Evaluator};
use outflank_rules::Board;

use super::module::{Heads, convolve, inputs, kernels, tower};
use crate::{Outputs, tensors::vector};

/// The leaves of one search in a batch. A GPU wants more, and the search's quality fewer.
const SEARCH_BATCH: usize = 32;

/// A ResNet that plays on one of burn's devices, with its normalisation folded in.
pub(crate) struct DeviceEvaluator {
    layers: Vec<(Tensor<4>, Tensor<1>)>,
    heads: Heads,
    device: Device,
}

impl DeviceEvaluator {
    pub(crate) fn new(shape: Shape, dense: &[f32], device: &Device) -> Self {
        let layer = |number| {
            let (values, biases) = shape.folded(dense, number);
            (kernels(shape, number, vector(values, device)), vector(biases, device))
        };
        Self {
            layers: (0..shape.layers()).map(layer).collect(),
            heads: Heads::new(shape, |part| vector(dense[shape.range(part)].to_vec(), device)),
            device: device.clone(),
        }
    }

    /// Sets the device to work, without waiting for it.
    fn start(&self, boards: &[Board]) -> Outputs {
        // Each new size of batch has its kernels compiled and tuned, so there are few sizes.
        let mut boards = boards.to_vec();
        boards.resize(boards.len().next_power_of_two().max(SEARCH_BATCH), Board::START);
        let squares = tower(inputs(&boards, &self.device), self.layers.len(), |number, input| {
            let (kernels, biases) = self.layers[number].clone();
            convolve(input, kernels, Some(biases))
        });
        let outputs = self.heads.forward(squares);
        // A failure shows again when the outputs are read.
        let _ = self.device.flush();
        outputs
    }
}

impl Evaluator for DeviceEvaluator {
    fn evaluate(&self, boards: &[Board], evaluations: &mut [Evaluation]) {
        self.evaluate_while(boards, evaluations, &mut || ());
    }

    fn evaluate_while(
        &self,
        boards: &[Board],
        evaluations: &mut [Evaluation],
        meanwhile: &mut dyn FnMut(),
    ) {
        let outputs = self.start(boards);
        meanwhile();
        outputs.read(evaluations);
    }

    fn batch_size(&self) -> usize {
        SEARCH_BATCH
    }
}
