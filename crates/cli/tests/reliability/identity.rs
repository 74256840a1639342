//! A run knows its own folder and its own files.

use std::fs;

use crate::{
    common::assert_says,
    rig::{FREEZE, Rig, TRAIN, UNBROKEN, copy, ended, frozen, thaw},
};

#[test]
fn a_trainer_whose_folder_is_replaced_stops_and_touches_nothing() {
    // Between two jobs, within a checkpoint, and within the last snapshot.
    let moments = ["write .shard 2", "write 0002.safetensors 1", "write .snapshot 2"];
    for (moment, is_moved) in moments.into_iter().zip([false, true, false]) {
        let rig = Rig::stopped();
        let first = frozen(rig.with_fault(TRAIN, moment, FREEZE));
        if is_moved {
            fs::rename(rig.path("run"), rig.path("moved")).unwrap();
        } else {
            fs::remove_dir_all(rig.path("run")).unwrap();
        }
        rig.ok(&format!("{TRAIN} --seed 2 --games 32"));
        let before = rig.contents();
        assert_says(&ended(&thaw(first), 1), "run: this run's folder has been moved");
        assert_eq!(rig.contents(), before, "{moment}");
        if is_moved {
            rig.ok("train moved");
            assert_eq!(rig.export("moved"), UNBROKEN.models[0]);
        }
    }
}

#[test]
fn a_file_of_another_run_is_named_by_verify_and_by_train_which_changes_nothing() {
    let rig = Rig::stopped();
    // The same seed, so even the first games and the first checkpoint are the same.
    rig.ok("train tiny.toml --run other --games 48 --set replay.lambda=0.2");
    fs::copy(
        rig.path("other/games/000000000000.shard"),
        rig.path("other/games/000000000020.shard"),
    )
    .unwrap();
    for file in [
        "games/000000000000.shard",
        "games/000000000020.shard",
        "snapshots/000000000048.snapshot",
        "metrics.jsonl",
        "run.json",
        "status.json",
    ] {
        let path = format!("run/{file}");
        let own = fs::read(rig.path(&path));
        rig.write(&path, rig.read(&format!("other/{file}")));
        let before = rig.contents();
        assert_eq!(rig.blamed(), [path.as_str()]);
        for command in [TRAIN, "train run", "export run@latest --out m.safetensors"] {
            rig.refuses(command, &format!("{path}: it belongs to another run"));
        }
        assert_eq!(rig.contents(), before, "{file}");
        match own {
            Ok(bytes) => rig.write(&path, bytes),
            Err(_) => fs::remove_file(rig.path(&path)).unwrap(),
        }
    }
    assert!(!rig.finish().contains("warning"));
}

#[test]
fn runs_that_do_not_repeat_differ_though_their_commands_are_the_same() {
    let rig = Rig::new();
    let id = |run| {
        rig.ok(&format!("train tiny.toml --run {run} --minutes 0.001"));
        rig.json(&format!("info {run}"))["run_id"].as_str().unwrap().to_owned()
    };
    assert_ne!(id("one"), id("two"));
}

#[test]
fn a_fork_goes_its_own_way() {
    let rig = Rig::stopped();
    copy(&rig.path("run"), &rig.path("fork"));
    rig.ok("train fork --games 48 --set replay.lambda=0.2");
    rig.ok("verify fork");
    rig.finish();
}

#[test]
fn an_event_file_that_is_not_a_copy_of_the_metrics_is_at_fault() {
    let rig = Rig::stopped();
    let file = "run/events.out.tfevents.000001.outflank";
    let earlier = rig.read(file);
    rig.ok(&format!("{TRAIN} --games 48"));
    rig.ok("train tiny.toml --run other --games 48");
    for bytes in [earlier, vec![], rig.read(&file.replace("run", "other"))] {
        rig.write(file, bytes);
        assert_eq!(rig.blamed(), [file]);
    }
    rig.ok("train run");
    rig.ok("verify run");
}
