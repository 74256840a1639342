use super::{FLIPPABLE, Kernel, RAYS, STEPS};
use crate::{Bitboard, Board, Square};

/// The kernel in plain 64-bit arithmetic, for any CPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portable;

impl Kernel for Portable {
    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline]
    fn legal_moves(self, board: Board) -> Bitboard {
        let mut moves = 0;
        for (step, flippable) in STEPS.into_iter().zip(FLIPPABLE) {
            let targets = board.opponent().0 & flippable;
            moves |= past_runs(board.mover().0, targets, |bits, steps| bits << (steps * step));
            moves |= past_runs(board.mover().0, targets, |bits, steps| bits >> (steps * step));
        }
        Bitboard(moves) & board.empty()
    }

    #[inline]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        let (mover, opponent) = (board.mover().0, board.opponent().0);
        let rays = &RAYS[square.index()];
        let mut flips = 0;
        // Along each ray, the run of opposing discs flips if the square that stops it is ours.
        for ray in rays.up {
            let stops = ray & !opponent;
            let anchor = stops & stops.wrapping_neg() & mover;
            flips |= ray & anchor.saturating_sub(1);
        }
        for ray in rays.down {
            let stops = ray & !opponent;
            let anchor = 1 << (stops | 1).ilog2() & stops & mover;
            flips |= ray & (anchor << 1).wrapping_neg();
        }
        Bitboard(flips)
    }
}

/// The squares just past each run of `targets` that starts beside one of `anchors`.
#[inline(always)]
fn past_runs(anchors: u64, targets: u64, shift: impl Fn(u64, u64) -> u64) -> u64 {
    let pairs = targets & shift(targets, 1);
    let mut runs = targets & shift(anchors, 1);
    runs |= targets & shift(runs, 1);
    runs |= pairs & shift(runs, 2);
    runs |= pairs & shift(runs, 2);
    shift(runs, 1)
}
