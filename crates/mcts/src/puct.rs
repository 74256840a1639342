/// The rule that picks a move inside the tree, and that gives a position its value.
///
/// A simulation takes the move with the largest Q + `exploration` · P · √N / (1 + n), where P is
/// the move's prior, n its visits and N the position's. Until a move is tried, its Q is the
/// position's value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Puct {
    /// The weight of the prior against Q, in discs.
    pub exploration: f32,
    /// A position's value is the mean of its moves' values, weighted by visits. A move this many
    /// discs under the best has its weight halved, so that refuted moves stop dragging the mean.
    /// Without a width the mean is plain, which is faster, and as good in a small tree.
    pub backup_width: Option<f32>,
}

impl Default for Puct {
    /// The best for play, by matches at a few hundred simulations.
    fn default() -> Self {
        Self { exploration: 10.0, backup_width: Some(8.0) }
    }
}

impl Puct {
    /// The part of the exploration term that all moves of a position share.
    #[inline(always)]
    pub(crate) fn urge(&self, visits: u32) -> f32 {
        self.exploration * (visits as f32).sqrt()
    }
}

/// The mean of values with their visits, in which one that is `width` under `best` counts half.
#[inline(always)]
pub(crate) fn tapered_mean(values: impl Iterator<Item = (f32, u32)>, best: f32, width: f32) -> f32 {
    let (sum, weights) = values.fold((0.0, 0.0), |(sum, weights), (value, visits)| {
        let weight = visits as f32 / (width * width + (best - value) * (best - value));
        (sum + weight * value, weights + weight)
    });
    sum / weights
}
