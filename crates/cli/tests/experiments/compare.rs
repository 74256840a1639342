//! `outflank compare`.

use serde_json::{Value, json};

use crate::{
    cells, column,
    common::{Sandbox, assert_says, native},
    csv_rows, train,
};

#[test]
fn compare_tells_learning_from_none_but_not_from_one_seed() {
    let sandbox = Sandbox::new();
    let frozen = "--set learning.table_rate=1e-8 --set learning.dense_rate=1e-8";
    for seed in 1..=3 {
        train(&sandbox, &format!("a{seed}"), seed, 640, "");
        train(&sandbox, &format!("b{seed}"), seed, 640, frozen);
    }
    let document = sandbox.json("compare a1 a2 a3 --vs b1 b2 b3 --games 40 --sims 8");
    assert_eq!(document["verdict"], "stronger", "{document:#}");
    let (loss, best) = (&document["suite"]["disc_loss"], &document["suite"]["best_move_rate"]);
    assert!(loss["high"].as_f64().unwrap() < 0.0 && best["low"].as_f64() > Some(0.0));
    assert!(loss["over_seeds"]["high"].as_f64() >= loss["high"].as_f64());
    let stored = |run| sandbox.json(&format!("info {run}"))["checkpoints"][5]["disc_loss"].as_f64();
    let mean = ["a1", "a2", "a3"].into_iter().map(stored).sum::<Option<f64>>().unwrap() / 3.0;
    assert!((loss["a"].as_f64().unwrap() - mean).abs() < 1e-9);
    assert!(document["elo_low"].as_f64() <= document["these_runs"]["elo_low"].as_f64());
    assert_eq!(
        column(&document["differences"], "key"),
        ["learning.table_rate", "learning.dense_rate"]
    );
    assert!(
        sandbox
            .ok("compare b1 b2 b3 --vs a1 a2 a3 --games 40 --sims 8")
            .contains("A is weaker than B")
    );

    let document = sandbox.json("compare a1 --vs b1 --games 40 --sims 8");
    assert!(document["verdict"] == "inconclusive" && document["elo_low"].is_null());
    let mixed = sandbox.run("compare a1 b1 --vs a2 a3 --games 2 --sims 0");
    let warnings = String::from_utf8(mixed.stderr).unwrap();
    assert!(
        warnings.contains("have the same seed")
            && warnings.contains("differ in learning.dense_rate")
    );
}

#[test]
fn compare_holds_the_budget_equal() {
    let sandbox = Sandbox::new();
    for (run, games) in [("short", 64), ("middle", 128), ("long", 256)] {
        train(&sandbox, run, games, games, "");
    }
    let document = sandbox.json("compare long --vs middle --games 2 --sims 0");
    assert_eq!(column(&document["runs"], "games"), [128, 128]);
    // Its config now has the smaller budget, but it has been trained no less.
    train(&sandbox, "long", 256, 128, "");
    let document = sandbox.json("compare long --vs middle --games 2 --sims 0");
    assert_eq!(column(&document["runs"], "games"), [128, 128]);

    sandbox.refuses("compare long --vs short --save games.txt", "long: the budgets differ");
    sandbox.refuses("compare long --vs ./long", "given twice");
    sandbox.refuses("compare long --vs missing", "missing");
    sandbox.refuses("compare long", "further runs to compare");
}

#[test]
fn compare_shows_a_head_start_and_what_was_changed_on_the_way() {
    let sandbox = Sandbox::new();
    train(&sandbox, "plain", 1, 256, "");
    train(&sandbox, "tuned", 1, 256, "--init plain@2");
    train(&sandbox, "changed", 1, 128, "--set replay.lambda=0.25");
    train(&sandbox, "changed", 1, 256, "--set replay.lambda=0.8");
    train(&sandbox, "short", 1, 128, "--set replay.lambda=0.25");
    let compare = |runs| {
        let command = format!("compare {runs} --games 2 --sims 0");
        let output = sandbox.run(&command);
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (sandbox.json(&command), said)
    };

    let (document, said) = compare("tuned --vs plain");
    let init = json!({ "key": "init", "a": "plain@2 (256 games)", "b": "random weights" });
    assert_eq!(document["differences"], json!([init]));
    assert_eq!(document["runs"][0]["history"]["parent"]["games"], 256);
    assert_says(&said, "warning: tuned has had more training than its budget shows");
    assert_says(&said, "began from plain@2, which had learnt from 256 games");

    let (document, said) = compare("changed --vs plain");
    assert_eq!(column(&document["differences"], "key").len(), 2);
    assert_says(&said, "replay.lambda is 0.25, then 0.8 from 128 games in A and 0.8 in B");
    assert_says(&said, "warning: changed was changed in mid-run: replay.lambda: 0.25 -> 0.8");

    // What came after the checkpoint did not go into it.
    let (document, said) = compare("changed --vs short");
    assert!(document["differences"] == json!([]) && !said.contains("mid-run"), "{said}");
}

