//! Files that are cut, changed or gone.

use std::fs;

use outflank_store::{Fault, Metric};
use outflank_trainer::Error;

use crate::rig::{METRICS, Rig, SHARD, UNBROKEN, checksum};

const OLDER: &str = "snapshots/000000000016.snapshot";
const NEWER: &str = "snapshots/000000000032.snapshot";
const CHECKPOINTS: [&str; 2] = ["checkpoints/0000.safetensors", "checkpoints/0001.safetensors"];
const SMALL_FILES: [&str; 3] = ["run.json", "config.toml", "status.json"];

fn assert_set_aside(rig: &Rig, file: &str, bytes: &[u8]) {
    let aside = format!("{file}.damaged");
    assert!(rig.read(&aside) == bytes && rig.run().verify().set_aside.contains(&rig.path(&aside)));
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
        // Nothing lists the older snapshot.
        if file != OLDER {
            rig.remove(file);
            assert_eq!(rig.blamed(), [if file == SHARD { "games" } else { file }], "gone");
        }
        rig.write(file, intact);
    }
    assert!(rig.blamed().is_empty());
}

#[test]
fn verify_finds_all_faults_at_once_those_that_a_models_own_checksum_misses_too() {
    let (rig, [first, second], [manifest, _, status]) = (Rig::stopped(), CHECKPOINTS, SMALL_FILES);
    let (mut bytes, version) = (rig.write(second, rig.read(first)), env!("CARGO_PKG_VERSION"));
    let place = bytes.windows(version.len()).position(|text| text == version.as_bytes()).unwrap();
    bytes[place] ^= 1;
    rig.write(first, bytes);
    for file in [manifest, status, SHARD] {
        rig.flip(file);
    }
    assert_eq!(rig.blamed(), [manifest, status, SHARD, first, second]);
}

#[test]
fn damage_that_loses_nothing_is_mended_and_the_result_is_the_same() {
    let cases = [(&[NEWER][..], 16), (&[NEWER, OLDER], 0), (&[OLDER], 32), (&SMALL_FILES, 32)];
    for (files, games) in cases {
        let rig = Rig::stopped();
        let damaged: Vec<_> = files.iter().map(|file| rig.flip(file)).collect();
        let told = rig.finish();
        assert_eq!(told.resumed_at, games);
        for (file, bytes) in files.iter().zip(damaged) {
            assert!(told.damage.contains(&file.to_string()), "{file}: {told:?}");
            assert_set_aside(&rig, file, &bytes);
        }
    }
}

#[test]
fn files_that_are_gone_are_named_and_restored() {
    let (rig, [manifest, config, _]) = (Rig::stopped(), SMALL_FILES);
    [NEWER, manifest, config].into_iter().for_each(|file| rig.remove(file));
    assert_eq!(rig.finish().damage, [manifest, NEWER]);
}

#[test]
fn a_flip_in_a_shard_or_the_metrics_costs_one_frame_or_line_and_is_reported_once() {
    let rig = Rig::stopped();
    let damaged = [SHARD, METRICS].map(|file| (file, rig.flip(file)));
    let told = rig.train("budget.games=48");
    assert!(told.resumed_at == 32 && told.damage == [SHARD, METRICS], "{told:?}");
    damaged.iter().for_each(|(file, bytes)| assert_set_aside(&rig, file, bytes));
    assert_eq!(rig.run().games(0..48).unwrap().count(), 44);
    assert!(rig.train("budget.games=64").damage.is_empty());
    let metrics = rig.outcome().metrics;
    assert_eq!(metrics.iter().filter(|line| **line == Metric::Lost).count(), 1);
    assert_eq!((0..3).filter(|&line| metrics[line] == UNBROKEN.metrics[line]).count(), 2);
}

#[test]
fn damaged_checkpoints_do_not_stop_training_or_change_what_is_learnt() {
    let rig = Rig::stopped();
    // Checkpoint 2 is left with nobody to be rated against.
    let damaged = CHECKPOINTS.map(|file| (file, rig.flip(file)));
    let told = rig.train("");
    for (file, bytes) in damaged {
        assert!(told.damage.contains(&file.to_owned()) && rig.read(file) == bytes, "{told:?}");
    }
    assert_eq!(checksum(rig.run().latest()), UNBROKEN.models[1]);
    assert!(rig.status().best > 1 && rig.blamed() == CHECKPOINTS);
}

