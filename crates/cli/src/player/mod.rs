//! What a PLAYER argument names.

mod method;
mod options;
mod searcher;

use std::{
    hash::{BuildHasher, RandomState},
    path::{MAIN_SEPARATOR, Path},
    sync::Arc,
    time::Duration,
};

pub use method::MAX_SIMULATIONS;
use options::Options;
use outflank_app::Error;
use outflank_arena::{
    Engine, Entrant, Player, Stop,
    baselines::{AlphaBeta, Greedy, Positional, Random, Rollout},
    outside::{EngineError, GtpEngine, NBoardEngine, Program},
};
use outflank_infer::Network;
use outflank_search::Evaluator;
pub use searcher::{Searcher, parse_level};

use crate::{host, model};

/// Closes the help of every command that takes a PLAYER.
pub const HELP: &str = "\
A PLAYER is one of:
  MODEL[,sims=N|,ms=N][,exact=E][,threads=T][,temp=T][,seed=S][,device=D]
  MODEL,search=alphabeta[,nodes=N|,depth=D|,ms=N][,threads=T][,device=D]
      the stronger search for a pattern network; nodes and depth imply it
  MODEL,level=L[,seed=S][,device=D], from 1 (a beginner can win) to 10, such as 2.5
      where MODEL is builtin, RUN, RUN@latest, RUN@<number> or FILE.safetensors
  random, greedy, positional, rollout[,sims=N], alphabeta[,depth=D][,exact=E]
  gtp[,cwd=DIR][,timeout=SECONDS]:COMMAND LINE
  nboard[,depth=D][,cwd=DIR][,timeout=SECONDS]:COMMAND LINE
Each also takes ,name=NAME: a short name for tables and saved games.";

const BASELINES: [&str; 5] = ["random", "greedy", "positional", "rollout", "alphabeta"];

/// A player that is ready to be put on any number of threads.
#[derive(Clone)]
pub struct Contender {
    /// The PLAYER argument with every option spelt out.
    pub name: String,
    /// Its `name` option.
    alias: Option<String>,
    /// The threads that one copy of it keeps busy.
    pub threads: usize,
    /// What it is made of, if it is a model.
    pub searcher: Option<Searcher>,
    /// Whether another player of the same name may play otherwise, with nothing to show it.
    pub is_changeable: bool,
    entrant: Arc<dyn Entrant + Send>,
}

impl Entrant for Contender {
    fn player(&self) -> Box<dyn Player> {
        self.entrant.player()
    }
}

impl Contender {
    /// A player that is no model, and keeps one thread busy.
    pub fn new(name: String, entrant: Arc<dyn Entrant + Send>) -> Self {
        Self { name, alias: None, threads: 1, searcher: None, is_changeable: false, entrant }
    }

    /// Marks a function that may learn between two matches, so that neither resumes the other.
    #[must_use]
    pub fn changeable(self) -> Self {
        Self { is_changeable: true, ..self }
    }

    /// Reads a PLAYER argument, loads any model, and checks that any program answers.
    pub fn load(spec: &str, stop: &Stop) -> Result<Self, Error> {
        if let Some(guest) = host::guest(spec) {
            return Ok(guest);
        }
        let bad = |problem: String| Error::input(format!("player {spec:?}: {problem}"));
        let (name, rest) = spec.split_at(spec.find([',', ':']).unwrap_or(spec.len()));
        if name == "gtp" || name == "nboard" {
            let engine = Self::outside(name, rest, stop).map_err(bad)?;
            return engine.check_that_it_answers().map(|()| engine);
        }
        if BASELINES.contains(&name) && !rest.starts_with(':') {
            return Self::baseline(name, rest).map_err(bad);
        }
        let (model, options) = split_model(spec);
        let model = model::full_name(model);
        if !model.contains(['@', '/', '.', MAIN_SEPARATOR]) && !Path::new(model).exists() {
            return Err(bad(no_such_player(name)));
        }
        Self::search(model, model::load(model)?, options).map_err(bad)
    }

    /// A search over a network, named `model` and followed by `options`, each after a comma.
    pub fn search(model: &str, network: Network, options: &str) -> Result<Self, String> {
        let mut options = Options::parse(options)?;
        Self::searching(model, Searcher::new(network, &mut options)?, options)
    }

