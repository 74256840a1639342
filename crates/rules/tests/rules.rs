//! The rules on known games and positions.

use outflank_rules::*;

fn game(transcript: &str) -> Game {
    let mut game = Game::default();
    for at in (0..transcript.len()).step_by(2) {
        game.place(square(&transcript[at..at + 2])).unwrap();
    }
    game
}

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

#[test]
fn perft_matches_the_published_counts() {
    let counts = [1, 4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571284, 212258800];
    for (depth, count) in (0..).zip(counts) {
        assert_eq!(perft(Board::START, depth), count, "depth {depth}");
    }
}

#[test]
fn black_starts_on_e4_and_d5_with_four_moves() {
    assert_eq!(format!("{:?}", Position::START.discs(Color::Black)), "{e4, d5}");
    assert_eq!(format!("{:?}", Board::START.legal_moves()), "{d3, c4, f5, e6}");
}

#[test]
fn an_illegal_move_says_why_and_changes_nothing() {
    let mut game = Game::default();
    assert_eq!(game.place(square("c5")), Err(IllegalMove::FlipsNothing(square("c5"))));
    assert_eq!(game.place(square("d4")), Err(IllegalMove::Occupied(square("d4"))));
    assert_eq!(game, Game::default());
}

#[test]
fn a_voluntary_pass_is_refused() {
    assert_eq!(game("f5").play(Move::Pass), Err(IllegalMove::VoluntaryPass));
}

#[test]
fn a_pass_does_not_end_the_game() {
    assert!(!game("e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8").is_over());
    let mut game = game("d3c3b3b2f5a3a1c1");
    let before = game.clone();
    assert!(game.place(square("h8")).is_err());
    assert_eq!(game, before);
    assert!(game.pass_if_forced());
    assert_eq!((game.position().turn, game.black_margin()), (Color::White, None));
    assert_eq!(game.transcript(), "d3c3b3b2f5a3a1c1");
    assert_eq!(game.undo(), Some(Move::Pass));
    assert_eq!(game, before);
}

#[test]
fn the_winner_gets_the_empty_squares() {
    let mut game = game("d3c3b3d2e1d6d7e3f4");
    assert_eq!(game.position().board.disc_difference().discs(), -13);
    assert_eq!(game.black_margin(), Some(Margin::MAX));
    assert_eq!(game.play(Move::Pass), Err(IllegalMove::GameOver));
}

#[test]
fn equal_discs_draw_on_a_full_board_or_not() {
    for (mover, opponent) in [(u64::MAX >> 32, u64::MAX << 32), (1, 1 << 63)] {
        let board = Board::new(Bitboard(mover), Bitboard(opponent)).unwrap();
        assert!(board.is_over());
        assert_eq!(board.final_margin().outcome(), Outcome::Draw);
        assert_eq!(board.swapped().final_margin(), Margin::DRAW);
    }
}

#[test]
fn notation_is_read_in_either_case_and_bad_text_refused() {
    assert_eq!(square("H1").index(), 7);
    assert_eq!("PA".parse(), Ok(Move::Pass));
    for text in ["", "a", "a9", "i1", "a0", "a11", "é"] {
        assert!(text.parse::<Move>().is_err(), "{text}");
    }
    assert_eq!("XO X".parse::<Position>(), Err(ParsePositionError::Length(3)));
    assert_eq!("?".parse::<Position>(), Err(ParsePositionError::Cell('?')));
    assert_eq!("-".repeat(65).parse::<Position>(), Err(ParsePositionError::Turn));
}

#[test]
fn stability_spreads_from_a_corner_and_regions_have_parity() {
    let rows = "XXXO--XO XXOOOOOO OOOOOOOO OOOOOOOO OOOOOOOO OOOOOOOO -OOOOOOO --OOOOO- X";
    let board = rows.parse::<Position>().unwrap().board;
    assert_eq!(format!("{:?}", board.stable_discs()), "{a1, b1, c1, a2, b2}");
    assert_eq!(board.empty_regions().map(Bitboard::len).collect::<Vec<_>>(), [2, 3, 1]);
    assert_eq!(format!("{:?}", board.odd_regions()), "{a7, a8, b8, h8}");
}