#[test]
fn readers_get_the_very_weights_from_a_snapshot_or_fail() {
    let (rig, [manifest, _, status]) = (Rig::stopped(), SMALL_FILES);
    let (run, best) = (rig.run(), rig.status().checkpoints[1].crc32);
    let readers = || [run.best(), run.numbered(1), run.latest()];
    let assert_found = |blamed: &[&str]| {
        for found in readers() {
            let damage = found.as_ref().unwrap().damage.iter();
            assert_eq!(Vec::from_iter(damage.map(|error| rig.name(&error.path))), blamed);
            assert_eq!(checksum(found), best);
        }
    };
    let assert_refused = |file| {
        readers().into_iter().for_each(|found| assert_eq!(found.unwrap_err().path, rig.path(file)));
    };
    let intact = rig.read(status);
    rig.flip(manifest);
    rig.remove(status);
    assert_found(&[status]);
    rig.flip(CHECKPOINTS[1]);
    assert_found(&[status, CHECKPOINTS[1]]);
    // The older snapshot knows neither of checkpoint 1 nor its weights.
    rig.flip(NEWER);
    assert_refused(status);
    rig.write(status, intact);
    assert_refused(CHECKPOINTS[1]);
}

#[test]
fn a_backup_that_is_copied_over_a_newer_run_is_at_fault_and_hides_no_network() {
    for is_finished in [false, true] {
        let rig = Rig::stopped();
        is_finished.then(|| rig.train("budget.games=48"));
        let backup = SMALL_FILES.into_iter().chain([SHARD, METRICS, NEWER]);
        let backup = Vec::from_iter(backup.map(|file| (file, rig.read(file))));
        rig.train("");
        let models = rig.outcome().models;
        backup.into_iter().for_each(|(file, bytes)| _ = rig.write(file, bytes));
        let stale = is_finished.then_some("status.json");
        assert_eq!(rig.blamed(), Vec::from_iter(stale.into_iter().chain([METRICS, SHARD])));
        assert_eq!([rig.run().best(), rig.run().latest()].map(checksum), models);
    }
}

#[test]
fn a_newer_version_is_refused_by_name_and_left_alone() {
    let rig = Rig::stopped();
    for file in [SMALL_FILES[0], SMALL_FILES[2], METRICS, SHARD, NEWER] {
        let (run, intact, mut bytes) = (rig.run(), rig.read(file), rig.read(file));
        if bytes.starts_with(b"OFLK") {
            bytes[8] = 7;
            let checksum = crc32fast::hash(&bytes[..12]);
            bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
        } else {
            *bytes.iter_mut().find(|byte| **byte == b'1').unwrap() = b'7';
        }
        rig.write(file, &bytes);
        let Err(Error::Store(error)) = rig.start("", None, |_| false) else { panic!("{file}") };
        assert!(matches!(error.fault, Fault::Newer(7)) && error.path == rig.path(file), "{error}");
        assert!(rig.read(file) == bytes && !run.verify().problems.is_empty(), "{file}");
        rig.write(file, intact);
    }
}

#[test]
fn lengths_in_a_file_are_not_believed() {
    let rig = Rig::stopped();
    let with_frame = |file, length: u32, payload: &[u8]| {
        let length = length.to_le_bytes();
        let checksums = [&length, payload].map(|bytes| crc32fast::hash(bytes).to_le_bytes());
        rig.write(
            file,
            [&rig.read(file)[..16], &length, checksums.as_flattened(), payload].concat(),
        );
    };
    with_frame(SHARD, 16, [0, u64::MAX / 2].map(u64::to_le_bytes).as_flattened());
    with_frame(NEWER, u32::MAX, b"");
    rig.write(CHECKPOINTS[0], [&[0x7f; 8], &rig.read(CHECKPOINTS[0])[8..]].concat());
    // A terabyte of holes, which takes no room where files can have them.
    let length = if cfg!(target_os = "linux") { 1 << 40 } else { 0 };
    fs::File::create(rig.path(OLDER)).unwrap().set_len(length).unwrap();
    assert_eq!(rig.blamed(), [SHARD, CHECKPOINTS[0], OLDER, NEWER]);
}

#[test]
fn retention_sets_a_damaged_checkpoint_aside_and_can_keep_everything() {
    let rig = Rig::new();
    let train = |games, keep| {
        let spacing = "rating.interval_games=16 rating.interval_share=0 storage.keep_games=0";
        rig.train(&format!("{spacing} budget.games={games} storage.keep_checkpoints={keep}"))
    };
    train(112, 0);
    assert_eq!(rig.run().checkpoints().unwrap().len(), 8);
    let file = format!("checkpoints/000{}.safetensors", if rig.status().best == 1 { 2 } else { 1 });
    let damaged = rig.flip(&file);
    // It goes when neither snapshot needs it.
    train(113, 1);
    assert_eq!(train(114, 1).damage, [file.as_str()]);
    assert_set_aside(&rig, &file, &damaged);
    assert!(rig.blamed().is_empty());
}
