//! The commands, run in this process.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    sync::{Arc, mpsc},
};

use outflank::{Error, host};
use outflank_store::Run;
use pyo3::{exceptions::PyValueError, prelude::*, types::PyString};

use crate::{
    player::{Player, Recipe},
    terminal::Audience,
    worker::{Worker, run_quietly},
};

/// Does what the `outflank` program does with these arguments, and gives its exit code.
#[pyfunction]
pub fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| outflank::main(arguments))
}

/// A word of a command line.
pub enum Word {
    Text(OsString),
    Player(Recipe),
}

impl FromPyObject<'_, '_> for Word {
    type Error = PyErr;

    fn extract(word: Borrowed<PyAny>) -> PyResult<Self> {
        if let Ok(player) = word.cast::<Player>() {
            return Ok(Self::Player(player.get().recipe.clone()));
        }
        argument(&word).map(Self::Text)
    }
}

/// Runs a command, and gives what it would have printed as its result.
#[pyfunction]
#[pyo3(signature = (words, *, progress=false, columns=None, observer=None))]
pub fn command(
    py: Python,
    words: Vec<Word>,
    progress: bool,
    columns: Option<u16>,
    observer: Option<Py<PyAny>>,
) -> PyResult<String> {
    let ((result, lines), is_training) = (mpsc::channel(), observer.is_some());
    let (result, observer) = (Some(result), observer.map(Arc::new));
    let mut worker =
        Worker::start(Audience { result, shows_progress: progress, columns, observer })?;
    worker.is_patient = is_training;
    worker.run(py, |(), caller| {
        let words = words.into_iter().map(|word| match word {
            Word::Text(text) => Ok(text),
            Word::Player(recipe) => Ok(host::admit(recipe.contender(caller)?).into()),
        });
        host::run(words.collect::<Result<_, Error>>()?)
    })?;
    Ok(lines.try_iter().map(|line| line + "\n").collect())
}

/// A string as it is, or a path in a form that cannot be taken for the name of anything built in.
#[pyfunction]
pub fn argument(name: &Bound<PyAny>) -> PyResult<OsString> {
    let path: PathBuf = name.extract()?;
    if path.as_os_str().as_encoded_bytes().contains(&0) {
        return Err(PyValueError::new_err(format!("{path:?} has a null character")));
    }
    let is_bare = !name.is_instance_of::<PyString>() && path.parent() == Some(Path::new(""));
    Ok(if is_bare { Path::new(".").join(path) } else { path }.into())
}

/// [`argument`] for a MODEL or a PLAYER, which are Unicode.
pub fn text_argument(name: &Bound<PyAny>) -> PyResult<String> {
    let not_unicode = |name| PyValueError::new_err(format!("{name:?} is not valid Unicode"));
    argument(name)?.into_string().map_err(not_unicode)
}

/// A run's checked lines of metrics, as a JSON array.
#[pyfunction]
pub fn metrics(py: Python, folder: PathBuf) -> PyResult<String> {
    run_quietly(py, move |_| {
        serde_json::to_string(&Run::open(&folder)?.metrics()?).map_err(Error::other)
    })
}
