//! Games as other programs and spreadsheets save them.

use outflank_records::{
    Fault, Forfeit, Format, Games, ReadOptions, Record, Warning, ggf, obf, text, transcript,
};
use outflank_rules::{Color, Position};

const GAME: &str = "f5f6e6f4e3";
/// After these moves Black must pass.
const BEFORE_PASS: &str = "d3c3b3b2f5a3a1c1";

fn record(file: impl AsRef<[u8]>) -> Record {
    let mut games = Games::read(file.as_ref(), ReadOptions::default()).unwrap();
    let record = games.next().unwrap().unwrap().unwrap();
    assert!(games.next().is_none());
    record
}

/// Each game's transcript, or its error, or the file's.
fn read(file: impl AsRef<[u8]>) -> Vec<String> {
    match Games::read(file.as_ref(), ReadOptions::default()) {
        Ok(games) => games
            .map(|game| game.unwrap().map_or_else(|e| e.to_string(), |r| r.game.transcript()))
            .collect(),
        Err(error) => vec![error.to_string()],
    }
}

fn positions(file: &str) -> Vec<Position> {
    let options = ReadOptions { takes_positions: true, encoding: None };
    let games = Games::read(file.as_bytes(), options).unwrap();
    games.map(|game| game.unwrap().unwrap().game.position()).collect()
}

fn after(moves: &str) -> Position {
    transcript::parse(moves).unwrap().position()
}

fn encoded(text: &str, label: &str) -> Vec<u8> {
    encoding_rs::Encoding::for_label(label.as_bytes()).unwrap().encode(text).0.into_owned()
}

#[test]
fn the_game_of_a_row_is_the_text_that_plays() {
    for row in [
        "7be4a1c09d3f,f5f6e6f4e3",
        "a1b2c3d4e5f6;f5f6e6f4e3;d3",
        "r2d2\tF5F6E6F4E3\tb2",
        "c4,f5f6e6f4e3,e6a9f1",
        "Ann,Bo,f5 f6 e6 f4 e3,33-31",
        "Ann,\"1. f5 f6, 2. e6 f4, 3. e3\",Bo",
        "Ann,Bo,f5,f6,e6,f4,e3,,,",
        "f5f6e6,f5f6e6f4e3",
        "Ann - Bo (table C4): f5f6e6f4e3",
        "Table B2 f5f6e6f4e3",
        "R2D2 vs C3PO f5 f6 e6 f4 e3",
        "f5f6e6f4e3 Ann beat Bo on time",
        "| 2024-03-01 | 50% | f5f6e6f4e3 |",
        "Game #4: f5f6e6f4e3 # not f5d6c3",
        "https://example.org/?moves=f5f6e6f4e3",
        "第1局　ｆ５ｆ６ｅ６ｆ４ｅ３　投了",
    ] {
        for header in ["", "player1,player2,table2,notes\n", "C4 and other openings\n"] {
            assert_eq!(read(format!("{header}{row}\n{row}\n")), [GAME; 2], "{header}{row}");
        }
    }
}

#[test]
fn a_mistake_in_a_row_never_shortens_its_game() {
    for (row, message) in [
        ("Ann,f5 f6 e6 a1 e3", "move 4: a1 flips no disc"),
        ("Ann,f5 a1 e6 f4 e3", "move 2: a1 flips no disc"),
        ("Ann,f5,f6,e6,ff,e3", "move 4: \"ff,e3\" is not a move"),
        ("Ann: f5 f6 e6 f9", "move 4: \"f9\" is not a move"),
        ("Ann: f5 f6 e6 f", "move 4: \"f\" is not a move"),
        ("f5f6e6, f4a1e3", "move 5: a1 flips no disc"),
        ("d3,z5f6e6f4e3", "\"z5f6e6f4e3\" is not a move"),
        ("f5f6e6,f5a1e6f4e3", "could be the game"),
        ("f5f6e6f4e3,Ann,f5d6c3", "both \"f5f6e6f4e3\" and \"f5d6c3\" could be the game"),
    ] {
        let games = read(format!("{row}\nd3\n"));
        assert!(games[0].contains(message) && games[1..] == ["d3"], "{row}: {games:?}");
    }
}

