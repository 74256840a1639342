use burn::tensor::{self as backend, Tensor};
use outflank_infer::{Architecture, Buffer, Weights, resnet::Shape};
use outflank_rules::{Board, Symmetry};

use super::{
    ResNet,
    module::{Heads, inputs},
    tower::{Cancelled, Tower, Trace},
};
use crate::{
    Device, Example, LossWeights, Losses, OptimizerState, Rates, Targets,
    optimizer::adam,
    tasks::{Part, spread},
    tensors::{numbers, vector},
};

/// The share of the running statistics that a batch replaces.
const MOMENTUM: f32 = 0.1;
/// The boards in a chunk, about. With their 64 squares each, they are enough to normalise by.
const CHUNK_BOARDS: usize = 32;
/// Larger batches have larger chunks, since each chunk's gradient is as large as the network.
const MOST_CHUNKS: usize = 32;

/// Trains a ResNet, whose weights stay on their device.
///
/// On a GPU burn differentiates all of it. On the CPU it does so from the last layer on, and the
/// layers have a backward pass of their own, which is many times as fast. There, each chunk of a
/// batch is normalised by its own statistics.
#[derive(Debug)]
pub struct ResNetLearner {
    shape: Shape,
    on_cpu: bool,
    /// Those with a gradient, end to end.
    weights: Tensor<1>,
    statistics: Tensor<1>,
    moments: [Tensor<1>; 2],
    steps: u64,
    traces: Vec<Trace>,
}

/// What a batch teaches.
#[derive(Clone, Debug)]
pub struct Gradients {
    /// Of the summed loss, for the weights end to end.
    pub weights: Tensor<1>,
    /// Each layer's means and then its variances.
    pub statistics: Tensor<1>,
    /// Summed over the batch.
    pub losses: Losses,
}

impl ResNetLearner {
    /// The weights and the state must be of this shape.
    pub fn new(shape: Shape, mut dense: Vec<f32>, state: OptimizerState, device: &Device) -> Self {
        let backend = device.burn().cloned().unwrap_or_else(backend::Device::flex);
        Self {
            shape,
            on_cpu: device.is_cpu(),
            statistics: vector(dense.split_off(shape.trained_len()), &backend),
            weights: vector(dense, &backend),
            moments: state.moments.map(|moment| vector(moment, &backend)),
            steps: state.steps,
            traces: Vec::new(),
        }
    }

    /// The parts into which the CPU splits a batch of this many boards.
    pub fn chunks(boards: usize) -> usize {
        boards.div_ceil(CHUNK_BOARDS).clamp(1, MOST_CHUNKS)
    }

    pub(crate) fn weights(&self) -> Weights {
        let dense = [&self.weights, &self.statistics].map(|part| numbers(part.clone())).concat();
        Weights { architecture: Architecture::ResNet(self.shape), table: Buffer::zeroed(0), dense }
    }

    pub(crate) fn state(&self) -> OptimizerState {
        let moments = self.moments.clone().map(numbers);
        OptimizerState { steps: self.steps, lookups: Vec::new(), moments }
    }

    pub(crate) fn weights_are_below(&self, limit: f32) -> bool {
        // Counted in floats, since a GPU's comparisons and maxima may pass over a NaN.
        let excess =
            (self.weights.clone().abs() - limit).clamp_min(0.0) + self.weights.clone() * 0.0;
        numbers(excess.sum()) == [0.0]
    }

    pub(crate) fn step(
        &mut self,
        batch: &[Example],
        weights: LossWeights,
        rates: Rates,
        cancelled: Cancelled,
    ) -> Option<Losses> {
        let gradients = self.gradients_unless(batch, weights, cancelled)?;
        let losses = gradients.losses / batch.len() as f32;
        if losses.is_finite() {
            (self.weights, self.moments) = adam(
                self.weights.clone(),
                gradients.weights,
                self.moments.clone(),
                self.steps,
                rates,
            );
            self.steps += 1;
            // At first a plain mean, so that nothing is left of the initial values.
            let share = MOMENTUM.max(1.0 / self.steps as f32);
            self.statistics =
                self.statistics.clone() * (1.0 - share) + gradients.statistics * share;
        }
        Some(losses)
    }

