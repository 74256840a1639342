use crate::{
    Board,
    kernel::{Kernel, Simd},
    with_kernel,
};

/// Counts the lines of play of `depth` plies from `board`, the standard check of a move generator.
///
/// A pass uses a ply, and a game that ends sooner counts as one line.
///
/// ```
/// use outflank_rules::{Board, perft};
///
/// assert_eq!(perft(Board::START, 6), 8200);
/// ```
pub fn perft(board: Board, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    with_kernel!(Simd::active(), |kernel| count(kernel, board, depth))
}

fn count<K: Kernel>(kernel: K, board: Board, depth: u32) -> u64 {
    kernel.run(
        #[inline(always)]
        || {
            let moves = kernel.legal_moves(board);
            if depth == 1 {
                return moves.len().max(1) as u64;
            }
            if moves.is_empty() {
                let over = kernel.legal_moves(board.swapped()).is_empty();
                return if over { 1 } else { count(kernel, board.swapped(), depth - 1) };
            }
            let mut lines = 0;
            for square in moves {
                lines += count(kernel, kernel.play(board, square), depth - 1);
            }
            lines
        },
    )
}