#[test]
fn moves_may_follow_a_board() {
    let start = after("f5f6");
    let (cells, side) = (&start.to_string()[..64], "X");
    for file in [
        format!("{start};e6f4e3"),
        format!("{start} E6 F4 E3"),
        format!("{start}; e6f4e3; 12:30"),
        format!("{cells}{side}e6f4e3"),
        format!("Ann,{cells},{side},e6f4e3"),
        format!("Ann Bo {start} e6f4e3"),
        format!("start,side,moves,final board\n{cells},{side},e6f4e3,{}", after(GAME)),
        format!("{start};\n1. e6 f4\n2. e3\n"),
        format!("[FEN \"{start}\"]\n1. e6 f4 e3"),
    ] {
        let game = record(&file).game;
        assert_eq!((game.start(), game.position()), (start, after(GAME)), "{file}");
    }
    assert_eq!(read(format!("{start}\ne6f4\n{start}\ne6\n")), ["e6f4", "e6"]);
    assert!(read(format!("{};f5f6e6", &Position::START.to_string()[1..]))[0].contains("64 cells"));
    assert!(read(format!("{start};f5"))[0].contains("f5 is taken"));
}

#[test]
fn positions_are_read_only_when_asked_for() {
    let file = format!("Spring match\n{}; E6:+2; C4:-4;\n{}\n", after("f5f6"), after("f5"));
    assert!(read(&file)[0].contains("positions in OBF"));
    assert_eq!(positions(&file), [after("f5f6"), after("f5")]);
}

#[test]
fn a_fen_is_read_as_its_moves_allow() {
    for fen in [
        "8/8/5P2/3pPp2/3Pp3/8/8/8 b - - 0 1",
        "8/8/8/3Pp3/3pPp2/5P2/8/8 b",
        "8/8/5p2/3PpP2/3pP3/8/8/8 b",
        "8/8/8/3OX3/3XOX2/5O2/8/8 X",
        "8/8/5w2/3bwb2/3wb3/8/8/8 b",
    ] {
        let game = record(format!("[FEN \"{fen}\"]\n1. e6 f4 2. e3 d6 *")).game;
        assert_eq!(game.start(), after("f5f6"), "{fen}");
    }
}

#[test]
fn a_game_that_ended_early_keeps_its_result() {
    for (tags, ending, in_ggf, in_pgn) in [
        ("[Result \"1-0\"]", "1-0", "+64:r", "1-0"),
        ("[Result \"0-1\"]", "", "-64:r", "0-1"),
        ("[Result \"1/2-1/2\"]", "1/2-1/2", "+0:s", "1/2-1/2"),
        ("[Result \"*\"]", "0-1", "-64:r", "0-1"),
        ("[Result \"0-1\"][Termination \"time forfeit\"]", "", "-64:t", "0-1"),
        ("", "Resigns", "+64:r", "1-0"),
        ("", "\nBlack resigned.", "-64:r", "0-1"),
        ("", "White wins on time", "-64:t", "0-1"),
        ("[Result \"30-20\"]", "", "+10", "37-27"),
        ("[Result \"*\"]", "*", "?", "*"),
    ] {
        let game = record(format!("[Event \"A\"]{tags}\n1. f5 f6 2. e6 f4 3. e3 {ending}\n"));
        let (ggf, pgn) = (game.to_string(), Format::Pgn.write(&game).unwrap());
        assert!(ggf.contains(&format!("RE[{in_ggf}]")), "{tags} {ending}: {ggf}");
        assert!(pgn.contains(&format!("[Result \"{in_pgn}\"]")), "{tags} {ending}: {pgn}");
        assert_eq!([record(ggf).result, record(pgn).result], [game.result.clone(), game.result]);
    }
    assert!(read("[Event \"A\"]\n1. f5 f6 2. e9 1-0")[0].contains("\"e9\" is not a move"));
}

#[test]
fn a_repeated_tag_makes_no_game() {
    let game = record("[Date \"1\"]\n[Black \"Ann\"]\n[Date \"2\"]\n\n[Black \"?\"]\n\n1. f5");
    assert_eq!((game.date.as_deref(), game.black.as_deref()), (Some("2"), Some("Ann")));
}

