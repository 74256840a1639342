//! What a PLAYER argument names.
//!
//! ```
//! use outflank_app::player::PlayerSpec;
//!
//! let player: PlayerSpec = "builtin,nodes=1000".parse()?;
//! assert_eq!(player.name, "builtin@1,search=alphabeta,nodes=1000,threads=1,seed=0");
//! # Ok::<(), outflank_app::Error>(())
//! ```

mod brief;
mod engine;
mod method;
mod model;
mod model_player;
mod options;

use std::{
    hash::{BuildHasher, RandomState},
    path::{MAIN_SEPARATOR, Path},
    str::FromStr,
    sync::Arc,
};

pub use brief::brief;
pub use method::MAX_SIMULATIONS;
pub use model::parse_level;
use outflank_arena::{
    Entrant, Player, Session, Stop,
    baselines::{AlphaBeta, Greedy, Positional, Random, Rollout},
};
use outflank_infer::Network;
use outflank_mcts::{Level, Method};
use outflank_protocols::{EngineError, Program};
use outflank_search::Evaluator;

use self::{engine::Engine, model::Model, model_player::ModelPlayer, options::Options};
use crate::{
    Error,
    model::{BUILTIN, full_name, is_builtin},
};

/// The forms of a PLAYER, for a front end's help.
pub const HELP: &str = "\
A PLAYER is one of:
  MODEL[,nodes=N|,depth=D|,ms=N][,exact=E][,threads=T][,hash=MIB][,temp=DISCS][,seed=S][,device=D]
      by alpha-beta, or if it is a ResNet with no nodes or depth, by tree search
  MODEL,search=mcts[,sims=N|,ms=N][,exact=E][,threads=T][,temp=T][,seed=S][,device=D]
      by tree search, which sims implies, as does temp without nodes or depth
  MODEL,level=L[,seed=S][,device=D], from 1 (a beginner can win) to 10, such as 2.5
      where MODEL is builtin, RUN, RUN@latest, RUN@<number> or FILE.safetensors
  random, greedy, positional, rollout[,sims=N], alphabeta[,depth=D][,exact=E]
  gtp[,cwd=DIR][,timeout=SECONDS]:COMMAND LINE
  nboard[,depth=D][,cwd=DIR][,timeout=SECONDS]:COMMAND LINE
Each also takes ,name=NAME: a short name for tables and saved games.";

const BASELINES: [&str; 5] = ["random", "greedy", "positional", "rollout", "alphabeta"];

/// A PLAYER that has been read and loaded. As an [`Entrant`], it plays on any number of threads.
#[derive(Clone)]
pub struct PlayerSpec {
    /// The PLAYER with every option spelt out.
    pub name: String,
    /// The threads that one copy of it keeps busy.
    pub threads: usize,
    /// Whether another player of the same name may play otherwise, with nothing to show it.
    pub is_changeable: bool,
    /// What was amiss when its model was loaded.
    pub warnings: Vec<String>,
    /// Its `name` option.
    alias: Option<String>,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    Model(Model),
    Engine(Engine),
    Other(Arc<dyn Entrant + Send>),
}

impl Entrant for PlayerSpec {
    fn player(&self) -> Box<dyn Player> {
        match &self.kind {
            Kind::Model(model) => Box::new(ModelPlayer::new(model.clone())),
            Kind::Engine(engine) => engine.player(),
            Kind::Other(entrant) => entrant.player(),
        }
    }
}

impl FromStr for PlayerSpec {
    type Err = Error;

    fn from_str(spec: &str) -> Result<Self, Error> {
        Self::load(spec, &Stop::default())
    }
}

