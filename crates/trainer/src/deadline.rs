//! Ending a budget in minutes on time, however slow the network.
//!
//! With a budget in games no alarm is ever set, so the clock has no say in such a run.

use std::time::Duration;

use outflank_arena::{Alarm, Stop};

use crate::config::Budget;

/// The last checkpoint is planned to be rated by this long after the budget's end, in seconds. For a
/// fast network that is enough, and all of the budget goes to training.
const PLANNED_OVERRUN: f64 = 1.5;
/// What is not done by this long after it is given up.
const MOST_OVERRUN: f64 = 3.0;
/// How long the last generation may go on after training should have ended.
const LAST_GENERATION: f64 = 1.0;
/// At least this share of a budget goes to training.
const TRAINING_SHARE: f64 = 0.5;
/// The network that a run starts from is measured if that takes no more than this share of the
/// budget, or [`PLANNED_OVERRUN`].
const FIRST_EXAM_SHARE: f64 = 0.05;

/// The flags that end the parts of a run: when it is told to stop, or when their time is up.
pub(crate) struct Deadline {
    /// The budget in seconds, if it is one of time.
    budget: Option<f64>,
    /// Goes up only when the run is told to stop.
    pub(crate) run: Stop,
    /// Ends self-play and learning.
    pub(crate) training: Stop,
    /// Ends a checkpoint's exam and matches.
    pub(crate) rating: Stop,
    training_alarm: Option<Alarm>,
    rating_alarm: Option<Alarm>,
}

impl Deadline {
    pub(crate) fn new(budget: Budget, run: Stop) -> Self {
        let budget = match budget {
            Budget::Games(_) => None,
            Budget::Minutes(minutes) => Some(60.0 * minutes),
        };
        let (training, rating) = (run.child(), run.child());
        Self { budget, run, training, rating, training_alarm: None, rating_alarm: None }
    }

    /// Sets the last alarm, `elapsed` seconds into the run.
    pub(crate) fn begin(&mut self, elapsed: f64) {
        let delay = self.unspent(elapsed) + MOST_OVERRUN;
        self.rating_alarm = self.budget.map(|_| alarm(&self.rating, delay));
    }

    /// Sets the end of training, `elapsed` seconds into the run, so as to leave `rating_seconds` for the last
    /// checkpoint. Returns whether there is time to begin another generation.
    pub(crate) fn plan(&mut self, elapsed: f64, rating_seconds: f64) -> bool {
        let Some(budget) = self.budget else { return true };
        let reserve =
            (rating_seconds - PLANNED_OVERRUN).clamp(0.0, (1.0 - TRAINING_SHARE) * budget);
        let for_training = budget - reserve - elapsed;
        self.training_alarm = Some(alarm(&self.training, for_training + LAST_GENERATION));
        for_training > 0.0
    }

    /// A flag for the exam of the network that the run starts from, and its alarm.
    pub(crate) fn first_exam(&self) -> (Stop, Option<Alarm>) {
        let stop = self.rating.child();
        let allowed = self.budget.map(|budget| (FIRST_EXAM_SHARE * budget).max(PLANNED_OVERRUN));
        let alarm = allowed.map(|seconds| alarm(&stop, seconds));
        (stop, alarm)
    }

    /// What is left of a budget in minutes, in seconds.
    pub(crate) fn unspent(&self, elapsed: f64) -> f64 {
        self.budget.map_or(0.0, |budget| (budget - elapsed).max(0.0))
    }
}

fn alarm(stop: &Stop, seconds: f64) -> Alarm {
    stop.raise_after(Duration::from_secs_f64(seconds.max(0.0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn training_ends_early_only_by_what_the_last_rating_needs() {
        let goes_on = |budget, elapsed, rating_seconds| {
            Deadline::new(budget, Stop::default()).plan(elapsed, rating_seconds)
        };
        let minute = Budget::Minutes(1.0);
        assert!(goes_on(minute, 59.9, 1.0) && !goes_on(minute, 60.0, 0.0));
        assert!(goes_on(minute, 49.0, 11.5) && !goes_on(minute, 51.0, 11.5));
        assert!(goes_on(minute, 29.0, 1e3) && !goes_on(minute, 31.0, 1e3));
        assert!(goes_on(Budget::Games(1), 1e9, 1e9));
    }
}
