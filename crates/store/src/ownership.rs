//! Telling a run's own files from those that a user keeps beside them.

use std::path::{self, Path, PathBuf};

use crate::{
    Error, Fault, Run,
    disk::{DAMAGED, UNFINISHED},
    layout::{CONFIG, LOCK, MANIFEST, METRICS, SERIES, STATUS, TEACHER},
    tensorboard,
};

/// As many symbolic links as Linux follows.
const MOST_LINKS: usize = 40;

/// The folder of the run that has, or would come to have, a file at `path`, by whatever links the
/// path takes. A file with any other name in a run's folder is not the run's.
pub fn owning_run(path: &Path) -> Option<PathBuf> {
    let target = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let mut chain = std::iter::successors(path::absolute(path).ok(), target).take(MOST_LINKS);
    chain.find_map(|path| {
        let (folder, name) = (path.parent()?, path.file_name()?);
        // The link may lead into a run, or out of it to a subfolder on another disk.
        owner(folder, name.to_str()?)
            .or_else(|| owner(&folder.canonicalize().ok()?, name.to_str()?))
    })
}

/// Some file systems ignore case, so this does too.
fn owner(folder: &Path, name: &str) -> Option<PathBuf> {
    let name = name.to_ascii_lowercase();
    let is_named = |own: &str| {
        let is_twin = name.ends_with(UNFINISHED) || name.ends_with(DAMAGED);
        name == own || is_twin && name.starts_with(&format!("{own}."))
    };
    let number = name.split('.').next().filter(|digits| digits.parse::<u64>().is_ok());
    let is_in_series = SERIES.iter().any(|series| {
        folder.file_name().is_some_and(|own| own.eq_ignore_ascii_case(series.folder))
            && number.is_some_and(|number| is_named(&format!("{number}.{}", series.extension)))
    });
    let is_at_top = [MANIFEST, LOCK, CONFIG, STATUS, METRICS, TEACHER].into_iter().any(is_named)
        || SERIES.iter().any(|series| name == series.folder)
        || name.starts_with(tensorboard::PREFIX);
    let run = if is_in_series { folder.parent()? } else { is_at_top.then_some(folder)? };
    let is_run = matches!(Run::open(run), Ok(_) | Err(Error { fault: Fault::Newer(_), .. }));
    is_run.then(|| run.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::RunWriter;

    #[test]
    fn a_run_owns_its_names_whether_or_not_they_exist_and_no_others() {
        let temporary = tempfile::tempdir().unwrap();
        let root = temporary.path().canonicalize().unwrap();
        let run = root.join("run");
        RunWriter::open(&run).unwrap();
        let own = "run.json lock Config.toml status.json.tmp metrics.jsonl.2.damaged games \
            events.out.tfevents.000001.outflank games/000000000000.shard \
            teacher.safetensors imports/000000008192.shard \
            checkpoints/0099.safetensors snapshots/000000000016.snapshot.tmp";
        for name in own.split(' ') {
            assert_eq!(owning_run(&run.join(name)), Some(run.clone()), "{name}");
        }
        let others = "model.onnx report.html run.json.html checkpoints/best.safetensors \
            games/1.pgn 0001.safetensors ../config.toml ../checkpoints/0001.safetensors";
        for name in others.split(' ') {
            assert_eq!(owning_run(&run.join(name)), None, "{name}");
        }
        #[cfg(unix)]
        for (link, target, path) in [
            ("file", "run/checkpoints/0001.safetensors", "file"),
            ("folder", "run/checkpoints", "folder/0001.safetensors"),
            ("chain", "file", "chain"),
        ] {
            std::os::unix::fs::symlink(target, root.join(link)).unwrap();
            assert_eq!(owning_run(&root.join(path)), Some(run.clone()), "{path}");
        }
    }
}
