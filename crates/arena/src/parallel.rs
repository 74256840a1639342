//! Numbered jobs on many threads, with the results in order.

use std::{
    collections::BTreeMap,
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    thread,
};

/// Does jobs `0..count`, and hands their results to `consume` on the calling thread, by number.
/// Each thread makes its own worker. No job is started once `halted` returns true, but every job
/// that was started is consumed.
pub(crate) fn map_in_order<T: Send, W: FnMut(usize) -> T>(
    count: usize,
    threads: usize,
    halted: impl Fn() -> bool + Sync,
    new_worker: impl Fn() -> W + Sync,
    mut consume: impl FnMut(T),
) {
    let started = AtomicUsize::new(0);
    let next_job = || {
        let job = (!halted()).then(|| started.fetch_add(1, Ordering::Relaxed));
        job.filter(|&job| job < count)
    };
    let (sender, results) = mpsc::channel();
    thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, threads.max(1).min(count)) {
            let (new_worker, next_job) = (&new_worker, &next_job);
            scope.spawn(move || {
                let mut worker = new_worker();
                while let Some(job) = next_job()
                    && sender.send((job, worker(job))).is_ok()
                {}
            });
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (job, result) in results {
            early.insert(job, result);
            while let Some(result) = early.remove(&due) {
                consume(result);
                due += 1;
            }
        }
    });
}
