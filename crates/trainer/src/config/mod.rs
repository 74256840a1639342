//! The settings of a run. `docs/config.md` lists them with their limits.

mod builder;
mod contrast;
mod key;
#[cfg(test)]
mod reference;
mod resolved;
mod setting;
mod sizes;
mod tables;

pub use builder::{ConfigBuilder, SHIPPED};
pub use contrast::{Contrast, contrasts};
pub use resolved::{Budget, Change, Config};
pub use setting::{ConfigError, KeyValue};
pub use tables::{
    DistillationConfig, GenerationConfig, LearningConfig, NetworkConfig, NetworkKind, RatingConfig,
    ReplayConfig, RootRule, SelfPlayConfig, StorageConfig,
};
