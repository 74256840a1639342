//! Asking work on other threads to end early.

use std::{
    iter,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use crate::Stopwatch;

/// A flag that asks work to end early. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    flag: Arc<AtomicBool>,
    parent: Option<Arc<Stop>>,
}

/// Raises a [`Stop`] when its time comes, unless it has been dropped.
#[derive(Debug)]
#[must_use]
pub struct Alarm {
    _cancels_when_dropped: Sender<()>,
}

impl Stop {
    /// Raises the flag, and says whether this call was the first to.
    pub fn raise(&self) -> bool {
        !self.flag.swap(true, Ordering::Relaxed)
    }

    /// Whether the flag is up.
    #[inline]
    pub fn is_raised(&self) -> bool {
        iter::successors(Some(self), |stop| stop.parent.as_deref())
            .any(|stop| stop.flag.load(Ordering::Relaxed))
    }

    /// A flag for a part of the work. It goes up with this one, and can also be raised alone.
    pub fn child(&self) -> Self {
        Self { flag: Arc::default(), parent: Some(Arc::new(self.clone())) }
    }

    /// Raises the flag after a delay, so that those who poll it need not read the clock. The delay
    /// is by a [`Stopwatch`].
    pub fn raise_after(&self, delay: Duration) -> Alarm {
        let ((sender, cancelled), stop) = (mpsc::channel(), self.clone());
        let stopwatch = Stopwatch::start();
        thread::spawn(move || {
            while let Some(left) = delay.checked_sub(stopwatch.elapsed()) {
                if cancelled.recv_timeout(left) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
            }
            stop.raise();
        });
        Alarm { _cancels_when_dropped: sender }
    }
}

impl From<Arc<AtomicBool>> for Stop {
    /// Shares a flag that something else sets, such as a signal handler.
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self { flag, parent: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_child_goes_up_with_its_parent_or_by_its_alarm_alone() {
        let parent = Stop::default();
        let [timed, other] = [parent.child(), parent.child()];
        let _alarms = [timed.raise_after(Duration::ZERO), other.raise_after(Duration::MAX)];
        while !timed.is_raised() {
            thread::yield_now();
        }
        assert!(!parent.is_raised() && !other.is_raised());
        parent.raise();
        assert!(other.is_raised());
    }
}
