//! A copy of the metrics as a TensorBoard event file, which is a function of `metrics.jsonl`.

use std::{
    fs::File,
    io::Write,
    path::{Path, PathBuf},
};

use outflank_stats::{Estimate, Figure};
use prost::Message;

use crate::{Doubling, Error, Fault, Metric, RatingMetric, TrainingMetric, disk};

/// TensorBoard reads every file with `tfevents` in its name, so none may have a temporary twin.
pub(crate) const PREFIX: &str = "events.out.tfevents.";
const SUFFIX: &str = ".outflank";
const MAX_BYTES: u64 = 2 << 30;

/// The part of `tensorflow.Event` that is used.
#[derive(Message)]
struct Event {
    #[prost(double, tag = "1")]
    wall_time: f64,
    #[prost(uint64, tag = "2")]
    step: u64,
    #[prost(string, optional, tag = "3")]
    file_version: Option<String>,
    #[prost(message, optional, tag = "5")]
    summary: Option<Summary>,
    #[prost(message, optional, tag = "7")]
    session_log: Option<SessionLog>,
}

#[derive(Message)]
struct Summary {
    #[prost(message, repeated, tag = "1")]
    values: Vec<Scalar>,
}

#[derive(Message)]
struct Scalar {
    #[prost(string, tag = "1")]
    tag: String,
    /// Optional, or a zero would be left out.
    #[prost(float, optional, tag = "2")]
    simple_value: Option<f32>,
}

#[derive(Message)]
struct SessionLog {
    #[prost(int32, tag = "1")]
    status: i32,
}

/// Makes a running TensorBoard forget what it has read from that step on.
const START: SessionLog = SessionLog { status: 1 };

/// Appends to the event file.
#[derive(Debug)]
pub(crate) struct EventLog {
    path: PathBuf,
    file: File,
    encoder: Encoder,
}

impl EventLog {
    /// Makes the events in a run's folder those of these lines, to go on from there.
    pub(crate) fn open<'a>(
        folder: &Path,
        lines: impl Iterator<Item = &'a Metric>,
    ) -> Result<Self, Error> {
        let mut encoder = Encoder::default();
        let mut bytes = header();
        lines.for_each(|line| bytes.extend(encoder.encode(line)));

        let mut old = files(folder)?;
        let newest = old.pop();
        let found = newest.as_ref().and_then(|(_, path)| disk::read(path, MAX_BYTES).ok());
        let kept = found.filter(|found| bytes.starts_with(found)).map_or(0, |found| found.len());
        let path = match newest {
            Some((_, path)) if kept > 0 => path,
            // A running TensorBoard never reads a file again, but it moves on to a later one if the
            // one that it has open is still there.
            Some((number, path)) => {
                old.iter().try_for_each(|(_, path)| disk::remove(path))?;
                disk::append_from(&path, 0)?;
                numbered(folder, number.saturating_add(1))
            }
            None => numbered(folder, 1),
        };
        let mut file = disk::append_from(&path, kept as u64)?;
        file.write_all(&bytes[kept..]).map_err(disk::writing(&path))?;
        Ok(Self { path, file, encoder })
    }

    pub(crate) fn append(&mut self, line: &Metric) -> Result<(), Error> {
        self.file.write_all(&self.encoder.encode(line)).map_err(disk::writing(&self.path))
    }

    pub(crate) fn sync(&self) -> Result<(), Error> {
        self.file.sync_data().map_err(disk::writing(&self.path))
    }
}

fn numbered(folder: &Path, number: u64) -> PathBuf {
    folder.join(format!("{PREFIX}{number:06}{SUFFIX}"))
}

/// Our event files, by rising number.
pub(crate) fn files(folder: &Path) -> Result<Vec<(u64, PathBuf)>, Error> {
    let ours = |path: PathBuf| {
        let digits = path.file_name()?.to_str()?.strip_prefix(PREFIX)?.strip_suffix(SUFFIX)?;
        Some((digits.parse().ok()?, path))
    };
    let mut files: Vec<_> = disk::list(folder)?.into_iter().filter_map(ours).collect();
    files.sort();
    Ok(files)
}

/// The step and the time at which a line is plotted, if it is.
pub(crate) fn point(line: &Metric) -> Option<(u64, f64)> {
    match line {
        Metric::Training(line) => Some((line.games, line.seconds)),
        Metric::Rating(line) => Some((line.games, line.seconds)),
        Metric::Lost => None,
    }
}

/// Checks a file's checksums. Returns its points, and whether it ends with the beginning of a record.
pub(crate) fn read(path: &Path) -> Result<(Vec<(u64, f64)>, bool), Error> {
    let bytes = disk::read(path, MAX_BYTES)?;
    let mut rest = &bytes[..];
    // Takes `length` bytes and their checksum, if they are all there.
    let mut take = |length: usize| {
        let Some((data, sum)) = rest.split_off(..length).zip(rest.split_off(..4)) else {
            return Ok(None);
        };
        let how = "its checksum does not match; it may be deleted, as train writes it anew";
        if sum == checksum(data) { Ok(Some(data)) } else { Err(Fault::damaged(how).at(path)) }
    };
    let (mut points, mut whole) = (Vec::new(), 0);
    while let Some(length) = take(8)? {
        let length = u64::from_le_bytes(length.try_into().expect("eight bytes were taken"));
        let Some(data) = take(length.try_into().unwrap_or(usize::MAX))? else { break };
        whole += data.len() + 16;
        let event = Event::decode(data).map_err(|error| Fault::damaged(error).at(path))?;
        points.extend(event.summary.map(|_| (event.step, event.wall_time)));
    }
    Ok((points, whole < bytes.len()))
}

