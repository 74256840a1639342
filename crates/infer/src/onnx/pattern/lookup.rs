//! The features as tensor operations: from boards to rows of the table.

use outflank_rules::{Bitboard, Symmetry};

use crate::{
    SIDES,
    onnx::{
        graph::Value,
        rules::{Boards, swap_sides},
    },
    pattern::{
        FeatureSet,
        features::{Feature, VIEWS, mobility_index},
    },
};

/// How many values a count of squares can have.
pub(super) const COUNTS: usize = 65;

/// For each feature in turn, its rows as `[SIDES, VIEWS]` integers, or as `[SIDES, 1]` where all
/// views agree. The second side's rows are the counterparts of the first's.
pub(super) fn rows<'g>(
    features: &FeatureSet,
    boards: Boards<'g>,
) -> impl Iterator<Item = Value<'g>> {
    let (graph, mobility) = (boards.discs.graph, mobility(boards));
    let digits = boards.discs + swap_sides(boards.discs) * 2_f32;
    features.patterns.features().enumerate().map(move |(at, feature)| {
        // What is one side's own mobility or moves is its opponent's to the other.
        let starts = || [at, at ^ 1].map(|feature| features.rows_of(feature).start as i32);
        let of_side = |indices: Value<'g>, side: usize| {
            indices.pick(1, &[side as i32]) + graph.constant(&[SIDES, 1], &starts())
        };
        match feature {
            Feature::Mobility { side } => of_side(mobility, side),
            Feature::Moves { side, squares } => of_side(number(boards.moves, squares, 2.0), side),
            Feature::Discs { squares } => {
                number(digits, squares, 3.0) + features.rows_of(at).start as i32
            }
        }
    })
}

/// `[SIDES, 1]`: the index of each side's mobility.
fn mobility(boards: Boards) -> Value {
    let index = |counts| mobility_index(counts / COUNTS, counts % COUNTS) as i32;
    let indices: Vec<i32> = (0..COUNTS * COUNTS).map(index).collect();
    let counts = boards.empties * COUNTS as f32 + boards.moves.sum(2);
    boards.discs.graph.vector(&indices).take(0, counts.cast::<i32>())
}

/// `[SIDES, VIEWS]`: the number that `[SIDES, 64]` digits spell on some squares. Floats hold it
/// exactly, since no table that fits a file has 2²⁴ rows.
///
/// It is no matrix product, since GPUs round the factors of those to as few as 11 bits.
fn number<'g>(digits: Value<'g>, squares: Bitboard, base: f32) -> Value<'g> {
    let graph = digits.graph;
    let in_view = |view: Symmetry| squares.iter().map(move |square| view.inverse().square(square));
    let sources: Vec<i32> =
        Symmetry::ALL.into_iter().flat_map(in_view).map(|square| square.index() as i32).collect();
    let places: Vec<f32> =
        std::iter::successors(Some(1.0), |place| Some(place * base)).take(squares.len()).collect();

    let digits = digits.take(2, graph.constant(&[VIEWS, squares.len()], &sources));
    (digits * graph.vector(&places)).sum(3).reshape(&[SIDES, VIEWS]).cast::<i32>()
}
