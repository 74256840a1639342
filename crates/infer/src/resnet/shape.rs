//! A ResNet's tensors: their sizes, their order, and their values before learning.

use std::ops::{Range, RangeInclusive};

use super::{LANE, PLANES};
use crate::OUTPUTS;

/// The squares that a kernel covers.
pub const TAPS: usize = 9;
/// The hidden units of the value heads.
pub const HIDDEN: usize = 64;
/// Is added to a variance before it divides.
pub const EPSILON: f32 = 1e-5;

/// A block starts out close to passing its input on, so that a deep network learns as a shallow
/// one would.
const INITIAL_BLOCK_SCALE: f32 = 0.25;

/// The size of a ResNet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    blocks: usize,
    channels: usize,
}

/// A tensor. Layer 0 is the stem, and each block has the next two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// A layer's convolution.
    Kernels(usize),
    /// What a layer multiplies its normalised channels by.
    Scale(usize),
    /// What it then adds.
    Shift(usize),
    /// From a square's channels to its logit.
    Policy,
    /// From the channels' means to the hidden units.
    Hidden,
    /// The hidden units' biases.
    HiddenBias,
    /// From the hidden units to the outputs.
    Output,
    /// The outputs' biases.
    OutputBias,
    /// The running mean of a layer's convolution.
    Mean(usize),
    /// Its running variance.
    Variance(usize),
}

/// Whether a layer adds the input of the layer before it.
pub const fn ends_block(layer: usize) -> bool {
    layer > 0 && layer.is_multiple_of(2)
}

impl Part {
    /// The heads' tensors, in their order.
    pub const HEADS: [Self; 5] =
        [Self::Policy, Self::Hidden, Self::HiddenBias, Self::Output, Self::OutputBias];

    pub(crate) fn name(self) -> String {
        match self {
            Self::Kernels(layer) => format!("layers.{layer}.kernels"),
            Self::Scale(layer) => format!("layers.{layer}.scale"),
            Self::Shift(layer) => format!("layers.{layer}.shift"),
            Self::Policy => "policy".to_owned(),
            Self::Hidden => "hidden".to_owned(),
            Self::HiddenBias => "hidden_bias".to_owned(),
            Self::Output => "output".to_owned(),
            Self::OutputBias => "output_bias".to_owned(),
            Self::Mean(layer) => format!("layers.{layer}.mean"),
            Self::Variance(layer) => format!("layers.{layer}.variance"),
        }
    }
}

impl Shape {
    /// The blocks that a network may have.
    pub const BLOCKS: RangeInclusive<usize> = 1..=40;
    /// The most channels. They come in whole [`Lane`](super::Lane)s.
    pub const MOST_CHANNELS: usize = 256;

    /// A shape within those limits.
    pub fn new(blocks: usize, channels: usize) -> Option<Self> {
        let fits = (1..=Self::MOST_CHANNELS).contains(&channels) && channels.is_multiple_of(LANE);
        (fits && Self::BLOCKS.contains(&blocks)).then_some(Self { blocks, channels })
    }

    /// Its residual blocks.
    pub const fn blocks(self) -> usize {
        self.blocks
    }

    /// The channels of each layer's output.
    pub const fn channels(self) -> usize {
        self.channels
    }

    /// Its convolutions.
    pub const fn layers(self) -> usize {
        1 + 2 * self.blocks
    }

    /// The channels of a layer's input.
    pub const fn inputs(self, layer: usize) -> usize {
        if layer == 0 { PLANES } else { self.channels }
    }

    /// All tensors, in the order in which they lie end to end. Those with a gradient come first.
    pub fn parts(self) -> impl Iterator<Item = Part> {
        let layers = 0..self.layers();
        let trained =
            layers.clone().flat_map(|n| [Part::Kernels(n), Part::Scale(n), Part::Shift(n)]);
        trained.chain(Part::HEADS).chain(layers.flat_map(|n| [Part::Mean(n), Part::Variance(n)]))
    }

    /// A tensor's dimensions. Kernels are `[rows, columns, inputs, outputs]`, and matrices
    /// `[inputs, outputs]`.
    pub fn dims(self, part: Part) -> Vec<usize> {
        match part {
            Part::Kernels(layer) => vec![3, 3, self.inputs(layer), self.channels],
            Part::Policy => vec![self.channels, 1],
            Part::Hidden => vec![self.channels, HIDDEN],
            Part::HiddenBias => vec![HIDDEN],
            Part::Output => vec![HIDDEN, OUTPUTS],
            Part::OutputBias => vec![OUTPUTS],
            Part::Scale(_) | Part::Shift(_) | Part::Mean(_) | Part::Variance(_) => {
                vec![self.channels]
            }
        }
    }

    /// Where a tensor lies among all of them.
    pub fn range(self, part: Part) -> Range<usize> {
        let len = |part| self.dims(part).iter().product::<usize>();
        let start = self.parts().take_while(|&other| other != part).map(len).sum();
        start..start + len(part)
    }

    /// The numbers that have a gradient.
    pub fn trained_len(self) -> usize {
        self.range(Part::Mean(0)).start
    }

    /// A layer's kernels and biases with its normalisation folded in.
    pub fn folded(self, dense: &[f32], layer: usize) -> (Vec<f32>, Vec<f32>) {
        let [kernels, scale, shift, mean, variance] =
            [Part::Kernels, Part::Scale, Part::Shift, Part::Mean, Part::Variance]
                .map(|part| &dense[self.range(part(layer))]);
        let factor =
            |channel: usize| scale[channel] / (variance[channel].max(0.0) + EPSILON).sqrt();
        let factors: Vec<f32> = (0..self.channels).map(factor).collect();
        let kernels = kernels.iter().zip(factors.iter().cycle()).map(|(tap, factor)| tap * factor);
        let biases = (0..self.channels).map(|at| shift[at] - mean[at] * factors[at]);
        (kernels.collect(), biases.collect())
    }
}

/// All tensors before learning. `draw` gives a random number within some distance of zero.
pub(crate) fn initial(shape: Shape, mut draw: impl FnMut(f32) -> f32) -> Vec<f32> {
    let mut dense = Vec::new();
    for part in shape.parts() {
        let dims = shape.dims(part);
        let len = dims.iter().product::<usize>();
        let inputs = len / dims[dims.len() - 1];
        dense.resize_with(dense.len() + len, || match part {
            // This spread keeps the size of activations through a ReLU.
            Part::Kernels(_) | Part::Hidden => draw((6.0 / inputs as f32).sqrt()),
            Part::Policy | Part::Output => draw((1.0 / inputs as f32).sqrt()),
            Part::Scale(layer) if ends_block(layer) => INITIAL_BLOCK_SCALE,
            Part::Scale(_) | Part::Variance(_) => 1.0,
            Part::Shift(_) | Part::Mean(_) | Part::HiddenBias | Part::OutputBias => 0.0,
        });
    }
    dense
}