impl PlayerSpec {
    /// Reads a PLAYER, loads any model, and checks that any program answers. `stop` ends every wait
    /// for that program.
    pub fn load(spec: &str, stop: &Stop) -> Result<Self, Error> {
        let bad = |problem| bad_player(spec, problem);
        let (name, rest) = spec.split_at(spec.find([',', ':']).unwrap_or(spec.len()));
        if name == "gtp" || name == "nboard" {
            let engine = Self::of_engine(Engine::parse(name, rest, stop).map_err(bad)?);
            return engine.check_that_it_answers().map(|()| engine);
        }
        if BASELINES.contains(&name) && !rest.starts_with(':') {
            return Self::baseline(name, rest).map_err(bad);
        }
        let (model, options) = split_model(spec);
        let model = full_name(model);
        if !model.contains(['@', '/', '.', MAIN_SEPARATOR]) && !Path::new(model).exists() {
            return Err(bad(no_such_player(name)));
        }
        let mut warnings = Vec::new();
        let network = crate::model::load(model, &mut |warning| warnings.push(warning))?;
        Ok(Self { warnings, ..Self::search(model, network, options)? })
    }

    /// The caller's own player, which keeps one thread busy.
    pub fn new(name: String, entrant: Arc<dyn Entrant + Send>) -> Self {
        Self::of_kind(name, None, Kind::Other(entrant))
    }

    /// A search over a network, named `name` and followed by a MODEL's `options`, each after a comma.
    pub fn search(
        name: &str,
        network: impl Into<Arc<Network>>,
        options: &str,
    ) -> Result<Self, Error> {
        let network = network.into();
        let model = Model::new(name, Some(network.clone()), network, options);
        model.map(Self::of_model).map_err(|why| bad_player(&format!("{name}{options}"), why))
    }

    /// [`Self::search`] over the caller's own evaluator. By default that is the tree search.
    pub fn guided(name: &str, evaluator: Arc<dyn Evaluator>, options: &str) -> Result<Self, Error> {
        let model = Model::new(name, None, evaluator, options);
        model.map(Self::of_model).map_err(|why| bad_player(&format!("{name}{options}"), why))
    }

    /// A run's checkpoint, by tree search with at most [`MAX_SIMULATIONS`].
    pub fn checkpoint(run: &Path, number: u32, network: Network, simulations: u32) -> Self {
        let model = format!("{}@{number}", run.components().as_path().display());
        let model = if is_builtin(&model) { format!("./{model}") } else { model };
        Self::search(&model, network, &format!(",sims={}", simulations.min(MAX_SIMULATIONS)))
            .expect("these options are valid")
    }

    /// Marks a function that may learn between two matches, so that neither resumes the other.
    #[must_use]
    pub fn changeable(self) -> Self {
        Self { is_changeable: true, ..self }
    }

    /// The same for games under a clock, which alone limits it unless it was given an effort.
    #[must_use]
    pub fn under_clock(mut self) -> Self {
        match &mut self.kind {
            Kind::Model(model) => self.name = model.name(true),
            Kind::Engine(engine) => {
                *engine = engine.clone().under_clock();
                self.name = engine.name();
            }
            Kind::Other(_) => {}
        }
        self
    }

    /// The same model at a level.
    pub fn at_level(&self, level: Level) -> Result<Self, Error> {
        let model = self.model().ok_or_else(|| Error::input("only a trained model has levels"))?;
        Ok(Self::of_model(model.clone().at_level(level)))
    }

