//! A conversation in lines with a program that may hang, die or flood.

use std::{
    io::{self, BufReader, Read, Write},
    path::{self, Path, PathBuf},
    process::{Child, Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread::{self, JoinHandle},
    time::Duration,
};

use outflank_arena::{Clock, Stopwatch};

use super::{EngineError, Program, answer::excerpt, group::Group};
use crate::lines::{Line, read_line};

/// How often a wait looks whether the program has died or the match has been stopped.
const POLL: Duration = Duration::from_millis(50);
/// How long a program that is ending gets to finish by itself.
const GRACE: Duration = Duration::from_millis(250);
/// The most output between a request and its answer: hours of search statistics.
const MAX_ANSWER_BYTES: usize = 4 << 20;
/// Lines read ahead. Beyond them, a program that floods is held up by its pipe.
const READ_AHEAD: usize = 64;

/// A running program.
pub(super) struct Process {
    program: Program,
    child: Child,
    lines: Receiver<Line>,
    /// Yields the last line on standard error, once that is closed.
    last_words: Option<JoinHandle<Option<String>>>,
    request: String,
    stopwatch: Stopwatch,
    /// What it read at the request.
    asked: Duration,
    timeout: Duration,
    answer_bytes: usize,
    group: Option<Group>,
}

impl Process {
    pub(super) fn start(program: &Program) -> Result<Self, EngineError> {
        Self::spawn(program)
            .map_err(|cause| EngineError::Start { command: program.command.clone(), cause })
    }

    fn spawn(program: &Program) -> io::Result<Self> {
        let mut command = Command::new(executable(program)?);
        command.args(&program.arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(folder) = &program.folder {
            command.current_dir(folder);
        }
        let (mut child, group) = Group::spawn(&mut command)?;

        let (sender, lines) = mpsc::sync_channel(READ_AHEAD);
        let output = lines_of(child.stdout.take().expect("it is piped"));
        thread::spawn(move || output.map(|line| sender.send(line)).all(|sent| sent.is_ok()));
        let errors = lines_of(child.stderr.take().expect("it is piped"));
        let last_words = thread::spawn(move || {
            errors.filter(|line| !line.text.is_empty()).last().map(|line| excerpt(&line.text))
        });
        Ok(Self {
            program: program.clone(),
            child,
            lines,
            last_words: Some(last_words),
            request: String::new(),
            stopwatch: Stopwatch::start(),
            asked: Duration::ZERO,
            timeout: program.timeout,
            answer_bytes: 0,
            group: Some(group),
        })
    }

    /// Sends a line, and starts the clock for its answer.
    pub(super) fn send(&mut self, request: &str) -> Result<(), EngineError> {
        (self.request, self.answer_bytes) = (excerpt(request), 0);
        (self.asked, self.timeout) = (self.stopwatch.elapsed(), self.program.timeout);
        let input = self.child.stdin.as_mut().expect("it is piped until the drop");
        input.write_all(format!("{request}\n").as_bytes()).map_err(|_| self.gone())
    }

    /// Waits for the answer to the last line until the flag of `clock` has fallen, if it has one.
    pub(super) fn wait_by(&mut self, clock: &Clock) {
        self.timeout = clock.left().map_or(self.timeout, |left| left.saturating_add(GRACE));
    }

    /// Waits for the next line.
    pub(super) fn receive(&mut self) -> Result<String, EngineError> {
        let timeout = self.timeout;
        let mut has_exited = false;
        loop {
            if self.program.stop.is_raised() {
                return Err(EngineError::Stopped);
            }
            if self.waited() > timeout {
                return Err(EngineError::Silent { request: self.request.clone(), timeout });
            }
            match self.lines.recv_timeout(POLL) {
                Ok(line) => return self.admit(line),
                // A child of the program may hold its output open after it has died. The extra
                // round lets a last line arrive.
                Err(RecvTimeoutError::Timeout) if !has_exited => {
                    has_exited = self.status().is_some()
                }
                Err(_) => return Err(self.gone()),
            }
        }
    }

    /// Skips lines until `answer` finds something in one.
    pub(super) fn receive_until<T>(
        &mut self,
        answer: impl Fn(&str) -> Option<T>,
    ) -> Result<T, EngineError> {
        loop {
            if let Some(found) = answer(self.receive()?.trim_start()) {
                return Ok(found);
            }
        }
    }

    fn admit(&mut self, line: Line) -> Result<String, EngineError> {
        self.answer_bytes += line.text.len() + 1;
        if line.is_cut || self.answer_bytes > MAX_ANSWER_BYTES {
            return Err(EngineError::Flood { request: self.request.clone() });
        }
        Ok(line.text)
    }

    fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    /// The error for a program that no longer talks, with all that can be learnt about why.
    fn gone(&mut self) -> EngineError {
        let timeout = self.timeout;
        self.wait_until(timeout, |process| process.status().is_some());
        let status = self.status();
        // Its children may hold its standard error open.
        self.group = None;
        self.wait_until(timeout, |it| it.last_words.as_ref().is_none_or(JoinHandle::is_finished));
        let listener = self.last_words.take().filter(JoinHandle::is_finished);
        let last_words = listener.and_then(|listener| listener.join().ok()?);
        EngineError::Gone { request: self.request.clone(), status, last_words }
    }

    fn waited(&self) -> Duration {
        self.stopwatch.elapsed() - self.asked
    }

    /// Waits for something to have `happened`, for at most `limit` from now, or until a stop.
    fn wait_until(&mut self, limit: Duration, happened: impl Fn(&mut Self) -> bool) {
        let deadline = self.waited().saturating_add(limit);
        while !happened(self) && self.waited() < deadline && !self.program.stop.is_raised() {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // In both protocols, the end of the input asks a program to exit.
        self.child.stdin = None;
        self.wait_until(GRACE, |process| process.status().is_some());
        // These fail only if it is gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The command as the system should be given it. Platforms differ on whether a relative path
/// starts from the old working folder or the new.
fn executable(program: &Program) -> io::Result<PathBuf> {
    let command = Path::new(&program.command);
    match &program.folder {
        Some(folder) if command.components().count() > 1 => path::absolute(folder.join(command)),
        _ => Ok(command.to_owned()),
    }
}

fn lines_of(pipe: impl Read) -> impl Iterator<Item = Line> {
    let mut pipe = BufReader::new(pipe);
    std::iter::from_fn(move || read_line(&mut pipe).ok()?)
}
