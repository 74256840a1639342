use outflank_arena::Stop;
use outflank_infer::Network;
use outflank_net::Device;
use outflank_store::{ConfigSource, Parent};

use crate::{Config, Remote, Sources};

/// How [`train`](crate::train) runs, besides its config.
#[derive(Clone, Default)]
pub struct TrainOptions<'a> {
    /// The network that a new run starts from, instead of random weights. One of another size or
    /// kind than the config's is distilled.
    pub initial: Option<Network>,
    /// What a new run records of `initial`, if more is known than the network says itself.
    pub parent: Option<Parent>,
    /// The games that a new run learns from first.
    pub sources: Option<&'a dyn Sources>,
    /// What a new run records of where its config came from.
    pub source: ConfigSource,
    /// The run is saved and ends as soon as this is raised.
    pub stop: Stop,
    /// Where a ResNet plays and learns.
    pub device: Device,
    /// Has the games played elsewhere, instead of by this process.
    pub remote: Option<&'a dyn Remote>,
}

impl TrainOptions<'_> {
    /// The network to start from, if its weights do not fit the config's.
    pub(crate) fn teacher(&self, config: &Config) -> Option<&Network> {
        let wanted = config.architecture().ok()?;
        self.initial.as_ref().filter(|network| network.architecture() != wanted)
    }
}
