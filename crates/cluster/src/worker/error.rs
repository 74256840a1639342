use crate::link::Trouble;

/// Why a job was not finished.
pub(super) enum JobError {
    /// Its weights are gone, so it is a second copy of a job that is done. If it is not, the
    /// trainer will queue it again.
    Stale,
    /// It may go better next time.
    Passing(Trouble),
    /// This worker cannot play the run's jobs.
    Unplayable(String),
}

impl<E: Into<Trouble>> From<E> for JobError {
    fn from(trouble: E) -> Self {
        Self::Passing(trouble.into())
    }
}
