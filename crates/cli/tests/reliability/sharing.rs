//! One trainer a folder, and any number of readers.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use crate::{
    common::assert_says,
    rig::{FREEZE, Rig, TRAIN, UNBROKEN, ended, frozen, signal, thaw},
};

/// Ends the trainer even if the test fails.
struct Live(Child);

impl Drop for Live {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

#[test]
fn readers_work_beside_a_trainer_that_drops_files_and_a_second_trainer_is_refused() {
    let rig = Rig::new();
    let train = format!(
        "{TRAIN} --games 5000 --threads 1 --set storage.snapshot_seconds=0.1 \
         --set storage.keep_checkpoints=1 --set rating.interval_games=16"
    );
    let mut live = Live(rig.command(&train).stderr(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(live.0.stderr.take().unwrap()).lines();
    assert_says(&lines.next().unwrap().unwrap(), "Training in run");
    // Frozen, it cannot finish before the second one tries.
    signal(&live.0, "STOP");
    assert_says(&rig.said(&train, 2), "run: another trainer is using this run");
    signal(&live.0, "CONT");

    let readers = [
        "export run --out best.safetensors",
        "export run@latest --out latest.safetensors",
        "eval run,sims=2 --vs random --games 2 --threads 1",
        "verify run",
    ];
    let dropped = || {
        let info = rig.json("info run");
        let count = |key: &str| info[key].as_array().unwrap().len();
        count("checkpoints").saturating_sub(count("kept_checkpoints"))
    };
    while dropped() < 5 {
        for reader in readers {
            assert!(!rig.said(reader, 0).contains("warning"), "{reader}");
        }
        if let Some(status) = live.0.try_wait().unwrap() {
            assert!(status.success() && dropped() >= 5);
        }
    }
}

#[test]
fn without_shared_locks_the_later_of_two_trainers_has_the_run() {
    for locks in ["none", "local"] {
        let rig = Rig::stopped();
        let trainer = |moment| {
            let mut command = rig.with_fault(TRAIN, moment, FREEZE);
            command.env("LOCKS", locks);
            command
        };
        let first = frozen(trainer("sync 0002.safetensors 1"));
        let said = ended(&trainer("write never 1").output().unwrap(), 0);
        assert_eq!(said.contains("warning: run: its file system cannot lock it"), locks == "none");
        assert_says(&ended(&thaw(first), 1), "taken by another trainer");
        assert_eq!(rig.outcome(), *UNBROKEN);
    }
}

#[test]
fn the_time_that_a_trainer_is_suspended_is_not_running_time() {
    let (rig, pause) = (Rig::new(), Duration::from_secs(2));
    let started = Instant::now();
    let trainer = frozen(rig.with_fault(TRAIN, "write 0001.safetensors 1", FREEZE));
    sleep(pause);
    ended(&thaw(trainer), 0);
    let awake = started.elapsed() - pause;
    let seconds = rig.json("info run")["seconds"].as_f64().unwrap();
    assert!(seconds <= awake.as_secs_f64(), "{seconds} s of {awake:?}");
}

#[test]
fn a_folder_with_other_files_is_not_taken() {
    let rig = Rig::new();
    rig.refuses("train tiny.toml --run .", "holds files that are not a training run");
    rig.refuses("train tiny.toml --run . --dry-run", "holds files that are not a training run");
    rig.refuses("train tiny.toml --run tiny.toml", "tiny.toml");
    rig.refuses("verify .", "not a training run");
    rig.refuses("verify nowhere", "nowhere");
}
