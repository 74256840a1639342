//! Self-play under a Python function.

use outflank::screen::watch;
use outflank_app::selfplay::{self as job, TrainingData};
use outflank_records::npz::ARRAYS;
use outflank_trainer::ConfigBuilder;
use pyo3::{prelude::*, types::PyDict};

use crate::{
    arguments::{Keywords, callable, path},
    arrays,
    callables::{Batched, Callable},
    screen::Stderr,
    worker::Worker,
};

/// Plays games under a config and further settings, and gives their arrays by name.
#[pyfunction]
#[pyo3(signature = (evaluator, config, settings, **keywords))]
pub fn selfplay<'py>(
    evaluator: &Bound<'py, PyAny>,
    config: &Bound<PyAny>,
    settings: Vec<String>,
    keywords: Option<&Bound<PyDict>>,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, keywords, mut worker) = (evaluator.py(), Keywords(keywords), Worker::start()?);
    let callable = Callable { function: callable(evaluator)?, caller: worker.caller.clone() };
    let (config, games) = (path(config)?, keywords.parse("games")?.unwrap_or(0));
    let screen = Stderr::new(&keywords, &worker.caller)?;
    let TrainingData { samples, targets } = worker.run(py, move |(), caller| {
        let builder = ConfigBuilder::load(config)?;
        let config = settings.iter().try_fold(builder, |all, one| all.set(one))?.build()?;
        let evaluator = Batched { callable, size: config.selfplay.batch_games };
        watch(&screen, |show| job::selfplay(&evaluator, &config, games, &caller.stop, show))
    })?;
    let columns = ARRAYS.iter().map(|array| py.detach(|| array.rows(&samples)));
    let data = arrays::by_name(py, columns)?;
    data.set_item("target", arrays::from_floats(py, &targets, &[])?)?;
    Ok(data)
}
