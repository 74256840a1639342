//! A MODEL with its options.

use std::sync::Arc;

use outflank_infer::Network;
use outflank_mcts::{Level, Method, PlayerSettings, QUICK_SOLVE_EMPTIES};
use outflank_search::{Evaluator, Search};
use outflank_trainer::Device;

use super::{
    method::{self, EFFORTS, KEYS},
    options::Options,
};

/// The nodes of alpha-beta, and the simulations of the tree search, for a MODEL that is given no
/// effort. Either takes a pattern network about a millisecond, so that a match is soon over.
const MOVE: (u64, u32) = (3000, 1000);
/// The same for an analysis, in which a position's ten or so moves share the nodes.
const ANALYSIS: (u64, u32) = (30_000, 1000);
/// A level's hints have none of its faults, and search as far as they can without a felt pause.
const HINTS: (u64, u32) = (100_000, 4000);

/// An evaluator and how it is searched.
#[derive(Clone)]
pub(crate) struct Model {
    /// What its options follow.
    label: String,
    /// None if the evaluator is the caller's own.
    pub network: Option<Arc<Network>>,
    /// The network on its device.
    pub(super) evaluator: Arc<dyn Evaluator>,
    /// How it plays without a level.
    pub(super) method: Method,
    /// How it scores moves.
    analysis: Method,
    pub(super) level: Option<Level>,
    pub(super) seed: u64,
    /// Whether its options say how long it searches.
    pub(super) has_effort: bool,
    pub(super) has_seed: bool,
    pub(super) alias: Option<String>,
    /// The options that are not its search's, spelt out.
    other_options: String,
}

impl Model {
    pub(super) fn new(
        label: &str,
        network: Option<Arc<Network>>,
        mut evaluator: Arc<dyn Evaluator>,
        options: &str,
    ) -> Result<Self, String> {
        let others = ["level", "seed", "device"];
        let known = [&KEYS[..], &others[..others.len() - usize::from(network.is_none())]].concat();
        let (mut search, mut options) =
            (Options::parse(options, &known)?, Options::parse(options, &known)?);
        let level = search.text("level").map(parse_level).transpose()?;
        if let (Some(_), [key, ..]) = (level, &search.among(&KEYS)[..]) {
            return Err(format!("a level sets its own search: give level or {key}, not both"));
        }
        let seed = options.number("seed", 0, 0..=u64::MAX)?;
        if let (Some(network), Some(name)) = (&network, options.text("device")) {
            evaluator = on_device(network, name)?;
        }

        let default = |(nodes, simulations)| match network {
            Some(_) => Method::strongest(&evaluator, nodes, simulations),
            None => Method::Tree(PlayerSettings::default()),
        };
        let method = method::read(&mut search, default(MOVE))?;
        let mut analysis = method::read(&mut search, default(ANALYSIS))?;
        if !search.has("exact") {
            analysis = analysis.with_exact(QUICK_SOLVE_EMPTIES);
        }
        let model = Self {
            label: label.to_owned(),
            network,
            evaluator,
            method,
            analysis,
            level: None,
            seed,
            has_effort: !search.among(&EFFORTS).is_empty(),
            has_seed: options.has("seed"),
            alias: options.short_name()?,
            other_options: options.spelt,
        };
        Ok(match level {
            Some(level) => model.at_level(level),
            None => model,
        })
    }

    pub(super) fn at_level(self, level: Level) -> Self {
        let hints = Method::strongest(&self.evaluator, HINTS.0, HINTS.1);
        let analysis = hints.with_exact(QUICK_SOLVE_EMPTIES);
        Self { level: Some(level), analysis, has_effort: true, ..self }
    }

    pub(super) fn with_method(self, method: Method) -> Self {
        Self { level: None, method, analysis: method, has_effort: true, ..self }
    }

    /// Its name as a player. Under a clock, an effort that it was not given is no part of that.
    pub(super) fn name(&self, is_timed: bool) -> String {
        let effort = (self.has_effort || !is_timed).then_some(self.method.effort());
        self.name_with(match self.level {
            Some(level) => format!(",level={level}"),
            None => method::spell(self.method, effort, false),
        })
    }

    /// The name of the player that scores its moves.
    pub fn analysis_name(&self) -> String {
        self.name_with(method::spell(self.analysis, Some(self.analysis.effort()), true))
    }

    fn name_with(&self, search: String) -> String {
        format!("{}{search}{}", self.label, self.other_options)
    }

    /// What scores moves for it.
    pub fn analysis_search(&self) -> Box<dyn Search> {
        self.analysis.search(self.evaluator.clone())
    }
}

fn on_device(network: &Arc<Network>, name: &str) -> Result<Arc<dyn Evaluator>, String> {
    let device: Device = name.parse().map_err(|error| format!("device {name:?}: {error}"))?;
    if !device.runs(&network.architecture()) {
        return Err(format!("a {} runs only on the cpu", network.architecture()));
    }
    Ok(device.evaluator(network.clone()))
}

/// Reads a level's number.
pub fn parse_level(text: &str) -> Result<Level, String> {
    text.parse().ok().and_then(Level::between).ok_or_else(|| {
        format!("level must be a number from {} to {}, not {text:?}", Level::MIN, Level::MAX)
    })
}
