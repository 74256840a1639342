//! Checking every stored byte.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use crate::{
    Error, Fault, Metric, Origin, Run, Snapshot, Status,
    disk::{self, DAMAGED},
    imports,
    layout::{CHECKPOINTS, CONFIG, IMPORTS, METRICS, SHARDS, SNAPSHOTS, STATUS, Series},
    metrics_log::Lines,
    model::read_checkpoint,
    seal,
    shard::{self, End, Shard},
    snapshot, tensorboard,
};

/// What [`Run::verify`] found.
#[derive(Debug, Default)]
pub struct Report {
    /// How many files were read.
    pub files: u64,
    /// Their length.
    pub bytes: u64,
    /// Each file that is damaged, missing or unreadable.
    pub problems: Vec<Error>,
    /// The damaged files that a trainer has already set aside. The run does not use them.
    pub set_aside: Vec<PathBuf>,
}

impl Report {
    /// Takes the result of reading a file. Whether it may be missing is judged apart, and it is
    /// blamed only once.
    fn add<T>(&mut self, path: &Path, result: Result<T, Error>) {
        if self.problems.iter().any(|problem| problem.path == path) {
            return;
        }
        if let Ok(file) = path.metadata() {
            self.files += 1;
            self.bytes += file.len();
        }
        self.problems.extend(result.err().filter(|error| !error.is_missing()));
    }

    fn list(&mut self, run: &Run, series: Series) -> Vec<(u64, PathBuf)> {
        run.files(series).map_err(|error| self.problems.push(error)).unwrap_or_default()
    }
}

impl Run {
    /// Reads every file, checks its checksums and replays its games. It changes nothing, and works
    /// beside a live trainer.
    pub fn verify(&self) -> Report {
        let mut report = Report::default();
        let foreign = self.foreign_files();
        for path in &foreign {
            report.add::<()>(path, Err(Fault::Foreign.at(path)));
        }
        let [status_path, config, metrics] = [STATUS, CONFIG, METRICS].map(|f| self.folder.join(f));
        let is_own = |path: &PathBuf| !foreign.contains(path);
        let status = self.status_or_spare(&mut Vec::new()).ok().filter(|_| is_own(&status_path));
        let status = status.unwrap_or_default();
        report.add(&self.manifest_path(), self.manifest());
        report.add(&status_path, self.check_status());
        report.add(&config, seal::check_toml(&config));

        let lines = Lines::read(&metrics, status.saved.metrics_lines);
        // The event file is held to the metrics only if they can be believed.
        let trusted = lines.as_ref().ok().filter(|l| l.damage.is_none() && is_own(&metrics));
        let trusted = trusted.map(|lines| lines.intact.clone());
        report.add(&metrics, lines.and_then(|l| judge(&metrics, l.damage, l.torn, &status)));
        let events = tensorboard::files(&self.folder).unwrap_or_default();
        for (index, (_, path)) in events.iter().enumerate() {
            let lines = trusted.as_ref().filter(|_| index + 1 == events.len());
            report.add(path, check_events(path, lines, &status));
        }

        let mut shards = report.list(self, SHARDS);
        shards.retain(|(_, path)| is_own(path));
        for (index, (first, path)) in shards.iter().enumerate() {
            let following = shards.get(index + 1).map(|(first, _)| End::Exactly(*first));
            let end = following.unwrap_or(End::AtLeast(status.saved.games.end));
            let shard = Shard::read(path, *first, end);
            report.add(path, shard.and_then(|s| judge(path, s.damage, s.torn, &status)));
        }
        let origin = self.manifest_or_spare().ok().and_then(|it| it.origin).unwrap_or_default();
        for (first, path) in report.list(self, IMPORTS) {
            report.add(&path, self.imports(first, origin.imported_games()));
        }
        if let Some(distillation) = origin.distillation() {
            report.add(&self.teacher_path(), self.teacher(&distillation));
        }
        for (number, path) in report.list(self, CHECKPOINTS) {
            report.add(&path, read_checkpoint(&path, number, &status));
        }
        for (_, path) in report.list(self, SNAPSHOTS) {
            report.add(&path, Snapshot::read(&path));
        }

        if is_own(&status_path) {
            report.problems.extend(self.missing_files(status, &origin));
        }
        let files = self.folders().flat_map(|folder| disk::list(&folder).unwrap_or_default());
        report.set_aside = files.filter(|path| disk::has_extension(path, DAMAGED)).collect();
        report
    }

