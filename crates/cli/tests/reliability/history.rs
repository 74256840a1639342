//! A run knows where it came from, and goes on by its own settings.

use std::process::Command;

use outflank_store::Run;

use crate::{
    common::assert_says,
    rig::{Rig, TINY, TRAIN},
};

#[test]
fn a_run_from_a_model_records_it_and_gets_a_folder_of_its_own() {
    let rig = Rig::stopped();
    rig.ok("train tiny.toml --games 16 --init run@1");
    let tuned = "runs/tiny-init=run@1";
    let history = |run| Run::open(&rig.path(run)).unwrap().manifest().unwrap().history();
    let parent = history(tuned).parent.unwrap();
    assert_eq!((parent.model.as_deref(), parent.games), (Some("run@1"), 32));
    let (run, info) = (parent.run.unwrap(), rig.json("info run"));
    assert_eq!(info["run_id"], run.run_id.unwrap().to_string());
    assert_eq!(info["checkpoints"][1]["simulations"], run.simulations);

    assert!(!rig.said("train tiny.toml --games 16", 0).contains("spent its budget"));
    assert!(history("runs/tiny").known && history("runs/tiny").parent.is_none());
    let said = rig.said(&format!("train {tuned}"), 0);
    assert_says(&said, "began from run@1, which had learnt from 32 games");
}

#[test]
fn neither_a_run_nor_its_report_tells_where_its_model_or_config_was() {
    let rig = Rig::stopped();
    std::fs::create_dir(rig.path("private")).unwrap();
    rig.write("private/tiny.toml", TINY);
    rig.ok("export run --out private/start.safetensors");
    let [config, model] = ["tiny.toml", "start.safetensors"].map(|f| rig.path("private").join(f));
    rig.ok(&format!("train {config:?} --games 16 --init {model:?}"));
    let run = rig.path("runs").read_dir().unwrap().next().unwrap().unwrap().path();
    rig.ok(&format!("report {run:?} --out report.html"));
    assert_says(&String::from_utf8(rig.read("report.html")).unwrap(), "start.safetensors");
    let home = rig.path("").file_name().unwrap().to_owned();
    let mut grep = Command::new("grep");
    grep.args(["-rqF", "-e"]).arg(home).args([run, rig.path("report.html")]);
    assert_eq!(grep.status().unwrap().code(), Some(1));
}

#[test]
fn a_run_goes_on_by_its_own_settings_but_for_those_that_its_config_names() {
    let rig = Rig::new();
    let own = "--seed 4 --set replay.lambda=0.25 --set selfplay.simulations=6";
    rig.ok(&format!("{TRAIN} --games 16 {own}"));
    let said = rig.said("train run --games 32", 0);
    assert_eq!(said.matches("Changed").count(), 1, "{said}");
    assert_says(&rig.said("train run", 0), "has spent its budget");

    rig.ok(&format!("{TRAIN} --games 48 --threads 1"));
    assert_eq!(rig.json("info run")["config"]["replay"]["lambda"], 0.25);
    let changes = Run::open(&rig.path("run")).unwrap().manifest().unwrap().history().changes;
    assert_eq!(
        Vec::from_iter(changes.iter().map(|change| format!("{} {change}", change.games))),
        [
            "16 budget.games: 16 -> 32",
            "32 budget.games: 32 -> 48",
            "32 selfplay.simulations: 6 -> 4"
        ]
    );
    rig.refuses("train run --seed 5", "seed: 4 -> 5");
    rig.refuses("train .", "not a training run");

    rig.ok("train run --run fork --seed 5 --games 1");
    assert_eq!(rig.json("info fork")["config"]["replay"]["lambda"], 0.25);
}

#[test]
fn a_run_is_repeatable_until_it_goes_by_the_clock_or_loses_games() {
    let repeatable = |rig: &Rig| rig.json("info run")["repeatable"].as_bool().unwrap();
    let rig = Rig::stopped();
    assert!(repeatable(&rig));
    let minutes = rig.json("info run")["seconds"].as_f64().unwrap() / 60.0 + 0.005;
    rig.ok(&format!("train run --minutes {minutes}"));
    rig.ok(&format!("train run --games {}", rig.json("info run")["games"].as_u64().unwrap() + 1));
    assert!(!repeatable(&rig));

    let rig = Rig::stopped();
    // The frame before the last has games that have yet to be learnt from.
    rig.edit("run/games/000000000000.shard", |bytes| {
        let place = bytes.len() * 17 / 20;
        bytes[place] ^= 1;
    });
    rig.ok("train run --games 48");
    assert!(!repeatable(&rig));
}
