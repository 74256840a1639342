//! Whole files of games: their format, where their games end, and their faults.

use std::io::{self, Read};

use outflank_records::{
    FileError, Format, Games, ReadOptions, Record, text::TextError, transcript,
};

const WIPE_OUT: &str = "d3c3b3d2e1d6d7e3f4";

fn records(file: impl AsRef<[u8]>) -> Vec<Record> {
    Games::read(file.as_ref(), ReadOptions::default())
        .unwrap()
        .map(|g| g.unwrap().unwrap())
        .collect()
}

/// Each game's transcript, or its error.
fn read(file: impl AsRef<[u8]>) -> Vec<String> {
    let games = Games::read(file.as_ref(), ReadOptions::default()).unwrap().map(Result::unwrap);
    games.map(|game| game.map_or_else(|error| error.to_string(), |r| r.game.transcript())).collect()
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    Games::read(file.as_ref(), ReadOptions::default()).err().unwrap().to_string()
}

/// A WTHOR file of 1999 that promises `count` games, all between players 1 and 2 and won 40-24.
fn wthor(count: u8, games: &[&[u8]]) -> Vec<u8> {
    let mut file = vec![20, 24, 12, 31, count, 0, 0, 0, 0, 0, 0xcf, 0x07, 8, 0, 22, 0];
    for moves in games {
        file.extend([0, 0, 1, 0, 2, 0, 40, 32]);
        file.extend(moves.iter().chain([0; 60].iter()).take(60));
    }
    file
}

#[test]
fn transcripts_are_found_however_they_are_laid_out() {
    for file in [
        "f5f6e6f4e3\nf5d6c3",
        "Club night, Table1\n==========\n\nF5F6E6F4E3\r\n\r\n-----\nF5D6C3\r\n\x1a",
        "game,moves,score\n1,\"f5f6e6f4e3\",33-31\n,,\n2,\"f5d6c3\",1-0\n",
        "Ann;1.0E+00;f5f6e6f4e3\n# Not now, f5f4e3\n#N/A\tBo\tf5d6c3\twon\n",
        "1. f5 f6 e6 f4 e3\n2. f5 d6 c3\n",
        "１．Ｆ５　Ｆ６　２．Ｅ６　Ｆ４　３．Ｅ３\nｆ５、ｄ６、ｃ３\n",
        "1. f5 f6\n2. e6 f4\n3. e3\n1. f5 d6\n2. c3\n",
        "Game 1\nf5 f6\n\ne6 f4\n\ne3\nGame 2\nf5 d6\nc3\n",
        "f5\rf6\re6\rf4\re3\r\rf5\rd6\rc3\r",
    ] {
        assert_eq!(read(file), ["f5f6e6f4e3", "f5d6c3"], "{file:?}");
    }
    assert_eq!(read("1. f5 f6\n2. e6 f4\n"), ["f5f6e6f4"]);
    assert_eq!(read("f5f6\ne6f4\n"), ["f5f6", "e6f4"]);
}

#[test]
fn a_faulty_transcript_is_named_and_spares_the_others() {
    assert_eq!(
        read("z5d6c3d3\nf5d6\n\nno game\nf5f6f5\nd3"),
        [
            "line 1, game 1, move 1: \"z5d6c3d3\" is not a move: write a square from a1 to h8, or pass",
            "f5d6",
            "line 4, game 3, move 1: \"no\" is not a move: write a square from a1 to h8, or pass",
            "line 5, game 4, move 3: f5 is taken",
            "d3",
        ]
    );
    assert_eq!(
        read("1. f5 d6\n2. c3 d3\n3. c4 a1\n4. f6 f3\n1. d3"),
        ["line 3, game 1, move 6: a1 flips no disc", "d3"]
    );
}

