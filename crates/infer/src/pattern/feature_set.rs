//! The layout of an embedding table.

use std::{
    fmt,
    ops::Range,
    sync::{Arc, Mutex, OnceLock, PoisonError, Weak},
};

use super::{
    Indexer,
    features::{Feature, Patterns},
};

/// Where each feature's rows lie in the table, and the lookup tables that follow from that.
pub struct FeatureSet {
    pub(crate) patterns: Patterns,
    /// Each feature's first row, and the end of the last.
    first_rows: Vec<usize>,
    indexer: OnceLock<Indexer>,
    counterparts: OnceLock<Vec<u32>>,
}

impl FeatureSet {
    /// The one that all live networks with these patterns share, so that its lookup tables are
    /// built once and take one place in the CPU's cache.
    pub(crate) fn shared(patterns: Patterns) -> Arc<Self> {
        static SETS: Mutex<Vec<Weak<FeatureSet>>> = Mutex::new(Vec::new());
        let mut sets = SETS.lock().unwrap_or_else(PoisonError::into_inner);
        sets.retain(|set| set.strong_count() > 0);
        let live = sets.iter().filter_map(Weak::upgrade).find(|set| set.patterns == patterns);
        live.unwrap_or_else(|| {
            let mut first_rows = vec![0];
            for (feature, before) in patterns.features().zip(0..) {
                first_rows.push(first_rows[before] + feature.rows() as usize);
            }
            let (indexer, counterparts) = Default::default();
            let set = Arc::new(Self { patterns, first_rows, indexer, counterparts });
            sets.push(Arc::downgrade(&set));
            set
        })
    }

    /// The features, which is how many rows each view adds up.
    pub fn count(&self) -> usize {
        self.first_rows.len() - 1
    }

    /// The rows of the table.
    pub fn rows(&self) -> usize {
        self.first_rows[self.count()]
    }

    /// The rows that belong to a feature.
    pub fn rows_of(&self, feature: usize) -> Range<usize> {
        self.first_rows[feature]..self.first_rows[feature + 1]
    }

    /// What finds a board's rows.
    pub fn indexer(&self) -> &Indexer {
        self.indexer.get_or_init(|| Indexer::new(&self.patterns, &self.first_rows[..self.count()]))
    }

    /// For each row, the one that stands for the same thing when the other side is the mover.
    pub(crate) fn counterparts(&self) -> &[u32] {
        self.counterparts.get_or_init(|| {
            let mut counterparts = Vec::with_capacity(self.rows());
            for (number, feature) in self.patterns.features().enumerate() {
                let rows = self.rows_of(number);
                counterparts.extend((0..rows.len()).map(|index| match feature {
                    Feature::Discs { .. } => (rows.start + swap_colours(index)) as u32,
                    // These come in pairs.
                    _ => (self.first_rows[number ^ 1] + index) as u32,
                }));
            }
            counterparts
        })
    }
}

/// Exchanges the base-3 digits 1 and 2.
fn swap_colours(index: usize) -> usize {
    if index == 0 { 0 } else { 3 * swap_colours(index / 3) + [0, 2, 1][index % 3] }
}

impl PartialEq for FeatureSet {
    fn eq(&self, other: &Self) -> bool {
        self.patterns == other.patterns
    }
}

impl Eq for FeatureSet {}

impl fmt::Debug for FeatureSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.patterns.fmt(f)
    }
}