#[test]
fn sgf_is_read_as_each_program_writes_it() {
    for file in [
        "(;GM[2]FF[4]SZ[8]\n;B[fe];W[ff]C[a \\] (or;\n) so](;B[ef];W[fd](;B[ec])(;B[ge]))(;B[dc]))",
        "(;FF[4]GM[2]SZ[8]AB[e4][d5]AW[d4][e5]PL[B]RE[Void]B[F5];W[F6];B[E6];W[F4];B[E3];)",
        "From a friend\n(\n  ;SZ[8]\n  ;B[fe] ;W[ff]\n  ;B[ef] ;W[fd] ;B[ec]\n)\n",
    ] {
        assert_eq!(read(file.repeat(2)), [GAME; 2], "{file}");
    }
    let game = record("(;GM[2]PB[Ann]PW[B\\]o]EV[Cup]RE[W+Time]AB[de:fe];W[ff])");
    assert_eq!((game.game.start(), game.game.position()), (after("f5"), after("f5f6")));
    assert_eq!((game.white.as_deref(), game.event.as_deref()), (Some("B]o"), Some("Cup")));
    assert_eq!(game.forfeit(), Some((Color::Black, Forfeit::Time)));
    for pass in ["", ";B[]", ";B[tt]", ";B[PA]"] {
        let file = format!("(;GM[2];B[dc];W[cc];B[bc];W[bb];B[fe];W[ac];B[aa];W[ca]{pass};W[ec])");
        assert_eq!(record(file).game.position(), after(&format!("{BEFORE_PASS}e3")));
    }
}

#[test]
fn a_faulty_sgf_game_is_named_and_spares_the_next() {
    for (game, message) in [
        ("(;GM[2];B[fe]\n;W[aa])", "line 2, game 1, move 2: a1 flips no disc"),
        ("(;GM[2]SZ[10])", "\"SZ[10]\" is not standard 8x8 Reversi"),
        ("(;GM[1]SZ[19];B[pd])", "\"GM[1]\" is not standard 8x8 Reversi"),
        ("(;GM[2];B[fe];AB[aa])", "after the first move"),
        ("(;GM[2];B[fe];W[d", "a ( is never closed"),
    ] {
        let games = read(format!("{game}\n(;GM[2];B[dc])"));
        assert!(games[0].contains(message) && games[1..] == ["d3"], "{games:?}");
    }
}

