//! The workers that a trainer knows.

use std::{
    collections::{BTreeMap, VecDeque},
    time::{Duration, Instant},
};

use crate::{
    ClusterEvent, WorkerStatus,
    protocol::{Call, Id, Sender, printable},
};

/// A worker leaves when it is refused, so only the newest refusals matter.
const MOST_REFUSALS: usize = 4096;

#[derive(Default)]
pub(super) struct Roster {
    members: BTreeMap<Id, Member>,
    refusals: VecDeque<(Id, String)>,
}

struct Member {
    status: WorkerStatus,
    joined: Instant,
    heard: Instant,
}

impl Member {
    fn status(&self) -> WorkerStatus {
        WorkerStatus { seconds: self.joined.elapsed().as_secs_f64(), ..self.status.clone() }
    }
}

impl Roster {
    pub(super) fn hear(&mut self, call: &Call) -> Option<ClusterEvent> {
        let (id, now) = (call.sender.id, Instant::now());
        if call.leaving {
            return Some(ClusterEvent::Left(self.members.remove(&id)?.status()));
        }
        if let Some(member) = self.members.get_mut(&id) {
            member.heard = now;
            return None;
        }
        let (name, machine) = (printable(&call.sender.name), printable(&call.machine));
        let status = WorkerStatus { name, machine, threads: call.threads, games: 0, seconds: 0.0 };
        self.members.insert(id, Member { status: status.clone(), joined: now, heard: now });
        Some(ClusterEvent::Joined(status))
    }

    pub(super) fn credit(&mut self, worker: Id, games: u64) {
        if let Some(member) = self.members.get_mut(&worker) {
            member.status.games += games;
        }
    }

    pub(super) fn refusal(&self, worker: Id) -> Option<&String> {
        self.refusals.iter().find(|(id, _)| *id == worker).map(|(_, reason)| reason)
    }

    /// There is an event only the first time.
    pub(super) fn refuse(&mut self, worker: &Sender, reason: &str) -> Option<ClusterEvent> {
        if self.refusal(worker.id).is_some() {
            return None;
        }
        self.members.remove(&worker.id);
        self.refusals.push_front((worker.id, printable(reason)));
        self.refusals.truncate(MOST_REFUSALS);
        Some(ClusterEvent::Refused { worker: printable(&worker.name), reason: printable(reason) })
    }

    /// Drops the workers that have been silent for this long.
    pub(super) fn expire(&mut self, silence: Duration) -> Vec<ClusterEvent> {
        let gone = self.members.extract_if(.., |_, member| member.heard.elapsed() > silence);
        gone.map(|(_, member)| ClusterEvent::Left(member.status())).collect()
    }

    pub(super) fn statuses(&self) -> Vec<WorkerStatus> {
        self.members.values().map(Member::status).collect()
    }
}