    /// The same model, which plays and scores moves by this search. Any other player stays as it is.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        match self.kind {
            Kind::Model(model) => Self::of_model(model.with_method(method)),
            _ => self,
        }
    }

    /// Its name in tables and saved games.
    pub fn short_name(&self) -> &str {
        self.alias.as_deref().unwrap_or(&self.name)
    }

    /// The full name of the search with which it scores moves, if it is a model.
    pub fn analysis_name(&self) -> Option<String> {
        self.model().map(Model::analysis_name)
    }

    /// Its network, if it is a model.
    pub fn network(&self) -> Option<&Network> {
        self.model()?.network.as_deref()
    }

    /// How it is run, if it is another program.
    pub fn program(&self) -> Option<&Program> {
        match &self.kind {
            Kind::Engine(engine) => Some(&engine.program),
            _ => None,
        }
    }

    /// The player for a person or a GUI.
    pub fn session(&self, seed: u64) -> Session {
        Session::new(self.player(), seed)
    }

    /// The seed of a session that is given none. A GUI starts its engine anew for each game, and a
    /// level should not open every one alike; any other player repeats itself.
    pub fn default_seed(&self) -> u64 {
        let varies = self.model().is_some_and(|model| model.level.is_some() && !model.has_seed);
        if varies { fresh_seed() } else { 1 }
    }

    pub(crate) fn model(&self) -> Option<&Model> {
        match &self.kind {
            Kind::Model(model) => Some(model),
            _ => None,
        }
    }

    fn of_kind(name: String, alias: Option<String>, kind: Kind) -> Self {
        Self { name, threads: 1, is_changeable: false, warnings: Vec::new(), alias, kind }
    }

    fn of_model(model: Model) -> Self {
        let threads = model.method.threads();
        Self {
            threads,
            ..Self::of_kind(model.name(false), model.alias.clone(), Kind::Model(model))
        }
    }

    fn of_engine(engine: Engine) -> Self {
        Self::of_kind(engine.name(), engine.alias.clone(), Kind::Engine(engine))
    }

    fn baseline(name: &str, options: &str) -> Result<Self, String> {
        let known: &[&str] = match name {
            "rollout" => &["sims"],
            "alphabeta" => &["depth", "exact"],
            _ => &[],
        };
        let mut options = Options::parse(options, known)?;
        let entrant: Arc<dyn Entrant + Send> = match name {
            "random" => Arc::new(Random::new),
            "greedy" => Arc::new(Greedy::new),
            "positional" => Arc::new(Positional::new),
            "rollout" => {
                // The default lies between greedy and positional; 1,000 is level with the latter.
                // The tree keeps a node for each simulation: about a gigabyte at the limit.
                let simulations = options.number("sims", 100, 1..=10_000_000)?;
                Arc::new(move || Rollout::new(simulations))
            }
            _ => {
                let depth = options.number("depth", 4, 1..=60)?;
                let exact = options.number("exact", 10, 0..=60)?;
                Arc::new(move || AlphaBeta::new(depth, exact))
            }
        };
        let alias = options.short_name()?;
        Ok(Self::of_kind(name.to_owned() + &options.spelt, alias, Kind::Other(entrant)))
    }

    /// Finds a mistyped command now, and not after the matches that come before its own.
    fn check_that_it_answers(&self) -> Result<(), Error> {
        self.player().new_game(0).map_err(|error| {
            let message = format!("player {:?}: {error}", self.name);
            match error.downcast_ref() {
                Some(EngineError::Start { .. }) => Error::input(message),
                Some(EngineError::Stopped) => Error::Interrupted,
                _ => Error::other(message),
            }
        })
    }
}

fn bad_player(spec: &str, problem: String) -> Error {
    Error::input(format!("player {spec:?}: {problem}"))
}

/// A PLAYER as it was given, but with its MODEL's [`full_name`].
pub fn with_full_name(spec: &str) -> String {
    let (model, options) = split_model(spec);
    full_name(model).to_owned() + options
}

/// A seed that differs each time.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

/// Parts a model from its options. A comma belongs to the model if there is such a path.
fn split_model(spec: &str) -> (&str, &str) {
    let exists = |model: &str| {
        let run = model.rsplit_once('@').map(|(run, which)| (Path::new(run), which));
        Path::new(model).exists()
            || run.is_some_and(|(run, which)| run.is_dir() && !which.contains(','))
    };
    let ends: Vec<usize> = spec.match_indices(',').map(|(at, _)| at).chain([spec.len()]).collect();
    spec.split_at(*ends.iter().rfind(|&&end| exists(&spec[..end])).unwrap_or(&ends[0]))
}

fn no_such_player(name: &str) -> String {
    let mut kinds = BASELINES.iter().chain(&[BUILTIN, "gtp", "nboard"]);
    match kinds
        .find(|kind| strsim::damerau_levenshtein(kind, &name.to_lowercase()) <= kind.len() / 3)
    {
        Some(kind) if *kind != name => {
            format!("there is no such player or run; did you mean {kind}?")
        }
        _ => format!(
            "there is no such run, .safetensors file or baseline ({})",
            BASELINES.join(", ")
        ),
    }
}
