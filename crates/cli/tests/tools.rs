//! `perft`, `solve`, `bench` and `completions` on the real binary.

mod common;

use common::Sandbox;
use serde_json::json;

#[test]
fn perft_ends_with_the_count() {
    for simd in ["", "--simd portable"] {
        let output = Sandbox::new().ok(&format!("perft 9 {simd}"));
        assert_eq!(output.split_whitespace().last(), Some("3005288"));
    }
}

#[test]
fn solve_scores_positions_in_order_with_passes_and_finished_games() {
    let sandbox = Sandbox::new();
    let passing = "OOOXXXXOOOOOOOOOOOOOOXOXOOOOXOXXOOOOXX-XOOOOOXX-OOXXXOXXOOOOOOOO";
    let over = format!("{}{}", "X".repeat(13), "-".repeat(51));
    sandbox.write("a.obf", format!("{passing} X;\r\n\r\n{passing} O;\n{over} O\n"));
    let solved = sandbox.json("solve a.obf");
    let column = |key: &str| {
        json!(solved.as_array().unwrap().iter().map(|row| &row[key]).collect::<Vec<_>>())
    };
    assert_eq!(column("score"), json!([-48, 48, -64]));
    assert_eq!((&solved[0]["move"], &solved[2]["move"]), (&json!("pass"), &json!(null)));

    sandbox.write("empty.obf", "\n");
    sandbox.refuses("solve empty.obf", "no position");
}

#[test]
fn bench_reports_rates_that_fit_together() {
    let speeds = Sandbox::new().json("bench --config smoke --threads 1 --seconds 1");
    let rate = |key: &str| speeds[key].as_f64().unwrap();
    // The config has 16 simulations a move, and a game has about 50 searched moves.
    let per_game = rate("selfplay_sims_per_s") / rate("selfplay_games_per_s");
    assert!((500.0..960.0).contains(&per_game), "{speeds}");
    assert!(rate("evals_per_s") > 0.0 && rate("train_samples_per_s") > 0.0, "{speeds}");
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = sandbox.ok(&format!("completions {shell}"));
        assert!(script.contains("worker") && script.contains("dry-run"), "{shell}");
    }
    sandbox.refuses("completions cmd", "bash");
}
