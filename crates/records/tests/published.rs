//! Other people's files, from the folder `$OUTFLANK_TEST_DATA`.

use std::{env, path::PathBuf};

use outflank_records::{Fault, Games, ReadOptions, Record, ggf, obf, text, transcript};

fn path(name: &str) -> PathBuf {
    let folder = env::var_os("OUTFLANK_TEST_DATA").expect("OUTFLANK_TEST_DATA should be set");
    PathBuf::from(folder).join(name)
}

fn read(name: &str) -> String {
    text::open(&path(name), None).unwrap()
}

fn games(name: &str) -> Vec<Record> {
    Games::open(&path(name), ReadOptions::default())
        .unwrap()
        .map(|game| game.unwrap().unwrap())
        .collect()
}

#[test]
#[ignore = "needs OUTFLANK_TEST_DATA"]
fn xot_openings() {
    let openings = transcript::parse_list(&read("openings-xot.txt")).unwrap();
    assert_eq!(openings.len(), 10_784);
    assert!(openings.iter().all(|opening| opening.moves().len() == 8));
    assert!(games("openings-xot.txt").into_iter().map(|record| record.game).eq(openings));
}

#[test]
#[ignore = "needs OUTFLANK_TEST_DATA"]
fn problem_files() {
    for (name, count) in [
        ("fforum-1-19", 19),
        ("fforum-20-39", 20),
        ("fforum-40-59", 20),
        ("hard-20", 276),
        ("hard-30", 289),
    ] {
        let problems = obf::parse(&read(&format!("obf/{name}.obf"))).unwrap();
        assert_eq!(problems.len(), count);
        for problem in problems {
            assert_eq!(problem.scores.len(), problem.position.board.mobility(), "{problem}");
        }
    }
}

#[test]
#[ignore = "needs OUTFLANK_TEST_DATA"]
fn server_games() {
    let games = games("ggf/TestGames.ggf");
    assert_eq!(games.len(), 12);
    for record in games {
        let result: f32 = record.result.as_ref().unwrap().parse().unwrap();
        assert_eq!(record.game.black_margin().map(f32::from), Some(result));
        assert_eq!(ggf::parse(&record.to_string()), Ok(record));
    }
    let mixed: Vec<_> = ggf::parse_all(&read("ggf/test2.ggf")).collect();
    let [Err(small), Ok(komi), Ok(_)] = &mixed[..] else { panic!("{mixed:?}") };
    assert_eq!(small.fault, Fault::Variant("4x4".into()));
    assert!(komi.game.is_over());
}

#[test]
#[ignore = "needs OUTFLANK_TEST_DATA"]
fn tournament_games_are_the_same_in_wthor_and_pgn() {
    let [binary, text] = ["wthor/wth_1980.wtb", "wthor/WTH_1980.pgn"].map(games);
    assert_eq!((binary.len(), text.len()), (160, 160));
    for (binary, text) in binary.iter().zip(&text) {
        assert_eq!((&binary.game, &binary.result), (&text.game, &text.result));
        assert_eq!(binary.date, text.date);
    }
    assert_eq!((&binary[0].black, &binary[0].white), (&text[0].black, &text[0].white));
    assert!(binary[0].black.is_some() && binary[0].event.is_some());
    assert_eq!(games("wthor/wth_1981.wtb").len(), 153);
}
