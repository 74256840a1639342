//! A description that has been checked, and the sizes that follow from it.

use std::{fmt, sync::Arc};

use bytemuck::Pod;

use super::{
    Description, DescriptionError, FeatureSet, HeadTensors, Span,
    description::{MOST_TABLE_BYTES, parse_pattern, spell_pattern},
    features::{MOST_PATTERNS, Patterns},
};
use crate::Buffer;

/// A pattern network that can be built.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    features: Arc<FeatureSet>,
    width: usize,
    phases: usize,
    hidden: usize,
}

impl Shape {
    /// The widths that have kernels: those of [`with_width!`](crate::with_width).
    pub const WIDTHS: [usize; 5] = [16, 32, 64, 128, 256];
    /// The most phases: one for each number of empty squares.
    pub const MOST_PHASES: usize = 64;
    /// Hidden units come in blocks of this many.
    pub const HIDDEN_BLOCK: usize = 32;
    /// The most hidden units.
    pub const MOST_HIDDEN: usize = 256;

    /// Checks a description.
    pub fn new(description: &Description) -> Result<Self, DescriptionError> {
        let &Description { width, phases, hidden, .. } = description;
        let limit = |name, given, fits: bool, limits: String| {
            fits.then_some(()).ok_or(DescriptionError::Limit { name, limits, given })
        };
        let (block, most) = (Self::HIDDEN_BLOCK, Self::MOST_HIDDEN);
        let fits = hidden.is_multiple_of(block) && (1..=most).contains(&hidden);
        limit("hidden", hidden, fits, format!("a multiple of {block} up to {most}"))?;
        limit("width", width, Self::WIDTHS.contains(&width), format!("one of {:?}", Self::WIDTHS))?;
        let most = Self::MOST_PHASES;
        limit("phases", phases, (1..=most).contains(&phases), format!("from 1 to {most}"))?;
        let count = description.patterns.len();
        limit("the number of patterns", count, count > 0, "at least 1".to_owned())?;
        let count = count + 2 * description.move_patterns.len();
        let (name, most) = ("the patterns, with move patterns counted twice,", MOST_PATTERNS);
        limit(name, count, count <= most, format!("at most {most}"))?;

        let parse = |lists: &[String]| -> Result<_, _> {
            lists.iter().map(|list| parse_pattern(list)).collect()
        };
        let patterns = Patterns {
            moves: parse(&description.move_patterns)?,
            discs: parse(&description.patterns)?,
        };
        match patterns.rows() * (width * size_of::<i16>()) as u64 {
            ..=MOST_TABLE_BYTES => {
                Ok(Self { features: FeatureSet::shared(patterns), width, phases, hidden })
            }
            bytes => Err(DescriptionError::TooLarge(bytes >> 20)),
        }
    }

    /// What it was made from, with each pattern's squares in order.
    pub fn description(&self) -> Description {
        let (&Self { width, phases, hidden, .. }, patterns) = (self, &self.features.patterns);
        let spell = |patterns: &[_]| patterns.iter().copied().map(spell_pattern).collect();
        let (patterns, move_patterns) = (spell(&patterns.discs), spell(&patterns.moves));
        Description { width, phases, hidden, patterns, move_patterns }
    }

    /// Whether it differs from the default [`Description`] in its width at most.
    fn is_default_but_for_width(&self) -> bool {
        self.description() == Description { width: self.width, ..Description::default() }
    }

    /// Whether a file of format version 1 can hold it.
    pub(crate) fn is_of_version_1(&self) -> bool {
        self.is_default_but_for_width() && self.width <= 32
    }

    /// What it looks up.
    #[inline]
    pub fn features(&self) -> &FeatureSet {
        &self.features
    }

    /// The numbers in a table row.
    pub const fn width(&self) -> usize {
        self.width
    }

    /// The stage of the game with this many empty squares. All stages are equally long.
    #[inline(always)]
    pub fn phase(&self, empties: usize) -> usize {
        empties.min(63) * self.phases / 64
    }

    /// The numbers in the table.
    pub fn table_len(&self) -> usize {
        self.features.rows() * self.width
    }

    /// A table that is in the order of its rows, in that of its [slots](FeatureSet::slots).
    pub fn by_slots<T: Pod>(&self, rows: &[T]) -> Buffer<T> {
        let (width, slots) = (self.width, self.features.slots());
        let mut table = Buffer::zeroed(slots.len() * width);
        for (slot, &row) in table.chunks_mut(width).zip(slots) {
            slot.copy_from_slice(&rows[row as usize * width..][..width]);
        }
        table
    }

    /// The reverse of [`Self::by_slots`].
    pub fn by_rows<T: Pod>(&self, slots: &[T]) -> Buffer<T> {
        let (width, mut table) = (self.width, Buffer::zeroed(self.table_len()));
        for (slot, &row) in slots.chunks(width).zip(self.features.slots()) {
            table[row as usize * width..][..width].copy_from_slice(slot);
        }
        table
    }

    /// Where each tensor of the heads lies in the vector that holds them all.
    #[inline]
    pub fn heads(&self) -> HeadTensors<Span> {
        HeadTensors::laid_out(self.width, self.hidden, self.phases)
    }

    /// The length of that vector.
    pub fn head_len(&self) -> usize {
        self.heads().named().iter().map(|(_, span)| span.range().len()).sum()
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { features, width, phases, hidden } = self;
        write!(f, "pattern network with rows of {width}")?;
        if !self.is_default_but_for_width() {
            let (patterns, rows) = (features.patterns.discs.len(), features.rows());
            write!(
                f,
                ", {patterns} patterns in {rows} rows, {phases} phases, {hidden} hidden units"
            )?;
        }
        Ok(())
    }
}

/// Evaluates an expression with a shape's width as a constant.
#[doc(hidden)]
#[macro_export]
macro_rules! with_width {
    ($shape:expr, |$width:ident| $body:expr) => {
        $crate::with_width!($shape, |$width| $body; 16, 32, 64, 128, 256)
    };
    ($shape:expr, |$width:ident| $body:expr; $($each:literal),*) => {
        match $shape.width() {
            $($each => {
                const $width: usize = $each;
                $body
            })*
            width => unreachable!("no shape has a width of {width}"),
        }
    };
}