    /// [`Self::search`] over any evaluator.
    pub fn guided(
        name: &str,
        evaluator: Arc<dyn Evaluator>,
        options: &str,
    ) -> Result<Self, String> {
        let mut options = Options::parse(options)?;
        Self::searching(name, Searcher::guided(evaluator, &mut options)?, options)
    }

    fn searching(name: &str, searcher: Searcher, mut options: Options) -> Result<Self, String> {
        Ok(Self {
            alias: options.short_name()?,
            name: name.to_owned() + &options.finish()?,
            threads: searcher.method.threads(),
            entrant: Arc::new(searcher.clone()),
            searcher: Some(searcher),
            is_changeable: false,
        })
    }

    /// Its name in tables and saved games.
    pub fn short_name(&self) -> &str {
        self.alias.as_deref().unwrap_or(&self.name)
    }

    /// Its network, if it is a model.
    pub fn network(&self) -> Option<&Network> {
        self.searcher.as_ref()?.network.as_deref()
    }

    /// The player for a person or a GUI, with hints if it is a model.
    pub fn engine(&self, seed: u64) -> Engine {
        match &self.searcher {
            Some(searcher) => searcher.engine(seed),
            None => Engine::new(self.player(), seed),
        }
    }

    /// The seed of an engine that is given none. A GUI starts its engine anew for each game, and a
    /// level should not open every one alike; any other player repeats itself.
    pub fn default_seed(&self) -> u64 {
        if self.searcher.as_ref().is_some_and(Searcher::should_vary) { fresh_seed() } else { 1 }
    }

    /// [`Self::search`] with a number of simulations, and the other options at their defaults.
    pub fn checkpoint(run: &Path, number: u32, network: Network, simulations: u32) -> Self {
        let model = format!("{}@{number}", run.components().as_path().display());
        let model = if model::is_builtin(&model) { format!("./{model}") } else { model };
        Self::search(&model, network, &format!(",sims={simulations}"))
            .expect("the arguments' parser has the same limit")
    }

    fn baseline(name: &str, options: &str) -> Result<Self, String> {
        let mut options = Options::parse(options)?;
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
        Ok(Self { alias, ..Self::new(name.to_owned() + &options.finish()?, entrant) })
    }

    fn outside(protocol: &str, rest: &str, stop: &Stop) -> Result<Self, String> {
        let (options, command_line) = split_command_line(rest).ok_or_else(|| {
            format!("a colon and a command line must follow, as in {protocol}:./engine")
        })?;
        let mut options = Options::parse(options)?;
        let depth =
            (protocol == "nboard").then(|| options.number("depth", 8, 1..=60)).transpose()?;
        let folder = options.text("cwd").map(Path::new);
        if let Some(folder) = folder.filter(|folder| !folder.is_dir()) {
            return Err(format!("cwd: there is no folder {folder:?}"));
        }
        let seconds =
            options.number("timeout", Program::DEFAULT_TIMEOUT.as_secs_f64(), 0.01..=1e6)?;
        let mut program = Program::parse(command_line).map_err(|error| error.to_string())?;
        program.folder = folder.map(Path::to_owned);
        program.timeout = Duration::from_secs_f64(seconds);
        program.stop = stop.clone();
        let alias = options.short_name()?;
        let name = format!("{protocol}{}:{}", options.finish()?, program.command_line());
        let entrant: Arc<dyn Entrant + Send> = match depth {
            Some(depth) => Arc::new(move || NBoardEngine::new(program.clone(), depth)),
            None => Arc::new(move || GtpEngine::new(program.clone())),
        };
        Ok(Self { alias, ..Self::new(name, entrant) })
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

/// Parts an engine's options from its command line. On Windows, the colon of `cwd=C:\x` is not the one.
fn split_command_line(text: &str) -> Option<(&str, &str)> {
    let is_drive = |at: usize| {
        let before = text[..at].strip_suffix(|letter: char| letter.is_ascii_alphabetic());
        before.is_some_and(|before| before.ends_with(",cwd="))
            && text[at + 1..].starts_with(['\\', '/'])
    };
    let (at, _) = text.match_indices(':').find(|&(at, _)| !(cfg!(windows) && is_drive(at)))?;
    Some((&text[..at], &text[at + 1..]))
}

/// A PLAYER as it was given, but with its MODEL's [full name](model::full_name).
pub fn with_full_name(spec: &str) -> String {
    let (model, options) = split_model(spec);
    model::full_name(model).to_owned() + options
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
    let mut kinds = BASELINES.iter().chain(&[model::BUILTIN, "gtp", "nboard"]);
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
