//! The features as tensor operations: from boards to rows of the table.

use outflank_rules::{Square, Symmetry};

use crate::{
    SIDES,
    onnx::{
        graph::Value,
        rules::{Boards, swap_sides},
    },
    pattern::features::{
        FIRST_PATTERN, FIRST_REACH, FIRST_ROW, PATTERNS, TRIANGLE, VIEWS, mobility_index,
    },
};

/// How many values a count of squares can have.
pub(super) const COUNTS: usize = 65;

/// For each feature in turn, its rows as `[SIDES, VIEWS]` integers, or as `[SIDES, 1]` where all
/// views agree. The second side's rows are the counterparts of the first's.
pub(super) fn rows(boards: Boards) -> Vec<Value> {
    let graph = boards.discs.graph;
    let mut rows = Vec::new();

    // What is one side's own mobility or reach is its opponent's to the other.
    let reach = number(boards.moves, TRIANGLE, 2.0);
    for (first, indices) in [(0, mobility(boards)), (FIRST_REACH, reach)] {
        for side in 0..SIDES {
            let starts = [side, side ^ 1].map(|whose| FIRST_ROW[first + whose] as i32);
            rows.push(indices.pick(1, &[side as i32]) + graph.constant(&[SIDES, 1], &starts));
        }
    }

    let digits = boards.discs + swap_sides(boards.discs) * 2_f32;
    for (squares, &start) in PATTERNS.into_iter().zip(&FIRST_ROW[FIRST_PATTERN..]) {
        rows.push(number(digits, squares, 3.0) + start as i32);
    }
    rows
}

/// `[SIDES, 1]`: the index of each side's mobility.
fn mobility(boards: Boards) -> Value {
    let index = |counts| i32::from(mobility_index(counts / COUNTS, counts % COUNTS));
    let indices: Vec<i32> = (0..COUNTS * COUNTS).map(index).collect();
    let counts = boards.empties * COUNTS as f32 + boards.moves.sum(2);
    boards.discs.graph.vector(&indices).take(0, counts.cast::<i32>())
}

/// `[SIDES, VIEWS]`: the number that `[SIDES, 64]` digits spell on a list of squares.
///
/// It is no matrix product, since GPUs round the factors of those to as few as 11 bits.
fn number<'g>(digits: Value<'g>, list: &str, base: f32) -> Value<'g> {
    let graph = digits.graph;
    let squares: Vec<Square> =
        list.split(' ').map(|name| name.parse().expect("the lists are valid")).collect();
    let in_view = |view: Symmetry| squares.iter().map(move |&square| view.inverse().square(square));
    let sources: Vec<i32> =
        Symmetry::ALL.into_iter().flat_map(in_view).map(|square| square.index() as i32).collect();
    let places: Vec<f32> =
        std::iter::successors(Some(1.0), |place| Some(place * base)).take(squares.len()).collect();

    let digits = digits.take(2, graph.constant(&[VIEWS, squares.len()], &sources));
    (digits * graph.vector(&places)).sum(3).reshape(&[SIDES, VIEWS]).cast::<i32>()
}
