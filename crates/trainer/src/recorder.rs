//! The run's record: its totals, what it writes to its folder, and what it tells its caller.

use std::{ops::Range, time::Duration};

use outflank_arena::Stopwatch;
use outflank_infer::{Network, VALUE_UNIT};
use outflank_store::{
    GameLog, LossSums, Metric, MetricsLog, Progress, RatingMetric, RunWriter, Snapshot, Status,
    TrainingMetric,
};

use crate::{Config, Error, Event, replay::ReplayBuffer, selfplay::Played};

/// A run with this many other types of machine records no more.
const MOST_OTHER_MACHINES: usize = 16;

pub(crate) type Observer<'a> = &'a mut (dyn FnMut(Event) + Send);

pub(crate) struct RunRecorder<'a> {
    config: &'a Config,
    pub(crate) observer: Observer<'a>,
    pub(crate) status: Status,
    /// That of the games before the last line of metrics.
    pub(crate) variety: f64,
    pub(crate) store: RunWriter,
    games: GameLog,
    metrics: MetricsLog,
    /// It leaves out the time that the process was suspended.
    clock: Stopwatch,
    /// Its reading when `status` last had its running time brought up to date.
    counted: Duration,
    /// Its reading after the last snapshot.
    saved: Duration,
}

impl<'a> RunRecorder<'a> {
    /// Goes on from `progress`, with the running time counted from `clock`.
    pub(crate) fn open(
        config: &'a Config,
        observer: Observer<'a>,
        progress: Progress,
        mut store: RunWriter,
        games: GameLog,
        clock: Stopwatch,
    ) -> Result<Self, Error> {
        let Progress { mut status, variety, inherited_games, .. } = progress;
        status.inherited_games = inherited_games;
        store.write_status(&status)?;
        let metrics = store.rewind_metrics(status.saved.metrics_lines)?;
        store.drop_unneeded(&status)?;
        let (counted, saved) = (Duration::ZERO, clock.elapsed());
        Ok(Self { config, observer, status, variety, store, games, metrics, clock, counted, saved })
    }

    /// The share of the budget that is spent, from 0 to 1.
    pub(crate) fn spent(&mut self) -> f64 {
        self.read_clock();
        self.config.spent(self.status.games, self.status.seconds)
    }

    pub(crate) fn read_clock(&mut self) {
        let last = std::mem::replace(&mut self.counted, self.clock.elapsed());
        self.status.seconds += self.counted.saturating_sub(last).as_secs_f64();
    }

    /// The number that the next game to be stored will have.
    pub(crate) fn next_game(&self) -> u64 {
        self.games.next_game()
    }

    pub(crate) fn store(&mut self, played: &Played) -> Result<(), Error> {
        played.machines.iter().try_for_each(|machine| self.record_machine(machine))?;
        if !played.games.is_empty() {
            self.games.append(&self.store, &played.games)?;
        }
        Ok(())
    }

    /// Marks the run as mixed before it stores a game from another type of machine.
    fn record_machine(&mut self, machine: &str) -> Result<(), Error> {
        let mut start = self.store.last_start().cloned().unwrap_or_default();
        if machine != start.machine()
            && start.other_machines.len() < MOST_OTHER_MACHINES
            && start.other_machines.insert(machine.to_owned())
        {
            (start.games, start.changes) = (self.status.games, vec![]);
            self.store.record_start(start, &self.config.to_toml())?;
            (self.observer)(Event::OtherMachine(machine));
        }
        Ok(())
    }

    /// Counts a generation that has been learnt, and writes a line of metrics if one is due.
    pub(crate) fn count(
        &mut self,
        games: &Range<u64>,
        replay: &ReplayBuffer,
        losses: &mut LossSums,
    ) -> Result<(), Error> {
        let census = replay.census(games);
        self.status.generations += 1;
        self.status.games = games.end;
        self.status.positions += census.positions;
        self.status.simulations += census.simulations;

        let (spent, interval) = (self.spent(), self.config.storage.metrics_games);
        (self.observer)(Event::Progress { status: &self.status, spent });
        if games.end / interval > games.start / interval || spent >= 1.0 {
            self.variety = replay.variety(games);
            self.write_losses(losses, spent)?;
        }
        Ok(())
    }

