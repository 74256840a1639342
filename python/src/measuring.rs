//! Matches and exams.

use outflank::screen::watch;
use outflank_app::{
    contest::{self, Terms},
    evaluate,
};
use pyo3::{prelude::*, types::PyDict};

use crate::{
    arguments::{Keywords, path},
    player::Player,
    screen::Stderr,
    worker::{Worker, exception, to_python},
};

fn terms(keywords: &Keywords, worker: &Worker<()>) -> PyResult<Terms> {
    let sprt = |bounds: &Bound<PyAny>| {
        let [low, high] = bounds.extract()?;
        contest::sprt(low, high).map_err(exception)
    };
    let clock = keywords.parse::<String>("clock")?.as_deref().map(contest::parse_clock);
    Ok(Terms {
        games: keywords.parse("games")?,
        seed: keywords.parse("seed")?.unwrap_or(Terms::default().seed),
        threads: keywords.parse("threads")?,
        openings: keywords.read("openings", path)?,
        encoding: keywords.parse("encoding")?,
        save: keywords.read("save", path)?,
        clock: clock.transpose().map_err(exception)?,
        sprt: keywords.read("sprt", sprt)?,
        stop: worker.caller.stop.clone(),
    })
}

/// Plays one match, and gives the evaluation as a dict.
#[pyfunction]
#[pyo3(signature = (player, opponent, **keywords))]
pub fn play_match<'py>(
    py: Python<'py>,
    player: &Player,
    opponent: &Player,
    keywords: Option<&Bound<PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    let (keywords, mut worker) = (Keywords(keywords), Worker::start()?);
    let (terms, screen) = (terms(&keywords, &worker)?, Stderr::new(&keywords, &worker.caller)?);
    let recipes = [player, opponent].map(|player| player.recipe.clone());
    let evaluation = worker.run(py, move |(), caller| {
        let [player, opponent] = recipes.map(|recipe| recipe.spec(caller, terms.clock));
        let (player, opponents) = (player?, [opponent?]);
        Ok(watch(&screen, |show| evaluate::evaluate(&player, &opponents, &terms, show))?)
    })?;
    to_python(py, &evaluation)
}

/// Measures a player in solved positions, and gives the result as a dict.
#[pyfunction]
#[pyo3(signature = (player, positions, **keywords))]
pub fn examine<'py>(
    player: &Player,
    positions: &Bound<'py, PyAny>,
    keywords: Option<&Bound<PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, keywords, mut worker) = (positions.py(), Keywords(keywords), Worker::start()?);
    let (terms, screen) = (terms(&keywords, &worker)?, Stderr::new(&keywords, &worker.caller)?);
    let (recipe, positions) = (player.recipe.clone(), path(positions)?);
    let result = worker.run(py, move |(), caller| {
        let player = recipe.spec(caller, terms.clock)?;
        watch(&screen, |show| evaluate::examine(&player, &positions, &terms, show))
    })?;
    to_python(py, &result)
}
