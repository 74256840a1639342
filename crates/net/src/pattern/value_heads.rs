//! The heads that give the margin, and win, draw and loss.

use std::ops::Range;

use burn::{
    module::{Module, Param},
    tensor::{Device, Gradients, Tensor, activation::relu},
};
use outflank_infer::{
    OUTPUTS,
    pattern::{Shape, Span},
};

use crate::tensors::{matrix, numbers, parameter};

/// The hidden layer, and the output layers of some phases.
///
/// A small batch costs burn less in arithmetic than in the nodes of its graph. So each bias is the
/// last row of its matrix, for an input that is always 1, and no matrix needs transposing.
#[derive(Module, Debug)]
pub(crate) struct ValueHeads {
    hidden: Param<Tensor<2>>,
    skip: Param<Tensor<2>>,
    output: Param<Tensor<2>>,
    #[module(skip)]
    places: Places,
}

/// Where their weights lie among all the heads' weights.
#[derive(Clone, Debug, Default)]
struct Places {
    hidden: Range<usize>,
    skip: Vec<usize>,
    output: Vec<usize>,
}

/// The gradient of some [`ValueHeads`].
#[derive(Clone, Debug, Default)]
pub(crate) struct ValueGradient {
    places: Places,
    terms: [Vec<f32>; 3],
}

impl ValueHeads {
    pub(crate) fn new(shape: &Shape, head: &[f32], phases: Range<usize>, device: &Device) -> Self {
        let (spans, outputs) = (shape.heads(), phases.start * OUTPUTS..phases.end * OUTPUTS);
        let transposed = |span: Span, inputs: usize| {
            let mut places = Vec::with_capacity((inputs + 1) * outputs.len());
            for first in span.range().take(inputs) {
                places.extend(outputs.clone().map(|output| first + output * inputs));
            }
            places
        };
        let [means, units] = spans.hidden.dims;
        let mut places = Places {
            hidden: spans.hidden.range().start..spans.hidden_bias.range().end,
            skip: transposed(spans.skip, means),
            output: transposed(spans.output, units),
        };
        places.skip.extend(transposed(spans.output_bias, 1));
        let layer = |places: &[usize]| {
            let weights = places.iter().map(|&place| head[place]).collect();
            parameter(places[0], matrix(weights, outputs.len(), device))
        };
        let hidden = matrix(head[places.hidden.clone()].to_vec(), units, device);
        Self {
            hidden: parameter(places.hidden.start, hidden),
            skip: layer(&places.skip),
            output: layer(&places.output),
            places,
        }
    }

    /// Each phase's [`OUTPUTS`], from `[boards, sides · width + 1]` mean activations and ones.
    pub(crate) fn forward(&self, means: Tensor<2>) -> Tensor<2> {
        let hidden = relu(means.clone().matmul(self.hidden.val()));
        means.matmul(self.skip.val()) + hidden.matmul(self.output.val())
    }

    pub(crate) fn gradient(&self, gradients: &Gradients) -> ValueGradient {
        let terms = [&self.hidden, &self.skip, &self.output]
            .map(|weights| numbers(weights.grad(gradients).expect("the loss uses every weight")));
        ValueGradient { places: self.places.clone(), terms }
    }
}

impl ValueGradient {
    /// Adds it to the gradient of all the heads' weights.
    pub(crate) fn add_to(&self, sum: &mut [f32]) {
        let Self { places, terms: [hidden, skip, output] } = self;
        sum[places.hidden.clone()].iter_mut().zip(hidden).for_each(|(sum, term)| *sum += term);
        for (places, terms) in [(&places.skip, skip), (&places.output, output)] {
            places.iter().zip(terms).for_each(|(&place, term)| sum[place] += term);
        }
    }
}
