//! Memory and disk over a long run.

use outflank_store::Run;

use crate::{
    common::assert_says,
    rig::{FAULTS, Rig, TRAIN, copy, ended, number_of},
};

/// As many games as possible for the work, through a small window.
const HURRIED: &str = "\
[network]
width = 16
[selfplay]
simulations = 2
[generation]
games = 500
job_games = 50
[replay]
window_games = 200
reuse = 0.1
[rating]
interval_games = 1000
interval_share = 0.3
work_share = 0
simulations = 0
[storage]
snapshot_seconds = 1e6
keep_games = 1
keep_checkpoints = 1
";

fn hurried() -> Rig {
    let rig = Rig::new();
    rig.write("tiny.toml", HURRIED);
    rig
}

/// The number after `label`.
pub fn figure(text: &str, label: &str) -> f64 {
    text.split_once(label).unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
}

#[test]
fn memory_is_flat_over_a_run_ten_times_as_long_and_the_estimates_hold() {
    let megabytes = |games| {
        let (rig, train) = (hurried(), format!("{TRAIN} --threads 2 --games {games}"));
        let plan = rig.ok(&format!("{train} --dry-run"));
        let mut command = rig.command(&train);
        let output = command.env("LD_PRELOAD", &*FAULTS).env("REPORT_MEMORY", "1").output();
        let peak = figure(&ended(&output.unwrap(), 0), "VmHWM:") * 1024.0 / 1e6;
        let (memory, disk) = (figure(&plan, "Memory: up to"), figure(&plan, "Disk: up to"));
        assert!((peak..3.0 * peak).contains(&memory), "{peak} MB, and {memory} MB foreseen");
        assert!(Run::open(&rig.path("run")).unwrap().size() as f64 / 1e6 <= disk);
        peak
    };
    // A window that kept every game would add about 70 MB.
    let (short, long) = (megabytes(3_000), megabytes(30_000));
    assert!(long < short + 35.0, "{short} MB grew to {long} MB");
}

#[test]
fn retention_spares_the_best_and_all_that_the_older_snapshot_needs() {
    let rig = hurried();
    let endless = "--games 1000000 --set learning.decay_from=1";
    // Stop as the second shard begins, soon after, and as the third begins.
    rig.stop(endless, "rename .shard 2");
    rig.stop(endless, "write .shard 30");
    assert_eq!(rig.files("games", ".shard").len(), 2);
    rig.stop(endless, "rename .shard 1");
    let shards = rig.files("games", ".shard");
    assert!(shards.len() == 2 && number_of(&shards[0]) > 0, "{shards:?}");

    let budget = format!("--games {} --set learning.decay_from=1", rig.snapshot_games() + 1000);
    copy(&rig.path("run"), &rig.path("twin"));
    rig.ok(&format!("train tiny.toml --run twin {budget}"));
    rig.flip(rig.files("snapshots", ".snapshot").last().unwrap());
    let said = rig.said(&format!("{TRAIN} {budget}"), 0);
    assert_eq!(said.matches("warning").count(), 1, "{said}");
    assert_eq!(rig.outcome().models, ["twin", "twin@latest"].map(|model| rig.export(model)));

    let info = rig.json("info twin");
    let [kept, made] = ["kept_checkpoints", "checkpoints"].map(|key| info[key].as_array().unwrap());
    assert!(kept[0] == 0 && kept.contains(&info["best"]) && kept.len() < made.len());
    assert!(kept.len() <= 8, "{kept:?}");

    // With both snapshots lost too, there is nothing to learn again from.
    rig.files("snapshots", ".snapshot").iter().for_each(|file| drop(rig.flip(file)));
    assert_says(&rig.said(&format!("{TRAIN} {budget}"), 1), "no snapshot is intact");
}
