//! `outflank.Player`.

use std::sync::{Arc, Mutex};

use outflank_app::{Error, contest::Terms, player::PlayerSpec};
use outflank_arena::Session;
use outflank_records::TimeControl;
use outflank_rules::{Game, IllegalMove};
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    sync::MutexExt,
    types::{PyDict, PyString},
};

use crate::{
    arguments,
    board::{Board, value_error},
    callables::{Batched, Callable},
    model::Model,
    worker::{Caller, Worker, run_quietly},
};

const MOST_BOARDS_IN_A_BATCH: usize = 4096;

/// What a player is made from, anew for each worker.
#[derive(Clone)]
pub enum Recipe {
    /// A search over a model, which keeps the weights that it was loaded with.
    Loaded(Box<PlayerSpec>),
    /// Any other PLAYER.
    Named(String),
    Function {
        name: String,
        function: Arc<Py<PyAny>>,
    },
    Evaluator {
        name: String,
        function: Arc<Py<PyAny>>,
        batch_size: usize,
        options: String,
    },
}

impl Recipe {
    pub fn spec(self, caller: &Caller, clock: Option<TimeControl>) -> Result<PlayerSpec, Error> {
        let callable = |function| Callable { function, caller: caller.clone() };
        match self {
            Self::Loaded(spec) => Ok(if clock.is_some() { spec.under_clock() } else { *spec }),
            Self::Named(spec) => {
                Terms { clock, stop: caller.stop.clone(), ..Terms::default() }.load(&spec)
            }
            Self::Function { name, function } => {
                let player = callable(function);
                Ok(PlayerSpec::new(name, Arc::new(move || player.clone())).changeable())
            }
            Self::Evaluator { name, function, batch_size, options } => {
                let evaluator =
                    Arc::new(Batched { callable: callable(function), size: batch_size });
                let spec = PlayerSpec::guided(&name, evaluator, &options);
                spec.map(PlayerSpec::changeable)
            }
        }
    }
}

/// Anything that chooses moves: a PLAYER such as "runs/a,sims=100" or "positional", a `Model`, or
/// a function from a `Board` to a move. Keywords are further options, as in `sims=100`.
#[pyclass(frozen, module = "outflank")]
pub struct Player {
    /// Its name, with every option spelt out.
    #[pyo3(get)]
    name: String,
    pub recipe: Recipe,
    /// The worker that has its search from the last move, unless that is in use.
    idle: Mutex<Option<Worker<Option<Session>>>>,
}

#[pymethods]
impl Player {
    #[new]
    #[pyo3(signature = (player, /, **options))]
    fn new(py: Python, player: &Bound<PyAny>, options: Option<&Bound<PyDict>>) -> PyResult<Self> {
        let options = spell(options)?;
        if let Ok(model) = player.cast::<Model>() {
            let (name, network) = (model.get().name.clone(), model.get().network.clone());
            let spec = run_quietly(py, move |_| PlayerSpec::search(&name, network, &options));
            return Self::load(py, Recipe::Loaded(Box::new(spec?)));
        }
        if !player.is_callable() {
            return Self::load(py, Recipe::Named(with_options(arguments::text(player)?, &options)));
        }
        if !options.is_empty() {
            return Err(PyTypeError::new_err(
                "a function that chooses moves takes no options: see Player.from_evaluator",
            ));
        }
        let (name, function) = (name_of(player)?, arguments::callable(player)?);
        Self::load(py, Recipe::Function { name, function })
    }

