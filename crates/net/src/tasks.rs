//! Work that threads share, and a trace of it from which to tell what more threads would give.
//!
//! A run is one thread's loop. It [`spread`]s stages over the pool and waits for them, and it
//! [`spawn`]s jobs whose results it needs only later. In a trace, whatever goes through neither
//! counts as that one thread's, so nothing can be left out.

use std::{
    cell::RefCell,
    time::{Duration, Instant},
};

use rayon::prelude::*;

/// A kind of work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// Playing games.
    SelfPlay,
    /// Turning games into samples, and those into batches.
    Sampling,
    /// The forward and backward passes.
    Gradients,
    /// Stepping the weights.
    Updates,
    /// Quantising them for self-play.
    Publishing,
    /// Exams and matches of checkpoints.
    Rating,
    /// Whatever the loop does by itself, such as writing files.
    Loop,
}

/// Something that the loop did.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// It waited for tasks that any threads can run at once.
    Stage(Part, Vec<Duration>),
    /// It began the next job.
    Spawn,
    /// It waited for the oldest job.
    Await,
}

/// All that a loop did.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    /// In order.
    pub steps: Vec<Step>,
    /// How long each job took that has been run, oldest first.
    pub jobs: Vec<Duration>,
}

thread_local! {
    /// The trace that is being taken, and the end of what it has.
    static TRACE: RefCell<Option<(Trace, Instant)>> = const { RefCell::new(None) };
}

/// Begins a trace of this thread, which must be the only one of its pool.
pub fn begin_trace() {
    TRACE.set(Some((Trace::default(), Instant::now())));
}

/// Ends it.
pub fn end_trace() -> Trace {
    traced(|_| {});
    TRACE.take().map(|(trace, _)| trace).unwrap_or_default()
}

fn is_traced() -> bool {
    TRACE.with_borrow(Option::is_some)
}

/// Lets `work` add to the trace, if there is one, after the time that the loop has had to itself.
fn traced(work: impl FnOnce(&mut Trace)) {
    if let Some((mut trace, since)) = TRACE.take() {
        trace.steps.push(Step::Stage(Part::Loop, vec![since.elapsed()]));
        work(&mut trace);
        TRACE.set(Some((trace, Instant::now())));
    }
}

fn timed<R>(work: impl FnOnce() -> R) -> (R, Duration) {
    let started = Instant::now();
    (work(), started.elapsed())
}

/// Runs a task for each item on the current rayon pool, and returns their results in order.
pub fn spread<T: Send, R: Send>(
    part: Part,
    items: impl IntoIterator<Item = T>,
    task: impl Fn(T) -> R + Sync + Send,
) -> Vec<R> {
    let items = Vec::from_iter(items);
    if !is_traced() {
        return items.into_par_iter().with_max_len(1).map(task).collect();
    }
    let mut results = Vec::new();
    traced(|trace| {
        let times;
        (results, times) = items.into_iter().map(|item| timed(|| task(item))).unzip();
        trace.steps.push(Step::Stage(part, times));
    });
    results
}

/// Runs work that shares many like `tasks` among threads by its own means.
pub fn shared<R>(part: Part, tasks: u32, work: impl FnOnce() -> R) -> R {
    if !is_traced() {
        return work();
    }
    let mut result = None;
    traced(|trace| {
        let (done, time) = timed(work);
        trace.steps.push(Step::Stage(part, vec![time / tasks; tasks as usize]));
        result = Some(done);
    });
    result.expect("the thread is traced")
}

/// Begins a job on the current rayon pool. Idle threads take jobs, oldest first, before they help
/// with a stage, so the loop's own thread is never caught in one while it has other work.
pub fn spawn(job: impl FnOnce() + Send + 'static) {
    traced(|trace| trace.steps.push(Step::Spawn));
    rayon::spawn_fifo(|| match is_traced() {
        true => traced(|trace| trace.jobs.push(timed(job).1)),
        false => job(),
    });
}

/// Notes that the loop now needs the result of the oldest job.
pub fn await_job() {
    traced(|trace| trace.steps.push(Step::Await));
}
