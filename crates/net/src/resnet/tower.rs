//! A ResNet's layers on the CPU, forward and back, with the convolution of `outflank-infer`.
//! [`ResNet`](super::ResNet) is their plain twin.

use bytemuck::{cast_slice, cast_slice_mut};
use outflank_infer::resnet::{
    Convolution, Finish, KernelGradient, LANE, Lane, Part, Scratch, Shape, ends_block, planes,
};
use outflank_rules::{
    Board,
    kernel::{Kernel, Simd},
    with_kernel,
};
use rayon::prelude::*;

use super::normalisation::{Channels, measure};

/// Says whether work is to be given up.
pub(crate) type Cancelled<'a> = &'a (dyn Fn() -> bool + Sync);

/// The weights of one step, which all its chunks share.
pub(super) struct Tower<'a> {
    shape: Shape,
    weights: &'a [f32],
    /// Each layer's convolution, and but for the stem the one that goes back through it.
    convolutions: Vec<(Convolution, Option<Convolution>)>,
    /// Is asked before each layer, and a pass gives up if it says so.
    cancelled: Cancelled<'a>,
}

/// What a chunk's forward pass leaves for its backward pass. It is kept from step to step, since
/// fresh pages would cost more than the normalisation.
#[derive(Debug, Default)]
pub(super) struct Trace {
    /// Each layer's input, and the last one's output.
    activations: Vec<Vec<Lane>>,
    /// Each layer's convolution.
    sums: Vec<Vec<Lane>>,
    /// Each layer's means and then its variances.
    pub(super) statistics: Vec<f32>,
    /// Of a block's input or output, and of its middle.
    gradients: [Vec<Lane>; 2],
    kernel_gradient: KernelGradient,
    scratch: Scratch,
}

impl<'a> Tower<'a> {
    pub(super) fn new(shape: Shape, weights: &'a [f32], cancelled: Cancelled<'a>) -> Self {
        let prepare = |layer| {
            let (kernels, channels) =
                (&weights[shape.range(Part::Kernels(layer))], shape.channels());
            let back = (layer > 0).then(|| Convolution::transposed(kernels, channels));
            (Convolution::new(kernels, &vec![0.0; channels]), back)
        };
        Self {
            shape,
            weights,
            convolutions: (0..shape.layers()).into_par_iter().map(prepare).collect(),
            cancelled,
        }
    }

    fn channels<'b>(&'b self, layer: usize, statistics: &'b [f32]) -> Channels<'b> {
        let count = self.shape.channels();
        let (mean, variance) = statistics[2 * layer * count..][..2 * count].split_at(count);
        let weights = |part| &self.weights[self.shape.range(part)];
        Channels {
            scale: weights(Part::Scale(layer)),
            shift: weights(Part::Shift(layer)),
            mean,
            variance,
        }
    }

    /// `[boards, 64, channels]`.
    pub(super) fn forward<'t>(&self, boards: &[Board], trace: &'t mut Trace) -> Option<&'t [f32]> {
        let Trace { activations, sums, statistics, scratch, .. } = trace;
        let (simd, layers, count) = (Simd::active(), self.shape.layers(), self.shape.channels());
        let len = boards.len() * 64 * count / LANE;
        activations.resize(layers + 1, Vec::new());
        sums.resize(layers, Vec::new());
        statistics.resize(2 * layers * count, 0.0);
        activations[0].clear();
        activations[0].extend(boards.iter().copied().flat_map(planes));

        for (layer, ((convolution, _), sums)) in self.convolutions.iter().zip(sums).enumerate() {
            if (self.cancelled)() {
                return None;
            }
            let (inputs, outputs) = activations.split_at_mut(layer + 1);
            sums.resize(len, Lane::default());
            convolution.apply(simd, (&inputs[layer], sums), Finish::default(), scratch);

            let output = &mut outputs[0];
            output.clear();
            if ends_block(layer) {
                output.extend_from_slice(&inputs[layer - 1]);
            }
            output.resize(len, Lane::default());
            with_kernel!(simd, |kernel| kernel.run(
                #[inline(always)]
                || {
                    let own = &mut statistics[2 * layer * count..];
                    let (mean, variance) = own.split_at_mut(count);
                    measure(cast_slice(sums), mean, variance);
                    self.channels(layer, statistics)
                        .forward(cast_slice(sums), cast_slice_mut(output));
                }
            ));
        }
        Some(cast_slice(&activations[layers]))
    }

    /// The gradient of the layers' weights, from that of the forward pass's result.
    pub(super) fn backward(&self, of_output: &[f32], trace: &mut Trace) -> Option<Vec<f32>> {
        let Trace { activations, sums, statistics, gradients, kernel_gradient, scratch } = trace;
        let (simd, shape) = (Simd::active(), self.shape);
        gradients.iter_mut().for_each(|room| room.resize(of_output.len() / LANE, Lane::default()));
        cast_slice_mut(&mut gradients[0]).copy_from_slice(of_output);

        let mut result = vec![0.0; shape.range(Part::HEADS[0]).start];
        for (layer, sums) in sums.iter_mut().enumerate().rev() {
            if (self.cancelled)() {
                return None;
            }
            let parts =
                [Part::Kernels, Part::Scale, Part::Shift].map(|part| shape.range(part(layer)));
            let [of_kernels, of_scale, of_shift] =
                result.get_disjoint_mut(parts).expect("tensors do not overlap");
            let [of_output, of_input] =
                gradients.get_disjoint_mut([layer % 2, 1 - layer % 2]).expect("there are two");
            with_kernel!(simd, |kernel| kernel.run(
                #[inline(always)]
                || self.channels(layer, statistics).backward(
                    (cast_slice_mut(sums), cast_slice(&activations[layer + 1])),
                    cast_slice_mut(of_output),
                    (of_scale, of_shift),
                )
            ));
            let dims = [shape.inputs(layer), shape.channels()];
            kernel_gradient.compute((&activations[layer], sums), dims, of_kernels, scratch);
            if let Some(back) = &self.convolutions[layer].1 {
                // A block's input also has the gradient of its output, which is still there.
                let finish = Finish { add: !ends_block(layer), relu: false };
                back.apply(simd, (sums, of_input), finish, scratch);
            }
        }
        Some(result)
    }
}