    /// The tree search over a function such as `Model.predict`, with the options of a MODEL.
    ///
    /// The function takes up to `batch_size` boards (N, 2, 8, 8), and returns `(policy, margin)` or
    /// `(policy, wdl, margin)`: probabilities (N, 65), and discs (N,), for the mover.
    #[staticmethod]
    #[pyo3(signature = (evaluator, /, *, batch_size=32, **options))]
    fn from_evaluator(
        py: Python,
        evaluator: &Bound<PyAny>,
        batch_size: usize,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Self> {
        let function = arguments::callable(evaluator)?;
        if !(1..=MOST_BOARDS_IN_A_BATCH).contains(&batch_size) {
            let limits = format!("from 1 to {MOST_BOARDS_IN_A_BATCH}");
            return Err(value_error(format!("batch_size must be {limits}, not {batch_size}")));
        }
        let (name, options) = (name_of(evaluator)?, spell(options)?);
        Self::load(py, Recipe::Evaluator { name, function, batch_size, options })
    }

    /// Its move: a square such as "c3", or "pass" if it has no other.
    fn choose(&self, py: Python, board: &Board) -> PyResult<String> {
        if board.game.is_over() {
            return Err(value_error(IllegalMove::GameOver));
        }
        self.consult(py, board, |session, game, is_stopped| {
            let choice = session.choose(game, &|| is_stopped().into()).map_err(Error::other)?;
            Ok(choice.mv.to_string())
        })
    }

    /// Every legal move with its score, best first, as `outflank analyze` finds them.
    fn analyze(&self, py: Python, board: &Board) -> PyResult<Vec<ScoredMove>> {
        self.consult(py, board, |session, game, is_stopped| {
            let analysis = session.analyze_until(game.position().board, is_stopped, &mut |_| {});
            let none = || Error::input("only a model or an evaluator scores moves");
            Ok(analysis.ok_or_else(none)?.moves.iter().map(ScoredMove::from).collect())
        })
    }

    fn __repr__(&self) -> String {
        format!("<Player {}>", self.name)
    }
}

impl Player {
    /// Finds any fault in a recipe now, and not at the first move.
    fn load(py: Python, recipe: Recipe) -> PyResult<Self> {
        run_quietly(py, |caller| {
            let spec = recipe.clone().spec(caller, None)?;
            spec.warnings.iter().for_each(|warning| caller.warn(warning));
            let name = spec.name.clone();
            let is_model = spec.network().is_some();
            let recipe = if is_model { Recipe::Loaded(Box::new(spec)) } else { recipe };
            Ok(Self { name, recipe, idle: Mutex::default() })
        })
    }

    fn consult<T: Send + 'static>(
        &self,
        py: Python,
        board: &Board,
        ask: impl FnOnce(&mut Session, &Game, &dyn Fn() -> bool) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let idle = || self.idle.lock_py_attached(py).expect("nothing panics with it");
        let worker = idle().take().filter(Worker::is_usable);
        let mut worker = worker.map_or_else(Worker::start, Ok)?;
        let (recipe, game) = (self.recipe.clone(), board.game.clone());
        let answer = worker.run(py, move |session, caller| {
            let session = match session {
                Some(session) => session,
                None => {
                    let spec = recipe.spec(caller, None)?;
                    session.insert(spec.session(spec.default_seed()))
                }
            };
            ask(session, &game, &|| caller.stop.is_raised())
        })?;
        *idle() = Some(worker);
        Ok(answer)
    }
}

/// A move, and what comes of it.
#[pyclass(frozen, get_all, module = "outflank")]
pub struct ScoredMove {
    /// The move.
    r#move: String,
    /// The final margin of the side that plays it, in discs.
    margin: f32,
    /// Whether that is the result of perfect play, and not an estimate.
    exact: bool,
    /// The play that is expected, starting with the move itself.
    line: Vec<String>,
}

#[pymethods]
impl ScoredMove {
    fn __repr__(&self) -> String {
        let exact = if self.exact { ", exact" } else { "" };
        format!("<ScoredMove {}: {:+.2}{exact}>", self.r#move, self.margin)
    }
}

impl From<&outflank_search::ScoredMove> for ScoredMove {
    fn from(scored: &outflank_search::ScoredMove) -> Self {
        let line = scored.line.iter().map(ToString::to_string).collect();
        Self { r#move: scored.mv.to_string(), margin: scored.margin, exact: scored.exact, line }
    }
}

/// Keywords as the options of a PLAYER: `,sims=100,exact=12`.
fn spell(options: Option<&Bound<PyDict>>) -> PyResult<String> {
    let spell_one =
        |(key, value): (Bound<PyAny>, Bound<PyAny>)| Ok(format!(",{key}={}", value.str()?));
    options.into_iter().flatten().map(spell_one).collect()
}

/// An outside engine's options go before its command line.
fn with_options(mut spec: String, options: &str) -> String {
    let is_outside = ["gtp", "nboard"].contains(&spec.split([',', ':']).next().unwrap_or_default());
    spec.insert_str(spec.find(':').filter(|_| is_outside).unwrap_or(spec.len()), options);
    spec
}

/// A function's name, or else that of its class.
fn name_of(function: &Bound<PyAny>) -> PyResult<String> {
    let name = function.getattr_opt("__name__")?.and_then(|name| name.cast_into::<PyString>().ok());
    Ok(name.map_or_else(|| function.get_type().name(), Ok)?.to_string())
}
