//! `perft`, `solve`, `bench` and `completions` on the real binary.

mod common;

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use common::Sandbox;
use outflank_records::transcript;
use outflank_rules::{Game, Position};
use serde_json::{Value, json};

#[test]
fn the_help_leads_with_the_main_jobs() {
    let help = Sandbox::new().ok("-h");
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands = lines.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let commands = Vec::from_iter(commands.filter(|it| it.starts_with(char::is_alphabetic)));
    assert!(matches!(commands[..], ["train", "eval", "export", .., "perft", "help"]), "{help}");
    assert!(!help.contains("--simd"), "{help}");
}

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
fn solve_takes_moves_a_board_or_standard_input_and_gives_a_line_that_reaches_the_score() {
    let sandbox = Sandbox::new();
    let moves = "e6f4d3e7f7c3e3d2g4h4f3f6e2f8f5c4c1e1c5c6h3h2e8h5c2d6g6g5g8b1c7d1g3b3d8h6d7b6b4a4b5a5a6b8a3";
    let start = transcript::parse(moves).unwrap().position();
    let solved = sandbox.json(&format!("solve --moves {moves} --threads 1"));
    let mut game = Game::new(start);
    for mv in solved[0]["line"].as_array().unwrap() {
        game.play(mv.as_str().unwrap().parse().unwrap()).unwrap();
    }
    assert!(game.is_over() && solved[0]["move"] == solved[0]["line"][0]);
    assert_eq!(solved[0]["score"], game.position().final_margin(start.turn).discs());

    assert_eq!(sandbox.json(&format!("solve --board '{start}' --threads 1")), solved);
    let piped = sandbox.converse("solve - --threads 1 --json", format!("{start};\r\n"));
    assert_eq!(piped.parse::<Value>().unwrap(), solved);
    let short = sandbox.json(&format!("solve --moves {moves} --no-line"));
    assert_eq!(short[0]["line"], json!([solved[0]["move"]]));

    sandbox.refuses("solve", "required");
    sandbox.refuses("solve --moves f5a1", "move 2: a1 flips no disc");
    sandbox.refuses("solve a.obf --moves f5", "cannot be used with");
}

#[test]
fn solve_prints_a_result_before_it_has_the_next() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.obf", format!("{}{} X\n{}\n", "X".repeat(13), "-".repeat(51), Position::START));
    let mut command = sandbox.command("solve a.obf --threads 1 --json");
    let mut endless = command.stdout(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(endless.stdout.take().unwrap()).lines().nth(1);
    let _ = (endless.kill(), endless.wait());
    assert!(first.unwrap().unwrap().contains(r#""score":64"#));
}

#[test]
fn bench_reports_rates_that_fit_together() {
    let speeds = Sandbox::new().json("bench --config smoke --threads 1 --seconds 1");
    let rate = |key: &str| speeds[key].as_f64().unwrap();
    // The config has 16 simulations a move, and a game has about 50 searched moves.
    let per_game = rate("selfplay_sims_per_s") / rate("selfplay_games_per_s");
    assert!((500.0..960.0).contains(&per_game), "{speeds}");
    assert!(rate("evals_per_s") > 0.0 && rate("train_samples_per_s") > 0.0, "{speeds}");

    for shares in ["work", "critical_path"] {
        let shares = speeds[shares].as_object().unwrap();
        assert!((shares.values().flat_map(|it| it.as_f64()).sum::<f64>() - 1.0).abs() < 1e-6);
        assert!(["selfplay", "gradients", "loop"].iter().all(|part| shares.contains_key(*part)));
    }
    // What the loop does by itself takes as long on any number of cores.
    let [work, path] = ["work", "critical_path"].map(|of| speeds[of]["loop"].as_f64().unwrap());
    assert!((path / work / rate("speedup_limit") - 1.0).abs() < 1e-6, "{speeds}");
    let two = speeds["simulated_speedups"]["2"].as_f64().unwrap();
    assert!(1.0 < two && two <= 2.0, "{speeds}");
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
