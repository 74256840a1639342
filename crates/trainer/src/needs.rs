//! How much memory and disk a run will take. The figures err on the high side.

use outflank_infer::{Architecture, SIDES, pattern::VIEWS};
use outflank_net::resnet::ResNetLearner;
use outflank_store::{SHARD_BYTES, SNAPSHOTS_KEPT, stored_bytes};

use crate::{
    Bytes, Config, TrainOptions,
    checkpoints::{MOST_OPPONENTS, MOST_OTHERS_KEPT, NEWEST_KEPT},
    config::Budget,
    prelude::MIXER_GAMES,
    selfplay::random_games,
    targets::Sample,
};

/// More than a thread is known to do. It turns a budget in minutes into the most games.
const SIMULATIONS_PER_SECOND: f64 = 3e6;
/// Learning from a sample takes at least as long as this many simulations.
const SIMULATIONS_PER_SAMPLE: f64 = 3.0;
/// What a move of a teacher or an import costs, with its storing.
const PRELUDE_SIMULATIONS: u32 = 4;

/// The program, its lookup tables, and a shard that is being read.
const BASE_MEMORY: f64 = 50e6;
/// What the window and the allocator add to a game's samples.
const GAME_OVERHEAD: f64 = 64.0;
/// The bytes of a tree's node and its edges, with room for the subtree kept from the move before.
pub const SIMULATION_MEMORY: f64 = 400.0;
/// How many tensors as large as a layer's outputs a ResNet's step holds, besides the layers' own.
const STEP_TENSORS: f64 = 12.0;
/// How many times its size a ResNet takes when it is ready to play on the CPU.
const RESNET_IN_PLAY: f64 = 5.0;
/// The same for a learning step on the CPU, before its chunks' gradients.
const RESNET_IN_STEP: f64 = 16.0;
/// How many times its file's size a teacher takes, as it is given, checked and played.
const TEACHER_COPIES: f64 = 8.0;
/// A stored game with a target for each of its 60 moves.
const IMPORTED_GAME: f64 = 1000.0;
/// With its record in the event file.
const METRICS_LINE_BYTES: f64 = 700.0;

/// The most that a run takes at any time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Needs {
    /// Of memory, not counting a GPU's own.
    pub memory: Bytes,
    /// Of disk, for its whole folder.
    pub disk: Bytes,
    /// Of disk besides, for each game of its sources while they are being mixed. How many games a
    /// file has is not known until it has been read.
    pub disk_per_import: Bytes,
}

impl Needs {
    pub(crate) fn of(config: &Config, architecture: &Architecture, options: &TrainOptions) -> Self {
        let teacher = options.teacher(config).map(|network| file_size(&network.architecture()));
        let has_prelude = teacher.is_some() || options.sources.is_some();
        let (sizes, teacher) =
            (Sizes::of(config, architecture, has_prelude), teacher.unwrap_or(0.0));
        let mixer = options.sources.map_or(0.0, |_| MIXER_GAMES as f64 * IMPORTED_GAME);
        let memory = sizes.memory(config, architecture, options) + TEACHER_COPIES * teacher + mixer;
        let [memory, disk, disk_per_import] =
            [memory, sizes.disk(config) + teacher, 2.0 * IMPORTED_GAME].map(|it| Bytes(it as u64));
        Self { memory, disk, disk_per_import }
    }
}

/// That of a network.
fn file_size(architecture: &Architecture) -> f64 {
    (size_of::<i16>() * architecture.table_len() + size_of::<f32>() * architecture.dense_len())
        as f64
}

/// The counts and the sizes in bytes that both figures are made of.
struct Sizes {
    games: f64,
    games_per_second: f64,
    window_games: f64,
    positions_per_game: f64,
    stored_game: f64,
    /// A network's file.
    network: f64,
    /// The learner's weights and the published networks.
    snapshot: f64,
}

