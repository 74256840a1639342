//! The training loop.

use std::ops::Range;

use outflank_arena::Stop;
use outflank_store::{Progress, Snapshot, Status};

use crate::{
    Config, Error,
    checkpoints::{Checkpoints, newest},
    deadline::Deadline,
    error::Halt,
    learning::Learning,
    recorder::RunRecorder,
    replay::ReplayBuffer,
    selfplay::SelfPlay,
    targets::Targets,
};

/// The parts of a run. Each does its work in short pieces, between which the run can be saved.
pub(crate) struct Trainer<'a> {
    pub(crate) config: &'a Config,
    pub(crate) deadline: Deadline,
    pub(crate) self_play: SelfPlay<'a>,
    pub(crate) targets: Targets,
    pub(crate) replay: ReplayBuffer,
    pub(crate) learning: Learning<'a>,
    pub(crate) checkpoints: Checkpoints<'a>,
    pub(crate) recorder: RunRecorder<'a>,
}

impl Trainer<'_> {
    /// The algorithm.
    fn train(&mut self) -> Result<(), Halt> {
        while self.has_budget() {
            let generation = self.config.generation_from(self.recorder.status.games);
            self.play_and_store(&generation)?;
            self.learn(&generation)?;
            self.publish();
            if self.checkpoints.is_due(&self.recorder.status) {
                self.add_checkpoint()?;
                self.rate()?;
            }
        }
        Ok(())
    }

    /// Whether to begin another generation.
    fn has_budget(&mut self) -> bool {
        let (spent, status) = (self.recorder.spent(), &self.recorder.status);
        self.deadline.plan(status.seconds, self.checkpoints.rating_seconds(status)) && spent < 1.0
    }

    /// Gets a generation's games into the store, and their targets into the replay buffer.
    fn play_and_store(&mut self, generation: &Range<u64>) -> Result<(), Halt> {
        self.self_play.submit(self.recorder.status.generations);
        let stop = self.deadline.training.clone();
        let (first, mut games) = (self.recorder.next_game(), Vec::new());
        while self.recorder.next_game() < generation.end {
            self.pause_point(&stop)?;
            let played = self.self_play.play()?;
            self.recorder.store(&played)?;
            games.extend(played.games);
        }
        self.replay.extend(first, games, self.targets);
        Ok(())
    }

    /// Learns from the samples that fall due with a generation.
    fn learn(&mut self, generation: &Range<u64>) -> Result<(), Halt> {
        let batches =
            self.replay.due(generation, self.config.learning.batch_size, self.config.seed);
        let point = self.config.schedule_point(self.recorder.spent(), &self.recorder.status);
        let rates = self.config.rates(point);
        let done = self.learning.batches_done as usize;
        let stop = self.deadline.training.clone();
        for batch in batches.iter().skip(done) {
            self.pause_point(&stop)?;
            self.learning.step(batch, rates, &stop)?;
            self.recorder.status.samples += batch.len() as u64;
        }
        self.learning.batches_done = 0;
        self.recorder.count(generation, &self.replay, &mut self.learning.losses)?;
        self.replay.advance(generation.end);
        Ok(())
    }

    /// Gives self-play the new weights.
    fn publish(&mut self) {
        let Status { generations, games, .. } = self.recorder.status;
        self.self_play.publish(generations, || self.learning.network(games));
    }

    /// Stores the weights, unless the last checkpoint already has them.
    fn add_checkpoint(&mut self) -> Result<(), Halt> {
        let status = &self.recorder.status;
        if status.games > newest(status).games {
            self.recorder.write_checkpoint(&self.learning.checked_network(status.games)?)?;
        }
        Ok(())
    }

    /// Rates a new checkpoint, unless the run is about to end with it.
    fn rate(&mut self) -> Result<(), Halt> {
        let is_new = newest(&self.recorder.status).rating.is_none();
        if is_new && self.has_budget() { self.play_matches(false) } else { Ok(()) }
    }

    /// Plays what is left of the newest checkpoint's matches, and if it `is_last` those that decide
    /// the best and the trend. Then rates all anew.
    fn play_matches(&mut self, is_last: bool) -> Result<(), Halt> {
        let (status, stop) = (&self.recorder.status, self.deadline.rating.clone());
        let network = || self.learning.network(status.games);
        let mut rating = self.checkpoints.begin_rating(network, status, is_last);
        self.while_time_lasts(|run| {
            while !rating.is_over() {
                run.pause_point(&stop)?;
                run.checkpoints.play_slice(&mut rating, &mut run.recorder, &stop)?;
            }
            Ok(())
        })?;
        match self.checkpoints.conclude(rating, &mut self.recorder.status) {
            Some(metric) => Ok(self.recorder.write_rating(metric)?),
            None => Ok(()),
        }
    }

    /// The algorithm, with what comes before and after it.
    fn train_to_the_end(&mut self) -> Result<(), Halt> {
        self.deadline.begin(self.recorder.status.seconds);
        if let (0, Some((_, first))) =
            (self.recorder.status.games, self.self_play.published().first())
        {
            let (stop, _alarm) = self.deadline.first_exam();
            self.checkpoints.examine(first.clone(), &mut self.recorder.status, &stop);
            self.recorder.announce_first_exam()?;
        }
        // A stop may have fallen within a rating.
        self.rate()?;
        self.while_time_lasts(Self::train)?;

        // Games that are played ahead would only slow the last rating.
        self.deadline.training.raise();
        // A budget in minutes can run out between two lines of metrics.
        if self.learning.losses.batches > 0 {
            self.recorder.write_losses(&mut self.learning.losses, 1.0)?;
        }
        self.add_checkpoint()?;
        self.play_matches(true)?;
        self.recorder.read_clock();
        let status = &mut self.recorder.status;
        (status.finished, status.unspent_seconds) = (true, self.deadline.unspent(status.seconds));
        Ok(())
    }

    /// Does work whose time may run out, which unlike a stop does not end the run.
    fn while_time_lasts(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        match work(self) {
            Err(Halt::Stopped) if !self.deadline.run.is_raised() => Ok(()),
            ending => ending,
        }
    }

    /// A point from which the run could be resumed. Takes a snapshot if one is due, and ends the
    /// work if `stop` is up.
    fn pause_point(&mut self, stop: &Stop) -> Result<(), Halt> {
        if stop.is_raised() {
            return Err(Halt::Stopped);
        }
        if self.recorder.snapshot_is_due() { self.save() } else { Ok(()) }
    }

    /// Writes a snapshot of every part that a resume cannot rebuild from the stored games.
    fn save(&mut self) -> Result<(), Halt> {
        let learner = self.learning.checked_state()?;
        self.checkpoints.release_old(&mut self.recorder.status);
        let progress = Progress {
            status: self.recorder.flush()?,
            variety: self.recorder.variety,
            inherited_games: self.learning.inherited_games,
            outside_games: self.learning.outside_games,
            batches_done: self.learning.batches_done,
            tally: self.learning.losses,
            pairings: self.checkpoints.matches.clone(),
        };
        let published = self.self_play.published().clone();
        Ok(self.recorder.write_snapshot(&Snapshot { progress, learner, published })?)
    }

    /// Trains until the budget is spent or a stop, and leaves the folder ready for a resume. After
    /// damage it saves first, since the old snapshot lists what is now known to be lost.
    pub(crate) fn run(mut self, after_damage: bool) -> Result<Status, Error> {
        let mut ending = if after_damage { self.save() } else { Ok(()) };
        if ending.is_ok() && !self.recorder.status.finished {
            ending = match self.train_to_the_end() {
                Ok(()) | Err(Halt::Stopped) => self.save(),
                failure => failure,
            };
        }
        match ending {
            Ok(()) | Err(Halt::Stopped) => Ok(self.recorder.status),
            Err(Halt::Diverged) => Err(self.recorder.after_divergence()),
            Err(Halt::Failed(error)) => Err(error),
        }
    }
}
