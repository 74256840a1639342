//! A tiny run, ways to harm it, and what it should come to.

use std::{
    fs,
    hash::{DefaultHasher, Hasher},
    ops::Deref,
    os::unix::process::ExitStatusExt,
    path::{Path, PathBuf},
    process::{Child, Command, Output, Stdio},
    sync::LazyLock,
    thread::sleep,
    time::Duration,
};

use serde_json::Value;

use crate::common::Sandbox;

pub const TINY: &str = include_str!("../../../trainer/tests/runs/tiny.toml");

pub const TRAIN: &str = "train tiny.toml --run run";

/// What `faults.rs` can do to a call.
pub const KILL: &str = "signal 9";
pub const CTRL_C: &str = "signal 2";
pub const TERMINATE: &str = "signal 15";
pub const HANG_UP: &str = "signal 1";
pub const FREEZE: &str = "signal 19";
pub const DISK_FULL: &str = "errno 28";
pub const IO_ERROR: &str = "errno 5";

/// Holds what the tests share.
static SHARED: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("reliability");
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
});

pub static FAULTS: LazyLock<PathBuf> = LazyLock::new(|| {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reliability/faults.rs");
    let library = SHARED.join("faults.so");
    let flags = ["--edition=2024", "--crate-type=cdylib", source, "-o"];
    succeed(Command::new("rustc").args(flags).arg(&library));
    library
});

/// What the tiny run comes to when nothing disturbs it.
pub static UNBROKEN: LazyLock<Outcome> = LazyLock::new(|| {
    let rig = Rig::new();
    rig.ok(&format!("{TRAIN} --threads 1"));
    rig.outcome()
});

static STOPPED: LazyLock<PathBuf> = LazyLock::new(|| {
    let (rig, folder) = (Rig::new(), SHARED.join("stopped"));
    // The first write is the shard's header, and each of the others is a job's four games.
    rig.stop("", "write .shard 7");
    rig.stop("", "write .shard 4");
    copy(&rig.path("run"), &folder);
    folder
});

/// A working folder with the tiny config, whose run is called `run`.
pub struct Rig(Sandbox);

impl Deref for Rig {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.0
    }
}

/// All that must repeat.
#[derive(Debug, PartialEq)]
pub struct Outcome {
    /// Hashes of the exported `best` and `latest`.
    pub models: [u64; 2],
    pub status: Value,
    pub metrics: Vec<Value>,
}

