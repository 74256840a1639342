//! The embedding table in training.
//!
//! It learns by plain SGD: each lookup steps its rows, with no sum by row first. A row's rate falls
//! with the root of how often a batch looks it up, which is about what RMSProp would arrive at.

use outflank_infer::{
    Buffer, SIDES,
    pattern::{Region, Shape, VIEWS, quantise},
};

use super::{
    chunk::Chunk,
    rows::{Pair, add, prefetch_all, scale},
    views::Views,
};
use crate::tasks::{Part, spread};

/// The rate of a row that is hardly ever looked up, as a multiple of the table's. It makes the rates
/// that suited RMSProp, which older runs and configs have, suit this too.
const RARE_RATE: f32 = 32.0;
/// A row's rate begins to fall at this many lookups a batch. From 0.1 to 4, it makes no difference.
const RARE_LOOKUPS: f32 = 0.5;
/// The counts are halved at this many samples, so that they follow the games and stay exact.
const MOST_SAMPLES: f32 = (1 << 19) as f32;
/// Rows are asked for this many boards before they are stepped.
const BOARDS_AHEAD: usize = 2;
/// The weights that a thread quantises at a time.
const QUANTISED_TOGETHER: usize = 1 << 17;

#[derive(Clone, Debug)]
pub(super) struct EmbeddingTable {
    shape: Shape,
    regions: Vec<Region>,
    /// In the order of the slots, as a network plays.
    pub(super) weights: Buffer<f32>,
    /// How often each pair of slots has been looked up of late.
    pub(super) lookups: Vec<f32>,
}

/// A region's part of a step. Regions share no rows, so each can be stepped on its own thread.
pub(super) struct RegionStep<'a> {
    region: &'a Region,
    weights: &'a mut [f32],
    lookups: &'a mut [f32],
    /// What is left of the counts so far.
    kept: f32,
    /// Turns a count into multiples of [`RARE_LOOKUPS`] a batch.
    per_lookup: f32,
    rate: f32,
}

impl EmbeddingTable {
    pub(super) fn new(shape: &Shape, rows: &[f32], lookups: Vec<f32>) -> Self {
        let weights = shape.by_slots(rows);
        Self { shape: shape.clone(), regions: shape.features().regions(), weights, lookups }
    }

    /// The weights in the order of the rows.
    pub(super) fn rows(&self) -> Buffer<f32> {
        self.shape.by_rows(&self.weights)
    }

    pub(super) fn quantised(&self) -> Buffer<i16> {
        let mut rounded = Buffer::zeroed(self.weights.len());
        let parts =
            self.weights.chunks(QUANTISED_TOGETHER).zip(rounded.chunks_mut(QUANTISED_TOGETHER));
        spread(Part::Publishing, parts, |(weights, rounded)| quantise(weights, rounded));
        rounded
    }

    /// Splits the step for a batch of this many `boards`.
    pub(super) fn steps(
        &mut self,
        boards: usize,
        rate: f32,
    ) -> impl Iterator<Item = RegionStep<'_>> {
        // Every sample looks mobility up once for each side and view.
        let of_mobility = &self.lookups[..self.regions[0].slots.len() / SIDES];
        let samples = of_mobility.iter().sum::<f32>() / (SIDES * VIEWS) as f32;
        let kept = if samples < MOST_SAMPLES { 1.0 } else { 0.5 };
        let per_lookup = boards as f32 / (kept * samples + boards as f32) / RARE_LOOKUPS;

        let (width, mut weights, mut lookups) =
            (self.shape.width(), &mut self.weights[..], &mut self.lookups[..]);
        self.regions.iter().filter_map(move |region| {
            let weights = weights.split_off_mut(..region.slots.len() * width)?;
            let lookups = lookups.split_off_mut(..region.slots.len() / SIDES)?;
            Some(RegionStep { region, weights, lookups, kept, per_lookup, rate: rate * RARE_RATE })
        })
    }
}

impl RegionStep<'_> {
    /// Steps every row that the chunks looked up.
    #[inline(always)]
    pub(super) fn take<const W: usize>(mut self, chunks: &[Chunk]) {
        if self.kept < 1.0 {
            self.lookups.iter_mut().for_each(|count| *count *= self.kept);
        }
        let (before, mut rates) = (self.weights.as_chunks::<W>().0[0], Vec::new());
        for Chunk { views, .. } in chunks {
            for feature in self.region.features.clone() {
                if feature < SIDES {
                    self.step_mobility::<W>(views, feature);
                } else {
                    self.find_rates(views, feature, &mut rates);
                    self.step::<W>(views, feature, &rates);
                }
            }
        }
        // An empty pattern is its own counterpart: its two slots are one row, which gets both steps.
        if self.region.features.len() == 1 {
            let rows = self.weights.as_chunks_mut::<W>().0;
            rows[0] = add(rows[0], add(rows[1], scale(before, -1.0)));
            rows[1] = rows[0];
        }
    }

    /// A slot's place in the region.
    #[inline(always)]
    fn place(&self, slot: u32) -> usize {
        slot as usize - self.region.slots.start
    }

    /// Counts some lookups of a slot, and returns all that it has had.
    #[inline(always)]
    fn count(&mut self, slot: u32, lookups: f32) -> f32 {
        let count = &mut self.lookups[self.place(slot) / SIDES];
        *count += lookups;
        *count
    }

    #[inline(always)]
    fn rate(&self, lookups: f32) -> f32 {
        self.rate / (1.0 + lookups * self.per_lookup).sqrt()
    }

    #[inline(always)]
    fn descend<const W: usize>(&mut self, slot: u32, gradient: &Pair<W>, rate: f32) {
        let (place, rows) = (self.place(slot), self.weights.as_chunks_mut::<W>().0);
        for (side, &gradient) in gradient.iter().enumerate() {
            rows[place ^ side] = add(rows[place ^ side], scale(gradient, -rate));
        }
    }

    /// In a pass of their own, no rate has to wait for the one before.
    #[inline(always)]
    fn find_rates(&mut self, views: &Views, feature: usize, rates: &mut Vec<[f32; VIEWS]>) {
        rates.clear();
        for slots in views.slots() {
            let mut counts = [0.0; VIEWS];
            for (count, slot) in counts.iter_mut().zip(slots[feature]) {
                *count = self.count(slot, 1.0);
            }
            rates.push(counts);
        }
        for count in rates.as_flattened_mut() {
            *count = self.rate(*count);
        }
    }

    #[inline(always)]
    fn step<const W: usize>(&mut self, views: &Views, feature: usize, rates: &[[f32; VIEWS]]) {
        let mut ahead = views.slots().skip(BOARDS_AHEAD);
        for ((slots, gradients), rates) in views.slots().zip(views.gradients::<W>()).zip(rates) {
            for slot in ahead.next().unwrap_or(slots)[feature] {
                prefetch_all(&self.weights[(self.place(slot) & !1) * W..][..SIDES * W]);
            }
            for view in 0..VIEWS {
                self.descend(slots[feature][view], &gradients[view], rates[view]);
            }
        }
    }

    /// All views share these rows.
    #[inline(always)]
    fn step_mobility<const W: usize>(&mut self, views: &Views, feature: usize) {
        for (slots, gradients) in views.slots().zip(views.gradients::<W>()) {
            let mut sum = [[0.0; W]; SIDES];
            for view in gradients {
                sum = [add(sum[0], view[0]), add(sum[1], view[1])];
            }
            let lookups = self.count(slots[feature][0], VIEWS as f32);
            self.descend(slots[feature][0], &sum, self.rate(lookups));
        }
    }
}
