//! Finding files that were copied in from another run.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::{
    Error, Fault, Run, RunId, disk,
    layout::{IMPORTS, METRICS, SHARDS, SNAPSHOTS, STATUS, Series},
    seal, shard, snapshot,
};

/// The run that a file says it belongs to. All the runs that 0.1.0 began have none.
pub(crate) type Owner = Option<RunId>;

/// Far more than a line of metrics.
const LINE_BYTES: u64 = 64 << 10;

#[derive(Deserialize)]
struct Stamp {
    #[serde(default)]
    run_id: Owner,
}

impl Run {
    /// The files that belong to another run. Any file may be the stranger, `run.json` too, so the
    /// run is the one that most kinds of file name. A damaged file names none.
    pub(crate) fn foreign_files(&self) -> Vec<PathBuf> {
        let single =
            |path: PathBuf, owner: Option<Owner>| Vec::from_iter(owner.map(|id| (path, id)));
        let series = |series: Series, owner: fn(&Path) -> Option<Owner>| -> Vec<_> {
            let files = self.files(series).unwrap_or_default().into_iter();
            files.filter_map(|(_, path)| owner(&path).map(|id| (path, id))).collect()
        };
        let manifest = self.manifest().ok().filter(|manifest| !manifest.starts.is_empty());
        let [status, metrics] = [STATUS, METRICS].map(|name| self.folder.join(name));
        let first_line = disk::read_head(&metrics, LINE_BYTES).and_then(|head| {
            seal::from_json(head.split_inclusive(|&byte| byte == b'\n').next()?).ok()
        });
        // A tie goes to the last.
        let kinds: [Vec<(PathBuf, Owner)>; 5] = [
            single(metrics, first_line.map(|Stamp { run_id }| run_id)),
            [series(SHARDS, shard::owner), series(IMPORTS, shard::owner)].concat(),
            series(SNAPSHOTS, snapshot::owner),
            single(self.manifest_path(), manifest.map(|manifest| manifest.run_id)),
            single(status.clone(), seal::read_json(&status).ok().map(|Stamp { run_id }| run_id)),
        ];
        let votes = |owner: &Owner| {
            kinds.iter().filter(|files| files.iter().any(|(_, id)| id == owner)).count()
        };
        let own = kinds.iter().flatten().map(|(_, id)| *id).max_by_key(votes);
        let files = kinds.into_iter().flatten();
        files.filter(|(_, id)| Some(*id) != own).map(|(path, _)| path).collect()
    }

    /// Fails with the name of a file that belongs to another run, if there is one.
    pub fn check_identity(&self) -> Result<(), Error> {
        self.foreign_files().first().map_or(Ok(()), |path| Err(Fault::Foreign.at(path)))
    }
}
