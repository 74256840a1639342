use std::sync::Arc;

use outflank_trainer::Device;
use tokio::sync::{Mutex, Semaphore, mpsc::UnboundedSender};

use crate::{WorkerEvent, link::Link, protocol::Call};

/// What the work for all runs has in common.
pub(super) struct WorkerContext {
    pub(super) link: Link,
    pub(super) call: Call,
    pub(super) device: Device,
    /// A permit for each thread. It is fair, so runs take turns.
    pub(super) threads: Arc<Semaphore>,
    /// Held during a download, since two would only share the link and fill it.
    pub(super) download: Mutex<()>,
    pub(super) events: UnboundedSender<WorkerEvent>,
}

impl WorkerContext {
    pub(super) fn tell(&self, event: WorkerEvent) {
        // Nobody listens once the worker has ended.
        let _ = self.events.send(event);
    }
}
