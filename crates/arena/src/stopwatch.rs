//! Measuring the time for which the process was running.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

/// How often a stopwatch reads itself.
const TICK: Duration = Duration::from_millis(50);
/// A busy machine keeps no thread waiting this long, so a longer gap was a suspension.
const LONGEST_GAP: Duration = Duration::from_millis(300);

/// Wall time, less any for which the process was suspended, as by SIGSTOP or a closed lid.
///
/// No system has such a clock. So a thread reads the stopwatch many times a second, and a long gap
/// between two readings is not counted. Clones share the thread, which ends with the last of them.
#[derive(Clone, Debug)]
pub struct Stopwatch {
    last: Arc<Mutex<Reading>>,
    _ends_thread_when_dropped: Sender<()>,
}

#[derive(Debug)]
struct Reading {
    at: Instant,
    elapsed: Duration,
}

impl Stopwatch {
    /// One that runs from now.
    pub fn start() -> Self {
        let last = Arc::new(Mutex::new(Reading { at: Instant::now(), elapsed: Duration::ZERO }));
        let ((sender, dropped), shared) = (mpsc::channel(), last.clone());
        thread::spawn(move || {
            while dropped.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                read(&shared);
            }
        });
        Self { last, _ends_thread_when_dropped: sender }
    }

    /// The time that it has counted.
    pub fn elapsed(&self) -> Duration {
        read(&self.last)
    }
}

fn read(last: &Mutex<Reading>) -> Duration {
    last.lock().unwrap_or_else(PoisonError::into_inner).advance(Instant::now())
}

impl Reading {
    fn advance(&mut self, now: Instant) -> Duration {
        let gap = now.saturating_duration_since(self.at);
        if gap <= LONGEST_GAP {
            self.elapsed += gap;
        }
        self.at = now;
        self.elapsed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_gaps_add_up_and_a_suspension_is_left_out() {
        let start = Instant::now();
        let mut reading = Reading { at: start, elapsed: Duration::ZERO };
        let readings = [50, 250, 500, 60_000, 60_050]
            .map(|ms| reading.advance(start + Duration::from_millis(ms)).as_millis());
        assert_eq!(readings, [50, 250, 500, 500, 550]);
    }
}