#[test]
fn a_mistake_in_a_game_of_several_lines_is_one_fault_at_the_move_that_has_it() {
    assert_eq!(read("f5d6c3d3c4\nf4f6a1"), ["line 2, game 1, move 8: a1 flips no disc"]);
    let moves = "f5 f6 e6 f4 e3 c5 c4 e7 c6 e2".split(' ');
    for wrong in 0..moves.clone().count() {
        let mut moves = Vec::from_iter(moves.clone());
        moves[wrong] = "a1";
        for is_numbered in [false, true] {
            let row = |(number, pair): (u32, &[&str])| match is_numbered {
                true => format!("{number}. {}\n", pair.join(" ")),
                false => pair.join(" ") + "\n",
            };
            let sheet: String = (1..).zip(moves.chunks(2)).map(row).collect();
            let (line, number) = (wrong / 2 + 1, wrong + 1);
            let fault = format!("line {line}, game 1, move {number}: a1 flips no disc");
            assert_eq!(read(&sheet), [fault], "{sheet}");
        }
    }
}

#[test]
fn a_mistyped_last_move_is_never_dropped() {
    for end in ["fs", "FS", "F", "5F", "FS GB"] {
        for file in
            [format!("F5 D6 C3 D3 C4 {end}"), format!("[Black \"A\"]\nF5 D6 C3 D3 C4 {end}")]
        {
            assert!(read(&file)[0].contains("move 6: \""), "{file}");
        }
    }
    assert_eq!(read(format!("f5d6 B+R\n{WIPE_OUT} B")), ["f5d6", WIPE_OUT]);
}

#[test]
fn a_result_that_the_moves_contradict_is_told() {
    let contradiction =
        |result| records(format!("[Result \"{result}\"]\n{WIPE_OUT}"))[0].contradiction();
    for wrong in ["24-40", "0-1", "1/2-1/2", "20-10"] {
        let said = contradiction(wrong).unwrap();
        assert!(said.contains(wrong) && said.contains("13-0"), "{said}");
    }
    assert_eq!(["64-0", "13-0", "1-0", "*"].map(contradiction), [None, None, None, None]);
}

#[test]
fn pgn_is_read_past_comments_variations_and_titles() {
    let file = format!(
        "My games\n\n[Event \"Ann's \"Open\"\"] [black “Ann”]\n[White \"?\"]\n[Result \"20-44\"]\n\
         1. F5 {{best; or\n[so] they say}} d6!? $1 (1... f6 (f4) 2. e6) ; not a1\n2. C3; D3 *\n\
         [Event \"No moves\"]\n\n[Event \"B\"]\n[Result \"1-0\"] {WIPE_OUT} 1-0\nPrinted today\n"
    );
    assert_eq!(read(&file), ["f5d6c3d3", "", WIPE_OUT]);
    let games = records(&file);
    assert_eq!(games[0].event.as_deref(), Some("Ann's \"Open\""));
    assert_eq!((games[0].black.as_deref(), games[0].white.as_deref()), (Some("Ann"), None));
    assert_eq!((games[0].black_score(), games[2].black_score()), (Some(20), Some(64)));
}

#[test]
fn a_faulty_pgn_game_is_named_and_spares_the_next() {
    for (game, message) in [
        ("1. f5 a1\n2. c3", "line 2, game 1, move 2: a1 flips no disc"),
        ("1. f5 {oh\n2. c3", "line 3, game 1: a { is never closed"),
        ("[White Bo]\n[Date \"1\"]\n1. f5", "line 2, game 1: \"[White Bo]\" is not a tag"),
        ("[FEN \"8/8\"]\n1. f5", "line 2, game 1: a FEN tag cannot be read"),
    ] {
        let games = read(format!("[Black \"Ann\"]\n{game}\n[Event \"Next\"]\n1. d3"));
        assert!(games[0].starts_with(message) && games[1..] == ["d3"], "{games:?}");
    }
}

#[test]
fn ggf_is_streamed_even_without_line_breaks() {
    let game = format!("(;GM[Othello]PB[Ann (2)]PC[{}]B[Ｆ５];)", "x".repeat(1000));
    let games = records(game.repeat(2000));
    assert_eq!((games.len(), games[1999].black.as_deref()), (2000, Some("Ann (2)")));
    assert_eq!(
        read("Title\r\n(;B[f5]\r\n\r\nW[a1];) (;B[d3]\r\n(;B[c4];)")[..],
        [
            "line 4, game 1, move 2: a1 flips no disc",
            "line 4, game 2: the game is cut off before its closing \";)\"",
            "c4"
        ]
    );
}

