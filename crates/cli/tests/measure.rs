//! How far a run is from perfect play, and whether its ratings can be believed.

mod common;

use common::{Sandbox, assert_says};
use outflank_arena::Suite;
use serde_json::Value;

const FIGURES: [&str; 3] = ["disc_loss", "best_move_rate", "value_error"];

fn number(object: &Value, key: &str) -> f64 {
    object[key].as_f64().unwrap_or_else(|| panic!("no {key} in {object}"))
}

fn checkpoints(sandbox: &Sandbox, run: &str) -> Vec<Value> {
    serde_json::from_value(sandbox.json(&format!("info {run}"))["checkpoints"].take()).unwrap()
}

/// The standard output and error of a run that must finish.
fn train(sandbox: &Sandbox, arguments: &str) -> [String; 2] {
    let output = sandbox.run(&format!("train {arguments}"));
    let said = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{}", said[1]);
    said
}

#[test]
fn every_checkpoint_is_measured_as_eval_measures_it() {
    let sandbox = Sandbox::new();
    let [closing, progress] = train(&sandbox, "smoke --run run --games 1100");
    let all = checkpoints(&sandbox, "run");
    let (first, last) = (&all[0], &all[3]);
    assert!(number(last, "disc_loss_high") < number(first, "disc_loss_low"));
    assert!(number(last, "best_move_rate_low") > number(first, "best_move_rate_high"));
    assert!(number(last, "value_error_high") < number(first, "value_error_low"));

    let metrics = String::from_utf8(sandbox.read("run/metrics.jsonl")).unwrap();
    let line: Value = serde_json::from_str(metrics.lines().last().unwrap()).unwrap();
    let player = format!("run@3,sims={}", Suite::SIMULATIONS);
    let mut exam = sandbox.json(&format!("eval {player} --positions builtin --threads 3"));
    exam["disc_loss"] = exam["mean_disc_loss"].clone();
    for key in FIGURES {
        assert_eq!([number(&line, key), number(&exam, key)], [number(last, key); 2], "{key}");
    }
    assert_eq!(exam["mean_disc_loss_high"], last["disc_loss_high"]);
    assert!(exam["suite"] == Suite::NAME && number(&exam, "seconds") > 0.0);

    let loss = |checkpoint| format!("disc loss {:.2} ±", number(checkpoint, "disc_loss"));
    all.iter().for_each(|checkpoint| assert_says(&progress, &loss(checkpoint)));
    assert!(!progress.contains("warning"), "{progress}");
    let gain = number(&last["doubling"], "elo");
    for text in [closing, sandbox.ok("info run")] {
        assert_says(&text, &loss(&all[number(&line, "best") as usize]));
        // The last checkpoint comes only 76 games after the one before.
        assert_says(&text, &format!("from 512 to 1,100, gained {gain:+.0} ±"));
    }
}

#[test]
fn an_engine_that_takes_only_whole_games_is_measured_too() {
    let sandbox = Sandbox::new();
    let engine = format!("'gtp:\"{}\" gtp positional'", env!("CARGO_BIN_EXE_outflank"));
    let [outside, inside] = [&engine, "positional"]
        .map(|player| sandbox.json(&format!("eval {player} --positions builtin")));
    assert!(number(&outside, "positions") >= 2000.0 && outside["value_error"].is_null());
    // They break ties differently.
    let loss = number(&outside, "mean_disc_loss");
    assert!(
        (number(&inside, "mean_disc_loss_low")..number(&inside, "mean_disc_loss_high"))
            .contains(&loss)
    );

    sandbox.write("builtin", "");
    sandbox.refuses("eval random --positions ./builtin", "no position with a move");
}

#[test]
fn a_run_that_learns_nothing_is_rated_level() {
    let sandbox = Sandbox::new();
    train(&sandbox, "smoke --run trained --games 500");
    let settings = "--set learning.table_rate=1e-5 --set learning.dense_rate=1e-5 \
        --set generation.games=8 --set rating.interval_games=8 --set rating.interval_share=0 \
        --set rating.simulations=4 --set storage.keep_checkpoints=1";
    train(&sandbox, &format!("smoke --run run --init trained --games 400 {settings}"));
    let all = checkpoints(&sandbox, "run");
    assert_eq!(
        sandbox.json("info run")["history"]["parent"]["games"],
        sandbox.json("info trained@best")["games"]
    );
    let mean = all[40..].iter().map(|one| number(&one["rating"], "elo")).sum::<f64>() / 11.0;
    assert!(all.len() == 51 && mean.abs() < 60.0, "{mean:+.0} Elo");
}

#[test]
fn a_ruined_network_is_named_with_its_cause() {
    let sandbox = Sandbox::new();
    let [_, said] = train(&sandbox, "smoke --run run --games 500 --set learning.dense_rate=10");
    assert!(!said.contains("the best so far"), "{said}");
    let info = String::from_utf8(sandbox.run("info run").stderr).unwrap();
    for text in [said.lines().last().unwrap(), &info] {
        assert_says(text, "warning: learning has ruined the network");
        assert_says(text, "learning.dense_rate = 10, where 0.003 is the default");
    }
}

#[test]
fn a_budget_in_minutes_gives_up_work_that_would_take_hours() {
    let sandbox = Sandbox::new();
    let endless_games = "resnet --run slow --minutes 0.01 --set selfplay.simulations=30000";
    assert_says(&train(&sandbox, endless_games)[1], "ended before the first generation");

    let endless_matches = "smoke --run run --minutes 0.05 --set rating.simulations=100000 \
        --set rating.interval_games=1000000 --set generation.games=8";
    train(&sandbox, endless_matches);
    assert!(checkpoints(&sandbox, "run")[1]["rating"].is_null());
    assert_eq!(sandbox.json("info run")["best"], 1);
    assert_says(&train(&sandbox, endless_matches)[1], "has spent its budget");
}