    /// Writes a line of metrics, and begins the sums anew.
    pub(crate) fn write_losses(&mut self, losses: &mut LossSums, spent: f64) -> Result<(), Error> {
        let LossSums { batches, margin, policy, wdl } = std::mem::take(losses);
        let mean = |sum: f64| sum / batches.max(1) as f64;
        let mut metric = TrainingMetric::new(&self.status);
        metric.margin_error = f64::from(VALUE_UNIT) * mean(margin).sqrt();
        metric.policy_loss = mean(policy);
        metric.wdl_loss = mean(wdl);
        metric.rate_share = self.config.rate_share(self.config.schedule_point(spent, &self.status));
        metric.window_games = self.config.replay.window(metric.games);
        metric.variety = self.variety;
        (self.observer)(Event::Metrics(&metric));
        Ok(self.metrics.append(&Metric::Training(metric))?)
    }

    /// Tells of the figures of the network that the run starts from, if it has been measured.
    pub(crate) fn announce_first_exam(&mut self) -> Result<(), Error> {
        let Some(accuracy) = self.status.checkpoints[0].accuracy else { return Ok(()) };
        (self.observer)(Event::FirstExam(accuracy));
        Ok(self.store.write_status(&self.status)?)
    }

    /// Tells of a checkpoint's rating, which the status already has.
    pub(crate) fn write_rating(&mut self, metric: RatingMetric) -> Result<(), Error> {
        self.store.write_status(&self.status)?;
        (self.observer)(Event::Rated(&metric));
        Ok(self.metrics.append(&Metric::Rating(metric))?)
    }

    /// Stores a network as the next checkpoint, after the games that it has learnt from.
    pub(crate) fn write_checkpoint(&mut self, network: &Network) -> Result<(), Error> {
        self.games.sync()?;
        let crc32 = self.store.write_checkpoint(self.status.checkpoints.len() as u32, network)?;
        self.status.add_checkpoint(crc32);
        Ok(())
    }

    pub(crate) fn snapshot_is_due(&self) -> bool {
        self.clock.elapsed().saturating_sub(self.saved).as_secs_f64()
            >= self.config.storage.snapshot_seconds
    }

    /// Puts the games and the metrics on the disk, and returns a status that records them.
    pub(crate) fn flush(&mut self) -> Result<Status, Error> {
        self.games.sync()?;
        self.status.saved.metrics_lines = self.metrics.sync()?;
        self.status.saved.snapshot = Some(self.status.games);
        self.status.saved.games = self.oldest_game_to_keep()..self.next_game();
        self.read_clock();
        Ok(self.status.clone())
    }

    fn oldest_game_to_keep(&self) -> u64 {
        let Status { games, saved, .. } = &self.status;
        let wanted = match self.config.storage.keep_games {
            0 => 0,
            keep => games.saturating_sub(keep),
        };
        // A setting that has been raised does not bring games back.
        wanted.min(self.config.replay.oldest_needed(*games)).max(saved.games.start)
    }

    /// Writes a snapshot with the status from [`Self::flush`], and drops what it does not need.
    pub(crate) fn write_snapshot(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        self.store.write_snapshot(snapshot)?;
        report_damage(&mut self.store, self.observer);
        self.saved = self.clock.elapsed();
        Ok(())
    }

    /// Drops the games since the last snapshot, which a ruined network may have played, and says
    /// what is left.
    pub(crate) fn after_divergence(&mut self) -> Error {
        let Status { games, saved, .. } = &self.status;
        match self.store.rewind_games(saved.games.end) {
            Ok(()) => Error::Diverged {
                folder: self.store.folder().to_owned(),
                games: *games,
                saved_games: saved.snapshot.unwrap_or(0),
            },
            Err(error) => error.into(),
        }
    }
}

/// Tells of the damage that the store has met since the last time, and returns whether there is any.
pub(crate) fn report_damage(store: &mut RunWriter, observer: Observer) -> bool {
    let damage = store.take_damage();
    damage.iter().for_each(|error| observer(Event::Damage(error)));
    !damage.is_empty()
}