    /// A crash can leave an unfinished run's status one snapshot behind. One that is further behind,
    /// or that says finished and has later files beside it, is from an earlier state of the run.
    fn check_status(&self) -> Result<(), Error> {
        // Listed first, since a live trainer only ever moves the status on.
        let (snapshots, checkpoints) = (self.files(SNAPSHOTS), self.checkpoints());
        let status = self.stored_status()?;
        let is_own = |path: &PathBuf| snapshot::owner(path) == Some(status.run_id);
        let is_later = |(games, path): &&(u64, PathBuf)| *games > status.games && is_own(path);
        let later = snapshots.iter().flatten().filter(is_later).count();
        let is_unlisted = |&number: &u32| number as usize >= status.checkpoints.len();
        let has_more = later > 0 || checkpoints.iter().flatten().any(is_unlisted);
        if later > 1 || status.finished && has_more {
            return Err(Fault::Outdated.at(&self.folder.join(STATUS)));
        }
        Ok(())
    }

    /// A live trainer writes a new status before it drops anything, so a file counts as missing
    /// only if the status is still the same after it was looked for.
    fn missing_files(&self, mut status: Status, origin: &Origin) -> Vec<Error> {
        loop {
            let missing = self.missing_by(&status, origin);
            match self.status() {
                Ok(newer) if newer != status && !missing.is_empty() => status = newer,
                _ => return missing,
            }
        }
    }

    fn missing_by(&self, status: &Status, origin: &Origin) -> Vec<Error> {
        let mut expected = vec![self.manifest_path()];
        if !status.checkpoints.is_empty() || self.status().is_err() {
            expected.extend([STATUS, CONFIG].map(|name| self.folder.join(name)));
        }
        expected.extend((status.saved.metrics_lines > 0).then(|| self.folder.join(METRICS)));
        expected.extend(status.saved.snapshot.map(|games| self.path(SNAPSHOTS, games)));
        let kept = status.checkpoints.iter().filter(|checkpoint| checkpoint.kept);
        expected.extend(kept.map(|checkpoint| self.path(CHECKPOINTS, checkpoint.number)));
        if !status.pruned {
            let imports = imports::files(status.games, origin.imported_games());
            expected.extend(imports.map(|games| self.path(IMPORTS, games.start)));
            expected.extend(origin.distillation().map(|_| self.teacher_path()));
        }
        expected.retain(|path| matches!(path.try_exists(), Ok(false)));
        let mut missing: Vec<_> = expected.iter().map(|path| Fault::Missing.at(path)).collect();

        let games = &status.saved.games;
        if let Ok(oldest) = self.first_stored_game().map(|first| first.unwrap_or(games.end))
            && oldest > games.start
        {
            missing.push(shard::missing(games.start, oldest).at(&self.subfolder(SHARDS)));
        }
        missing
    }
}

/// An event file must have a point for each line of metrics that the status records as saved. Later ones
/// may be missing or rewound.
fn check_events(
    path: &Path,
    lines: Option<&BTreeMap<u64, Metric>>,
    status: &Status,
) -> Result<(), Error> {
    let (points, torn) = tensorboard::read(path)?;
    let saved = lines.into_iter().flat_map(|lines| lines.range(..=status.saved.metrics_lines));
    let expected: Vec<_> = saved.filter_map(|(_, line)| tensorboard::point(line)).collect();
    // A resume that rewinds the metrics empties the file before it begins the next.
    let is_rewound = points.is_empty() && !status.finished;
    let how = "it is not a copy of metrics.jsonl; it may be deleted, as train writes it anew";
    let differs = !is_rewound && !points.starts_with(&expected);
    judge(path, differs.then(|| Fault::damaged(how).at(path)), torn, status)
}

/// A torn tail is what a live or killed trainer leaves, but not one that has finished.
fn judge(path: &Path, damage: Option<Error>, torn: bool, status: &Status) -> Result<(), Error> {
    match damage {
        Some(error) => Err(error),
        None if torn && status.finished => {
            Err(Fault::damaged("there are stray bytes at its end").at(path))
        }
        None => Ok(()),
    }
}
