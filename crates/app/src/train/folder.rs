//! Which folder a run goes to.

use std::{
    borrow::Borrow,
    ffi::{OsStr, OsString},
    path::{MAIN_SEPARATOR, Path, PathBuf},
};

use outflank_store::{Run, path_crc32, shareable_name};
use outflank_trainer::{Config, ConfigBuilder, config::KeyValue};

use crate::{Error, contest::fingerprint_of_name, runs};

/// The most characters of swept keys and values in a folder's name. Many Windows programs cannot
/// open a path of more than 260.
const LONGEST_NAME: usize = 64;

/// The run in a folder, if it has settings of its own yet.
pub(super) fn started_run(folder: &Path) -> Option<Run> {
    let run = Run::open(folder).ok()?;
    (!run.manifest_or_spare().ok()?.starts.is_empty()).then_some(run)
}

/// Where a seed's run goes, given a folder: into its own subfolder if it is one of a list, or if
/// the folder holds other seeds' runs.
pub(super) fn within(folder: &Path, seed: Option<u64>, is_list: bool) -> Result<PathBuf, Error> {
    let is_of_seed = |name: OsString| {
        let seed = name.to_str().and_then(|name| name.strip_prefix("seed")?.parse::<u64>().ok());
        seed.is_some() && Run::open(&folder.join(name)).is_ok()
    };
    let mut entries = folder.read_dir().into_iter().flatten().flatten();
    match (seed, Run::open(folder).is_ok()) {
        (_, true) if is_list => Err(Error::file(
            folder,
            "it is one run, and several seeds need a folder to hold theirs",
        )),
        (Some(seed), false) if is_list || entries.any(|entry| is_of_seed(entry.file_name())) => {
            Ok(folder.join(format!("seed{seed}")))
        }
        _ => Ok(folder.to_owned()),
    }
}

/// Where a sweep's run goes: `replay.lambda=0.5/seed1` in the sweep's folder.
pub(super) fn in_sweep(folder: &Path, settings: &[KeyValue], seed: u64) -> Result<PathBuf, Error> {
    let group = folder.join(fitted(&Vec::from_iter(settings.iter().map(KeyValue::to_string))));
    if Run::open(folder).is_ok() {
        return Err(Error::file(
            folder,
            "it is one run, and a sweep needs a folder to hold its runs",
        ));
    }
    within(&group, Some(seed), true)
}

/// One name that any system takes. A checksum makes up for whatever had to be left out.
fn fitted(parts: &[impl Borrow<str>]) -> String {
    let whole = parts.join("-");
    match String::from_iter(whole.chars().filter(is_plain).take(LONGEST_NAME)) {
        name if name == whole => name,
        name => format!("{name}_{:08x}", fingerprint_of_name(&whole) as u32),
    }
}

fn is_plain(symbol: &char) -> bool {
    symbol.is_ascii_alphanumeric() || "._=+-@".contains(*symbol)
}

/// What tells one run of a config from another, or one sweep.
pub(super) struct Naming<'a> {
    pub(super) config: &'a Path,
    pub(super) settings: &'a [String],
    pub(super) init: Option<&'a str>,
    pub(super) sources: &'a [PathBuf],
    pub(super) swept: &'a [&'a str],
    pub(super) seed: Option<u64>,
}

impl Naming<'_> {
    /// The folder in `runs/`, and the usual one if another config of the same name has taken that.
    /// The name then begins with that of the config's own folder, or failing that with a checksum.
    pub(super) fn folder(&self, builder: &ConfigBuilder) -> (PathBuf, Option<PathBuf>) {
        let parent = self.config.parent().and_then(Path::file_name);
        let checksum = OsString::from(format!("{:08x}", path_crc32(self.config)));
        let prefixes = [None].into_iter().chain(parent.map(Some)).chain([Some(&*checksum)]);
        let folders = Vec::from_iter(prefixes.map(|prefix| self.path(prefix)));
        let holder = |folder: &Path| match self.swept {
            [] => started_run(folder),
            _ => runs::below(folder, &mut |_| {}).iter().find_map(|run| started_run(run.folder())),
        };
        let is_own = |folder: &&PathBuf| holder(folder).is_some_and(|run| began(builder, &run));
        let is_vacant = |folder: &&PathBuf| holder(folder).is_none();
        let chosen = folders.iter().find(is_own).or_else(|| folders.iter().find(is_vacant));
        let chosen = chosen.or(folders.last()).expect("there are two or three");
        (chosen.clone(), (*chosen != folders[0]).then(|| folders[0].clone()))
    }

    /// The seed comes last, so that `quick-seed*` matches no variant of `quick`.
    fn path(&self, prefix: Option<&OsStr>) -> PathBuf {
        let mut name = OsString::from_iter(prefix.into_iter().flat_map(|it| [it, "_".as_ref()]));
        name.push(self.config.file_stem().unwrap_or_default());
        let init = self.init.map(|model| format!("init={}", path_word(model)));
        let from = sources_word(self.sources).map(|sources| format!("from={sources}"));
        let seed = self.seed.map(|seed| format!("seed{seed}"));
        let swept = (!self.swept.is_empty()).then(|| format!("sweep-{}", fitted(self.swept)));
        for part in self.settings.iter().chain(&init).chain(&from).chain(&swept).chain(&seed) {
            name.push(format!("-{}", String::from_iter(part.chars().filter(is_plain))));
        }
        Path::new("runs").join(name)
    }
}

/// A path as part of a name, without the folders of an absolute one.
fn path_word(path: &str) -> String {
    match shareable_name(path) {
        name if name != path => format!("{name}_{:08x}", path_crc32(path.as_ref())),
        // A slash left out would give `a/bc` and `ab/c` one name.
        name => name.replace(MAIN_SEPARATOR, "/").trim_matches(['.', '/']).replace('/', "_"),
    }
}

/// There may be dozens, so several are named by the least and a checksum of all.
fn sources_word(sources: &[PathBuf]) -> Option<String> {
    let first = path_word(&sources.iter().min()?.to_string_lossy());
    let checksum = sources.iter().map(|path| path_crc32(path)).fold(0, u32::wrapping_add);
    Some(match sources.len() - 1 {
        0 => first,
        others => format!("{first}+{others}_{checksum:08x}"),
    })
}

/// Whether a run began with this config. Up to 0.2.0 runs did not record that, and such a run is
/// taken for the config's if the config agrees with it.
fn began(builder: &ConfigBuilder, run: &Run) -> bool {
    let origin = run.manifest_or_spare().ok().and_then(|manifest| manifest.origin);
    match (origin.and_then(|origin| origin.config), builder.resume(run), Config::of_run(run)) {
        (Some(source), ..) => source.is_same(builder.source()),
        (None, Ok(now), Ok(own)) => now.changes_from(&own).iter().all(|it| it.is_of_resources()),
        // The error is for the resume to report.
        (None, ..) => true,
    }
}
