use outflank_arena::Stop;
use outflank_infer::Network;
use outflank_net::Device;
use outflank_store::{Parent, ShippedConfig};

/// How [`train`](crate::train) runs, besides its config.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TrainOptions {
    /// The network that a new run starts from, instead of random weights.
    pub initial: Option<Network>,
    /// What a new run records of `initial`, if more is known than the network says itself.
    pub parent: Option<Parent>,
    /// The shipped config that a new run records as its own.
    pub shipped_config: Option<ShippedConfig>,
    /// The run is saved and ends as soon as this is raised.
    pub stop: Stop,
    /// Where a ResNet plays and learns.
    pub device: Device,
    /// Has the games played by the workers of a NATS server, instead of this process.
    #[cfg(feature = "cluster")]
    pub cluster: Option<crate::cluster::ClusterOptions>,
}

impl TrainOptions {
    /// Whether this process plays the games itself.
    pub(crate) fn plays_locally(&self) -> bool {
        cfg_select! {
            feature = "cluster" => self.cluster.is_none(),
            _ => true,
        }
    }
}
