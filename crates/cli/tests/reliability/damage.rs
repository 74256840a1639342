//! Files that are cut, changed or gone.

use std::fs;

use crate::{
    common::assert_says,
    rig::{Rig, TRAIN, UNBROKEN},
};

const SHARD: &str = "run/games/000000000000.shard";
const OLDER: &str = "run/snapshots/000000000016.snapshot";
const NEWER: &str = "run/snapshots/000000000032.snapshot";
const CHECKPOINTS: [&str; 2] =
    ["run/checkpoints/0000.safetensors", "run/checkpoints/0001.safetensors"];
const SMALL_FILES: [&str; 3] = ["run/run.json", "run/config.toml", "run/status.json"];
const METRICS: &str = "run/metrics.jsonl";

fn assert_set_aside(rig: &Rig, file: &str, bytes: &[u8]) {
    assert!(rig.read(&format!("{file}.damaged")) == bytes, "{file}");
    assert_says(&rig.ok("verify run"), &format!("{file}.damaged"));
}

#[test]
fn verify_blames_each_file_that_is_flipped_cut_emptied_or_gone_and_no_other() {
    let rig = Rig::stopped();
    for file in [SHARD, OLDER, NEWER, METRICS].into_iter().chain(CHECKPOINTS).chain(SMALL_FILES) {
        let intact = rig.read(file);
        rig.flip(file);
        assert_eq!(rig.blamed(), [file], "flipped");
        for length in [intact.len() - 1, 0] {
            rig.write(file, &intact[..length]);
            assert_eq!(rig.blamed(), [file], "cut to {length}");
        }
        // Nothing vouches for the older snapshot.
        if file != OLDER {
            fs::remove_file(rig.path(file)).unwrap();
            assert_eq!(rig.blamed(), [if file == SHARD { "run/games" } else { file }], "gone");
        }
        rig.write(file, intact);
    }
    assert_says(&rig.ok("verify run"), "all are intact");
}

#[test]
fn verify_finds_all_faults_at_once_those_that_a_models_own_checksum_misses_too() {
    let rig = Rig::stopped();
    rig.write(CHECKPOINTS[1], rig.read(CHECKPOINTS[0]));
    rig.edit(CHECKPOINTS[0], |bytes| {
        let version = env!("CARGO_PKG_VERSION").as_bytes();
        let place = bytes.windows(version.len()).position(|text| text == version).unwrap();
        bytes[place] ^= 1;
    });
    for file in [SMALL_FILES[0], SMALL_FILES[2], SHARD] {
        rig.flip(file);
    }
    let [first, second] = CHECKPOINTS;
    assert_eq!(rig.blamed(), [SMALL_FILES[0], SMALL_FILES[2], SHARD, first, second]);
}

#[test]
fn damage_that_loses_nothing_is_mended_and_the_result_is_the_same() {
    let cases = [(&[NEWER][..], 16), (&[NEWER, OLDER], 0), (&[OLDER], 32), (&SMALL_FILES, 32)];
    for (files, games) in cases {
        let rig = Rig::stopped();
        let damaged: Vec<_> = files.iter().map(|file| rig.flip(file)).collect();
        let said = rig.finish();
        assert_says(&said, &format!("Resuming at {games} games"));
        for (file, bytes) in files.iter().zip(damaged) {
            assert_says(&said, &format!("warning: {file}: it is damaged"));
            assert_set_aside(&rig, file, &bytes);
        }
    }
}

#[test]
fn files_that_are_gone_are_named_and_restored() {
    let rig = Rig::stopped();
    let files = [NEWER, SMALL_FILES[0], SMALL_FILES[1]];
    files.iter().for_each(|file| fs::remove_file(rig.path(file)).unwrap());
    let said = rig.finish();
    files[..2].iter().for_each(|file| assert_says(&said, &format!("warning: {file}")));
}

#[test]
fn games_cut_from_the_end_are_played_again() {
    let rig = Rig::stopped();
    let cut = rig.edit(SHARD, |bytes| bytes.truncate(bytes.len() - 100));
    let said = rig.finish();
    assert_says(&said, &format!("warning: {SHARD}: it is damaged: games 36 to 39 are missing"));
    assert_set_aside(&rig, SHARD, &cut);
}