impl Rig {
    pub fn new() -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("tiny.toml", TINY);
        Self(sandbox)
    }

    /// With a run that has been stopped twice: it has snapshots at 16 and 32 games, checkpoints 0
    /// and 1, and 40 stored games.
    pub fn stopped() -> Self {
        let rig = Self::new();
        copy(&STOPPED, &rig.path("run"));
        rig
    }

    /// Trains with further `flags`, until `faults.rs` does `harm` at the call named by `moment`.
    pub fn train_until(&self, flags: &str, moment: &str, harm: &str) -> Output {
        self.with_fault(&format!("{TRAIN} {flags}"), moment, harm).output().unwrap()
    }

    pub fn with_fault(&self, arguments: &str, moment: &str, harm: &str) -> Command {
        let mut command = self.command(arguments);
        command.env("LD_PRELOAD", &*FAULTS).env("FAULT", format!("{moment} {harm}"));
        command.env("HEAR_HANG_UP", "1");
        command
    }

    pub fn stop(&self, flags: &str, moment: &str) {
        ended(&self.train_until(flags, moment, CTRL_C), 130);
    }

    /// Returns what the trainer said before it died.
    pub fn kill(&self, flags: &str, moment: &str) -> String {
        let output = self.train_until(flags, moment, KILL);
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.signal(), Some(9), "{moment}: {said}");
        said
    }

    /// The standard error of a command that must end with `code`.
    pub fn said(&self, arguments: &str, code: i32) -> String {
        ended(&self.run(arguments), code)
    }

    /// Trains to the end, which must be that of the unbroken run. Returns what the trainer said.
    pub fn finish(&self) -> String {
        let said = self.said(TRAIN, 0);
        assert_eq!(self.outcome(), *UNBROKEN, "{said}");
        said
    }

    pub fn outcome(&self) -> Outcome {
        self.ok("verify run");
        let status = serde_json::from_slice(&self.read("run/status.json")).unwrap();
        let metrics = String::from_utf8(self.read("run/metrics.jsonl")).unwrap();
        Outcome {
            models: ["run", "run@latest"].map(|model| self.export(model)),
            status: timeless(status),
            metrics: metrics.lines().map(|l| timeless(serde_json::from_str(l).unwrap())).collect(),
        }
    }

    /// The files that `verify` blames.
    pub fn blamed(&self) -> Vec<String> {
        let output = self.run("verify run --json");
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        let problems = report["problems"].as_array().unwrap();
        assert_eq!(output.status.code(), Some(i32::from(!problems.is_empty())));
        problems.iter().map(|problem| problem["path"].as_str().unwrap().to_owned()).collect()
    }

    /// Each file of the run but its lock, with a hash of its bytes.
    pub fn contents(&self) -> Vec<(String, u64)> {
        let files = [".", "games", "checkpoints", "snapshots"].map(|folder| self.files(folder, ""));
        let hashed = |file: String| Some((file.clone(), hash(&fs::read(self.path(&file)).ok()?)));
        files
            .concat()
            .into_iter()
            .filter(|file| !file.ends_with("/lock"))
            .filter_map(hashed)
            .collect()
    }

    /// A hash of a model's exported bytes.
    pub fn export(&self, model: &str) -> u64 {
        self.ok(&format!("export {model} --out export.safetensors"));
        hash(&self.read("export.safetensors"))
    }

    /// The files of one of the run's folders that have this extension, as `run/<folder>/<name>`.
    pub fn files(&self, folder: &str, extension: &str) -> Vec<String> {
        let entries = self.path("run").join(folder).read_dir().into_iter().flatten();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut files: Vec<_> = (names.filter(|name| name.ends_with(extension)))
            .map(|name| format!("run/{folder}/{name}"))
            .collect();
        files.sort();
        files
    }

    /// The games that the newest snapshot has learnt from.
    pub fn snapshot_games(&self) -> u64 {
        self.files("snapshots", ".snapshot").last().map_or(0, |file| number_of(file))
    }

    /// The games in the last shard's whole frames, counted as `docs/formats.md` says.
    pub fn stored_games(&self) -> u64 {
        let Some(file) = self.files("games", ".shard").pop() else { return 0 };
        let (bytes, mut end) = (self.read(&file), number_of(&file));
        let mut rest = &bytes[16..];
        while let Some((header, tail)) = rest.split_first_chunk::<12>() {
            let length = u32::from_le_bytes(*header.first_chunk().unwrap());
            let Some((payload, tail)) = tail.split_at_checked(length as usize) else { break };
            let [first, count] = [0, 1].map(|i| u64::from_le_bytes(payload.as_chunks().0[i]));
            (end, rest) = (first + count, tail);
        }
        end
    }

    /// Changes a file, and returns its new bytes.
    pub fn edit(&self, file: &str, change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
        let mut bytes = self.read(file);
        change(&mut bytes);
        self.write(file, &bytes);
        bytes
    }

    /// Flips a bit in the middle of a file, and returns its new bytes.
    pub fn flip(&self, file: &str) -> Vec<u8> {
        self.edit(file, |bytes| {
            let middle = bytes.len() / 2;
            bytes[middle] ^= 1;
        })
    }
}

/// The standard error of a process that must have ended with `code`.
pub fn ended(output: &Output, code: i32) -> String {
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    assert_eq!(output.status.code(), Some(code), "{said}");
    said
}

/// Starts a command, and waits until it has been frozen.
pub fn frozen(mut command: Command) -> Child {
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    while !fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap().contains(") T ") {
        assert_eq!(child.try_wait().unwrap(), None);
        sleep(Duration::from_millis(10));
    }
    child
}

/// Lets a process go on to its end, however often it is frozen again.
pub fn thaw(mut child: Child) -> Output {
    while child.try_wait().unwrap().is_none() {
        signal(&child, "CONT");
        sleep(Duration::from_millis(10));
    }
    child.wait_with_output().unwrap()
}

pub fn signal(child: &Child, name: &str) {
    succeed(Command::new("sh").arg("-c").arg(format!("kill -{name} {}", child.id())));
}

pub fn succeed(command: &mut Command) {
    ended(&command.output().unwrap(), 0);
}

pub fn copy(from: &Path, to: &Path) {
    succeed(Command::new("cp").arg("-R").args([from, to]));
}

pub fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

pub fn number_of(file: &str) -> u64 {
    Path::new(file).file_stem().unwrap().to_str().unwrap().parse().unwrap()
}

/// A stored JSON object without what depends on the clock or on the first start's settings. Its own
/// checksum does, but not those that it lists.
fn timeless(mut object: Value) -> Value {
    let fields = object.as_object_mut().unwrap();
    fields.retain(|key, _| !["seconds", "crc32", "run_id"].contains(&key.as_str()));
    for checkpoint in
        fields.get_mut("checkpoints").and_then(Value::as_array_mut).into_iter().flatten()
    {
        checkpoint["seconds"].take();
    }
    object
}
