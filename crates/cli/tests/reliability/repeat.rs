//! One config, seed and budget in games give the same bytes.

use std::process::Command;

use crate::{
    common::assert_says,
    rig::{CTRL_C, FAULTS, HANG_UP, Rig, TERMINATE, TRAIN, UNBROKEN, ended},
};

#[test]
fn threads_change_nothing_and_the_seed_does() {
    let outcome = |flags| {
        let rig = Rig::new();
        rig.ok(&format!("{TRAIN} {flags}"));
        rig.outcome()
    };
    assert_eq!(outcome("--threads 2"), *UNBROKEN);
    assert_eq!(outcome("--threads 5"), *UNBROKEN);
    assert_ne!(outcome("--seed 2").models[1], UNBROKEN.models[1]);
}

/// The signal is repeated at each later call of its kind, so most of these saves get a second.
#[test]
fn stops_in_every_phase_change_nothing_and_a_second_signal_does_no_harm() {
    let rig = Rig::new();
    let stops = [
        ("any run/ 1", CTRL_C, 1),
        ("write .shard 3", TERMINATE, 2),
        // A generation's last job, so that it stops before the first batch.
        ("write .shard 2", HANG_UP, 5),
        // Between a checkpoint and its matches.
        ("rename 0001.safetensors 1", TERMINATE, 1),
        // While the window is being loaded.
        ("sync run 1", CTRL_C, 2),
        ("any run/ 25", CTRL_C, 2),
        ("rename 0003.safetensors 1", TERMINATE, 5),
    ];
    for (moment, signal, threads) in stops {
        let said = ended(&rig.train_until(&format!("--threads {threads}"), moment, signal), 130);
        assert_says(&said, "The same command resumes");
        assert!(!said.contains("warning"), "{said}");
        let saved = &rig.json("info run")["saved"];
        assert_eq!(saved["games"]["end"], rig.stored_games(), "{moment}");
    }
    assert_says(&rig.finish(), "Resuming at 96 games");
}

#[test]
fn under_nohup_a_hang_up_does_not_stop_the_run() {
    let rig = Rig::stopped();
    let mut nohup = Command::new("nohup");
    nohup.arg(env!("CARGO_BIN_EXE_outflank")).args(TRAIN.split(' ')).current_dir(rig.path(""));
    nohup.env("LD_PRELOAD", &*FAULTS).env("FAULT", format!("write .shard 2 {HANG_UP}"));
    ended(&nohup.output().unwrap(), 0);
    assert_eq!(rig.outcome(), *UNBROKEN);
}

#[test]
fn a_run_that_is_moved_or_copied_goes_on_alike() {
    // This is a copy, and its original has been deleted.
    let rig = Rig::stopped();
    std::fs::rename(rig.path("run"), rig.path("moved é")).unwrap();
    rig.ok("train tiny.toml --run 'moved é'");
    assert_eq!(rig.export("'moved é'"), UNBROKEN.models[0]);
}

#[test]
fn a_finished_run_is_left_as_it_is() {
    let rig = Rig::stopped();
    assert_says(&rig.finish(), "Resuming at 32 games, with 40 stored");
    let before = rig.contents();
    for flags in ["", "--games 16", "--threads 7"] {
        assert_says(&rig.said(&format!("{TRAIN} {flags}"), 0), "has spent its budget");
    }
    rig.refuses(&format!("{TRAIN} --set replay.lambda=1"), "replay.lambda: 0.7 -> 1.0");
    assert_eq!(rig.contents(), before);
}

#[test]
fn extending_repeats_for_the_same_budgets_and_follows_the_new_budgets_schedule() {
    let [straight, broken] = [Rig::new(), Rig::new()];
    let flags = "--set learning.decay_from=0.5";
    // This budget ends inside a generation.
    for rig in [&straight, &broken] {
        rig.ok(&format!("{TRAIN} {flags} --games 24"));
    }
    straight.ok(&format!("{TRAIN} {flags} --games 80 --threads 1"));
    broken.stop(&format!("{flags} --games 80"), "write .shard 6");
    broken.kill(&format!("{flags} --games 80"), "write .shard 5");
    broken.ok(&format!("{TRAIN} {flags} --games 80 --threads 5"));
    let outcome = straight.outcome();
    assert_eq!(broken.outcome(), outcome);

    let training = outcome.metrics.iter().filter(|line| line["kind"] == "training");
    let shares: Vec<_> = training
        .map(|line| (line["games"].as_u64().unwrap(), line["rate_share"].as_f64().unwrap()))
        .map(|(games, share)| (games, (100.0 * share).round() as u32))
        .collect();
    assert_eq!(shares, [(16, 67), (24, 0), (40, 100), (56, 60), (72, 20), (80, 0)]);
}