#[test]
fn othello_quest_is_read_with_its_names_passes_and_endings() {
    let quest = |moves: &str, last: &str| {
        let steps = (0..moves.len() / 2).map(|n| format!(r#"{{"m":"{}"}},"#, &moves[2 * n..][..2]));
        let (players, steps) = (r#"[{"name":"Ann"},{"name":"Bo"}]"#, steps.collect::<String>());
        format!(r#"{{"players":{players},"position":{{"moves":[{steps}{last}]}}}}"#)
    };
    let game = record(quest(GAME, r#"{"s":"LOSE:TIMEUP","t":20}"#));
    assert_eq!((game.game.transcript().as_str(), game.white.as_deref()), (GAME, Some("Bo")));
    assert_eq!(game.forfeit(), Some((Color::White, Forfeit::Time)));

    let passes = quest(BEFORE_PASS, r#"{"m":"-"},{"m":"E3","t":1500}"#);
    assert_eq!(record(&passes).notes[9].seconds, Some(1.5));
    let faulty = quest("f5", r#"{"m":"a1"}"#);
    for file in [format!("[{faulty},\n{passes}]"), format!("{faulty}\n{passes}\n")] {
        assert_eq!(read(file), ["game 1, move 2: a1 flips no disc", &format!("{BEFORE_PASS}e3")]);
    }
}

#[test]
fn any_other_file_is_told_what_it_is_and_what_is_read() {
    for (file, found) in [
        (&b"(;GM[1]SZ[19];B[pd])"[..], "Go in SGF"),
        (b"[Event \"A\"]\n1. e4 e5 2.Nf3", "chess"),
        (b"{\"moves\": \"f5d6c3\"}", "JSON, but not of games (missing field"),
        (b"<?xml version=\"1.0\"?>\n<game>f5d6c3</game>", "XML"),
        (b"Dear diary", "other text"),
    ] {
        let message = &read(file)[0];
        assert!(message.contains(found) && message.contains("PGN, GGF, SGF"), "{message}");
    }
}

#[test]
fn names_are_read_in_japanese_chinese_and_western_encodings_however_late_they_come() {
    let long_game = "1. f5 f6 {a long note on the game, so that names are a small part of it}\n";
    for (label, black, white) in [
        ("shift_jis", "山田太郎", "すずき花子"),
        ("gbk", "黑方选手", "白方选手"),
        ("latin1", "Hélène", "Loïc"),
        ("utf-8", "Ørn", "白"),
    ] {
        for earlier in [0, 2000] {
            let plain = format!("[Black \"Ann\"]\n{long_game}").repeat(earlier);
            let named = format!("[Black \"{black}\"]\n[White \"{white}\"]\n{}", long_game);
            let file = encoded(&(plain + &named), label);
            let last = Games::read(&file[..], ReadOptions::default()).unwrap().last().unwrap();
            let last = last.unwrap().unwrap();
            assert_eq!([last.black.unwrap(), last.white.unwrap()], [black, white], "{label}");
            assert!(text::decode(&file).unwrap().ends_with(&named), "{label}");
        }
    }
}

#[test]
fn an_encoding_may_be_given_or_declared() {
    let options = ReadOptions { encoding: "KOI8-R".parse().ok(), takes_positions: false };
    let file = encoded("[Black \"Анна\"]\n1. f5", "koi8-r");
    let game = Games::read(&file[..], options).unwrap().next().unwrap().unwrap().unwrap();
    assert_eq!(game.black.unwrap(), "Анна");
    assert_eq!(record(encoded("(;GM[2]CA[Big5]PB[許功];B[fe])", "big5")).black.unwrap(), "許功");
    assert!("klingon".parse::<text::Encoding>().is_err());
}

#[test]
fn a_guess_that_affects_a_name_and_bytes_that_do_not_decode_are_told_once() {
    let warnings = |file: &[u8], label: &str| {
        let options = ReadOptions { encoding: label.parse().ok(), takes_positions: false };
        let mut games = Games::read(file, options).unwrap();
        assert!(games.by_ref().all(|game| game.unwrap().is_ok()));
        games.take_warnings()
    };
    let (game, latin1) = ("[Black \"Zoé\"]\n1. f5\n", "latin1".parse().unwrap());
    let file = encoded(&game.repeat(2), "latin1");
    assert_eq!(warnings(&file, ""), [Warning::Guessed(latin1, "Zoé".into())]);
    assert!(matches!(warnings(&file, "utf-8")[..], [Warning::Undecodable(..)]));
    let joined = [game.as_bytes(), &file].concat();
    assert!(warnings(&joined, "").contains(&Warning::Mixed(latin1, "ZoÃ©".into())));
    for (file, label) in [(&file[..], "latin1"), (game.as_bytes(), ""), (b"f5d6 # caf\xe9", "")] {
        assert_eq!(warnings(file, label), []);
    }
}

#[test]
fn a_table_is_read_by_its_header() {
    for file in [
        "date,black,white,moves,result\n2025-01-01,\"Lee, Ann\",Bo,f5f6e6f4e3,0-1\nTotal,,,,1\n",
        "Club\n\nWhite;Black;id;Date;Result;Moves\nBo;Lee, Ann;d3c3c4;2025-01-01;0-1;f5 f6 e6 f4 e3\n",
        "#,black,white,date,result,moves,transcript\n1,\"Lee, Ann\",Bo,2025-01-01,0-1,5,f5f6e6f4e3\n",
        "Black,White,Moves,Date,Result\n\"Lee, Ann\",Bo,f5,f6,e6,f4,e3,2025-01-01,0-1\n",
        "note\tblack\twhite\tdate\tresult\tgame\n\"a\nb\"\tLee, Ann\tBo\t2025-01-01\t0-1\tf5f6e6f4e3\n",
        "| Date | Black | White | Result | Moves |\n|--|\n| 2025-01-01 | Lee, Ann | Bo | 0-1 | f5f6e6f4e3 |\n",
    ] {
        let [black, white, date, result] =
            ["Lee, Ann", "Bo", "2025-01-01", "-64:r"].map(|text| Some(text.to_owned()));
        let game = transcript::parse(GAME).unwrap();
        assert_eq!(record(file), Record { black, white, date, result, ..Record::new(game) });
        assert_eq!(read(file.repeat(2)), [GAME; 2], "{file}");
    }
    assert_eq!(record("black,white,result\nAnn,Bo,40-24").black_score(), Some(40));
    assert_eq!(record("black,white,moves\n3,3,f5f6").black, None);
    assert_eq!(read("no,black,white\n1,f5,f6\n2,e6,f4\n3,e3,"), [GAME]);
    for (row, fault) in
        [("Ann,Bo,56 64", "56 64"), ("Lee,Ann,Bo,f5", "\"Bo,f5"), ("\"Ann,Bo,f5", "closed")]
    {
        assert!(read(format!("black,white,moves\n{row}"))[0].contains(fault), "{row}");
    }
}

#[test]
fn a_game_that_an_app_shares_keeps_its_names() {
    let game = record(format!("My game\n\nMoves: {GAME}\n\nAnn  (B)  6:3  (W)  Bo\nGet the app\n"));
    assert_eq!(
        [game.black.unwrap(), game.white.unwrap(), game.game.transcript()],
        ["Ann", "Bo", GAME]
    );
}

#[test]
fn minizero_counts_squares_from_a8() {
    let sgf = "(;GM[othello_8x8]RE[-1.000000]SZ[8];B[43]P[43:9,29:1]V[0.1];W[42];B[41];W[49];B[29]\
        ;W[40];B[56];W[58];B[64];W[44]) #";
    assert_eq!(record(sgf).game.position(), after(&format!("{BEFORE_PASS}e3")));
    assert_eq!(record(sgf).forfeit(), Some((Color::Black, Forfeit::Resignation)));
    assert!(read("(;GM[othello_6x6];B[8])")[0].contains("not standard"));
}

#[test]
fn egaroucid_counts_squares_from_h8() {
    let node = |moves: &str, policy: i32| {
        let position = after(moves);
        let bits = |discs: outflank_rules::Bitboard| -> u64 {
            discs.iter().map(|square| 1 << (63 - square.index())).sum()
        };
        let (own, other) = (bits(position.board.mover()), bits(position.board.opponent()));
        let (discs, side) = (4 + moves.len() / 2, moves.len() / 2 % 2);
        let board = format!(r#""board_player": {own}, "board_opponent": {other}"#);
        format!(r#""{discs}": {{{board}, "player": {side}, "policy": {policy}}}"#)
    };
    let file = |last| format!(r#"{{"black_player": "Ann", {}, {last}}}"#, node(GAME, 43));
    let game = record(file(node("f5f6e6f4e3c5", 29)));
    assert_eq!((game.game.start(), game.game.transcript()), (after(GAME), "c5".into()));
    assert_eq!(game.black.unwrap(), "Ann");
    assert!(read(file(node("f5f6e6f4e3d6", 29)))[0].contains("set up after the first move"));
}

#[test]
fn boards_are_read_as_ggs_and_egaroucid_write_them() {
    let (position, ggf) = (after("f5f6"), Record::new(outflank_rules::Game::new(after("f5f6"))));
    let (ggf, cells) = (ggf.to_string(), &position.to_string()[..64]);
    let board = &ggf[ggf.find("BO[").unwrap()..ggf.len() - 2];
    for text in [board, &board[2..]] {
        assert_eq!(transcript::parse_with_board(text).unwrap().position(), position);
    }
    let scored = obf::parse(&format!("{cells} -10\n{cells} 0")).unwrap();
    assert!(scored.len() == 2 && scored.iter().all(|problem| problem.position == position));
    for unclear in [format!("{cells} 1"), cells.to_owned()] {
        assert_eq!(obf::parse(&unclear).unwrap_err().fault, Fault::NoSide);
    }
    let opening = |moves| {
        after(moves).to_string()[..64].replace('X', "0").replace('O', "1").replace('-', ".")
            + " Ox\n"
    };
    assert_eq!(positions(&(opening("f5f6") + &opening(GAME))), [position, after(GAME)]);
}

#[test]
fn ggf_is_written_as_nboard_can_read_it() {
    let game = ggf::parse("(;TI[5:00/0:02/2:00]TY[8k]KB[f5/2]KW[f5/3]KM[2.5]B[f5];)").unwrap();
    let written = game.to_string();
    assert!(written.contains("TI[5:00/0:02/2:00]TY[8]CO[komi 2.5]RE[?]"), "{written}");
    assert_eq!(ggf::parse(&written), Ok(game));
}
