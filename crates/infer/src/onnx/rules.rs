//! The rules of the game as tensor operations. Shapes are given for one board of the batch.

use super::graph::Value;
use crate::SIDES;

/// The steps to a square's neighbours, as rows and columns.
const DIRECTIONS: [[isize; 2]; 8] =
    [[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]];
/// The most steps between two squares.
const FARTHEST: usize = 7;
/// The rows and columns of a kernel that sees the whole board from any square.
const SPAN: usize = 2 * FARTHEST + 1;

/// What a network says of boards whose movers have a move.
pub(super) struct Outputs<'g> {
    /// `[64]`: a logit for each square, legal or not.
    pub policy: Value<'g>,
    /// `[3]`: the logits of a win, a draw and a loss.
    pub wdl: Value<'g>,
    /// `[1]`: in discs.
    pub margin: Value<'g>,
}

/// The input planes of [`move_kernels`]: each side's discs, then the empty squares.
const PLANES: usize = SIDES + 1;
const EMPTY: usize = SIDES;

/// A batch of boards with what the rules say of them. Sets of squares are ones and zeros.
#[derive(Clone, Copy)]
pub(super) struct Boards<'g> {
    /// `[SIDES, 64]`: the mover's discs, then the opponent's.
    pub(super) discs: Value<'g>,
    /// `[SIDES, 64]`: each side's legal moves.
    pub(super) moves: Value<'g>,
    /// `[1, 1]`: the number of empty squares.
    pub(super) empties: Value<'g>,
}

impl<'g> Boards<'g> {
    /// From `[SIDES, 8, 8]` discs.
    pub(super) fn new(discs: Value<'g>) -> Self {
        let graph = discs.graph;
        let empty = graph.scalar(1_f32) - discs.sum(1);
        let kernels = move_kernels();
        let kernels = graph.constant(
            &[kernels.len(), PLANES, SPAN, SPAN],
            kernels.as_flattened().as_flattened().as_flattened(),
        );
        let scores = discs.concat(1, empty).convolve(kernels, None, FARTHEST);
        let best = scores.reshape(&[SIDES, DIRECTIONS.len(), 64]).max(2).reshape(&[SIDES, 64]);
        Self {
            discs: discs.reshape(&[SIDES, 64]),
            // Scores are whole numbers, but a runtime's convolution need not be exact.
            moves: best.above(0.5).cast::<f32>(),
            empties: empty.reshape(&[1, 64]).sum(2),
        }
    }

    /// `[SIDES]`: 1 for a side that has a move, else 0.
    pub(super) fn can_move(self) -> Value<'g> {
        self.moves.max(2).reshape(&[SIDES])
    }

    /// The boards as they are where `keep` is true, and with the other side to move elsewhere.
    pub(super) fn swapped_unless(self, keep: Value<'g>) -> Self {
        let keep = keep.reshape(&[1, 1]);
        let [discs, moves] = [self.discs, self.moves].map(|set| keep.select(set, swap_sides(set)));
        Self { discs, moves, ..self }
    }

    /// `[1]`: the mover's margin if the game ended here. The winner gets the empty squares.
    pub(super) fn final_margin(self) -> Value<'g> {
        let lead = (self.discs.pick(1, &[0]) - self.discs.pick(1, &[1])).sum(2);
        (lead + lead.sign() * self.empties).reshape(&[1])
    }
}

/// Exchanges the two sides of a `[SIDES, ..]` tensor.
pub(super) fn swap_sides(value: Value) -> Value {
    value.pick(1, &[1, 0])
}

/// For each side and direction, a kernel whose score is positive just where a disc of that side
/// would flip others in that direction.
///
/// From two steps on, an own disc scores for the move and an empty square against it, and each
/// counts for more than all those behind it. So the first square without an opposing disc decides.
/// A taken square, or a neighbour that is no opposing disc, outweighs them all.
fn move_kernels() -> Vec<[[[f32; SPAN]; SPAN]; PLANES]> {
    let kernel = |own: usize, direction: [isize; 2]| {
        let mut kernel = [[[0.0; SPAN]; SPAN]; PLANES];
        for steps in 0..=FARTHEST {
            let signs = match steps {
                0 => [(own, -1.0), (own ^ 1, -1.0)],
                1 => [(own, -1.0), (EMPTY, -1.0)],
                _ => [(own, 1.0), (EMPTY, -1.0)],
            };
            let [row, column] =
                direction.map(|step| FARTHEST.strict_add_signed(step * steps as isize));
            for (plane, sign) in signs {
                kernel[plane][row][column] = sign * (1 << (FARTHEST - steps)) as f32;
            }
        }
        kernel
    };
    (0..SIDES).flat_map(|side| DIRECTIONS.map(|direction| kernel(side, direction))).collect()
}
