//! Files as people save them, and the errors for those that are wrong.

use std::io::{self, Read};

use outflank_records::{
    Fault, FileError, Games, ReadOptions, ggf, obf,
    text::{self, TextError},
    transcript,
};
use outflank_rules::{Color, IllegalMove, Margin, Move};

/// After these moves Black must pass.
const BEFORE_PASS: &str = "d3c3b3b2f5a3a1c1";
const WIPE_OUT: &str = "d3c3b3d2e1d6d7e3f4";
const START: &str = "---------------------------OX------XO--------------------------- X";

fn ggf_of(transcript: &str, tail: &str) -> String {
    let moves: String = (0..transcript.len() / 2)
        .map(|ply| format!("{}[{}]", ["B", "W"][ply % 2], &transcript[2 * ply..][..2]))
        .collect();
    format!("(;GM[Othello]{moves}{tail};)")
}

#[test]
fn a_transcript_may_be_typed_in_many_ways() {
    for text in [
        "f5d6c3",
        "F5D6C3\n",
        " f5 d6\tc3 ",
        "f5,d6;c3",
        "f5-d6-c3",
        "\"f5d6c3\"",
        "1. f5 d6\n\n2. c3",
        "1.f52.d63.c3",
        "1) F5 2) D6 3) C3",
        "# The Tiger\nf5d6 // so far\nc3 % a1",
        "f5\u{a0}d6 c3 33-31",
    ] {
        assert_eq!(transcript::parse(text).unwrap().transcript(), "f5d6c3", "{text:?}");
    }
    assert!(transcript::parse(" \n").unwrap().moves().is_empty());
}

