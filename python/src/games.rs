//! Games as batches of training data.

use std::{collections::VecDeque, path::PathBuf, sync::Mutex};

use outflank_app::{Error, convert::Sampler, game_file::GameSource};
use outflank_records::npz::{ARRAYS, Sample};
use pyo3::{exceptions::PyRuntimeError, prelude::*, types::PyDict};

use crate::{
    arrays,
    board::value_error,
    worker::{Caller, Worker},
};

/// Positions in batches, each a dict of the arrays that `outflank games --to npz` writes.
#[pyclass(module = "outflank")]
pub struct Games {
    /// The lock is never contended: it only makes the class `Sync`.
    worker: Mutex<Worker<Option<Stream>>>,
    batch_size: usize,
}

#[pymethods]
impl Games {
    /// Opens a run or a file of games, for its games from `start` to just before `stop`.
    #[new]
    #[pyo3(signature = (source, *, batch_size=4096, start=0, stop=None))]
    fn new(
        py: Python,
        source: PathBuf,
        batch_size: usize,
        start: u64,
        stop: Option<u64>,
    ) -> PyResult<Self> {
        if batch_size == 0 {
            return Err(value_error("batch_size must be at least 1"));
        }
        let range = (start > 0 || stop.is_some()).then(|| start..stop.unwrap_or(u64::MAX));
        let mut worker = Worker::start()?;
        worker.run(py, move |stream: &mut Option<_>, caller| {
            let mut games = GameSource::open(&source, range, Default::default())?;
            let sampler = Sampler::of(&games)?;
            let waiting = sampler.samples(&games.first(&mut |it| caller.warn(&it))?).into();
            *stream = Some(Stream { games, sampler, waiting });
            Ok(())
        })?;
        Ok(Self { worker: Mutex::new(worker), batch_size })
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let (worker, size) = (self.worker.get_mut().expect("it is never locked"), self.batch_size);
        if !worker.is_usable() {
            let why = "these games were interrupted, or opened by another process: open them again";
            return Err(PyRuntimeError::new_err(why));
        }
        let columns = worker.run(py, move |stream, caller| {
            let samples = stream.as_mut().expect("it was opened").take(size, caller)?;
            Ok((!samples.is_empty()).then(|| ARRAYS.map(|array| array.rows(&samples))))
        })?;
        columns.map(|columns| arrays::by_name(py, columns)).transpose()
    }
}

struct Stream {
    games: GameSource,
    sampler: Sampler,
    waiting: VecDeque<Sample>,
}

impl Stream {
    fn take(&mut self, count: usize, caller: &Caller) -> Result<Vec<Sample>, Error> {
        while self.waiting.len() < count
            && let Some(entry) = self.games.next(&mut |it| caller.warn(&it))?
        {
            if caller.stop.is_raised() {
                return Err(Error::Interrupted);
            }
            self.waiting.extend(self.sampler.samples(&entry));
        }
        Ok(self.waiting.drain(..count.min(self.waiting.len())).collect())
    }
}
