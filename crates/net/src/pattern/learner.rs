use burn::tensor::Device;
use outflank_infer::{Architecture, Network, Weights, pattern::Shape, with_width};
use outflank_rules::{
    kernel::{Kernel, Simd},
    with_kernel,
};

use super::{
    chunk::{Chunk, Model},
    rows::{Rows, add},
    table::{EmbeddingTable, RegionStep},
};
use crate::{
    Example, LossWeights, Losses, OptimizerState, Rates,
    optimizer::adam,
    tasks::{Part, spread},
    tensors::{numbers, vector},
};

/// The boards in a chunk, about. Each chunk costs burn a graph, as much as 25 boards cost otherwise.
const CHUNK_BOARDS: usize = 128;
/// A small batch has chunks of down to half that size, so that this many threads have one.
const FEWEST_CHUNKS: usize = 16;
/// A board's work, besides that for each of its moves.
const BOARD_WORK: usize = 20;

/// Trains a pattern network: kernels take each board to its mean activations and its moves' logits,
/// burn differentiates the value heads, and only the rows that a batch looked up are updated.
#[derive(Clone, Debug)]
pub struct PatternLearner {
    shape: Shape,
    table: EmbeddingTable,
    heads: DenseWeights,
    chunks: Vec<Chunk>,
}

/// The heads' weights, with Adam's state.
#[derive(Clone, Debug)]
struct DenseWeights {
    weights: Vec<f32>,
    moments: [Vec<f32>; 2],
    steps: u64,
}

/// What a thread updates.
enum Update<'a> {
    Heads(&'a mut DenseWeights),
    Table(RegionStep<'a>),
}

/// The gradient of a batch's summed loss, written out in full.
#[derive(Clone, Debug)]
pub struct Gradients {
    /// Of the table, row after row.
    pub table: Vec<f32>,
    /// Of the heads.
    pub head: Vec<f32>,
    /// Summed over the batch.
    pub losses: Losses,
}

impl PatternLearner {
    /// The weights and the state must be of this shape.
    pub fn new(shape: Shape, weights: Weights, state: OptimizerState) -> Self {
        let OptimizerState { steps, lookups, moments } = state;
        Self {
            table: EmbeddingTable::new(&shape, &weights.table, lookups),
            heads: DenseWeights { weights: weights.dense, moments, steps },
            chunks: Vec::new(),
            shape,
        }
    }

    pub(crate) fn weights(&self) -> Weights {
        let architecture = Architecture::Pattern(self.shape.clone());
        Weights { architecture, table: self.table.rows(), dense: self.heads.weights.clone() }
    }

    pub(crate) fn network(&self) -> Network {
        Network::of_slots(self.shape.clone(), self.table.quantised(), &self.heads.weights)
    }

    pub(crate) fn state(&self) -> OptimizerState {
        let DenseWeights { moments, steps, .. } = self.heads.clone();
        OptimizerState { steps, lookups: self.table.lookups.clone(), moments }
    }

    pub(crate) fn heads_are_below(&self, limit: f32) -> bool {
        // Without an early exit, the loop is vectorised.
        self.heads.weights.iter().fold(true, |all, weight| all & (weight.abs() < limit))
    }

    pub(crate) fn step(&mut self, batch: &[Example], weights: LossWeights, rates: Rates) -> Losses {
        let losses = self.differentiate(batch, weights) / batch.len() as f32;
        if losses.is_finite() {
            let Self { shape, table, heads, chunks } = self;
            let regions = table.steps(batch.len(), rates.table).map(Update::Table);
            let updates = [Update::Heads(heads)].into_iter().chain(regions);
            spread(Part::Updates, updates, |update| match update {
                Update::Heads(heads) => heads.step(chunks, rates),
                Update::Table(step) => with_width!(shape, |W| {
                    with_kernel!(Simd::active(), |kernel| kernel.run(
                        #[inline(always)]
                        || step.take::<W>(chunks)
                    ))
                }),
            });
        }
        losses
    }

    /// The gradient for a batch, without learning from it.
    pub fn gradients(&mut self, batch: &[Example], weights: LossWeights) -> Gradients {
        let losses = self.differentiate(batch, weights);
        let (mut table, rows) = (vec![0.0; self.shape.table_len()], self.shape.features().slots());
        with_width!(self.shape, |W| {
            let table = table.as_chunks_mut::<W>().0;
            for (slots, views) in self
                .chunks
                .iter()
                .flat_map(|Chunk { views, .. }| views.slots().zip(views.gradients::<W>()))
            {
                for (&slot, sides) in slots.iter().flat_map(|slots| slots.iter().zip(views)) {
                    for (side, &gradient) in sides.iter().enumerate() {
                        let row = &mut table[rows[slot as usize ^ side] as usize];
                        *row = add(*row, gradient);
                    }
                }
            }
        });
        Gradients { table, head: self.heads.gradient(&self.chunks), losses }
    }

    /// Fills the chunks, and returns the summed losses.
    fn differentiate(&mut self, batch: &[Example], weights: LossWeights) -> Losses {
        let examples = by_empties(batch);
        let parts = evenly(&examples);
        self.chunks.resize_with(parts.len(), Chunk::default);

        let (shape, head) = (&self.shape, &self.heads.weights);
        let policy = &Rows::copy_of(&head[shape.heads().policy.range()]);
        let model = Model { shape, table: &self.table.weights, head, policy };
        spread(Part::Gradients, self.chunks.iter_mut().zip(parts), |(chunk, examples)| {
            chunk.differentiate(model, examples, weights);
        });
        self.chunks.iter().fold(Losses::default(), |sum, chunk| sum + chunk.losses)
    }
}

/// A counting sort, since the other threads wait for it.
fn by_empties<'a>(batch: &'a [Example]) -> Vec<&'a Example<'a>> {
    let (mut places, mut sorted) = ([0; 66], Vec::from_iter(batch));
    batch.iter().for_each(|example| places[example.board.empties() + 1] += 1);
    (1..places.len()).for_each(|empties| places[empties] += places[empties - 1]);
    for example in batch {
        let place = &mut places[example.board.empties()];
        sorted[*place] = example;
        *place += 1;
    }
    sorted
}

