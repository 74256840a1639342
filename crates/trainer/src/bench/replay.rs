//! A trace of a run, replayed on any number of cores as the thread pool would schedule it.
//!
//! It knows nothing of caches or of memory's bandwidth, so real cores can only do worse.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
    time::Duration,
};

use outflank_net::tasks::{Part, Step, Trace};

/// What it is taken to cost to wake another core for a task, and again to hear back from it.
const HANDOVER: Duration = Duration::from_micros(10);

/// How long the loop spends in each part of its work, or waiting for it.
pub(super) fn replay(trace: &Trace, cores: usize) -> BTreeMap<Part, Duration> {
    let mut machine = Machine {
        now: Duration::ZERO,
        others: vec![Reverse(Duration::ZERO); cores - 1].into(),
        jobs: &trace.jobs,
        spawned: Vec::new(),
        ends: Vec::new(),
    };
    let (mut parts, mut awaited) = (BTreeMap::new(), 0);
    for step in &trace.steps {
        let before = machine.now;
        let part = match step {
            Step::Stage(part, tasks) => {
                machine.run_stage(tasks);
                *part
            }
            Step::Spawn => {
                machine.spawned.push(machine.now);
                continue;
            }
            Step::Await => {
                machine.await_job(awaited);
                awaited += 1;
                Part::SelfPlay
            }
        };
        *parts.entry(part).or_default() += machine.now - before;
    }
    parts
}

struct Machine<'a> {
    /// When the loop's core is free.
    now: Duration,
    /// When each other core is.
    others: BinaryHeap<Reverse<Duration>>,
    /// How long each job takes. The trace ended before the last ones were run.
    jobs: &'a [Duration],
    /// When each was begun.
    spawned: Vec<Duration>,
    /// When each of those that a core has taken is done.
    ends: Vec<Duration>,
}

impl Machine<'_> {
    /// Lets another core take the oldest job that waits, if one would before `time`.
    fn hand_job_over(&mut self, time: Duration) -> bool {
        let next = self.ends.len();
        let (Some(&spawned), Some(&length), Some(mut core)) =
            (self.spawned.get(next), self.jobs.get(next), self.others.peek_mut())
        else {
            return false;
        };
        if core.0 > time {
            return false;
        }
        core.0 = core.0.max(spawned + HANDOVER) + length;
        self.ends.push(core.0 + HANDOVER);
        true
    }

    fn run_stage(&mut self, tasks: &[Duration]) {
        let (offered, mut end) = (self.now + HANDOVER, self.now);
        for &task in tasks {
            while self.hand_job_over(self.now) {}
            match self.others.peek_mut().filter(|core| core.0.max(offered) < self.now) {
                Some(mut core) => {
                    core.0 = core.0.max(offered) + task;
                    end = end.max(core.0 + HANDOVER);
                }
                None => self.now += task,
            }
        }
        self.now = self.now.max(end);
    }

    /// The loop's core takes jobs too while it waits.
    fn await_job(&mut self, job: usize) {
        loop {
            while self.hand_job_over(self.now) {}
            let (end, next) = (self.ends.get(job).copied(), self.ends.len());
            let waiting = self.jobs.get(next).filter(|_| next < self.spawned.len());
            match waiting.filter(|_| end.is_none_or(|end| end > self.now)) {
                Some(&length) => {
                    self.now += length;
                    self.ends.push(self.now);
                }
                None => return self.now = self.now.max(end.unwrap_or_default()),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    /// The seconds that it takes on 1, 2, 4 and 100 cores.
    fn seconds(steps: Vec<Step>, jobs: usize) -> [u64; 4] {
        let trace = Trace { steps, jobs: vec![SECOND; jobs] };
        [1, 2, 4, 100].map(|cores| replay(&trace, cores).values().sum::<Duration>().as_secs())
    }

    fn stage(part: Part, tasks: &[u32]) -> Step {
        Step::Stage(part, tasks.iter().map(|&seconds| seconds * SECOND).collect())
    }

    #[test]
    fn a_stage_takes_at_least_its_longest_task_and_the_loops_own_work_is_not_shared() {
        let steps = vec![stage(Part::Gradients, &[3, 1, 1, 1, 1, 1]), stage(Part::Loop, &[2])];
        assert_eq!(seconds(steps, 0), [10, 6, 5, 5]);
    }

    #[test]
    fn jobs_overlap_the_loop_until_it_needs_them() {
        let [spawns, awaits] = [Step::Spawn, Step::Await].map(|step| vec![step; 8]);
        assert_eq!(seconds([spawns.clone(), awaits.clone()].concat(), 8), [8, 4, 2, 1]);
        assert_eq!(
            seconds([spawns, vec![stage(Part::Loop, &[4])], awaits].concat(), 8),
            [12, 6, 4, 4]
        );
    }

    #[test]
    fn a_core_that_plays_cannot_help_with_a_stage() {
        let steps = vec![Step::Spawn, stage(Part::Updates, &[1, 1]), Step::Await];
        assert_eq!(seconds(steps, 1), [3, 2, 1, 1]);
    }
}
