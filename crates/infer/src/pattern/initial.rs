//! The weights that learning starts from.

use super::Shape;
use crate::{Buffer, OUTPUTS, SIDES};

/// A row that was never trained should add next to nothing.
const TABLE_SPREAD: f32 = 0.004;

/// A squared ReLU has no gradient at zero, so its inputs start above that.
const INITIAL_SUM: f32 = 0.2;

/// The table and the heads. `draw` gives a random number within some distance of zero.
pub(crate) fn initial(shape: &Shape, mut draw: impl FnMut(f32) -> f32) -> (Buffer<f32>, Vec<f32>) {
    let mut table = Buffer::zeroed(shape.table_len());
    table.fill_with(|| draw(TABLE_SPREAD));
    let in_every_sum = shape.features().rows_of(0).end * shape.width();
    table[..in_every_sum].iter_mut().for_each(|weight| *weight += INITIAL_SUM);

    let (heads, mut head) = (shape.heads(), vec![0.0; shape.head_len()]);
    let spread = (3.0 / (SIDES * shape.width()) as f32).sqrt();
    for tensor in [heads.policy, heads.hidden] {
        head[tensor.range()].fill_with(|| draw(spread));
    }
    // Every phase starts with the same output layer, so that they pull the table the same way.
    for tensor in [heads.skip, heads.output] {
        let [_, inputs] = tensor.dims;
        let layer: Vec<f32> = (0..OUTPUTS * inputs).map(|_| draw(spread)).collect();
        for phase in head[tensor.range()].chunks_mut(layer.len()) {
            phase.copy_from_slice(&layer);
        }
    }
    (table, head)
}
