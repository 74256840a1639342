//! Other people's files, from the folder `$OUTFLANK_TEST_DATA`.

use std::{env, path::PathBuf};

use outflank_records::{Fault, ggf, obf, text, transcript};

fn read(name: &str) -> String {
    let folder = env::var_os("OUTFLANK_TEST_DATA").expect("OUTFLANK_TEST_DATA should be set");
    text::read(PathBuf::from(folder).join(name)).unwrap()
}

#[test]
#[ignore = "needs OUTFLANK_TEST_DATA"]
fn xot_openings() {
    let openings = transcript::parse_list(&read("openings-xot.txt")).unwrap();
    assert_eq!(openings.len(), 10_784);
    assert!(openings.iter().all(|opening| opening.moves().len() == 8));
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
    let games: Vec<_> = ggf::parse_all(&read("ggf/TestGames.ggf")).map(Result::unwrap).collect();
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
