//! The pattern network's forward pass as tensor operations, with the same rounding and saturation.
//!
//! Its integers are held in floats, which are exact up to 2²⁴ and which every runtime supports.

mod lookup;

use outflank_rules::{Square, Symmetry};

use self::lookup::COUNTS;
use super::{
    graph::Value,
    rules::{Boards, Outputs},
};
use crate::{
    OUTPUTS, SIDES, VALUE_UNIT,
    pattern::{ACTIVATION_SCALE, QuantisedPatternNet, Shape, Span, VIEWS},
};

pub(super) fn forward<'g>(network: &QuantisedPatternNet, boards: Boards<'g>) -> Outputs<'g> {
    let activations = activations(network, boards);
    let values =
        all_phases(network, activations).take_along(1, outputs_of_phase(&network.shape, boards));
    Outputs {
        policy: policy(network, activations),
        wdl: values.pick(1, &[1, 2, 3]),
        margin: values.pick(1, &[0]) * VALUE_UNIT,
    }
}

/// `[SIDES, VIEWS, width]`.
fn activations<'g>(network: &QuantisedPatternNet, boards: Boards<'g>) -> Value<'g> {
    let shape = [network.shape.features().rows(), network.shape.width()];
    let table: Vec<f32> = network.rounded().iter().copied().map(f32::from).collect();
    let table = boards.discs.graph.constant(&shape, &table);
    let rows = lookup::rows(network.shape.features(), boards).map(|rows| table.take(0, rows));
    let sums = rows.reduce(|sums, row| saturate(sums + row)).expect("there are features");
    // A square has 30 bits, which is too many for a float.
    let positive = sums.relu().cast::<i32>();
    ((positive * positive + (1_i32 << 14)) / (1_i32 << 15)).cast::<f32>()
}

fn saturate(value: Value) -> Value {
    value.clamp(i16::MIN.into(), i16::MAX.into())
}

/// `[64]`: the logits, from one matrix that also turns each view back onto the board.
fn policy<'g>(network: &QuantisedPatternNet, activations: Value<'g>) -> Value<'g> {
    let width = network.shape.width();
    let mut weights = Vec::new();
    for square in Square::all() {
        for side in 0..SIDES {
            for view in Symmetry::ALL {
                let start = (view.square(square).index() * SIDES + side) * width;
                let row = &network.policy.weights[start..][..width];
                weights.extend(row.iter().map(|&weight| f32::from(weight)));
            }
        }
    }
    let inputs = SIDES * VIEWS * width;
    let weights = activations.graph.constant(&[64, inputs], &weights);
    activations.reshape(&[inputs]).matmul(weights.transpose()) * network.policy.unit
}

/// `[phases · OUTPUTS]`: the value heads.
fn all_phases<'g>(network: &QuantisedPatternNet, activations: Value<'g>) -> Value<'g> {
    let shape = &network.shape;
    let heads = shape.heads();
    let head = |span: Span| activations.graph.constant(&span.dims, &network.head[span.range()]);
    let total = saturate(activations.sum(2)).reshape(&[SIDES * shape.width()]);
    let mean = total / (VIEWS as f32 * ACTIVATION_SCALE);
    let hidden = (mean.matmul(head(heads.hidden)) + head(heads.hidden_bias)).relu();
    mean.matmul(head(heads.skip).transpose())
        + hidden.matmul(head(heads.output).transpose())
        + head(heads.output_bias)
}

/// `[OUTPUTS]`: where each board's own outputs lie among those of all phases.
fn outputs_of_phase<'g>(shape: &Shape, boards: Boards<'g>) -> Value<'g> {
    let outputs = |empties: usize| {
        (0..OUTPUTS).map(move |output| (OUTPUTS * shape.phase(empties) + output) as i32)
    };
    let by_empties: Vec<i32> = (0..COUNTS).flat_map(outputs).collect();
    let by_empties = boards.discs.graph.constant(&[COUNTS, OUTPUTS], &by_empties);
    by_empties.take(0, boards.empties.cast::<i32>()).reshape(&[OUTPUTS])
}
