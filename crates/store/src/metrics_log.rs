//! `metrics.jsonl`: numbered, sealed lines, which a resume rewinds to its snapshot.

use std::{
    collections::BTreeMap,
    fs::File,
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use crate::{Error, Fault, Metric, RunId, claim::Claim, disk, seal, tensorboard::EventLog};

const MAX_BYTES: u64 = 1 << 30;

#[derive(Serialize, Deserialize)]
struct Line<M> {
    /// Counted from 1.
    line: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    run_id: Option<RunId>,
    #[serde(flatten)]
    metric: M,
}

/// What could be read of the file.
pub(crate) struct Lines {
    /// By line number.
    pub(crate) intact: BTreeMap<u64, Metric>,
    /// The length of the lines that a snapshot records.
    promised_bytes: u64,
    /// Whether the file is as these lines say, and need not be written anew.
    pub(crate) is_whole: bool,
    /// Whether it ends with the beginning of a line.
    pub(crate) torn: bool,
    /// The first thing that is wrong with it.
    pub(crate) damage: Option<Error>,
}

impl Lines {
    /// Reads a file that should have at least `promised` lines, passing over what is damaged.
    pub(crate) fn read(path: &Path, promised: u64) -> Result<Self, Error> {
        let mut faults = Vec::new();
        let bytes = match disk::read(path, MAX_BYTES) {
            Err(error) if error.is_missing() => {
                faults.extend((promised > 0).then_some(Fault::Missing));
                Vec::new()
            }
            bytes => bytes?,
        };
        let (mut intact, mut promised_bytes) = (BTreeMap::new(), 0);
        let lines = bytes.split_inclusive(|&byte| byte == b'\n');
        for (place, text) in (1..).zip(lines.filter(|text| text.ends_with(b"\n"))) {
            match seal::from_json(text) {
                Ok(Line { line, metric, .. }) => {
                    if line != place {
                        faults.push(Fault::damaged(format!("line {line} is out of place")));
                    }
                    intact.insert(line, metric);
                }
                Err(Fault::Damaged(how)) => {
                    faults.push(Fault::damaged(format!("line {place}: {how}")));
                }
                Err(newer) => return Err(newer.at(path)),
            }
            promised_bytes += if place <= promised { text.len() as u64 } else { 0 };
        }
        if (intact.len() as u64) < promised {
            faults.push(Fault::damaged(format!("it has {} of {promised} lines", intact.len())));
        }
        let torn = bytes.last().is_some_and(|&byte| byte != b'\n');
        let damage = faults.into_iter().next().map(|fault| fault.at(path));
        Ok(Self { intact, promised_bytes, is_whole: damage.is_none(), torn, damage })
    }
}

/// Appends to `metrics.jsonl`, and to its copy for TensorBoard.
#[derive(Debug)]
pub struct MetricsLog {
    path: PathBuf,
    file: File,
    claim: Arc<Claim>,
    run_id: Option<RunId>,
    lines: u64,
    events: EventLog,
}

impl MetricsLog {
    /// Goes on after the first `lines` lines. In a damaged file, those that could not be read become
    /// [`Metric::Lost`].
    pub(crate) fn open(
        claim: Arc<Claim>,
        path: &Path,
        run_id: Option<RunId>,
        found: &Lines,
        lines: u64,
    ) -> Result<Self, Error> {
        let mut length = found.promised_bytes;
        if !found.is_whole {
            let metric = |line| found.intact.get(&line).unwrap_or(&Metric::Lost);
            let text: String =
                (1..=lines).map(|line| to_text(line, run_id, metric(line))).collect();
            claim.replace(path, &[&text])?;
            length = text.len() as u64;
        }
        claim.check()?;
        let file = disk::append_from(path, length)?;
        let kept = found.intact.range(..=lines).map(|(_, metric)| metric);
        claim.check()?;
        let events = EventLog::open(path.parent().expect("it is in a run's folder"), kept)?;
        Ok(Self { path: path.to_owned(), file, claim, run_id, lines, events })
    }

    /// Adds a line.
    pub fn append(&mut self, metric: &Metric) -> Result<(), Error> {
        let text = to_text(self.lines + 1, self.run_id, metric);
        self.claim.check()?;
        self.file.write_all(text.as_bytes()).map_err(disk::writing(&self.path))?;
        self.lines += 1;
        self.events.append(metric)
    }

    /// Puts the lines on the disk, and returns how many there are.
    pub fn sync(&mut self) -> Result<u64, Error> {
        self.file.sync_data().map_err(disk::writing(&self.path))?;
        self.events.sync()?;
        Ok(self.lines)
    }
}

fn to_text(line: u64, run_id: Option<RunId>, metric: &Metric) -> String {
    seal::to_json_line(Line { line, run_id, metric })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_that_are_repeated_joined_or_missing_are_damage_and_a_torn_tail_is_not() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let [one, two, three] = [1, 2, 3].map(|line| to_text(line, None, &Metric::Lost));
        let read = |parts: &[&str]| {
            std::fs::write(&file, parts.concat()).unwrap();
            let lines = Lines::read(file.path(), 2).unwrap();
            (Vec::from_iter(lines.intact.into_keys()), lines.damage.is_some())
        };
        assert_eq!(read(&[&one, &two, &three[..9]]), (vec![1, 2], false));
        assert_eq!(read(&[&one, &two, &two]), (vec![1, 2], true));
        assert_eq!(read(&[one.trim_end(), &two, &three]), (vec![3], true));
        assert_eq!(read(&[&one, &three]), (vec![1, 3], true));
        assert_eq!(read(&[&one, two.trim_end()]), (vec![1], true));
    }
}
