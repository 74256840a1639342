//! What `train` says of its server and its workers.

use std::time::{Duration, Instant};

use outflank_cluster::{ClusterEvent, WorkerStatus};

use crate::{
    nats,
    output::{count, plural},
    table::{Table, cells},
};

const TABLE_INTERVAL: Duration = Duration::from_secs(60);
/// A longer table shows the fastest and the slowest.
const MOST_ROWS: usize = 16;

#[derive(Default)]
pub struct WorkerReport {
    /// None in a local run, and before the first report.
    workers: Option<Vec<WorkerStatus>>,
    last_table: Option<Instant>,
}

impl WorkerReport {
    /// The lines that an event calls for.
    pub fn follow(&mut self, event: &ClusterEvent) -> Vec<String> {
        vec![match event {
            ClusterEvent::Workers(workers) => return self.report(workers),
            ClusterEvent::Opened(run) => format!("Open to workers as run {run}"),
            ClusterEvent::Server(event) => nats::line(event),
            ClusterEvent::Joined(WorkerStatus { name, threads, machine, .. }) => {
                format!("Worker {name} joined with {} ({machine})", plural(*threads, "thread"))
            }
            ClusterEvent::Left(WorkerStatus { name, games, .. }) => {
                format!("Worker {name} left after {} games", count(*games))
            }
            ClusterEvent::Refused { worker, reason, .. } => {
                format!("warning: refused worker {worker}: {reason}")
            }
            ClusterEvent::Requeued(jobs) => {
                format!("warning: {} went missing; queued again", plural(*jobs as u32, "job"))
            }
        }]
    }

    fn report(&mut self, workers: &[WorkerStatus]) -> Vec<String> {
        let had_none = self.workers.replace(workers.to_vec()).is_some_and(|old| old.is_empty());
        let last_table = self.last_table.get_or_insert_with(Instant::now);
        let is_due = last_table.elapsed() >= TABLE_INTERVAL;
        if is_due {
            *last_table = Instant::now();
        }
        match workers {
            [] if is_due || !had_none => {
                vec!["There are no workers. Start some with: outflank worker --nats URL".to_owned()]
            }
            _ if is_due => self.table(),
            _ => vec![],
        }
    }

    /// What goes before the totals in the line of progress.
    pub fn summary(&self) -> String {
        match self.workers.as_deref() {
            None => String::new(),
            Some([]) => "no workers  ".to_owned(),
            Some(workers) => format!("{}  ", plural(workers.len() as u32, "worker")),
        }
    }

    /// Each worker and its speed since it joined.
    pub fn table(&self) -> Vec<String> {
        let speed = |worker: &WorkerStatus| worker.games as f64 / worker.seconds.max(1e-3);
        let mut workers: Vec<_> = self.workers.iter().flatten().collect();
        workers.sort_by(|a, b| speed(b).total_cmp(&speed(a)));
        let mut table = Table::new(["Worker", ">Threads", ">Games", ">Games/s"]);
        for worker in &workers {
            let WorkerStatus { name, threads, games, .. } = worker;
            table.row(cells![name, threads, count(*games), format!("{:.1}", speed(worker))]);
        }
        let mut lines = Vec::from_iter(table.lines().filter(|_| !workers.is_empty()));
        if workers.len() > MOST_ROWS {
            let middle = 1 + MOST_ROWS / 2..lines.len() - MOST_ROWS / 2;
            lines.splice(middle.clone(), [format!("and {} more", middle.len())]);
        }
        lines
    }
}
