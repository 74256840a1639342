//! Rows of floats that lie on cache lines, and the arithmetic that the kernels do on them.
//!
//! Each function takes copies, so that the compiler sees that they cannot overlap and works on whole
//! vectors. Sums have one fixed order, so every instruction set gives the same bits.

use std::array;

use bytemuck::{Pod, Zeroable};
use outflank_infer::SIDES;
use outflank_rules::kernel::prefetch;

/// The floats in a cache line. Every width is a multiple.
const LINE: usize = 16;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([f32; LINE]);

/// A row for each side.
pub(crate) type Pair<const W: usize> = [[f32; W]; SIDES];

/// Rows of any one width.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rows(Vec<Line>);

impl Rows {
    /// Makes them this many floats. Any that are new are zero.
    pub(crate) fn resize(&mut self, floats: usize) {
        self.0.resize(floats / LINE, Line::zeroed());
    }

    pub(crate) fn copy_of(floats: &[f32]) -> Self {
        Self(floats.as_chunks().0.iter().copied().map(Line).collect())
    }

    pub(crate) fn floats(&self) -> &[f32] {
        bytemuck::cast_slice(&self.0)
    }

    #[inline(always)]
    pub(crate) fn pairs<const W: usize>(&self) -> &[Pair<W>] {
        self.floats().as_chunks().0.as_chunks().0
    }

    #[inline(always)]
    pub(crate) fn pairs_mut<const W: usize>(&mut self) -> &mut [Pair<W>] {
        bytemuck::cast_slice_mut(&mut self.0).as_chunks_mut().0.as_chunks_mut().0
    }
}

/// Starts to bring some lines into the cache.
#[inline(always)]
pub(crate) fn prefetch_all(floats: &[f32]) {
    for line in floats.as_chunks::<LINE>().0 {
        prefetch(line);
    }
}

#[inline(always)]
pub(crate) fn add<const W: usize>(mut a: [f32; W], b: [f32; W]) -> [f32; W] {
    for i in 0..W {
        a[i] += b[i];
    }
    a
}

#[inline(always)]
pub(crate) fn mul<const W: usize>(mut a: [f32; W], b: [f32; W]) -> [f32; W] {
    for i in 0..W {
        a[i] *= b[i];
    }
    a
}

#[inline(always)]
pub(crate) fn scale<const W: usize>(row: [f32; W], factor: f32) -> [f32; W] {
    mul(row, [factor; W])
}

/// Unlike `f32::clamp`, it makes no promise for NaN, and so is two instructions.
#[inline(always)]
pub(crate) fn clamp<const W: usize>(mut row: [f32; W], least: f32, most: f32) -> [f32; W] {
    for number in &mut row {
        *number = if *number > least { *number } else { least };
        *number = if *number < most { *number } else { most };
    }
    row
}

#[inline(always)]
pub(crate) fn total<const W: usize>(row: [f32; W]) -> f32 {
    let line = row.as_chunks::<LINE>().0.iter().fold([0.0; LINE], |sum, &line| add(sum, line));
    // Else the compiler carries the halving back into the caller's loop, with half-empty vectors.
    let line = std::hint::black_box(line);
    let half: [f32; 8] = array::from_fn(|i| line[i] + line[i + 8]);
    let quarter: [f32; 4] = array::from_fn(|i| half[i] + half[i + 4]);
    (quarter[0] + quarter[2]) + (quarter[1] + quarter[3])
}