#[test]
fn several_variants_widen_each_others_intervals_and_a_second_vs_adds_to_the_first() {
    let sandbox = Sandbox::new();
    for (folder, lambda) in [("base", 0.8), ("low", 0.1), ("high", 1.0)] {
        sandbox.ok(&format!(
            "train smoke --run {folder} --seed 1,2 --games 64 --set replay.lambda={lambda}"
        ));
    }
    let command = |groups| format!("compare {groups} --games 8 --sims 0");
    let one = sandbox.json(&command("low --vs base/seed1 --vs base/seed2"));
    assert_eq!(column(&one["runs"], "group"), ["A", "A", "B", "B"]);
    let two = sandbox.json(&command("--variant low --variant high/seed1 high/seed2 --vs base"));
    assert_eq!(two, sandbox.json(&command("low --vs base --variant high")));
    assert_eq!(column(&two["variants"], "group"), ["A", "C"]);
    assert_eq!(two["variants"][1]["differences"][0]["a"], "1.0");
    assert_eq!([&one["confidence"], &two["confidence"]], [0.95, 0.975]);

    let radius = |document: &Value| {
        let loss = &document["suite"]["disc_loss"];
        loss["high"].as_f64().unwrap() - loss["difference"].as_f64().unwrap()
    };
    assert!((radius(&two) / radius(&one) - 2.2414 / 1.96).abs() < 1e-3);

    let rows = csv_rows(&sandbox.ok(&command("low --vs base --variant high --csv")));
    assert_eq!(cells(&rows, "group"), ["A", "A", "B", "B", "C", "C"]);
    assert_eq!(rows[5]["group_elo"], two["variants"][1]["elo"].to_string());
    assert_eq!([&rows[2]["run"], &rows[2]["verdict"]], [&native("base/seed1"), ""]);
    assert_says(&sandbox.ok(&command("low --vs base --variant high")), "C − B");
    sandbox.refuses("compare low --vs base --variant low/seed2", "given twice");
}

#[test]
fn the_same_network_twice_is_no_evidence_over_seeds() {
    let sandbox = Sandbox::new();
    for (run, seed) in [("a1", 1), ("a2", 2), ("b1", 1), ("b2", 2)] {
        train(&sandbox, run, seed, 64, "");
    }
    let compare = |groups| sandbox.json(&format!("compare {groups} --games 2 --sims 0"));
    let [copies, identical] = ["a1 b1 --vs a2 b2", "a1 a2 --vs b1 b2"].map(compare);
    assert_eq!(column(&copies["runs"], "run"), ["a1", "a2"]);
    for document in [copies, identical] {
        assert_eq!(document["verdict"], "inconclusive");
        assert!(
            document["elo_low"].is_null() && document["suite"]["disc_loss"]["over_seeds"].is_null()
        );
    }
    assert_says(&sandbox.ok("compare a1 a2 --vs b1 b2 --games 2 --sims 0"), "the same networks");
}

#[test]
fn threads_are_a_difference_where_time_is_the_measure() {
    let sandbox = Sandbox::new();
    train(&sandbox, "one", 1, 64, "--threads 1");
    train(&sandbox, "two", 1, 64, "--threads 2");
    // Equal times, which no clock can promise.
    for run in ["one", "two"] {
        let run = outflank_store::Run::open(&sandbox.path(run)).unwrap();
        let mut status = run.status().unwrap();
        status.checkpoints[1].seconds = 60.0;
        outflank_store::RunWriter::open(run.folder()).unwrap().write_status(&status).unwrap();
    }
    let differences = |by| {
        sandbox.json(&format!("compare one --vs two --games 2 --sims 0 --by {by}"))["differences"]
            .take()
    };
    assert_eq!(differences("minutes"), json!([{ "key": "threads", "a": "1", "b": "2" }]));
    assert_eq!(differences("games"), json!([]));
}
