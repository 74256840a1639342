use outflank_rules::{
    Board,
    kernel::{Kernel, Portable, Simd},
    with_kernel,
};
use outflank_search::Evaluation;

use super::{
    Shape,
    forward::{Forward, PolicyMap, TABLE_SCALE, round},
};
use crate::{
    Buffer, SIDES,
    vectors::{SHORTS, Vectors},
    with_width,
};

/// A pattern network as it plays: with its table in 16-bit integers.
#[derive(Clone, Debug)]
pub(crate) struct QuantisedPatternNet {
    pub(crate) shape: Shape,
    /// In the order of [`FeatureSet::slots`](super::FeatureSet::slots).
    table: Buffer<i16>,
    pub(crate) head: Buffer<f32>,
    pub(crate) policy: PolicyMap,
}

impl QuantisedPatternNet {
    pub(crate) fn new(shape: Shape, rounded: &[i16], head: &[f32]) -> Self {
        let table = shape.by_slots(rounded);
        Self::of_slots(shape, table, head)
    }

    pub(crate) fn of_slots(shape: Shape, table: Buffer<i16>, head: &[f32]) -> Self {
        assert_eq!(table.len(), SIDES * shape.features().pairs() * shape.width());
        Self { table, head: head.into(), policy: PolicyMap::new(&shape, head), shape }
    }

    pub(crate) fn rounding(shape: Shape, table: &[f32], head: &[f32]) -> Self {
        let mut rounded = vec![0; table.len()];
        quantise(table, &mut rounded);
        Self::new(shape, &rounded, head)
    }

    /// The table, in the order of its rows.
    pub(crate) fn rounded(&self) -> Buffer<i16> {
        self.shape.by_rows(&self.table)
    }

    /// The same in floats.
    pub(crate) fn unrounded(&self) -> Buffer<f32> {
        let mut table = Buffer::zeroed(self.shape.table_len());
        for (weight, &rounded) in table.iter_mut().zip(&*self.rounded()) {
            *weight = f32::from(rounded) / TABLE_SCALE;
        }
        table
    }

    #[inline(always)]
    fn forward<V: Vectors, const L: usize>(&self, kernel: V) -> Forward<'_, V, L> {
        Forward::new(kernel, &self.shape, &self.table, &self.head, &self.policy)
    }

    pub(crate) fn evaluate(&self, simd: Simd, boards: &[Board], evaluations: &mut [Evaluation]) {
        with_width!(self.shape, |W| with_kernel!(simd, |kernel| apart(
            kernel,
            #[inline(always)]
            || self.forward::<_, { SIDES * W / SHORTS }>(kernel).evaluate(boards, evaluations)
        )));
    }

    pub(crate) fn margin(&self, simd: Simd, board: Board) -> f32 {
        with_width!(self.shape, |W| with_kernel!(simd, |kernel| apart(
            kernel,
            #[inline(always)]
            || self.forward::<_, { SIDES * W / SHORTS }>(kernel).margin(board)
        )))
    }

    /// A board's evaluation, and the logits of a win, a draw and a loss.
    pub(crate) fn predict(&self, board: Board) -> (Evaluation, [f32; 3]) {
        let mut evaluation = Evaluation::default();
        self.evaluate(Simd::active(), &[board], std::slice::from_mut(&mut evaluation));
        let wdl = with_width!(self.shape, |W| {
            self.forward::<_, { SIDES * W / SHORTS }>(Portable).wdl_logits(board)
        });
        (evaluation, wdl)
    }
}

/// Rounds weights of the table to 16-bit integers.
pub fn quantise(weights: &[f32], rounded: &mut [i16]) {
    with_kernel!(Simd::active(), |kernel| kernel.run(
        #[inline(always)]
        || {
            for (rounded, weight) in rounded.iter_mut().zip(weights) {
                *rounded = round(weight * TABLE_SCALE);
            }
        }
    ));
}

/// Runs a kernel in a function of its own. Else every call would pay for the widest network's stack.
#[inline(never)]
fn apart<R>(kernel: impl Kernel, body: impl FnOnce() -> R) -> R {
    kernel.run(body)
}
