//! The settings of a run. `docs/config.md` lists them with their limits.

mod builder;
mod defaults;
mod keys;
mod shipped;
mod sizes;

use outflank_infer::{
    Architecture,
    pattern::{Description, Shape},
};
use serde::{Deserialize, Serialize};

pub(crate) use builder::stored_in;
pub use builder::{ConfigBuilder, ConfigError};
pub use keys::Change;
pub use shipped::SHIPPED;

/// All settings. The defaults are the same in every release.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Config {
    /// Seeds everything that is random.
    pub seed: u64,
    /// The threads to use, or 0 for one a core. It does not change the result.
    pub threads: usize,
    /// When the run ends.
    pub budget: Budget,
    /// The network.
    pub network: NetworkConfig,
    /// How games are played.
    pub selfplay: SelfPlayConfig,
    /// How games and networks pass between self-play and the learner.
    pub generation: GenerationConfig,
    /// Which positions are learnt from.
    pub replay: ReplayConfig,
    /// How they are learnt from.
    pub learning: LearningConfig,
    /// When checkpoints are made, and how they are rated.
    pub rating: RatingConfig,
    /// What is kept on the disk.
    pub storage: StorageConfig,
}

/// When a run ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Budget {
    /// After this many games. The run repeats exactly.
    Games(u64),
    /// After this much running time, over all resumes.
    Minutes(f64),
}

/// The `[network]` table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct NetworkConfig {
    /// The kind of network.
    pub kind: NetworkKind,
    /// The numbers in a row of a pattern network's table.
    pub width: usize,
    /// The groups of squares whose discs it looks up, each such as `"a1 b1 c1 a2 b2 c2"`.
    pub patterns: Vec<String>,
    /// The groups of squares on which it looks up each side's legal moves.
    pub move_patterns: Vec<String>,
    /// The stages of a game for which it has an output layer each.
    pub phases: usize,
    /// The hidden units of its value heads.
    pub hidden: usize,
    /// A ResNet's residual blocks.
    pub blocks: usize,
    /// A ResNet's channels.
    pub channels: usize,
}

impl NetworkConfig {
    fn description(&self) -> Description {
        let Self { width, patterns, move_patterns, phases, hidden, .. } = self.clone();
        Description { width, phases, hidden, patterns, move_patterns }
    }
}

/// A kind of network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum NetworkKind {
    /// Sums of table rows, looked up by lines and blocks of the board.
    Pattern,
    /// Residual blocks of convolutions, as in AlphaZero.
    ResNet,
}

/// The rule at the root of self-play's searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Search {
    /// Sequential halving with Gumbel noise, which needs few simulations.
    Gumbel,
    /// AlphaZero's: PUCT with Dirichlet noise and a temperature.
    Classic,
}

/// The `[selfplay]` table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SelfPlayConfig {
    /// The rule at the root.
    pub search: Search,
    /// Simulations a move.
    pub simulations: u32,
    /// The most moves that a Gumbel search compares.
    pub candidates: usize,
    /// A game opens with up to this many random moves.
    pub opening_moves: usize,
    /// The scale of the Gumbel noise, which varies the games.
    pub noise: f64,
    /// How much a disc of value counts beside the prior.
    pub value_scale: f64,
    /// How much of its prior the policy target keeps.
    pub prior_weight: f64,
    /// How much of the rest a move keeps that the search did not try.
    pub keep_untried: f64,
    /// The α of the Dirichlet noise at a PUCT root.
    pub dirichlet_alpha: f64,
    /// That noise's share of the priors.
    pub dirichlet_share: f64,
    /// A PUCT root draws moves by their visits to the power 1 / this.
    pub temperature: f64,
    /// The moves of a game, its opening's included, after which it plays the most visited.
    pub temperature_moves: usize,
    /// The weight of the prior inside the tree, in discs.
    pub exploration: f64,
    /// Leaves with this many empty squares or fewer are solved.
    pub solve_empties: usize,
    /// From this many empty squares, a game goes on by exact values alone.
    pub exact_empties: usize,
    /// The share of games in which one side plays for the most flips.
    pub greedy_share: f64,
    /// The games of a job whose leaves are evaluated together. It does not change the result.
    pub batch_games: usize,
}

/// The `[generation]` table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GenerationConfig {
    /// The games played between two rounds of learning.
    pub games: u64,
    /// The games that a thread takes at a time. It does not change the result.
    pub job_games: u64,
    /// The generations between two publications of the learner's weights.
    pub publish_every: u64,
    /// The generations that may be played while an earlier one is being learnt.
    pub lag: u64,
}

/// The `[replay]` table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReplayConfig {
    /// The window is this share of all games so far, the newest.
    pub window_share: f64,
    /// The most games in the window.
    pub window_games: u64,
    /// How often each position has been learnt from when it leaves the window.
    pub reuse: f64,
    /// TD(λ): at 0 the value target is the position's own search, and at 1 the game's end.
    pub lambda: f64,
    /// The lead in discs from which the policy is taught to keep discs in reserve.
    pub caution_lead: f64,
}

/// The `[learning]` table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LearningConfig {
    /// About this many positions make a step.
    pub batch_size: usize,
    /// The parts of a batch that can be worked on at once.
    pub chunks: usize,
    /// The learning rate of a pattern network's table.
    pub table_rate: f64,
    /// Is added to the mean square of a row's gradient, and so shortens the steps of rare rows.
    pub table_epsilon: f64,
    /// The share of that rate by which a step shrinks the rows that it uses.
    pub table_decay: f64,
    /// The learning rate of its heads, or of a whole ResNet.
    pub dense_rate: f64,
    /// The share of that rate by which a step shrinks those weights.
    pub weight_decay: f64,
    /// The share of the budget after which both rates fall, in a line to zero.
    pub decay_from: f64,
    /// The predicted margin at which a position's error counts half, or 0 for all to count alike.
    pub focus: f64,
    /// The weight of the policy's loss.
    pub policy_weight: f64,
    /// The weight of the win/draw/loss head's loss.
    pub wdl_weight: f64,
}

/// The `[rating]` table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RatingConfig {
    /// The fewest games between two checkpoints.
    pub interval_games: u64,
    /// The interval is at least this share of the games so far.
    pub interval_share: f64,
    /// The simulations of rating games, as a share of self-play's.
    pub work_share: f64,
    /// Simulations a move in rating games.
    pub simulations: u32,
}

/// The `[storage]` table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StorageConfig {
    /// The time between two snapshots, from which a run resumes.
    pub snapshot_seconds: f64,
    /// The games between two lines of metrics.
    pub metrics_games: u64,
    /// The newest games that are kept, or 0 for all. What a resume needs is always kept.
    pub keep_games: u64,
    /// The newest checkpoints that are kept, or 0 for all. The first and the best always are.
    pub keep_checkpoints: u32,
}

impl Config {
    /// Every setting, as a file that gives this config again.
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("plain data is valid TOML")
    }

    /// The threads that a run with this config uses here.
    pub fn thread_count(&self) -> usize {
        match self.threads {
            0 => std::thread::available_parallelism().map_or(1, usize::from),
            threads => threads,
        }
    }

    /// The kind and size of its network.
    pub fn architecture(&self) -> Architecture {
        let NetworkConfig { kind, blocks, channels, .. } = self.network;
        match kind {
            NetworkKind::Pattern => {
                Shape::new(&self.network.description()).ok().map(Architecture::Pattern)
            }
            NetworkKind::ResNet => Architecture::resnet(blocks, channels),
        }
        .unwrap_or_default()
    }
}
