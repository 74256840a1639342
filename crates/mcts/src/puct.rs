/// The rule that picks a move inside the tree, and that gives a position its value.
///
/// A simulation takes the move with the largest Q + `exploration` · P · √N / (1 + n), where P is
/// the move's prior, n its visits and N the position's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Puct {
    /// The weight of the prior against Q, in discs.
    pub exploration: f32,
    /// How many discs under the position's value a move is taken to be until it is tried.
    pub first_play_penalty: f32,
    /// A position's value is the mean of its moves' values, weighted by visits. A move this many
    /// discs under the best has its weight halved, so that refuted moves stop dragging the mean.
    pub backup_width: f32,
}

impl Default for Puct {
    fn default() -> Self {
        Self { exploration: 8.0, first_play_penalty: 1.6, backup_width: 4.0 }
    }
}

impl Puct {
    /// The part of the exploration term that all moves of a position share.
    #[inline(always)]
    pub(crate) fn urge(&self, visits: u32) -> f32 {
        self.exploration * (visits as f32).sqrt()
    }

    /// The weight in a position's value of a move that is `shortfall` discs under the best.
    #[inline(always)]
    pub(crate) fn weight(&self, visits: u32, shortfall: f32) -> f32 {
        let width = self.backup_width * self.backup_width;
        visits as f32 * width / (width + shortfall * shortfall)
    }
}
