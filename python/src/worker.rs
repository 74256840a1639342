//! Long work without the GIL.
//!
//! The work runs on a thread of its own. The Python thread that asked for it waits, looks out for
//! Ctrl-C, and makes every call into Python that the work needs. So a callback always runs on the
//! caller's thread, within whatever context that has entered.

use std::{
    panic::{self, AssertUnwindSafe},
    process,
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::Duration,
};

use outflank_app::Error;
use outflank_arena::Stop;
use pyo3::{
    exceptions::{PyKeyboardInterrupt, PyRuntimeError, PyRuntimeWarning, PyValueError},
    prelude::*,
};
use serde::Serialize;

/// The longest wait between two looks for Ctrl-C.
pub const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// That of a program's main thread, on which the commands otherwise run.
const STACK_BYTES: usize = 8 << 20;

type Job<S> = Box<dyn FnOnce(&mut S) + Send>;

enum Message {
    Call(Box<dyn FnOnce(Python) -> PyResult<()> + Send>),
    Done,
}

/// The waiting Python thread, as the work sees it.
#[derive(Clone, Debug)]
pub struct Caller {
    messages: Sender<Message>,
    /// Raised by Ctrl-C, and by an exception in any call.
    pub stop: Stop,
}

impl Caller {
    /// Has a call made, and does not wait for it.
    pub fn tell(&self, call: impl FnOnce(Python) -> PyResult<()> + Send + 'static) {
        // Nobody listens to work that was abandoned.
        let _ = self.messages.send(Message::Call(Box::new(call)));
    }

    /// Gives a `RuntimeWarning`.
    pub fn warn(&self, warning: &str) {
        let warning = outflank::harmless(warning);
        self.tell(move |py| {
            let arguments = (warning, py.get_type::<PyRuntimeWarning>());
            py.import("warnings")?.call_method1("warn", arguments).map(drop)
        });
    }

    /// What a call returns, unless it raises or the work has been stopped.
    pub fn ask<T: Send + 'static>(
        &self,
        call: impl FnOnce(Python) -> PyResult<T> + Send + 'static,
    ) -> Option<T> {
        self.ask_while(call, || {})
    }

    /// [`Self::ask`], with something to do while the call is made.
    pub fn ask_while<T: Send + 'static>(
        &self,
        call: impl FnOnce(Python) -> PyResult<T> + Send + 'static,
        meanwhile: impl FnOnce(),
    ) -> Option<T> {
        let ((reply, answer), stop) = (mpsc::channel(), self.stop.clone());
        self.tell(move |py| {
            if !stop.is_raised() {
                // The work goes on as soon as `reply` is dropped, and must find the flag up.
                let _ = reply.send(call(py).inspect_err(|_| _ = stop.raise())?);
            }
            Ok(())
        });
        meanwhile();
        answer.recv().ok()
    }
}

/// A thread that keeps a state `S` from job to job.
pub struct Worker<S> {
    jobs: Sender<Job<S>>,
    messages: Receiver<Message>,
    pub caller: Caller,
    process: u32,
    /// Whether a second Ctrl-C still waits for the job to end.
    pub is_patient: bool,
}

impl<S: Default + 'static> Worker<S> {
    pub fn start() -> PyResult<Self> {
        let ((jobs, queue), (sender, messages)) = (mpsc::channel::<Job<S>>(), mpsc::channel());
        let caller = Caller { messages: sender, stop: Stop::default() };
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let mut state = S::default();
            queue.into_iter().for_each(|job| job(&mut state));
        })?;
        Ok(Self { jobs, messages, caller, process: process::id(), is_patient: false })
    }

    /// Whether it can take another job. A fork has a copy of it, but not its thread.
    pub fn is_usable(&self) -> bool {
        !self.caller.stop.is_raised() && self.process == process::id()
    }

    /// Does a job. The first exception on the way stops it, and is raised once it has ended.
    pub fn run<T: Send + 'static>(
        &mut self,
        py: Python,
        job: impl FnOnce(&mut S, &Caller) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let ((reply, answer), caller) = (mpsc::channel(), self.caller.clone());
        let job = move |state: &mut S| {
            let _ = panic::catch_unwind(AssertUnwindSafe(|| _ = reply.send(job(state, &caller))));
            let _ = caller.messages.send(Message::Done);
        };
        let _ = self.jobs.send(Box::new(job));
        self.serve(py)?;
        let bug = |_| Error::other("Outflank has a bug, which standard error describes");
        answer.try_recv().map_err(bug).flatten().map_err(exception)
    }

    fn serve(&mut self, py: Python) -> PyResult<()> {
        let mut outcome = Ok(());
        loop {
            let messages = &mut self.messages;
            let served = match py.detach(move || messages.recv_timeout(SIGNAL_INTERVAL)) {
                Ok(Message::Done) => return outcome,
                Ok(Message::Call(call)) => call(py),
                Err(_) => Ok(()),
            };
            if let Err(error) = served.and_then(|()| py.check_signals()) {
                self.caller.stop.raise();
                let insists = outcome.is_err() && error.is_instance_of::<PyKeyboardInterrupt>(py);
                if insists && !self.is_patient {
                    return Err(error);
                }
                outcome = outcome.and(Err(error));
            }
        }
    }
}

/// Does one job on a worker of its own.
pub fn run_quietly<T: Send + 'static>(
    py: Python,
    job: impl FnOnce(&Caller) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    Worker::start()?.run(py, |(), caller| job(caller))
}

/// A job's result as dicts and lists, with the keys of the command's JSON.
pub fn to_python<'py>(py: Python<'py>, result: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    let text = serde_json::to_string(result).map_err(|error| exception(Error::other(error)))?;
    py.import("json")?.call_method1("loads", (text,))
}

pub fn exception(error: Error) -> PyErr {
    match error {
        Error::Input(message) => PyValueError::new_err(message),
        Error::Other(message) => PyRuntimeError::new_err(message),
        Error::Interrupted => PyKeyboardInterrupt::new_err(()),
        Error::OutputClosed => PyRuntimeError::new_err("the output was closed by its reader"),
    }
}
