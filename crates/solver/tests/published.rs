//! Published endgames, from the folder `$OUTFLANK_TEST_DATA/obf`.

use std::{env, fs, path::PathBuf};

use outflank_rules::Position;
use outflank_solver::Solver;

/// Checks the margin and the move of a file's first `count` positions against its scores.
fn check(name: &str, count: usize, threads: usize) {
    let folder = env::var_os("OUTFLANK_TEST_DATA").expect("OUTFLANK_TEST_DATA should be set");
    let text = fs::read_to_string(PathBuf::from(folder).join("obf").join(name)).unwrap();
    let lines: Vec<_> = text.lines().filter_map(|line| line.split_once(';')).collect();
    let mut solver = Solver::with_threads(threads);
    let mut nodes = 0;
    for (position, scores) in &lines[..count] {
        let solution = solver.solve(position.parse::<Position>().unwrap().board);
        let score = |entry: &str| entry.split_once(':')?.1.parse().ok();
        assert_eq!(scores.split(';').filter_map(score).max(), Some(solution.margin.discs()));
        let entry = format!("{}:{};", solution.best.unwrap(), solution.margin);
        assert!(scores.to_lowercase().contains(&entry), "{entry} on {position}");
        nodes += solution.nodes;
    }
    println!("{name}: {nodes} nodes");
}

#[test]
#[ignore = "needs OUTFLANK_TEST_DATA"]
fn fforum_1_to_19() {
    check("fforum-1-19.obf", 19, 1);
}

#[test]
#[ignore = "needs OUTFLANK_TEST_DATA"]
fn fforum_20_to_39_on_two_threads() {
    check("fforum-20-39.obf", 20, 2);
}

#[test]
#[ignore = "needs OUTFLANK_TEST_DATA"]
fn fforum_40_to_49() {
    check("fforum-40-59.obf", 10, 1);
}

#[test]
#[ignore = "needs OUTFLANK_TEST_DATA"]
fn hard_20() {
    check("hard-20.obf", 276, 1);
}
