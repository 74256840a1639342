//! Resuming with another config, starting from a model, and learning that goes wrong.

use serde_json::json;

use crate::{
    common::assert_says,
    rig::{Rig, TINY, TRAIN, UNBROKEN},
};

#[test]
fn safe_changes_are_shown_taken_and_recorded() {
    let rig = Rig::stopped();
    let train = format!(
        "{TRAIN} --games 64 --threads 3 --set selfplay.simulations=8 \
         --set learning.dense_rate=0.00123"
    );
    let before = rig.read("run/run.json");
    assert_says(&rig.ok(&format!("{train} --dry-run")), "# Changes budget.games: 96 -> 64");
    assert_eq!(rig.read("run/run.json"), before);

    let said = rig.said(&train, 0);
    let info = rig.json("info run");
    let start = info["starts"].as_array().unwrap().last().unwrap();
    let changes = start["changes"].as_array().unwrap();
    assert_eq!(changes.len(), 4);
    changes.iter().for_each(|c| assert_says(&said, &format!("Changed {}", c.as_str().unwrap())));
    assert!(changes.contains(&json!("selfplay.simulations: 4 -> 8")));
    assert_eq!((&start["games"], &start["threads"]), (&json!(32), &json!(3)));
    assert_eq!(start["program_version"], env!("CARGO_PKG_VERSION"));
    assert_ne!(start["cpu"].as_str().unwrap(), "");
    assert_eq!(info["games"], 64);
    assert!(info["simulations"].as_u64().unwrap() > 4 * info["positions"].as_u64().unwrap());
    // The stored copy is a config of its own.
    assert!(!rig.ok("train run/config.toml --run run --dry-run").contains("# Changes"));
}

#[test]
fn other_changes_are_refused_by_name() {
    let rig = Rig::stopped();
    let train = format!("{TRAIN} --seed 2 --games 200 --set generation.games=32");
    for command in [format!("{train} --dry-run"), train] {
        rig.refuses(&command, "these changes: seed: 1 -> 2, generation.games: 16 -> 32; undo");
    }
    assert!(!rig.finish().contains("Changed"));
}

#[test]
fn a_stopped_run_ends_early_only_at_the_games_that_it_has() {
    let rig = Rig::stopped();
    rig.refuses(&format!("{TRAIN} --games 16"), "already passed that budget, with 32 games");
    rig.refuses(&format!("{TRAIN} --games 32 --set replay.lambda=1"), "replay.lambda");
    rig.ok(&format!("{TRAIN} --games 32"));
    assert_eq!(rig.json("info run")["finished"], true);
}

#[test]
fn a_budget_in_minutes_can_follow_one_in_games() {
    let rig = Rig::stopped();
    let minutes = rig.json("info run")["seconds"].as_f64().unwrap() / 60.0 + 0.005;
    assert_says(&rig.said(&format!("{TRAIN} --minutes {minutes}"), 0), "budget.games: 96 -> unset");
    let status = rig.outcome().status;
    assert!(status["finished"] == true && status["games"].as_u64().unwrap() >= 32);
}

#[test]
fn init_starts_a_new_run_from_a_model_and_the_same_command_resumes_it() {
    let rig = Rig::stopped();
    let train = "train tiny.toml --run next --init run@1";
    rig.ok(&format!("{train} --games 16"));
    assert_eq!(rig.export("next@0"), rig.export("run@1"));
    rig.ok(&format!("{train} --games 24"));
    assert_eq!(rig.json("info next")["games"], 24);
    assert_eq!(rig.json("info next@latest")["games"], 32 + 24);

    rig.refuses("train tiny.toml --run next --init run@0", "started from another network");
    rig.refuses("train tiny.toml --run other --init nothing.safetensors", "nothing.safetensors");
}

#[test]
fn divergence_stops_the_run_and_sane_rates_go_on_from_good_weights() {
    let rig = Rig::stopped();
    let (best, record) = (rig.export("run"), rig.read("run/run.json"));
    // The second has a snapshot due straight after the ruinous step.
    let ruin = format!("{TRAIN} --set learning.dense_rate=1e30");
    for flags in ["", "--set storage.snapshot_seconds=0"] {
        let said = rig.said(&format!("{ruin} {flags}"), 1);
        assert_says(&said, "the state at 32 games are intact");
        assert_says(&said, "Lower learning.dense_rate and learning.table_rate");
        assert_eq!(rig.export("run"), best);
    }
    assert_eq!(rig.read("run/run.json"), record);
    rig.finish();

    let without_snapshot = Rig::new();
    without_snapshot.said(&ruin, 1);
    without_snapshot.ok(&format!("{TRAIN} --set learning.dense_rate=0.003"));
    assert_eq!(without_snapshot.outcome(), *UNBROKEN);
}

#[test]
fn a_bad_last_checkpoint_is_not_the_best() {
    let rig = Rig::new();
    rig.write("tiny.toml", TINY.replace("interval_games = 32", "interval_games = 10_000"));
    let train = format!("{TRAIN} --set selfplay.simulations=16 --set rating.work_share=1");
    rig.ok(&format!("{train} --games 400"));
    let good = rig.export("run@1");
    // These rates wreck the network, though its loss stays finite.
    let rates =
        "--set learning.table_rate=2 --set learning.dense_rate=0 --set learning.decay_from=1";
    rig.ok(&format!("{train} --games 432 {rates}"));
    assert_eq!(rig.export("run"), good);
    assert_eq!(rig.export("run@latest"), rig.export("run@2"));
    assert_ne!(rig.export("run@latest"), good);
}
