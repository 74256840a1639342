//! Finding the last good state after a stop, a crash or damage.

use crate::{
    Error, Fault, GameLog, Metric, MetricsLog, RunWriter, SelfPlayGame, Snapshot, Status,
    game_log::OpenShard,
    layout::{CHECKPOINTS, METRICS, SHARDS, SNAPSHOTS},
    metrics_log::Lines,
    shard::{self, End, Shard},
};

impl RunWriter {
    /// The newest snapshot that is intact. Its checkpoints whose files are gone are no longer
    /// marked as kept.
    pub fn recover_snapshot(&mut self) -> Result<Option<Snapshot>, Error> {
        let expected = self.status().ok().and_then(|status| status.saved.snapshot);
        let expected = expected.map(|games| self.path(SNAPSHOTS, games));
        self.damage.extend(expected.filter(|path| !path.exists()).map(|p| Fault::Missing.at(&p)));

        for (_, path) in self.files(SNAPSHOTS)?.iter().rev() {
            match Snapshot::read(path) {
                Ok(mut snapshot) => {
                    self.write_off_checkpoints(&mut snapshot.progress.status)?;
                    // `backfill` leaves the snapshots alone.
                    snapshot.progress.status.adopt_accuracies(&self.status().unwrap_or_default());
                    return Ok(Some(snapshot));
                }
                Err(error) => self.retire(path, Some(error))?,
            }
        }
        Ok(None)
    }

    fn write_off_checkpoints(&mut self, status: &mut Status) -> Result<(), Error> {
        let present = self.checkpoints()?;
        for checkpoint in &mut status.checkpoints {
            if checkpoint.kept && !present.contains(&checkpoint.number) {
                checkpoint.kept = false;
                self.damage.push(Fault::Missing.at(&self.path(CHECKPOINTS, checkpoint.number)));
            }
        }
        Ok(())
    }

    /// Shows `each` every stored game from number `from` on, with its number, and mends the shards
    /// that hold them. `status` is the snapshot's, and stops listing shards that are gone.
    ///
    /// The log goes on after the last intact game, so that games lost from the end are played
    /// again. Those that have been learnt from are not: their network is gone.
    pub fn recover_games<E: From<Error>>(
        &mut self,
        from: u64,
        status: &mut Status,
        mut each: impl FnMut(u64, &SelfPlayGame) -> Result<(), E>,
    ) -> Result<GameLog, E> {
        let learnt = status.games;
        self.drop_empty_shards_after(learnt)?;
        let shards = self.files(SHARDS)?;
        let promised = &mut status.saved.games;
        let oldest = shards.first().map_or(learnt, |(first, _)| *first);
        if oldest > promised.start {
            self.damage.push(shard::missing(promised.start, oldest).at(&self.subfolder(SHARDS)));
            promised.start = oldest;
        }

        let mut log = GameLog::new(learnt, None);
        for (index, (first, path)) in shards.iter().enumerate() {
            let following = shards.get(index + 1).map(|(first, _)| *first);
            if following.is_some_and(|following| following <= from) {
                continue;
            }
            let end = following.map_or(End::AtLeast(promised.end.max(learnt)), End::Exactly);
            let mut shard = Shard::read(path, *first, end)?;
            if let Some(error) = shard.damage.take() {
                self.preserve(Some(error))?;
                let parts = shard.rewritten(following.unwrap_or(learnt), self.run_id());
                self.claim.replace(path, &parts)?;
            }
            let mut wanted = shard.games().filter(|(number, _)| *number >= from);
            wanted.try_for_each(|(number, game)| each(number, game))?;
            if following.is_none() {
                self.claim.check()?;
                let open = OpenShard::new(path.clone(), shard.whole_bytes)?;
                log = GameLog::new(shard.end, Some(open));
            }
        }
        Ok(log)
    }

    /// A last shard without games would make those before its number count as lost, when they can
    /// be played again.
    fn drop_empty_shards_after(&mut self, learnt: u64) -> Result<(), Error> {
        for (first, path) in self.files(SHARDS)?.iter().rev().filter(|(first, _)| *first > learnt) {
            let shard = Shard::read(path, *first, End::AtLeast(*first))?;
            if shard.games().next().is_some() {
                break;
            }
            self.retire(path, shard.damage)?;
        }
        Ok(())
    }

    /// Drops the games from number `end` on, so that a resume plays them again. The [`GameLog`]
    /// must not be used afterwards.
    pub fn rewind_games(&mut self, end: u64) -> Result<(), Error> {
        for (first, path) in self.files(SHARDS)?.iter().rev() {
            let mut shard = Shard::read(path, *first, End::AtLeast(*first))?;
            if *first <= end {
                self.preserve(shard.damage.take())?;
                shard.truncate(end);
                return self.claim.replace(path, &shard.rewritten(end, self.run_id()));
            }
            self.retire(path, shard.damage)?;
        }
        Ok(())
    }

    /// Changes the lines of metrics, which must be intact, and the event file with them.
    pub(crate) fn amend_metrics(&self, amend: impl FnMut(&mut Metric)) -> Result<(), Error> {
        let path = self.folder.join(METRICS);
        let mut found = Lines::read(&path, 0)?;
        found.damage.take().map_or(Ok(()), Err)?;
        found.intact.values_mut().for_each(amend);
        found.is_whole = false;
        let lines = found.intact.len() as u64;
        MetricsLog::open(self.claim.clone(), &path, self.run_id(), &found, lines)?.sync().map(drop)
    }

    /// Cuts the metrics back to their first `lines`, to go on from there.
    pub fn rewind_metrics(&mut self, lines: u64) -> Result<MetricsLog, Error> {
        let path = self.folder.join(METRICS);
        let mut found = Lines::read(&path, lines)?;
        self.preserve(found.damage.take())?;
        MetricsLog::open(self.claim.clone(), &path, self.run_id(), &found, lines)
    }
}
