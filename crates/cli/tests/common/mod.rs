//! Runs the real binary in a folder of its own.

// Each test file uses its own part of this module.
#![allow(dead_code)]

use std::{
    path::{Path, PathBuf},
    process::{Command, Output},
};

use outflank_infer::{Architecture, Network, Weights};
use serde_json::Value;

/// A temporary working folder.
pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder with an untrained model.
    pub fn with_model(name: &str) -> Self {
        let (sandbox, weights) = (Self::new(), Weights::random(Architecture::default(), 1));
        sandbox.write(name, Network::new(&weights).to_safetensors());
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// Reads a file and removes it.
    pub fn take(&self, name: &str) -> Vec<u8> {
        let content = self.read(name);
        std::fs::remove_file(self.path(name)).unwrap();
        content
    }

    /// `outflank` with these arguments, split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
        command.args(shell_words::split(arguments).unwrap()).current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// The standard output of a command that must succeed.
    pub fn ok(&self, arguments: &str) -> String {
        succeeded(arguments, self.run(arguments))
    }

    /// The standard output of a command that must succeed on this standard input.
    pub fn converse(&self, arguments: &str, input: impl AsRef<[u8]>) -> String {
        self.write("input", input);
        let input = std::fs::File::open(self.path("input")).unwrap();
        succeeded(arguments, self.command(arguments).stdin(input).output().unwrap())
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{arguments} --json"))).unwrap()
    }

    /// Asserts that a command is refused as bad input, with a message that holds `cause`, and that
    /// it leaves no file behind.
    pub fn refuses(&self, arguments: &str, cause: &str) {
        let before = files_under(self.0.path());
        let output = self.run(arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{arguments}: {message}");
        assert!(message.contains(cause) && output.stdout.is_empty(), "{arguments}: {message}");
        assert_eq!(files_under(self.0.path()), before, "{arguments}");
    }
}

fn succeeded(arguments: &str, output: Output) -> String {
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> =
        folder.read_dir().into_iter().flatten().map(|e| e.unwrap().path()).collect();
    files.extend(files.clone().iter().flat_map(|path| files_under(path)));
    files.sort();
    files
}

/// A path as this system writes it.
pub fn native(path: &str) -> String {
    path.replace('/', std::path::MAIN_SEPARATOR_STR)
}

/// A file of the public test data.
pub fn public_data(name: &str) -> PathBuf {
    Path::new(&std::env::var_os("OUTFLANK_TEST_DATA").expect("OUTFLANK_TEST_DATA is set"))
        .join(name)
}

#[track_caller]
pub fn assert_says(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}