#[test]
fn a_flip_in_a_shard_or_the_metrics_costs_one_frame_or_line_and_is_reported_once() {
    let rig = Rig::stopped();
    let damaged = [SHARD, METRICS].map(|file| (file, rig.flip(file)));
    let said = rig.said(&format!("{TRAIN} --games 48"), 0);
    assert_says(&said, "Resuming at 32 games, with 40 stored");
    for (file, bytes) in damaged {
        assert_says(&said, &format!("warning: {file}: it is damaged"));
        assert_set_aside(&rig, file, &bytes);
    }
    assert!(!rig.said(&format!("{TRAIN} --games 64"), 0).contains("warning"));
    let metrics = rig.outcome().metrics;
    assert_eq!(metrics.iter().filter(|line| line["kind"] == "lost").count(), 1);
    let is_kept = |line: &usize| metrics[*line] == UNBROKEN.metrics[*line];
    assert_eq!((0..3).filter(is_kept).count(), 2);
}

#[test]
fn damaged_checkpoints_do_not_stop_training_or_change_what_is_learnt() {
    let rig = Rig::stopped();
    // Checkpoint 2 is left with nobody to be rated against.
    let damaged = CHECKPOINTS.map(|file| (file, rig.flip(file)));
    let said = rig.said(TRAIN, 0);
    for (file, bytes) in damaged {
        assert_says(&said, &format!("warning: {file}: it is damaged"));
        assert!(rig.read(file) == bytes);
    }
    assert_eq!(rig.export("run@latest"), UNBROKEN.models[1]);
    assert_eq!(rig.blamed(), CHECKPOINTS);
}

#[test]
fn readers_get_the_very_weights_from_a_snapshot_or_fail() {
    let rig = Rig::stopped();
    assert_eq!(rig.json("info run")["best"], 1);
    let best = rig.export("run");
    let export =
        |model: &str, code| rig.said(&format!("export {model} --out out.safetensors"), code);

    rig.flip(SMALL_FILES[0]);
    fs::remove_file(rig.path(SMALL_FILES[2])).unwrap();
    assert_says(&export("run", 0), "warning: run/status.json");
    assert_eq!(rig.export("run"), best);
    assert_says(&rig.said("info run", 2), "run/status.json");

    let rig = Rig::stopped();
    let export =
        |model: &str, code| rig.said(&format!("export {model} --out out.safetensors"), code);
    rig.flip(CHECKPOINTS[1]);
    for model in ["run", "run@1", "run@latest"] {
        assert_says(&export(model, 0), &format!("warning: {}: it is damaged", CHECKPOINTS[1]));
        assert_eq!(rig.export(model), best);
    }
    rig.flip(NEWER);
    for model in ["run", "run@1", "run@latest"] {
        assert_says(&export(model, 2), CHECKPOINTS[1]);
    }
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

#[test]
fn a_newer_version_is_refused_by_name_and_left_alone() {
    let rig = Rig::stopped();
    for file in [SMALL_FILES[0], SMALL_FILES[2], METRICS, SHARD, NEWER] {
        let intact = rig.read(file);
        let newer = rig.edit(file, |bytes| {
            if bytes.starts_with(b"OFLK") {
                bytes[8] = 7;
                let checksum = crc32fast::hash(&bytes[..12]);
                bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
            } else {
                *bytes.iter_mut().find(|byte| **byte == b'1').unwrap() = b'7';
            }
        });
        assert_says(&rig.said(TRAIN, 2), &format!("{file}: it has format version 7"));
        assert!(rig.read(file) == newer && !rig.run("verify run").status.success(), "{file}");
        rig.write(file, intact);
    }
}

#[test]
fn lengths_in_a_file_are_not_believed() {
    let rig = Rig::stopped();
    let frame = |length: u32, payload: &[u8]| {
        let length = length.to_le_bytes();
        let checksums = [&length, payload].map(|bytes| crc32fast::hash(bytes).to_le_bytes());
        [&length, checksums.as_flattened(), payload].concat()
    };
    let replace_frames = |file, frame: Vec<u8>| rig.edit(file, |b| drop(b.splice(16.., frame)));
    replace_frames(SHARD, frame(16, [0, u64::MAX / 2].map(u64::to_le_bytes).as_flattened()));
    replace_frames(NEWER, frame(u32::MAX, b""));
    rig.edit(CHECKPOINTS[0], |bytes| bytes[..8].fill(0x7f));
    // A terabyte of holes, which takes no room.
    fs::File::create(rig.path(OLDER)).unwrap().set_len(1 << 40).unwrap();
    assert_eq!(rig.blamed(), [SHARD, CHECKPOINTS[0], OLDER, NEWER]);
}