/// Splits a batch into chunks of like work.
fn evenly<'a>(mut examples: &'a [&'a Example<'a>]) -> Vec<&'a [&'a Example<'a>]> {
    let of_size = |boards: usize| (examples.len() + boards / 2) / boards;
    let count = of_size(CHUNK_BOARDS / 2).clamp(1, FEWEST_CHUNKS).max(of_size(CHUNK_BOARDS));
    let work = |example: &&Example| BOARD_WORK + example.policy.len();
    let (total, mut done) = (examples.iter().map(work).sum::<usize>(), 0);
    let chunk = |number| {
        let last = examples.iter().position(|example| {
            done += work(example);
            done * count >= number * total
        });
        examples.split_off(..=last?)
    };
    (1..=count).filter_map(chunk).collect()
}

impl DenseWeights {
    fn gradient(&self, chunks: &[Chunk]) -> Vec<f32> {
        let mut sum = vec![0.0; self.weights.len()];
        chunks.iter().for_each(|chunk| chunk.add_heads_to(&mut sum));
        sum
    }

    fn step(&mut self, chunks: &[Chunk], rates: Rates) {
        let device = Device::flex();
        let gradient = vector(self.gradient(chunks), &device);
        let take = |values: &mut Vec<f32>| vector(std::mem::take(values), &device);
        let (weights, moments) = (take(&mut self.weights), self.moments.each_mut().map(take));
        let (weights, moments) = adam(weights, gradient, moments, self.steps, rates);
        (self.weights, self.moments) = (numbers(weights), moments.map(numbers));
        self.steps += 1;
    }
}
