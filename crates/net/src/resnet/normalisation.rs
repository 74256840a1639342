//! A layer's batch normalisation and ReLU on the CPU, forward and back.
//!
//! Every loop goes over squares, and does the same to each channel of a square. So it vectorises,
//! and adds in the same order with any instruction set.

// Several slices go by one index.
#![allow(clippy::needless_range_loop)]

use outflank_infer::resnet::EPSILON;

/// A layer's weights, and the statistics of a batch: one of each for each channel.
#[derive(Clone, Copy)]
pub(super) struct Channels<'a> {
    pub(super) scale: &'a [f32],
    pub(super) shift: &'a [f32],
    pub(super) mean: &'a [f32],
    pub(super) variance: &'a [f32],
}

/// Writes the mean and the variance of each channel of `sums`.
#[inline(always)]
pub(super) fn measure(sums: &[f32], mean: &mut [f32], variance: &mut [f32]) {
    let (count, variance) = (mean.len(), &mut variance[..mean.len()]);
    let share = count as f32 / sums.len() as f32;
    mean.fill(0.0);
    variance.fill(0.0);
    for square in sums.chunks_exact(count) {
        for at in 0..count {
            mean[at] += share * square[at];
        }
    }
    for square in sums.chunks_exact(count) {
        for at in 0..count {
            variance[at] += share * (square[at] - mean[at]) * (square[at] - mean[at]);
        }
    }
}

impl Channels<'_> {
    /// One over each channel's deviation.
    fn sharpness(&self) -> Vec<f32> {
        self.variance.iter().map(|variance| 1.0 / (variance + EPSILON).sqrt()).collect()
    }

    /// Adds the normalised `sums` to `output`, and applies the ReLU.
    #[inline(always)]
    pub(super) fn forward(&self, sums: &[f32], output: &mut [f32]) {
        let (count, mut factor) = (self.scale.len(), self.sharpness());
        factor.iter_mut().zip(self.scale).for_each(|(factor, scale)| *factor *= scale);
        let (factor, mean, shift) = (&factor[..count], &self.mean[..count], &self.shift[..count]);
        for (sums, output) in sums.chunks_exact(count).zip(output.chunks_exact_mut(count)) {
            for at in 0..count {
                let value = output[at] + factor[at] * (sums[at] - mean[at]) + shift[at];
                // Unlike `max`, this lets a NaN through to the loss.
                output[at] = if value < 0.0 { 0.0 } else { value };
            }
        }
    }

    /// Carries `gradient` from the layer's `output` back through the ReLU, replaces `sums` by
    /// their gradient, and writes those of the scale and the shift.
    #[inline(always)]
    pub(super) fn backward(
        &self,
        (sums, output): (&mut [f32], &[f32]),
        gradient: &mut [f32],
        (of_scale, of_shift): (&mut [f32], &mut [f32]),
    ) {
        let (count, sharpness) = (self.scale.len(), self.sharpness());
        let (sharpness, mean) = (&sharpness[..count], &self.mean[..count]);
        let (of_scale, of_shift) = (&mut of_scale[..count], &mut of_shift[..count]);
        of_scale.fill(0.0);
        of_shift.fill(0.0);
        let squares = sums.chunks_exact_mut(count).zip(output.chunks_exact(count));
        for ((sums, output), gradient) in squares.zip(gradient.chunks_exact_mut(count)) {
            for at in 0..count {
                gradient[at] = if output[at] > 0.0 { gradient[at] } else { 0.0 };
                sums[at] = (sums[at] - mean[at]) * sharpness[at];
            }
            for at in 0..count {
                of_scale[at] += gradient[at] * sums[at];
                of_shift[at] += gradient[at];
            }
        }
        // The statistics depend on the sums too, which takes both means out of the gradient.
        let share = count as f32 / sums.len() as f32;
        for (normal, gradient) in sums.chunks_exact_mut(count).zip(gradient.chunks_exact(count)) {
            for at in 0..count {
                let centred = gradient[at] - share * (of_shift[at] + normal[at] * of_scale[at]);
                normal[at] = self.scale[at] * sharpness[at] * centred;
            }
        }
    }
}
