//! The value of each key that a config leaves out.
//!
//! Users' own configs and stored runs rely on these, so they never change: tuning goes into the
//! shipped configs. A new key's default is what the program did before it had that key.

use outflank_infer::pattern::Description;

use super::{
    Budget, Config, GenerationConfig, LearningConfig, NetworkConfig, NetworkKind, RatingConfig,
    ReplayConfig, Search, SelfPlayConfig, StorageConfig,
};

impl Default for NetworkConfig {
    fn default() -> Self {
        let Description { width, phases, hidden, patterns, move_patterns } = Description::default();
        let kind = NetworkKind::Pattern;
        Self { kind, width, patterns, move_patterns, phases, hidden, blocks: 4, channels: 32 }
    }
}

impl Default for Config {
    fn default() -> Self {
        Self {
            seed: 1,
            threads: 0,
            budget: Budget::Minutes(2.0),
            network: NetworkConfig::default(),
            selfplay: SelfPlayConfig {
                search: Search::Gumbel,
                simulations: 32,
                candidates: 8,
                opening_moves: 16,
                noise: 1.0,
                value_scale: 0.01,
                prior_weight: 0.4,
                keep_untried: 0.0,
                dirichlet_alpha: 1.0,
                dirichlet_share: 0.25,
                temperature: 1.0,
                temperature_moves: 20,
                exploration: 8.0,
                solve_empties: 3,
                exact_empties: 0,
                greedy_share: 0.0,
                batch_games: 1,
            },
            generation: GenerationConfig { games: 256, job_games: 8, publish_every: 1, lag: 1 },
            replay: ReplayConfig {
                window_share: 0.2,
                window_games: 100_000,
                reuse: 1.0,
                lambda: 0.7,
                caution_lead: -64.0,
            },
            learning: LearningConfig {
                batch_size: 1024,
                chunks: 2,
                table_rate: 0.005,
                table_epsilon: 1e-12,
                table_decay: 0.0,
                dense_rate: 0.002,
                weight_decay: 0.0,
                decay_from: 0.5,
                focus: 0.0,
                policy_weight: 0.3,
                wdl_weight: 0.02,
            },
            rating: RatingConfig {
                interval_games: 4000,
                interval_share: 0.3,
                work_share: 0.05,
                simulations: 32,
            },
            storage: StorageConfig {
                snapshot_seconds: 20.0,
                metrics_games: 1000,
                keep_games: 1_000_000,
                keep_checkpoints: 16,
            },
        }
    }
}
