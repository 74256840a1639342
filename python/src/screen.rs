//! Where progress goes in Python.

use std::{io, mem, sync::Mutex};

use indicatif::{ProgressDrawTarget, TermLike};
use outflank::screen::Screen;
use pyo3::prelude::*;

use crate::{arguments::Keywords, worker::Caller};

const REDRAWS_A_SECOND: u8 = 10;

/// `sys.stderr` for progress, and `warnings` for warnings.
pub struct Stderr {
    caller: Caller,
    shows_progress: bool,
    /// Its columns, if a line can be redrawn.
    columns: Option<u16>,
}

impl Stderr {
    pub fn new(keywords: &Keywords, caller: &Caller) -> PyResult<Self> {
        let shows_progress = keywords.read("progress", Bound::is_truthy)?.unwrap_or(false);
        Ok(Self { caller: caller.clone(), shows_progress, columns: keywords.parse("columns")? })
    }
}

impl Screen for Stderr {
    fn note(&self, line: &str) {
        if self.shows_progress {
            write(&self.caller, outflank::harmless(line) + "\n");
        }
    }

    fn warn(&self, warning: &str) {
        self.caller.warn(warning);
    }

    fn bar_target(&self) -> ProgressDrawTarget {
        let Some(columns) = self.columns else { return ProgressDrawTarget::hidden() };
        let line = Line { caller: self.caller.clone(), columns, pending: Mutex::default() };
        ProgressDrawTarget::term_like_with_hz(Box::new(line), REDRAWS_A_SECOND)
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
