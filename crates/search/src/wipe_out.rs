//! Wipe-outs: games in which a side loses all its discs.
//!
//! Good play keeps few discs, and self-play hardly ever shows a network what a beginner does about
//! that. Whether the last discs can all be flipped at once is no sum over patterns, either. So:
//!
//! | Who | Is protected by |
//! |---|---|
//! | Either search | [`can_wipe_out`], at every node |
//! | A player that hardly searches | [`WipeOutAware`], around its network |
//! | The bare policy, as in an ONNX file | [`shun_wipe_outs`], on the targets that it learns from |

use outflank_rules::{
    Bitboard, Board, Margin, Square,
    kernel::{Kernel, Portable, Simd},
    with_kernel,
};

use crate::{Evaluation, Evaluator};

/// With more discs than this, a side all but never loses them in one move.
const FEW_DISCS: usize = 12;
/// Outweighs any difference between a network's logits.
const DECISIVE_LOGIT: f32 = 30.0;

/// A move is safe if every reply leaves its player this many discs. With 3, the policy still lost a
/// tenth of its games against `greedy`.
const RESERVE: usize = 4;
/// With more discs than this, a move is too seldom fatal to be worth looking at every reply.
const FATALLY_FEW_DISCS: usize = 6;
/// Each disc short of the reserve divides a move's weight by this.
const PENALTY: f32 = 16.0;
/// With more empty squares than this, both sides are short of discs and neither is in danger.
const FIRST_DANGER: usize = 54;
/// How many times a position's policy counts, by the discs that its riskiest move can be left with.
/// Such positions are rare, and one slip in them loses the game.
const EMPHASIS: [u8; RESERVE] = [32, 32, 16, 4];

/// Whether one of the mover's `moves` takes the other side's last discs.
#[inline(always)]
pub fn can_wipe_out(kernel: impl Kernel, board: Board, moves: Bitboard) -> bool {
    let discs = board.opponent();
    discs.len() <= FEW_DISCS && moves.iter().any(|square| kernel.flips(board, square) == discs)
}

/// An evaluator that takes all the opponent's discs when it can, and does not offer its own.
pub struct WipeOutAware<E>(pub E);

impl<E: Evaluator> Evaluator for WipeOutAware<E> {
    fn evaluate(&self, boards: &[Board], evaluations: &mut [Evaluation]) {
        self.0.evaluate(boards, evaluations);
        for (&board, evaluation) in boards.iter().zip(evaluations) {
            if board.mover().len().min(board.opponent().len()) > FEW_DISCS {
                continue;
            }
            for square in board.legal_moves() {
                let next = board.play_unchecked(square);
                if next.mover().is_empty() {
                    evaluation.logits[square.index()] += DECISIVE_LOGIT;
                    evaluation.margin = Margin::MAX.into();
                } else if can_wipe_out(Portable, next, next.legal_moves()) {
                    evaluation.logits[square.index()] -= DECISIVE_LOGIT;
                }
            }
        }
    }

    fn batch_size(&self) -> usize {
        self.0.batch_size()
    }
}

/// Shifts a policy's weights, which go by rising square, to the moves that keep discs in reserve.
/// Returns how many times it should count.
///
/// A reserve costs discs, so a player that is not ahead minds it only when a move is fatal.
pub fn shun_wipe_outs(board: Board, is_ahead: bool, policy: &mut [u8]) -> u8 {
    let most = if is_ahead { FEW_DISCS } else { FATALLY_FEW_DISCS };
    if board.mover().len() > most || board.empties() > FIRST_DANGER {
        return 1;
    }
    let mut kept = [RESERVE; 64];
    let kept = &mut kept[..policy.len()];
    with_kernel!(Simd::active(), |kernel| kernel.run(
        #[inline(always)]
        || {
            for (kept, square) in kept.iter_mut().zip(kernel.legal_moves(board)) {
                *kept = discs_kept(kernel, board, square);
            }
        }
    ));
    let fewest = kept.iter().copied().min().unwrap_or(RESERVE);
    if kept.iter().all(|&discs| discs == fewest) || (fewest > 0 && !is_ahead) {
        return 1;
    }
    let weigh = |(&weight, &discs): (&u8, &usize)| match discs {
        0 => 0.0,
        _ => (f32::from(weight) + 1.0) / PENALTY.powi((RESERVE - discs) as i32),
    };
    let weights = Vec::from_iter(policy.iter().zip(&*kept).map(weigh));
    let largest = weights.iter().copied().fold(0.0, f32::max);
    for (stored, weight) in policy.iter_mut().zip(weights) {
        *stored = (255.0 * weight / largest).round() as u8;
    }
    EMPHASIS[fewest]
}

/// The discs that a move's player has after the reply that flips the most, up to the reserve.
#[inline(always)]
fn discs_kept(kernel: impl Kernel, board: Board, square: Square) -> usize {
    let next = kernel.play(board, square);
    let (discs, mut kept) = (next.opponent().len(), RESERVE);
    if discs < FEW_DISCS + RESERVE {
        for reply in kernel.legal_moves(next) {
            kept = kept.min(discs - kernel.flips(next, reply).len());
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use outflank_rules::Game;

    use super::*;
    use crate::Uniform;

    #[test]
    fn both_sides_see_the_shortest_game_coming() {
        let (mut game, mut seen) = (Game::default(), Vec::new());
        for name in ["d3", "c3", "b3", "d2", "e1", "d6", "d7", "e3", "f4"] {
            let (square, mut evaluation) =
                (name.parse::<Square>().unwrap(), [Evaluation::default()]);
            WipeOutAware(Uniform).evaluate(&[game.position().board], &mut evaluation);
            seen.push((evaluation[0].logits[square.index()], evaluation[0].margin));
            game.place(square).unwrap();
        }
        assert_eq!(seen[6..], [(0.0, 0.0), (-DECISIVE_LOGIT, 0.0), (DECISIVE_LOGIT, 64.0)]);
    }

    fn after(moves: &str) -> Board {
        let play = |board: Board, name: &str| board.play_unchecked(name.parse().unwrap());
        moves.split(' ').fold(Board::START, play)
    }

    #[test]
    fn the_move_that_loses_the_shortest_game_gets_no_weight_even_if_it_had_all() {
        let (board, fatal) = (after("d3 c3 b3 d2 e1 d6 d7"), "e3".parse().unwrap());
        let moves = Vec::from_iter(board.legal_moves());
        let mut policy =
            Vec::from_iter(moves.iter().map(|&square| 255 * u8::from(square == fatal)));
        assert_eq!(shun_wipe_outs(board, false, &mut policy), 32);
        assert_eq!(policy[moves.iter().position(|&square| square == fatal).unwrap()], 0);
        assert!(policy.contains(&255));
    }

    #[test]
    fn the_first_moves_of_a_game_keep_their_weights() {
        let mut policy = [10, 0, 255];
        assert_eq!((shun_wipe_outs(after("f5"), true, &mut policy), policy), (1, [10, 0, 255]));
    }

    #[test]
    fn without_a_fatal_move_only_a_player_that_is_ahead_keeps_a_reserve() {
        let board = after("f5 d6 c3 d3 c4 b3");
        let even = vec![100; board.legal_moves().len()];
        let [behind, ahead] = [false, true].map(|is_ahead| {
            let mut policy = even.clone();
            (shun_wipe_outs(board, is_ahead, &mut policy), policy)
        });
        assert_eq!(behind, (1, even));
        assert_eq!(ahead, (4, vec![16, 16, 16, 255, 16, 16, 255, 16]));
    }
}
