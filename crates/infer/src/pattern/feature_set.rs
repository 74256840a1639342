//! The layout of an embedding table.

use std::{
    fmt,
    ops::Range,
    sync::{Arc, Mutex, OnceLock, PoisonError, Weak},
};

use super::{
    Indexer,
    features::{Feature, Patterns},
    indexer::zigzag,
};

/// Where each feature's rows lie in the table, and the lookup tables that follow from that.
pub struct FeatureSet {
    pub(crate) patterns: Patterns,
    /// Each feature's first row, and the end of the last.
    first_rows: Vec<usize>,
    indexer: OnceLock<Indexer>,
    slots: OnceLock<Vec<u32>>,
}

/// A stretch of slots, and the features that look them up. No other feature does.
#[derive(Clone, Debug)]
pub struct Region {
    /// One pattern of discs, or something that each side has.
    pub features: Range<usize>,
    /// Whole pairs.
    pub slots: Range<usize>,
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
            let (indexer, slots) = Default::default();
            let set = Arc::new(Self { patterns, first_rows, indexer, slots });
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

    /// The regions that make up the [slots](Self::slots), in order. Mobility's is the first.
    pub fn regions(&self) -> Vec<Region> {
        let (mut regions, mut start) = (Vec::new(), 0);
        for (number, feature) in self.patterns.features().enumerate() {
            let rows = self.rows_of(number).len();
            let (features, slots) = match feature {
                Feature::Discs { .. } => (1, rows + 1),
                Feature::Mobility { side: 0 } | Feature::Moves { side: 0, .. } => (2, 2 * rows),
                _ => continue,
            };
            regions
                .push(Region { features: number..number + features, slots: start..start + slots });
            start += slots;
        }
        regions
    }

    /// The pairs of [slots](Self::slots).
    pub fn pairs(&self) -> usize {
        (self.rows() + self.patterns.discs.len()) / 2
    }

    /// What finds a board's rows.
    pub fn indexer(&self) -> &Indexer {
        self.indexer.get_or_init(|| Indexer::new(&self.patterns, &self.first_rows[..self.count()]))
    }

    /// The row that each slot of a table in use holds. Slots 2*n* and 2*n* + 1 hold counterparts:
    /// rows that stand for the same thing with either side as the mover. So one lookup serves both
    /// sides, and a board shares most of its memory with the boards before and after it.
    pub fn slots(&self) -> &[u32] {
        self.slots.get_or_init(|| {
            let mut slots = Vec::new();
            for (number, feature) in self.patterns.features().enumerate() {
                let rows = self.rows_of(number);
                match feature {
                    Feature::Discs { .. } => {
                        // The empty pattern is its own counterpart.
                        let first = slots.len() + 1;
                        slots.resize(first + rows.len(), rows.start as u32);
                        for (index, row) in rows.enumerate() {
                            slots[first + zigzag(balanced(index)) as usize] = row as u32;
                        }
                    }
                    Feature::Mobility { side: 0 } | Feature::Moves { side: 0, .. } => {
                        let pairs = rows.zip(self.rows_of(number + 1));
                        slots.extend(pairs.flat_map(|(own, other)| [own as u32, other as u32]));
                    }
                    _ => {}
                }
            }
            slots
        })
    }
}

/// Reads the base-3 digit 2 as −1, so that exchanging the colours only changes the sign.
fn balanced(index: usize) -> i32 {
    if index == 0 { 0 } else { 3 * balanced(index / 3) + [0, 1, -1][index % 3] }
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
