//! What the commands say of damaged files. The trainer's own tests have what becomes of them.

use std::fs;

use crate::{
    common::assert_says,
    rig::{Rig, TRAIN},
};

const SHARD: &str = "run/games/000000000000.shard";
const BEST: &str = "run/checkpoints/0001.safetensors";

#[test]
fn games_cut_from_the_end_are_played_again() {
    let rig = Rig::stopped();
    let cut = rig.edit(SHARD, |bytes| bytes.truncate(bytes.len() - 100));
    let said = rig.finish();
    assert_says(&said, &format!("warning: {SHARD}: it is damaged: games 36 to 39 are missing"));
    assert!(rig.read(&format!("{SHARD}.damaged")) == cut);
    assert_says(&rig.ok("verify run"), &format!("{SHARD}.damaged"));
}

#[test]
fn export_takes_the_best_weights_from_a_snapshot_with_a_warning_or_fails() {
    let rig = Rig::stopped();
    let (best, export) = (rig.export("run"), "export run --out out.safetensors");
    rig.flip(BEST);
    assert_says(&rig.said(export, 0), &format!("warning: {BEST}: it is damaged"));
    assert_eq!([rig.export("run"), rig.export("run@1")], [best; 2]);
    rig.flip("run/snapshots/000000000032.snapshot");
    rig.refuses(export, BEST);
    rig.flip("run/status.json");
    rig.refuses("info run", "run/status.json");
}

#[test]
fn a_run_without_games_or_snapshots_is_not_trained_over() {
    let rig = Rig::stopped();
    let best = rig.export("run");
    for folder in ["run/games", "run/snapshots"] {
        fs::remove_dir_all(rig.path(folder)).unwrap();
    }
    assert_says(&rig.said(TRAIN, 1), "start a new one with this run as its initial model");
    assert_eq!(rig.export("run"), best);
}