fn header() -> Vec<u8> {
    let version = Event { file_version: Some("brain.Event:2".to_owned()), ..Event::default() };
    let start = Event { session_log: Some(START), ..Event::default() };
    [record(&version), record(&start)].concat()
}

/// A TFRecord: the length and then the data, each with its checksum.
fn record(event: &Event) -> Vec<u8> {
    let data = event.encode_to_vec();
    let length = (data.len() as u64).to_le_bytes();
    [&length[..], &checksum(&length), &data, &checksum(&data)].concat()
}

/// TFRecord's masked CRC-32C.
fn checksum(bytes: &[u8]) -> [u8; 4] {
    crc32c::crc32c(bytes).rotate_right(15).wrapping_add(0xa282_ead8).to_le_bytes()
}

/// Turns lines into records. It remembers the last line of training, for the speeds.
#[derive(Debug, Default)]
struct Encoder(Option<TrainingMetric>);

impl Encoder {
    fn encode(&mut self, line: &Metric) -> Vec<u8> {
        let (step, wall_time, values) = match line {
            Metric::Training(line) => (line.games, line.seconds, self.training(line)),
            Metric::Rating(line) => (line.games, line.seconds, rating(line)),
            _ => return Vec::new(),
        };
        record(&Event { wall_time, step, summary: Some(Summary { values }), ..Event::default() })
    }

    fn training(&mut self, line: &TrainingMetric) -> Vec<Scalar> {
        let mut values = vec![
            scalar("loss/margin_error", line.margin_error),
            scalar("loss/policy", line.policy_loss),
            scalar("loss/wdl", line.wdl_loss),
            scalar("selfplay/variety", line.variety),
            scalar("learning/rate_share", line.rate_share),
            scalar("learning/window_games", line.window_games as f64),
        ];
        let before = self.0.replace(line.clone());
        let growth = |of: fn(&TrainingMetric) -> f64| of(line) - before.as_ref().map_or(0.0, of);
        let seconds = growth(|line| line.seconds);
        if seconds > 0.0 {
            values.extend([
                scalar("speed/games_per_s", growth(|line| line.games as f64) / seconds),
                scalar("speed/simulations_per_s", growth(|line| line.simulations as f64) / seconds),
            ]);
        }
        values
    }
}

fn rating(line: &RatingMetric) -> Vec<Scalar> {
    let mut values =
        Vec::from(with_interval("rating/elo", [line.elo, line.elo_low, line.elo_high]));
    values.push(scalar("rating/gain", line.gain));
    let baselines = line.baselines.iter();
    values.extend(baselines.map(|(name, &score)| scalar(&format!("baseline/{name}"), score)));
    if let Some(Doubling { gain, .. }) = line.doubling {
        values.extend(with_interval("rating/doubling_gain", [gain.elo, gain.low, gain.high]));
    }
    if let Some(accuracy) = line.accuracy {
        for figure in Figure::ALL {
            let Estimate { value, low, high } = figure.of(accuracy);
            values.extend(with_interval(&format!("suite/{}", figure.key()), [value, low, high]));
        }
    }
    values
}

fn with_interval(tag: &str, [value, low, high]: [f64; 3]) -> [Scalar; 3] {
    [("", value), ("_low", low), ("_high", high)].map(|(end, x)| scalar(&format!("{tag}{end}"), x))
}

fn scalar(tag: &str, value: f64) -> Scalar {
    Scalar { tag: tag.to_owned(), simple_value: Some(value as f32) }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn every_flipped_bit_is_damage_and_every_cut_within_a_record_is_a_torn_tail() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let checked = |bytes: &[u8]| {
            fs::write(&file, bytes).unwrap();
            read(file.path()).ok().map(|(_, torn)| torn)
        };
        let bytes = header();
        let ends = [0, 16 + usize::from(bytes[0]), bytes.len()];
        for length in 0..=bytes.len() {
            assert_eq!(checked(&bytes[..length]), Some(!ends.contains(&length)), "{length}");
        }
        for bit in 0..8 * bytes.len() {
            let mut flipped = bytes.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(checked(&flipped), None, "bit {bit}");
        }
    }

    #[test]
    fn a_file_that_lags_is_completed_and_one_that_is_ahead_gives_way_to_the_next() {
        let folder = tempfile::tempdir().unwrap();
        let reopened = || {
            EventLog::open(folder.path(), [].iter()).unwrap();
            let files = files(folder.path()).unwrap().into_iter();
            Vec::from_iter(files.map(|(number, path)| (number, fs::read(path).unwrap())))
        };
        let write =
            |number, bytes: &[u8]| fs::write(numbered(folder.path(), number), bytes).unwrap();
        assert_eq!(reopened(), [(1, header())]);
        write(1, &header()[..9]);
        assert_eq!(reopened(), [(1, header())]);
        write(1, &header().repeat(2));
        assert_eq!(reopened(), [(1, vec![]), (2, header())]);
        write(2, b"junk");
        assert_eq!(reopened(), [(2, vec![]), (3, header())]);
    }
}
