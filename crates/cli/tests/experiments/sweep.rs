//! `outflank train --sweep`, and the table and the curves of its groups.

use serde_json::{Value, json};

use crate::{
    cells, column,
    common::{Sandbox, assert_says, native},
    csv_rows, train,
};

const BRIEFLY: &str = "--games 4 --sims 0";

fn planned(sandbox: &Sandbox, options: &str) -> Value {
    sandbox.json(&format!("train smoke --dry-run {options}"))["runs"].take()
}

#[test]
fn a_sweep_trains_what_each_command_would_and_resumes_however_it_is_spelt() {
    let sandbox = Sandbox::new();
    let closing = sandbox.ok("train smoke --games 64 --sweep replay.lambda=1,.5");
    assert_says(&closing, &format!("compare {}", native("runs/smoke-sweep-replay.lambda")));
    let more = "--games 64 --sweep ' replay.lambda = 5e-1, 1.0, 0' --seed 1,2";
    assert_eq!(column(&planned(&sandbox, more), "games"), [64, 64, 0, 0, 0, 0]);
    let runs = sandbox.json(&format!("train smoke {more}"))["runs"].take();
    assert_eq!(column(&runs, "seed"), [1, 1, 1, 2, 2, 2]);
    assert!(column(&runs, "state").iter().all(|state| *state == "finished"));
    let run = "runs/smoke-sweep-replay.lambda/replay.lambda=0.5/seed2";
    assert!(runs[3]["run"] == native(run) && runs[3]["group"] == "replay.lambda=0.5");

    sandbox.ok("train smoke --games 64 --set replay.lambda=0.5 --seed 2 --run alone");
    let [swept, alone] = [run, "alone"].map(|run| {
        sandbox.ok(&format!("export {run}@latest --out m.safetensors"));
        sandbox.take("m.safetensors")
    });
    assert!(swept == alone);

    sandbox.write("smoke.toml", "budget.games = 64");
    let other = sandbox.json("train smoke.toml --sweep replay.lambda=1 --dry-run");
    assert!(!other["runs"][0]["run"].as_str().unwrap().starts_with(&native("runs/smoke-")));
}

#[test]
fn a_key_is_left_out_where_it_has_no_effect() {
    let sandbox = Sandbox::new();
    let searches = "--sweep selfplay.search=gumbel,classic";
    let runs = planned(
        &sandbox,
        &format!("{searches} --sweep selfplay.candidates=2,6 --set selfplay.temperature=0.5"),
    );
    let gumbel = [2, 6].map(|it| format!("selfplay.candidates={it}, selfplay.search=gumbel"));
    assert_eq!(column(&runs, "group"), [&gumbel[0], "selfplay.search=classic", &gumbel[1]]);
    let temperature = |run: usize| runs[run]["config"]["selfplay"]["temperature"].clone();
    assert_eq!([0, 1].map(temperature), [1.0, 0.5]);

    sandbox.write("mine.toml", "selfplay.temperature = 0.5");
    sandbox.ok(&format!("train mine.toml {searches} --dry-run"));
    sandbox.refuses("train mine.toml --sweep replay.lambda=0,1", "has no effect");
}

#[test]
fn lists_stay_whole_and_get_names_that_any_system_takes() {
    let sandbox = Sandbox::new();
    let lists = r#"--sweep 'network.patterns=["a1 b1", "a2 b2"],["a1 b1 a2 b2"]'"#;
    let runs = planned(&sandbox, &format!("{lists} --run s"));
    assert_eq!(runs[0]["config"]["network"]["patterns"], json!(["a1 b1", "a2 b2"]));
    let folders = Vec::from_iter(column(&runs, "run").iter().map(|run| run.as_str().unwrap()));
    assert!(folders.len() == 2 && folders[0] != folders[1]);
    assert!(!folders.concat().contains(['"', ' ', ',', '[']), "{folders:?}");

    let runs = planned(&sandbox, "--set network.hidden=64 --sweep network.size=small,medium");
    let network = &runs[1]["config"]["network"];
    assert_eq!([&network["width"], &network["hidden"]], [32, 64]);
}