#[test]
fn names_are_read_in_every_encoding() {
    let utf16 = |text: &str, to_bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(to_bytes).collect()
    };
    for text in ["[Black \"José\"]\r\n1. f5\r\n", "(;PB[José]B[f5];)\r\n"] {
        let marked = format!("\u{feff}{text}");
        let latin1: Vec<u8> = text.chars().map(|symbol| symbol as u8).collect();
        for file in [
            marked.repeat(2).into_bytes(),
            latin1.repeat(2),
            utf16(&marked, u16::to_le_bytes).repeat(2),
            utf16(&marked, u16::to_be_bytes).repeat(2),
        ] {
            let names: Vec<_> = records(&file).into_iter().filter_map(|r| r.black).collect();
            assert_eq!(names, ["José", "José"], "{file:?}");
        }
    }
}

#[test]
fn wthor_games_get_their_names_from_the_files_beside_them() {
    let folder = tempfile::tempdir().unwrap();
    let mut players = vec![0; 16 + 2 * 20];
    players[36..40].copy_from_slice(b"Jos\xe9");
    std::fs::write(folder.path().join("WTHOR.JOU"), players).unwrap();
    std::fs::write(folder.path().join("games"), wthor(1, &[&[56, 64, 33]])).unwrap();

    let record = Games::open(&folder.path().join("games"), ReadOptions::default())
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    let mut expected = Record::new(transcript::parse("f5d6c3").unwrap());
    expected.black = Some("José".into());
    expected.date = Some("1999".into());
    expected.result = Some("+16".into());
    assert_eq!(record, Ok(expected));
}

#[test]
fn wthor_names_are_found_whatever_their_files_are_called() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("cup.wtb"), wthor(1, &[&[56]])).unwrap();
    for name in ["players.jou", "WTH.JOU", "CUP.jou"] {
        let players = [&[0; 36], name.as_bytes(), &[0; 20]].concat();
        std::fs::write(folder.path().join(name), players).unwrap();
        let record = Games::open(&folder.path().join("cup.wtb"), ReadOptions::default())
            .unwrap()
            .next()
            .unwrap();
        assert_eq!(record.unwrap().unwrap().black.unwrap(), name);
    }
}

#[test]
fn a_faulty_wthor_game_or_length_is_named() {
    let games = read(wthor(5, &[&[56, 11], &[56, 0, 64], &[99], &[34]]));
    assert_eq!(games[0], "game 1, move 2: a1 flips no disc");
    assert!(games[1].starts_with("game 2, move 2: \"byte 0\" is not a move"));
    assert!(games[2].starts_with("game 3, move 1: \"byte 99\" is not a move"));
    assert_eq!(games[3], "d3");
    assert!(games[4].contains("the 5 games that its header promises") && games.len() == 5);
    assert!(read(wthor(1, &[&[34], &[34]]))[1].contains("header promises"));
}

#[test]
fn a_file_without_games_is_refused_by_what_it_is() {
    let position = outflank_rules::Position::START;
    let with = |at: usize, byte| {
        let mut file = wthor(0, &[]);
        file[at] = byte;
        refusal(file)
    };
    assert!(refusal("").contains("no game") && refusal("Dear diary\n56 64").contains("no game"));
    assert!(refusal(format!("{position}; F5:+0;")).contains("OBF"));
    assert!(refusal(b"PK\x03\x04\x14\0\0\0").contains("not text"));
    assert!(with(8, 1).contains("names") && with(12, 10).contains("another board"));
}

#[test]
fn an_endless_line_is_refused_at_the_limit() {
    let mut games = Games::read(b"f5d6\n".chain(io::repeat(b'f')), ReadOptions::default()).unwrap();
    assert!(matches!(games.next(), Some(Ok(Ok(_)))));
    assert!(matches!(games.next(), Some(Err(FileError::Text(TextError::LongLine(2))))));
    assert!(games.next().is_none());
}

#[test]
fn a_game_from_another_position_is_no_transcript() {
    let start = transcript::parse("f5").unwrap().position();
    let record = Record::new(transcript::parse_from(start, "d6").unwrap());
    assert!(Format::Transcript.write(&record).is_err());
}