    /// The gradient for a batch, without learning from it. Each example is seen through one of the
    /// eight symmetries, by its place in the batch and the number of the step.
    pub fn gradients(&mut self, batch: &[Example], weights: LossWeights) -> Gradients {
        self.gradients_unless(batch, weights, &|| false).expect("nothing cancels it")
    }

    fn gradients_unless(
        &mut self,
        batch: &[Example],
        weights: LossWeights,
        cancelled: Cancelled,
    ) -> Option<Gradients> {
        let first_view = (self.steps % Symmetry::ALL.len() as u64) as usize;
        let whole = Chunk { examples: batch, first_view, loss_weights: weights };
        if self.on_cpu { self.with_tower(whole, cancelled) } else { Some(self.with_burn(whole)) }
    }

    fn with_burn(&self, batch: Chunk) -> Gradients {
        let weights = self.weights.clone().autodiff();
        let (module, device) = (ResNet::new(self.shape, &weights), weights.device());
        let (outputs, statistics) = module.forward_learning(inputs(&batch.boards(), &device));
        let (loss, losses) = batch.targets(&device).loss(outputs, batch.loss_weights);
        Gradients { weights: module.gradient(&loss.backward()), statistics, losses }
    }

    fn with_tower(&mut self, batch: Chunk, cancelled: Cancelled) -> Option<Gradients> {
        let (shape, weights) = (self.shape, numbers(self.weights.clone()));
        let tower = Tower::new(shape, &weights, cancelled);
        let chunks = Self::chunks(batch.examples.len());
        let length = batch.examples.len().div_ceil(chunks).max(1);
        self.traces.resize_with(chunks, Trace::default);

        let differentiate = |(index, (examples, trace)): (usize, (&[Example], &mut Trace))| {
            let chunk = Chunk { examples, first_view: batch.first_view + index * length, ..batch };
            let device = backend::Device::flex().autodiff();
            let squares = vector(tower.forward(&chunk.boards(), trace)?.to_vec(), &device);
            let squares = squares.reshape([examples.len(), 64, shape.channels()]).require_grad();
            let heads =
                Heads::new(shape, |part| vector(weights[shape.range(part)].to_vec(), &device));
            let outputs = heads.forward(squares.clone());
            let (loss, losses) = chunk.targets(&device).loss(outputs, chunk.loss_weights);
            let mut gradients = loss.backward();
            let of_squares = squares.grad_remove(&mut gradients).expect("the loss uses them");
            let mut gradient = tower.backward(&numbers(of_squares), trace)?;
            gradient.extend(numbers(heads.gradient(&gradients)));

            let (device, share) =
                (device.inner(), examples.len() as f32 / batch.examples.len() as f32);
            let statistics = vector(trace.statistics.clone(), &device) * share;
            Some(Gradients { weights: vector(gradient, &device), statistics, losses })
        };
        let chunks = batch.examples.chunks(length).zip(&mut self.traces).enumerate();
        let chunks = spread(Part::Gradients, chunks, differentiate);
        let chunks: Vec<_> = chunks.into_iter().collect::<Option<_>>()?;
        chunks.into_iter().reduce(|sum, chunk| Gradients {
            weights: sum.weights + chunk.weights,
            statistics: sum.statistics + chunk.statistics,
            losses: sum.losses + chunk.losses,
        })
    }
}

/// Examples, each with the symmetry through which it is seen.
#[derive(Clone, Copy)]
struct Chunk<'a> {
    examples: &'a [Example<'a>],
    first_view: usize,
    loss_weights: LossWeights,
}

impl Chunk<'_> {
    fn view(&self, index: usize) -> Symmetry {
        Symmetry::ALL[(self.first_view + index) % Symmetry::ALL.len()]
    }

    fn boards(&self) -> Vec<Board> {
        let turned = |(index, example): (usize, &Example)| self.view(index).board(example.board);
        self.examples.iter().enumerate().map(turned).collect()
    }

    fn targets(&self, device: &backend::Device) -> Targets {
        Targets::turned(self.examples, |index| self.view(index), device)
    }
}
