//! Training, and reading runs.

use std::{path::PathBuf, sync::Arc};

use outflank::progress::Display;
use outflank_app::{
    runs::RunInfo,
    train::{Budget, Event, Training},
};
use outflank_store::{Metric, Run};
use outflank_trainer::Event as RunEvent;
use pyo3::{exceptions::PyValueError, prelude::*, types::PyDict};

use crate::{
    arguments::{Keywords, path, paths, text},
    screen::Stderr,
    worker::{Worker, run_quietly, to_python},
};

/// Trains one run. `observer` is called with its folder and `None` as that is opened, and then with
/// each line of its metrics.
#[pyfunction]
#[pyo3(signature = (config, settings, observer, **keywords))]
pub fn train(
    config: &Bound<PyAny>,
    settings: Vec<String>,
    observer: Py<PyAny>,
    keywords: Option<&Bound<PyDict>>,
) -> PyResult<()> {
    let (keywords, mut worker) = (Keywords(keywords), Worker::start()?);
    let budget = match (keywords.parse("games")?, keywords.parse("minutes")?) {
        (Some(_), Some(_)) => {
            return Err(PyValueError::new_err("games cannot be used with minutes"));
        }
        (games, minutes) => games.map(Budget::Games).or(minutes.map(Budget::Minutes)),
    };
    let training = Training {
        run: keywords.read("run", path)?,
        seeds: Vec::from_iter(keywords.parse("seed")?),
        budget,
        threads: keywords.parse("threads")?,
        settings,
        init: keywords.read("init", text)?,
        sources: keywords.read("sources", paths)?.unwrap_or_default(),
        encoding: keywords.parse("encoding")?,
        device: keywords.parse("device")?.unwrap_or_default(),
        stop: worker.caller.stop.clone(),
        ..Training::new(path(config)?)
    };
    let (screen, observer) = (Stderr::new(&keywords, &worker.caller)?, Arc::new(observer));
    worker.is_patient = true;
    worker.run(config.py(), move |(), caller| {
        let mut display = Display::new(&screen, &training.device);
        let runs = training.train(|task, event| {
            display.show(task, &event);
            let metric = match event {
                Event::Run(RunEvent::Started { .. }) => None,
                Event::Run(RunEvent::Metrics(metric)) => Some(Metric::Training(metric.clone())),
                Event::Run(RunEvent::Rated(metric)) => Some(Metric::Rating(metric.clone())),
                _ => return,
            };
            let (observer, folder) = (observer.clone(), task.folder.clone());
            caller.ask(move |py| observer.call1(py, (folder, to_python(py, &metric)?)).map(drop));
        });
        runs.map(drop)
    })
}

/// A run's status and checkpoints, as a dict.
#[pyfunction]
pub fn info(py: Python, folder: PathBuf) -> PyResult<Bound<PyAny>> {
    to_python(py, &run_quietly(py, move |_| RunInfo::read(&Run::open(&folder)?))?)
}

/// A run's checked lines of metrics, as a list of dicts.
#[pyfunction]
pub fn metrics(py: Python, folder: PathBuf) -> PyResult<Bound<PyAny>> {
    to_python(py, &run_quietly(py, move |_| Ok(Run::open(&folder)?.metrics()?))?)
}
