//! Where a command's output goes in Python.

use std::{
    io, mem,
    path::Path,
    sync::{Arc, Mutex, mpsc::Sender},
};

use indicatif::{ProgressDrawTarget, TermLike};
use outflank::host::Host;
use outflank_arena::Stop;
use outflank_store::Metric;
use outflank_trainer::Event;
use pyo3::{exceptions::PyRuntimeWarning, prelude::*};

use crate::worker::Caller;

const REDRAWS_A_SECOND: u8 = 10;

/// Who wants what of a command.
#[derive(Default)]
pub struct Audience {
    /// Takes the lines of the result.
    pub result: Option<Sender<String>>,
    /// Whether progress is written to `sys.stderr`.
    pub shows_progress: bool,
    /// The columns there, if a line can be redrawn.
    pub columns: Option<u16>,
    /// Is called with a run's folder as that is opened, and then with each line of metrics too.
    pub observer: Option<Arc<Py<PyAny>>>,
}

pub struct Terminal {
    pub caller: Caller,
    pub audience: Audience,
}

impl Host for Terminal {
    fn say(&self, line: &str) {
        self.audience.result.as_ref().map(|result| result.send(line.to_owned()));
    }

    fn note(&self, line: &str) {
        // An error that a command goes on after is a warning to Python.
        if let Some(("warning" | "error", warning)) = line.split_once(": ") {
            let warning = warning.to_owned();
            self.caller.tell(move |py| {
                let arguments = (warning, py.get_type::<PyRuntimeWarning>());
                py.import("warnings")?.call_method1("warn", arguments).map(drop)
            });
        } else if self.audience.shows_progress {
            write(&self.caller, format!("{line}\n"));
        }
    }

    fn bar_target(&self) -> ProgressDrawTarget {
        let Some(columns) = self.audience.columns else { return ProgressDrawTarget::hidden() };
        let line = Line { caller: self.caller.clone(), columns, pending: Mutex::default() };
        ProgressDrawTarget::term_like_with_hz(Box::new(line), REDRAWS_A_SECOND)
    }

    fn stop(&self) -> Stop {
        self.caller.stop.clone()
    }

    fn observe(&self, folder: &Path, event: &Event) {
        let metric = match *event {
            Event::Started { .. } => None,
            Event::Metrics(metric) => Some(Metric::Training(metric.clone())),
            Event::Rated(metric) => Some(Metric::Rating(metric.clone())),
            _ => return,
        };
        let Some(observer) = self.audience.observer.clone() else { return };
        let line = metric.map(|it| serde_json::to_string(&it).expect("plain data is valid JSON"));
        let folder = folder.to_owned();
        self.caller.ask(move |py| observer.call1(py, (folder, line)).map(drop));
    }
}

/// Notebooks replace `sys.stderr`, and do not show the process's own.
fn write(caller: &Caller, text: String) {
    caller.tell(move |py| {
        let stderr = py.import("sys")?.getattr("stderr")?;
        stderr.call_method1("write", (text,))?;
        stderr.call_method0("flush").map(drop)
    });
}

/// One line that is redrawn by carriage returns alone, which is all that a notebook obeys.
#[derive(Debug)]
struct Line {
    caller: Caller,
    columns: u16,
    pending: Mutex<String>,
}

impl TermLike for Line {
    fn width(&self) -> u16 {
        self.columns
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        self.pending.lock().expect("nothing panics with it").push_str(text);
        Ok(())
    }

    fn write_line(&self, text: &str) -> io::Result<()> {
        self.write_str(&format!("{text}\n"))
    }

    fn clear_line(&self) -> io::Result<()> {
        self.write_str(&format!("\r{}\r", " ".repeat(self.columns.into())))
    }

    fn flush(&self) -> io::Result<()> {
        write(&self.caller, mem::take(&mut self.pending.lock().expect("nothing panics with it")));
        Ok(())
    }

    fn move_cursor_up(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_down(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_right(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_left(&self, _: usize) -> io::Result<()> {
        Ok(())
    }
}