impl Sizes {
    fn of(config: &Config, architecture: &Architecture, has_prelude: bool) -> Self {
        let sample = random_games(config.selfplay, 16);
        let mean = |total: usize| total as f64 / sample.len() as f64;
        let positions_per_game = mean(sample.iter().map(|game| game.positions()).sum());

        let simulations =
            if has_prelude { PRELUDE_SIMULATIONS } else { config.selfplay.simulations };
        let per_position = f64::from(simulations) + SIMULATIONS_PER_SAMPLE * config.replay.reuse;
        let games_per_second = SIMULATIONS_PER_SECOND * config.thread_count() as f64
            / (per_position * positions_per_game);
        let games = match config.budget {
            Budget::Games(games) => games as f64,
            Budget::Minutes(minutes) => 60.0 * minutes * games_per_second,
        };

        let (table, dense) = (architecture.table_len(), architecture.dense_len());
        let optimizer = architecture.table_pairs() + 2 * dense;
        let weights = (size_of::<f32>() * (table + dense + optimizer)) as f64;
        let network = file_size(architecture);
        let published = config.generation.lag.div_ceil(config.generation.publish_every) + 1;
        Self {
            games,
            games_per_second,
            window_games: (config.replay.window(games as u64) + config.generation.games) as f64,
            positions_per_game,
            stored_game: mean(stored_bytes(&sample)),
            network,
            snapshot: weights + published as f64 * network,
        }
    }

    fn memory(&self, config: &Config, architecture: &Architecture, options: &TrainOptions) -> f64 {
        let Config { selfplay, generation, replay, learning, .. } = config;
        let game = self.positions_per_game * size_of::<Sample>() as f64 + GAME_OVERHEAD;
        let generation_games = (generation.games as f64).min(self.games);
        let window = self.window_games.min(self.games) * game;
        let waiting = (generation.lag + 1) as f64 * generation_games * self.stored_game;
        let due = generation_games * replay.reuse * game;

        let due_samples = generation_games * replay.reuse * self.positions_per_game;
        let samples = (1.5 * learning.batch_size as f64).min(due_samples);
        let floats = |count: usize| (count * size_of::<f32>()) as f64;
        let (in_play, step) = match architecture {
            Architecture::Pattern(shape) => {
                (1.0, 2.0 * samples * floats(SIDES * VIEWS * shape.width()))
            }
            Architecture::ResNet(_) if !options.device.is_cpu() => (RESNET_IN_PLAY, 0.0),
            // Each layer's sums and outputs are kept for the backward pass.
            Architecture::ResNet(shape) => {
                let tensors = 2.0 * shape.layers() as f64 + STEP_TENSORS;
                let weights = (RESNET_IN_STEP + ResNetLearner::chunks(samples as usize) as f64)
                    * self.network;
                (RESNET_IN_PLAY, samples * floats(64 * shape.channels()) * tensors + weights)
            }
        };
        let games_at_once = (2 * selfplay.batch_games).min(generation.job_games as usize);
        let players = if options.remote.is_none() { config.thread_count() } else { 0 };
        let trees = (players * games_at_once) as f64;
        let search = trees * f64::from(selfplay.simulations) * SIMULATION_MEMORY;
        // The state, its copy for a snapshot, and a snapshot that is being checked.
        let state = (in_play + 2.0) * self.snapshot;
        // A checkpoint and its opponents, some of which are still being read from their files.
        let reading = MOST_OPPONENTS.min(config.thread_count()) as f64;
        let rating = ((MOST_OPPONENTS + 1) as f64 * in_play + 2.0 * reading) * self.network;
        BASE_MEMORY + state + rating + window + waiting + due + step + search
    }

    fn disk(&self, config: &Config) -> f64 {
        let storage = config.storage;
        // The older snapshot holds files back until the one after next has been written.
        let held_back = SNAPSHOTS_KEPT as f64 * storage.snapshot_seconds * self.games_per_second;
        let kept_games = match storage.keep_games {
            0 => self.games,
            keep => (keep as f64).max(self.window_games) + held_back,
        };
        let games =
            (kept_games * self.stored_game + SHARD_BYTES as f64).min(self.games * self.stored_game);

        let made_by = |games: f64| config.checkpoints_by(games);
        let checkpoints = match storage.keep_checkpoints {
            0 => made_by(self.games),
            // Checkpoints are closest at the start.
            keep => made_by(self.games)
                .min(keep.max(NEWEST_KEPT) as usize + MOST_OTHERS_KEPT + made_by(held_back)),
        };

        let lines = self.games / storage.metrics_games.max(config.generation.games) as f64;
        games
            + checkpoints as f64 * self.network
            + (SNAPSHOTS_KEPT + 1) as f64 * self.snapshot
            + lines * METRICS_LINE_BYTES
    }
}
