use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use tokio::sync::Notify;

use super::{ledger::Ledger, roster::Roster};
use crate::{ClusterError, ClusterEvent};

/// The most events that wait for the learner to finish a generation.
const MOST_EVENTS: usize = 10_000;

/// What the learner's thread and the server's have in common.
#[derive(Default)]
pub(super) struct Shared {
    pub(super) state: Mutex<State>,
    /// Wakes the learner.
    pub(super) arrived: Condvar,
    /// Wakes the dispatcher.
    pub(super) unsent: Notify,
}

#[derive(Default)]
pub(super) struct State {
    pub(super) ledger: Ledger,
    pub(super) roster: Roster,
    pub(super) events: Vec<ClusterEvent>,
    /// Whether the streams have been made, so that workers have somewhere to go.
    pub(super) open: bool,
    pub(super) failure: Option<ClusterError>,
}

impl Shared {
    pub(super) fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    pub(super) fn tell(&mut self, events: impl IntoIterator<Item = ClusterEvent>) {
        self.events.extend(events);
        self.events.truncate(MOST_EVENTS);
    }
}