#[test]
fn every_combination_is_checked_before_any_is_trained() {
    let sandbox = Sandbox::new();
    train(&sandbox, "taken/replay.lambda=1.0/seed1", 1, 1, "--set replay.reuse=2");
    let many = Vec::from_iter((2..19).map(|count| count.to_string())).join(",");
    for (options, cause) in [
        ("replay.lambda", "KEY=A,B,C"),
        ("replay.lambda=0,,1", "a value is missing"),
        ("replay.lamda=0,1", "replay.lambda"),
        ("replay.lambda=0,2", "not 2"),
        ("replay.lambda=1,0,1.0", "replay.lambda=1.0 twice"),
        ("selfplay.search=gumbel,../classic", "../classic"),
        (r#"'network.patterns=["a1 b1",["a1"]'"#, "a list of patterns"),
        ("replay.lambda=0,1 --set replay.lambda=0.5", "also swept"),
        ("replay.lambda=0 --sweep replay.lambda=1", "also swept"),
        ("selfplay.temperature=0.5,2", "has no effect"),
        ("network.size=small,medium --set network.width=16", "the same config"),
        ("seed=1,2", "list of seeds"),
        ("budget.games=1,2", "equal budgets"),
        (&format!("selfplay.simulations={many} --seed {many}"), "256 runs"),
        ("replay.lambda=0,1 --run taken --set replay.reuse=3", "replay.reuse"),
        ("replay.lambda=0,1 --run taken/replay.lambda=1.0/seed1", "it is one run"),
    ] {
        sandbox.refuses(&format!("train smoke --sweep {options}"), cause);
    }
}

#[test]
fn a_run_that_diverges_ends_neither_the_sweep_nor_its_table() {
    let sandbox = Sandbox::new();
    let output =
        sandbox.run("train smoke --games 192 --run s --sweep learning.dense_rate=1e30,0.002,0.001");
    assert_eq!(output.status.code(), Some(1));
    assert_says(&String::from_utf8(output.stderr).unwrap(), "the sweep has ended, but learning");
    let output = sandbox.run(&format!("compare s {BRIEFLY} --csv"));
    assert_says(&String::from_utf8(output.stderr).unwrap(), "it has not finished");
    let rows = csv_rows(&String::from_utf8(output.stdout).unwrap());
    assert_eq!(cells(&rows, "elo_low"), ["", ""]);
}

#[test]
fn a_folder_is_one_table_with_the_figures_that_its_groups_get_when_given_by_hand() {
    let sandbox = Sandbox::new();
    sandbox.ok("train smoke --games 64 --run s --seed 1,2 --sweep replay.lambda=0,0.7,1");
    let table = sandbox.json(&format!("compare s {BRIEFLY}"));
    let row = |table: &Value, lambda: f64| {
        let mut rows = table["groups"].as_array().unwrap().iter();
        rows.find(|row| row["replay.lambda"] == lambda).unwrap().clone()
    };
    let [low, usual, high] = ["0.0", "0.7", "1.0"].map(|it| format!("s/replay.lambda={it}"));
    let by_hand = sandbox.json(&format!("compare {low} --vs {usual} --variant {high} {BRIEFLY}"));
    for (lambda, verdict) in [0.0, 1.0].into_iter().zip(by_hand["variants"].as_array().unwrap()) {
        let row = row(&table, lambda);
        assert!(
            ["elo", "elo_low", "elo_high", "verdict"].iter().all(|key| row[key] == verdict[key])
        );
        let losses = [&row["disc_loss"], &verdict["suite"]["disc_loss"]["a"]];
        assert!((losses[0].as_f64().unwrap() - losses[1].as_f64().unwrap()).abs() < 1e-9);
    }
    assert_eq!(row(&table, 0.7)["verdict"], "baseline");
    let other = sandbox.json(&format!("compare s {BRIEFLY} --baseline {high}/seed2"));
    assert_eq!(row(&other, 1.0)["verdict"], "baseline");
    assert!(column(&table["groups"], "elo").is_sorted_by_key(|elo| -elo.as_f64().unwrap()));

    let rows = csv_rows(&sandbox.ok(&format!("compare s {BRIEFLY} --csv")));
    assert_eq!(column(&table["groups"], "group"), cells(&rows, "group"));
    assert_eq!(rows[0]["replay.lambda"], table["groups"][0]["replay.lambda"].to_string());
    assert_eq!(cells(&rows, "seeds"), ["2"; 3]);
    sandbox.refuses(&format!("compare {low}"), "differ in more than their seeds");
    sandbox.refuses("compare s --baseline s", "several groups");
    sandbox.refuses(&format!("compare {low} {high} --baseline {usual}"), "must be among");

    let points = csv_rows(&sandbox.ok("info s --curves"));
    let last = Vec::from_iter(points.iter().filter(|it| {
        it["group"] == "replay.lambda=0.0" && it["metric"] == "disc_loss" && it["games"] == "64"
    }));
    let number = |run: usize, key: &str| last[run][key].parse::<f64>().unwrap();
    let [a, b] = [0, 1].map(|run| number(run, "value"));
    let band = ["group_low", "group_mean", "group_high"].map(|key| number(1, key));
    assert_eq!(band, [a.min(b), (a + b) / 2.0, a.max(b)]);
}

#[test]
fn groups_are_named_by_their_size_and_not_by_the_defaults_that_follow_it() {
    let sandbox = Sandbox::new();
    sandbox.ok("train smoke --games 8 --run s --sweep network.size=medium,small");
    let table = sandbox.json(&format!("compare s {BRIEFLY}"));
    assert_eq!(column(&table["runs"], "group"), ["network.size=medium", "network.size=small"]);
    assert_says(&table["other_differences"].to_string(), "network.width");
    assert_says(&sandbox.ok(&format!("compare s {BRIEFLY}")), "It takes two seeds");
}

#[cfg(unix)]
#[test]
fn a_parent_sets_a_group_apart_and_its_name_stays_text_in_markdown() {
    let sandbox = Sandbox::with_model("a|<b>*\n.safetensors");
    train(&sandbox, "s/plain", 1, 8, "");
    train(&sandbox, "s/tuned", 1, 8, "--init 'a|<b>*\n.safetensors'");
    let text = sandbox.ok(&format!("compare s {BRIEFLY} --markdown"));
    assert_says(&text, r"| began from a\|\<b\>\* .safetensors");
    assert_says(&text, "| from random weights");
    let table = text.lines().take_while(|line| !line.is_empty());
    assert!(table.map(|line| line.replace(r"\|", "").matches('|').count()).eq([10; 4]), "{text}");
}
