//! The fast code against a square-by-square statement of the rules.

use outflank_rules::{kernel::*, *};
use proptest::{prelude::*, test_runner::RngSeed};

fn plain_flips(board: Board, from: Square) -> Bitboard {
    let mut flips = Bitboard::EMPTY;
    for (right, down) in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)] {
        let step = |at: &Square| {
            Square::at(at.column().checked_add_signed(right)?, at.row().checked_add_signed(down)?)
        };
        let ray = || std::iter::successors(step(&from), step);
        let run: Bitboard = ray().take_while(|&at| board.opponent().contains(at)).collect();
        if ray().nth(run.len()).is_some_and(|end| board.mover().contains(end)) {
            flips |= run;
        }
    }
    flips
}

/// Any discs at all, reachable or not, from sparse to crowded and with long runs of one colour.
fn boards() -> impl Strategy<Value = Board> {
    (any::<[u64; 6]>(), 0..3usize, 0..3usize).prop_map(|([a, b, c, d, e, f], fill, share)| {
        let (discs, mine) = ([a & b, a, a | b | c][fill], [d & e & f, d, d | e][share]);
        Board::new(Bitboard(discs & mine), Bitboard(discs & !mine)).unwrap()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_kernel_follows_the_plain_rules(board in boards()) {
        let moves: Bitboard =
            board.empty().iter().filter(|&at| !plain_flips(board, at).is_empty()).collect();
        for simd in Simd::available() {
            prop_assert_eq!(with_kernel!(simd, |k| k.legal_moves(board)), moves, "{}", simd);
            for at in board.empty() {
                let flips = with_kernel!(simd, |k| k.flips(board, at));
                prop_assert_eq!(flips, plain_flips(board, at), "{} on {}", simd, at);
            }
        }
    }

    #[test]
    fn moves_turn_with_the_board(board in boards()) {
        for symmetry in Symmetry::ALL {
            let image = symmetry.board(board);
            prop_assert_eq!(symmetry.inverse().board(image), board);
            prop_assert_eq!(image.canonical(), board.canonical());
            prop_assert_eq!(image.legal_moves(), symmetry.squares(board.legal_moves()));
            for at in board.legal_moves() {
                let after = image.play_unchecked(symmetry.square(at));
                prop_assert_eq!(after, symmetry.board(board.play_unchecked(at)));
            }
        }
    }

    #[test]
    fn stable_discs_survive_any_play(mut board in boards(), choices in any::<[usize; 32]>()) {
        for choice in choices {
            let stable = board.stable_discs() | board.swapped().stable_discs();
            let moves: Vec<Square> = board.legal_moves().iter().collect();
            let next = match moves.len() {
                0 => board.swapped(),
                count => board.play_unchecked(moves[choice % count]),
            };
            prop_assert!((stable & board.opponent() & next.opponent()).is_empty());
            prop_assert_eq!(stable & (next.stable_discs() | next.swapped().stable_discs()), stable);
            board = next;
        }
    }

    #[test]
    fn a_position_survives_its_text(board in boards(), black: bool) {
        let position = Position { board, turn: if black { Color::Black } else { Color::White } };
        prop_assert_eq!(position.to_string().parse(), Ok(position));
    }
}
