//! A disk that is full, failing or read-only.

use std::{
    fs,
    os::unix::{fs::MetadataExt, process::CommandExt},
    path::Path,
    process::Command,
};

use crate::{
    common::assert_says,
    rig::{DISK_FULL, IO_ERROR, Rig, TRAIN, copy, ended, succeed},
};

const NOBODY: u32 = 65534;

#[test]
fn a_failed_write_or_sync_names_its_file_and_the_run_goes_on_once_the_disk_does() {
    let rig = Rig::stopped();
    let faults = [
        ("write config.toml 1", DISK_FULL, "run/config.toml"),
        ("write status.json 1", DISK_FULL, "run/status.json"),
        ("write .shard 2", DISK_FULL, "run/games/000000000000.shard"),
        ("write metrics.jsonl 1", DISK_FULL, "run/metrics.jsonl"),
        ("sync .shard 2", IO_ERROR, "run/games/000000000000.shard"),
        ("write .safetensors 1", DISK_FULL, "run/checkpoints/0002.safetensors"),
        ("sync .safetensors 1", IO_ERROR, "run/checkpoints/0002.safetensors"),
        ("sync metrics.jsonl 2", IO_ERROR, "run/metrics.jsonl"),
        ("write .snapshot 5", DISK_FULL, "run/snapshots/000000000096.snapshot"),
        ("sync .snapshot 1", IO_ERROR, "run/snapshots/000000000096.snapshot"),
        ("rename .snapshot 1", IO_ERROR, "run/snapshots/000000000096.snapshot"),
    ];
    for (moment, error, file) in faults {
        let said = ended(&rig.train_until("", moment, error), 1);
        let cause = if error == DISK_FULL { "No space left" } else { "Input/output error" };
        assert_says(&said, &format!("error: {file}: cannot write it: {cause}"));
        assert_eq!(rig.snapshot_games(), 32, "{moment}");
        for folder in [".", "checkpoints", "snapshots"] {
            assert_eq!(rig.files(folder, ".tmp"), [""; 0], "{moment}");
        }
        rig.ok("verify run");
    }
    assert_says(&rig.finish(), "Resuming at 32 games, with 96 stored");
}

#[test]
fn prune_makes_room_on_a_full_disk_and_deletes_nothing_on_a_failing_one() {
    let rig = Rig::stopped();
    rig.finish();
    let (before, best) = (rig.contents(), rig.export("run"));
    let prune = |error| {
        let mut command = rig.with_fault("prune run --yes", "write run/ 1", error);
        command.env("ROOM_AFTER", ".shard").output().unwrap()
    };
    assert_says(&ended(&prune(IO_ERROR), 1), "run/status.json: cannot write it");
    assert_eq!(rig.contents(), before);

    ended(&prune(DISK_FULL), 0);
    assert!(rig.blamed().is_empty() && rig.files("snapshots", "").is_empty());
    assert_eq!((&rig.json("info run")["pruned"], rig.export("run")), (&true.into(), best));
}

#[test]
fn a_limit_on_file_size_is_an_error_that_names_the_file() {
    let rig = Rig::stopped();
    let mut limited = Command::new("sh");
    limited.args(["-c", &format!("ulimit -f 1000; exec \"$0\" {TRAIN}")]);
    let output = limited.arg(env!("CARGO_BIN_EXE_outflank")).current_dir(rig.path("")).output();
    assert_says(&ended(&output.unwrap(), 1), "0002.safetensors: cannot write it: File too large");
}

#[test]
fn an_output_that_is_cut_short_leaves_the_old_file_and_no_other() {
    let rig = Rig::stopped();
    let outputs = [
        "games run --to pgn --out old.pgn",
        "games run --to npz --out old.npz",
        "report run --out old.html",
        "export run --out old.onnx",
    ];
    for command in outputs {
        let file = command.rsplit(' ').next().unwrap();
        rig.write(file, "old");
        let before = rig.files(".", "");
        ended(&rig.with_fault(command, "sync .tmp 1", DISK_FULL).output().unwrap(), 1);
        assert_eq!((rig.read(file), rig.files(".", "")), (b"old".into(), before), "{command}");
    }
}

#[test]
fn a_read_only_run_can_be_read_and_training_names_what_it_may_not_touch() {
    let rig = Rig::stopped();
    // Permissions do not bind root, and another user may not be able to reach the binary.
    copy(Path::new(env!("CARGO_BIN_EXE_outflank")), &rig.path("outflank"));
    let is_root = fs::metadata(rig.path("")).unwrap().uid() == 0;
    let unprivileged = |arguments: &str, code| {
        let mut command = Command::new(rig.path("outflank"));
        if is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        ended(&command.args(arguments.split(' ')).current_dir(rig.path("")).output().unwrap(), code)
    };
    let chmod = |mode, path| succeed(Command::new("chmod").args(["-R", mode]).arg(rig.path(path)));
    chmod("a+rwX", "");

    chmod("a-w", "run");
    assert_says(&unprivileged(TRAIN, 1), "run/lock: cannot write it: Permission denied");
    assert_says(&unprivileged("train tiny.toml --run run/new", 1), "run/new: cannot write it");
    for reader in ["info run", "verify run", "export run@latest --out model.safetensors"] {
        unprivileged(reader, 0);
    }
    chmod("a+w", "run");

    // A file that cannot be read is not damaged, and is no reason to fall back.
    chmod("a-r", "run/snapshots/000000000032.snapshot");
    assert_says(&unprivileged(TRAIN, 2), "000000000032.snapshot: cannot read it: Permission");
    unprivileged("verify run", 1);
    chmod("a+r", "run");

    chmod("a-w", "run/checkpoints");
    assert_says(&unprivileged(TRAIN, 1), "0002.safetensors: cannot write it: Permission denied");
    chmod("a+w", "run");
    rig.finish();
}
