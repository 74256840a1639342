//! Programs in the background.

use std::{
    fs::{self, File},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use tempfile::NamedTempFile;

/// Only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

/// It is killed when it is dropped.
pub struct Process {
    child: Child,
    log: NamedTempFile,
}

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        let file = File::options().append(true).open(log.path()).unwrap();
        command.stdin(Stdio::null()).stdout(file.try_clone().unwrap()).stderr(file);
        let child = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        Self { child, log }
    }

    /// All its output so far.
    pub fn said(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.log.path()).unwrap()).into_owned()
    }

    /// Waits for a line that holds `part`, and returns the rest of it.
    #[track_caller]
    pub fn says(&mut self, part: &str) -> String {
        let rest = wait_for(|| {
            let has_ended = self.child.try_wait().unwrap().is_some();
            let said = self.said();
            let rest = said.split_once(part).and_then(|(_, rest)| rest.split_once('\n'));
            rest.map(|(rest, _)| Some(rest.to_owned())).or(has_ended.then_some(None))
        });
        rest.flatten().unwrap_or_else(|| panic!("{part:?} is not in:\n{}", self.said()))
    }

    /// Waits for it to end with `code`, and returns all its output.
    #[track_caller]
    pub fn ends(&mut self, code: i32) -> String {
        let status = wait_for(|| self.child.try_wait().unwrap());
        assert_eq!(status.and_then(|status| status.code()), Some(code), "{}", self.said());
        self.said()
    }

    pub fn signal(&self, name: &str) {
        let status = Command::new("kill").args(["-s", name, &self.child.id().to_string()]).status();
        assert!(status.unwrap().success());
    }

    #[track_caller]
    pub fn interrupt(&mut self) -> String {
        self.signal("INT");
        self.ends(130)
    }

    pub fn kill(&mut self) {
        let _ = self.child.kill();
        self.child.wait().unwrap();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

pub fn wait_for<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        if let Some(found) = attempt() {
            return Some(found);
        }
        sleep(Duration::from_millis(10));
    }
    None
}

#[track_caller]
pub fn assert_silent_on(text: &str, part: &str) {
    assert!(!text.contains(part), "{part:?} is in:\n{text}");
}