#[test]
fn a_faulty_transcript_is_refused_at_the_move() {
    for (text, message) in [
        ("c5", "move 1: c5 flips no disc"),
        ("f5f5", "move 2: f5 is taken"),
        ("f5pa", "move 2: a side that has a move may not pass"),
        ("f5\nd6 c5 a1", "line 2, move 4: a1 flips no disc"),
        ("f5 d66", "move 2: \"d66\" is not a move"),
        ("f5 i9 c3", "move 2: \"i9\" is not a move"),
        ("f5d", "move 2: \"d\" is not a move"),
        ("f5é", "move 2: \"é\" is not a move"),
        ("56 64 33", "\"56 64 33\" is not a move"),
        (&format!("{WIPE_OUT}a1"), "move 10: the game is over"),
    ] {
        let error = transcript::parse(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{text:?}: {error}");
    }
}

#[test]
fn a_forced_pass_may_be_written_or_not() {
    let implied = transcript::parse(&format!("{BEFORE_PASS}e3")).unwrap();
    assert_eq!(implied.moves()[8], Move::Pass);
    for pass in ["pa", "PS", " Pass ", " -- "] {
        assert_eq!(transcript::parse(&format!("{BEFORE_PASS}{pass}e3")).unwrap(), implied);
    }
    for tail in ["W[e3]", "B[PA]W[e3]", "B[pass//1]W[E3]"] {
        let record = ggf::parse(&ggf_of(BEFORE_PASS, tail)).unwrap();
        assert_eq!((&record.game, record.notes.len()), (&implied, 10));
    }
}

#[test]
fn a_game_ends_only_when_neither_side_can_move() {
    assert!(!transcript::parse("e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8").unwrap().is_over());
    assert_eq!(transcript::parse(WIPE_OUT).unwrap().black_margin(), Some(Margin::MAX));
    let record = ggf::parse(&ggf_of(WIPE_OUT, "W[PA]B[PA]")).unwrap();
    assert!(record.to_string().contains("RE[+64]"));
}

#[test]
fn a_list_skips_blank_lines_and_names_the_faulty_one() {
    assert_eq!(transcript::parse_list("# XOT\n\nf5d6\n,,\n  F5 F6  \n").unwrap().len(), 2);
    let error = transcript::parse_list("f5d6\n\nf5d6a1").unwrap_err();
    assert_eq!((error.line, error.move_number), (Some(3), Some(3)));
}

#[test]
fn ggf_keeps_a_trailing_pass() {
    let turn = |tail| ggf::parse(&ggf_of(BEFORE_PASS, tail)).unwrap().game.position().turn;
    assert_eq!((turn(""), turn("B[PA]")), (Color::Black, Color::White));
}

#[test]
fn ggf_matches_whole_keys_and_starts_from_its_board() {
    let text = "1 (;GM[Othello]PB[Ann (2)]RB[1720]KB[a1/2]TB[1:00]TY[8kr20]KM[-3.5]RE[+2.5:r]
        BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- O]
        W[e3/-1.5/1:02.5] b[F3//];) trailing words";
    let record = ggf::parse(text).unwrap();
    assert_eq!(record.game.transcript(), "e3f3");
    assert_eq!(record.game.start().turn, Color::White);
    assert_eq!(record.black.as_deref(), Some("Ann (2)"));
    assert_eq!(record.result.as_deref(), Some("+2.5:r"));
    assert_eq!((record.notes[0].eval, record.notes[0].seconds), (Some(-1.5), Some(62.5)));
    assert_eq!(ggf::parse(&record.to_string()), Ok(record));
}

#[test]
fn a_faulty_ggf_game_is_named_and_spares_the_next() {
    for (game, fault) in [
        ("(;BO[4 ---- -O*- -*O- ---- *];)", Fault::Variant("4x4".into())),
        ("(;GM[Amazons];)", Fault::Variant("Amazons".into())),
        ("(;TY[8a];)", Fault::Variant("8a".into())),
        ("(;W[f5];)", Fault::OutOfTurn(Color::White)),
        ("(;B[PA];)", IllegalMove::VoluntaryPass.into()),
        ("(;B[z9];)", Fault::NotAMove("z9".into())),
        ("(;B[f5]BO[8];)", Fault::LateBoard),
        ("(;B[f5]", Fault::CutOff),
        ("(;B[f5]W[d", Fault::CutOff),
    ] {
        let games: Vec<_> = ggf::parse_all(&format!("(;B[f5];)\n{game}(;B[d3];)")).collect();
        let [Ok(_), Err(error), Ok(_)] = &games[..] else { panic!("{game}: {games:?}") };
        assert_eq!((error.line, error.game, &error.fault), (Some(2), Some(2), &fault));
    }
    let error = ggf::parse("(;B[f5]\nW[a1];)").unwrap_err();
    assert_eq!(error.to_string(), "line 2, game 1, move 2: a1 flips no disc");
    assert_eq!(ggf::parse("f5d6").unwrap_err().fault, Fault::NoGame);
}

#[test]
fn obf_scores_may_be_missing_unsorted_or_padded() {
    let text = format!("% Title\n\n{START}\n{START}; f5:-2; D3:+4 ;C4:4; --:-127; % ties\n");
    let problems = obf::parse(&text).unwrap();
    assert_eq!(problems[0].best_score(), None);
    assert_eq!(problems[1].best_score(), Margin::new(4));
    assert_eq!(problems[1].score_of("f5".parse().unwrap()), Margin::new(-2));
    assert_eq!(problems[1].scores.len(), 3);
}

#[test]
fn an_obf_position_may_need_a_pass() {
    let line = "OOOXXXXOOOOOOOOOOOOOOXOXOOOOXOXXOOOOXX-XOOOOOXX-OOXXXOXXOOOOOOOO X; PS:-48;";
    let problem: obf::Problem = line.parse().unwrap();
    assert_eq!(problem.score_of(Move::Pass), Margin::new(-48));
    assert_eq!(problem.to_string(), line);
}

#[test]
fn a_faulty_obf_line_is_named() {
    for (line, message) in [
        (START[1..].to_owned(), "a position is 64 cells"),
        (format!("{START}; A1:+0;"), "a1 flips no disc"),
        (format!("{START}; F5:+66;"), "\"F5:+66\" is not a move with a score"),
        (format!("{START}; F5:1.5;"), "\"F5:1.5\" is not a move with a score"),
        (format!("{START}; F5:0; F5:2"), "f5 has two different scores"),
    ] {
        let error = obf::parse(&format!("{START}\n\n{line}")).unwrap_err().to_string();
        assert!(error.starts_with(&format!("line 3: {message}")), "{error}");
    }
}

#[test]
fn every_usual_encoding_gives_the_same_text() {
    let utf16 = |text: &str, to_bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(to_bytes).collect()
    };
    for bytes in [
        "José\nf5\n".into(),
        "\u{feff}José\r\nf5\r\n".into(),
        "José\rf5\r\x1a".into(),
        b"Jos\xe9\r\r\nf5\n".into(),
        utf16("\u{feff}José\r\nf5\r\n", u16::to_le_bytes),
        utf16("\u{feff}José\nf5\n", u16::to_be_bytes),
    ] {
        assert_eq!(text::decode(&bytes).unwrap(), "José\nf5\n", "{bytes:?}");
    }
    let unmarked = utf16("José", u16::to_be_bytes);
    assert!(
        text::read(&unmarked[..], None).unwrap_err().to_string().ends_with(text::NAME_THE_ENCODING)
    );
    assert_eq!(text::read(&unmarked[..], "utf-16be".parse().ok()).unwrap(), "José");
    assert_eq!(text::decode(b"").unwrap(), "");
}

#[test]
fn binary_data_is_refused_without_being_read_through() {
    let mut zeros = io::repeat(0).take(1 << 30);
    assert!(matches!(text::read(&mut zeros, None), Err(TextError::Binary)));
    assert!(zeros.limit() > 1 << 29);
    assert!(matches!(text::decode(b"\x1f\x8b\x08\0\0\0\0\0\0\x03K3"), Err(TextError::NotText)));
    let games = Games::read(&[0; 100][..], ReadOptions::default());
    assert!(matches!(games, Err(FileError::Text(TextError::Binary))));
}

#[test]
fn a_missing_or_oversized_file_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(text::MAX_BYTES as u64 + 1).unwrap();
    assert!(matches!(text::open(file.path(), None), Err(TextError::TooLarge)));
    assert!(matches!(text::open(&file.path().join("missing"), None), Err(TextError::Io(_))));
}
