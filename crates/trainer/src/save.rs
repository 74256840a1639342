//! Snapshots, stopping, and retention.

use std::{borrow::Cow, time::Instant};

use outflank_store::Snapshot;

use crate::{Error, Event, error::Halt, rating::OPPONENTS, trainer::Trainer};

/// Sound weights stay far below this. Three of them multiply into an output, whose error is
/// squared, so much larger ones overflow.
const LARGEST_WEIGHT: f32 = 1e3;

impl Trainer<'_> {
    /// A point from which the run could be resumed. Takes a snapshot if one is due, and ends the
    /// loop if it has been told to stop.
    pub(crate) fn pause_point(&mut self) -> Result<(), Halt> {
        if self.stop.is_raised() {
            return Err(Halt::Stopped);
        }
        if self.saved.elapsed().as_secs_f64() >= self.config.storage.snapshot_seconds {
            self.save()?;
        }
        Ok(())
    }

    /// Leaves the folder ready for a resume, however the loop has ended.
    pub(crate) fn close(&mut self, ending: Result<(), Halt>) -> Result<(), Error> {
        let result = match ending {
            Ok(()) | Err(Halt::Stopped) => self.save(),
            Err(Halt::Failed(error)) => Err(error),
        };
        // A ruined network may have played the games since the last snapshot.
        if let Err(Error::Diverged { .. }) = result {
            self.store.rewind_games(self.progress.status.saved.games.end)?;
        }
        result
    }

    pub(crate) fn read_clock(&mut self) {
        let last = std::mem::replace(&mut self.clock, Instant::now());
        self.progress.status.seconds += (self.clock - last).as_secs_f64();
    }

    /// Writes a snapshot, after all that it refers to, and applies the retention settings.
    pub(crate) fn save(&mut self) -> Result<(), Error> {
        self.check_weights()?;
        self.games.sync()?;
        let kept = self.oldest_game_to_keep()..self.games.next_game();
        let status = &mut self.progress.status;
        status.saved.metrics_lines = self.metrics.sync()?;
        (status.saved.snapshot, status.saved.games) = (Some(status.games), kept);
        self.release_checkpoints();
        self.read_clock();
        let state = self.learner.state();
        let [first, second] = &state.moments;
        self.store.write_snapshot(&Snapshot {
            progress: self.progress.clone(),
            weights: self.learner.weights(),
            steps: state.steps,
            optimizer: [&state.row_mean_squares, first, second].map(Cow::from),
            published: self.published.clone(),
        })?;
        self.store.take_damage().iter().for_each(|error| (self.observer)(Event::Damage(error)));
        self.saved = Instant::now();
        Ok(())
    }

    fn oldest_game_to_keep(&self) -> u64 {
        let status = &self.progress.status;
        let wanted = match self.config.storage.keep_games {
            0 => 0,
            keep => status.games.saturating_sub(keep),
        };
        // A setting that has been raised does not bring games back.
        wanted.min(self.config.replay.oldest_needed(status.games)).max(status.saved.games.start)
    }

    /// Marks the checkpoints that need not be kept: never the first, the best, or the newest and
    /// its opponents.
    fn release_checkpoints(&mut self) {
        let (keep, status) = (self.config.storage.keep_checkpoints, &mut self.progress.status);
        if keep > 0 {
            let old = status.checkpoints.iter_mut().rev().skip(keep.max(OPPONENTS + 1) as usize);
            old.for_each(|point| point.kept &= [0, status.best].contains(&point.number));
        }
    }

    /// A step can ruin the weights before any loss shows it, and those must never be stored.
    pub(crate) fn check_weights(&self) -> Result<(), Error> {
        let state = self.learner.state();
        let squares = state.row_mean_squares.iter().chain(&state.moments[1]);
        let weights = self.learner.weights();
        let finite = squares.chain(&weights.dense).all(|number| number.is_finite());
        if !finite || !are_sound(&weights.table) {
            return Err(self.diverged());
        }
        self.check_dense_weights()
    }

    /// The part of [`Self::check_weights`] that is cheap enough for every step. It is all that
    /// self-play needs, since a network's table is clamped.
    pub(crate) fn check_dense_weights(&self) -> Result<(), Error> {
        if self.learner.dense_weights_are_below(LARGEST_WEIGHT) {
            Ok(())
        } else {
            Err(self.diverged())
        }
    }

    pub(crate) fn diverged(&self) -> Error {
        let status = &self.progress.status;
        Error::Diverged {
            folder: self.store.folder().to_owned(),
            games: status.games,
            saved_games: status.saved.snapshot.unwrap_or(0),
        }
    }
}

fn are_sound(weights: &[f32]) -> bool {
    // Without an early exit, the loop is vectorised.
    weights.iter().fold(true, |sound, weight| sound & (weight.abs() < LARGEST_WEIGHT))
}
