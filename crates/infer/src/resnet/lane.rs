use bytemuck::{Pod, Zeroable};
use outflank_rules::{Board, Square};

/// The channels in a [`Lane`].
pub const LANE: usize = crate::vectors::FLOATS;

/// The inputs of a square: 1 for the mover's disc, the other side's disc, no disc, a legal move of
/// the mover, and one of the other side.
pub const PLANES: usize = 5;

/// Some channels of one square, in a cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Lane(pub [f32; LANE]);

/// A board's 64 squares, with their [`PLANES`] inputs and then zeros.
pub fn planes(board: Board) -> impl Iterator<Item = Lane> {
    let sets: [_; PLANES] = [
        board.mover(),
        board.opponent(),
        board.empty(),
        board.legal_moves(),
        board.swapped().legal_moves(),
    ];
    Square::all().map(move |square| {
        let mut lane = Lane::default();
        lane.0[..PLANES].copy_from_slice(&sets.map(|set| f32::from(set.contains(square))));
        lane
    })
}
