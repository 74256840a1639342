//! Snapshots, stopping, and retention.

use std::{borrow::Cow, sync::atomic::Ordering::Relaxed, time::Instant};

use outflank_store::Snapshot;

use crate::{Error, error::Halt, trainer::Trainer};

impl Trainer<'_> {
    /// A point from which the run could be resumed. Takes a snapshot if one is due, and ends the
    /// loop if it has been told to stop.
    pub(crate) fn pause_point(&mut self) -> Result<(), Halt> {
        if self.stop.load(Relaxed) {
            return Err(Halt::Stopped);
        }
        if self.saved.elapsed().as_secs_f64() >= self.config.storage.snapshot_seconds {
            self.save()?;
        }
        Ok(())
    }

    pub(crate) fn read_clock(&mut self) {
        let last = std::mem::replace(&mut self.clock, Instant::now());
        self.progress.status.seconds += (self.clock - last).as_secs_f64();
    }

    /// Writes a snapshot, after all that it refers to.
    pub(crate) fn save(&mut self) -> Result<(), Error> {
        self.check_weights()?;
        self.games.sync()?;
        self.progress.metrics_bytes = self.metrics.sync()?;
        self.read_clock();
        let state = self.learner.state();
        let [first, second] = &state.head_moments;
        self.store.write_snapshot(&Snapshot {
            progress: self.progress.clone(),
            weights: Cow::Borrowed(self.learner.weights()),
            steps: state.steps,
            optimizer: [&state.row_mean_squares, first, second].map(Cow::from),
            published: self.published.clone(),
        })?;
        self.store.write_status(&self.progress.status)?;
        self.drop_old_files()?;
        self.saved = Instant::now();
        Ok(())
    }

    /// A step can ruin the weights before any loss shows it, and those must never be stored.
    pub(crate) fn check_weights(&self) -> Result<(), Error> {
        let (weights, state) = (self.learner.weights(), self.learner.state());
        let parts = [&weights.head, &state.head_moments[1], &state.row_mean_squares];
        // Products of three weights make the loss, and its square must stay finite.
        let sane = weights.head.iter().all(|weight| weight.abs() < 1e4)
            && parts.into_iter().flatten().all(|value| value.is_finite());
        if sane { Ok(()) } else { Err(Error::Diverged { games: self.progress.status.games }) }
    }

    /// Applies the retention settings, sparing what a resume from any snapshot would need.
    fn drop_old_files(&self) -> Result<(), Error> {
        let (storage, status) = (self.config.storage, &self.progress.status);
        let oldest = self.store.oldest_snapshot_games()?;
        if storage.keep_games > 0 {
            let unwanted = status.games.saturating_sub(storage.keep_games);
            self.store.drop_games_before(unwanted.min(self.config.replay.oldest_needed(oldest)))?;
        }
        if storage.keep_checkpoints > 0 {
            let unwanted =
                (status.checkpoints.len() as u32).saturating_sub(storage.keep_checkpoints);
            let older = status.checkpoints.iter().filter(|checkpoint| checkpoint.games < oldest);
            let opponents = (older.count() as u32).saturating_sub(crate::rating::OPPONENTS);
            for number in self.store.checkpoints()? {
                if (1..unwanted.min(opponents)).contains(&number) && number != status.best {
                    self.store.drop_checkpoint(number)?;
                }
            }
        }
        Ok(())
    }
}
