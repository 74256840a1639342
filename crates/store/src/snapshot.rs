//! All that a resume needs besides the games, as one file.

use std::{path::Path, sync::Arc};

use outflank_infer::{Architecture, Buffer, Network, Weights};
use serde::{Deserialize, Serialize};

use crate::{
    Error, Fault, Manifest, RunId, Status,
    claim::Claim,
    disk,
    frame::{Format, Frames, check_header, file_header, frame_header},
};

/// In place of the lookups, version 1 has a mean square for each row, which is of no use now.
const FORMAT: Format = Format { magic: *b"OFLKSNAP", version: 2 };
const MAX_BYTES: u64 = 4 << 30;
/// The table, the other weights, and the optimisers' three.
const ARRAYS: usize = 5;

/// All that a resume needs besides the games.
#[derive(Clone, Debug)]
pub struct Snapshot {
    /// The counters.
    pub progress: Progress,
    /// The network in training.
    pub learner: LearnerState,
    /// The published networks that are still in use, oldest first, each with the number of
    /// generations that it has learnt from.
    pub published: Vec<(u64, Arc<Network>)>,
}

/// A network in training.
#[derive(Clone, Debug)]
pub struct LearnerState {
    /// Its weights.
    pub weights: Weights,
    /// The optimisers' steps.
    pub steps: u64,
    /// How often each pair of the table's rows has been looked up of late.
    pub lookups: Vec<f32>,
    /// Adam's mean of each other weight's gradient.
    pub first_moments: Vec<f32>,
    /// Adam's mean of its square.
    pub second_moments: Vec<f32>,
}

/// Where the training loop is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// What readers are told.
    pub status: Status,
    /// The games of other runs that the first network had learnt from.
    pub inherited_games: u64,
    /// Whether games from a file are behind the learner.
    #[serde(default)]
    pub outside_games: bool,
    /// The batches already learnt of the generation after the last whole one.
    pub batches_done: u64,
    /// The losses since the last line of metrics.
    pub tally: LossSums,
    /// The variety of the latest generation's games.
    pub variety: f64,
    /// The rating matches between checkpoints.
    pub pairings: Vec<RatingMatch>,
}

/// The results so far between two checkpoints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RatingMatch {
    /// The number of the later checkpoint.
    pub first: usize,
    /// That of its opponent.
    pub second: usize,
    /// How many pairs gave the first 0, ½, 1, 1½ and 2 points.
    pub tally: [u32; 5],
}

impl RatingMatch {
    /// The pairs played.
    pub fn pairs(&self) -> u32 {
        self.tally.iter().sum()
    }
}

/// Sums of batches' mean losses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LossSums {
    /// How many batches.
    pub batches: u64,
    /// The margin's squared error.
    pub margin: f64,
    /// The policy's cross-entropy.
    pub policy: f64,
    /// The cross-entropy of win, draw and loss.
    pub wdl: f64,
}

/// The first frame, as JSON.
#[derive(Serialize, Deserialize)]
pub(crate) struct Contents {
    pub(crate) progress: Progress,
    /// A copy of `run.json`, to restore it from.
    pub(crate) manifest: Manifest,
    architecture: Architecture,
    steps: u64,
    published: Vec<u64>,
    /// From the file's header.
    #[serde(skip)]
    version: u32,
}

impl Snapshot {
    /// The learner's weights as a network.
    pub(crate) fn network(&self) -> Network {
        let mut network = Network::new(&self.learner.weights);
        network.provenance.games = self.progress.inherited_games + self.progress.status.games;
        network.provenance.outside_games = self.progress.outside_games;
        network
    }

    pub(crate) fn write(
        &self,
        claim: &Claim,
        path: &Path,
        manifest: &Manifest,
    ) -> Result<(), Error> {
        let LearnerState { weights, steps, lookups, first_moments, second_moments } = &self.learner;
        let contents = Contents {
            progress: self.progress.clone(),
            manifest: manifest.clone(),
            architecture: weights.architecture.clone(),
            steps: *steps,
            published: self.published.iter().map(|(generations, _)| *generations).collect(),
            version: FORMAT.version,
        };
        let contents = serde_json::to_vec(&contents).expect("plain data is valid JSON");
        let networks: Vec<_> = self.published.iter().map(|(_, net)| net.to_safetensors()).collect();
        let arrays: [&[f32]; ARRAYS] =
            [&weights.table, &weights.dense, lookups, first_moments, second_moments];

        let mut payloads = vec![&contents[..]];
        payloads.extend(arrays.map(bytemuck::cast_slice::<f32, u8>));
        payloads.extend(networks.iter().map(Vec::as_slice));
        let headers: Vec<_> = payloads.iter().map(|payload| frame_header(payload)).collect();
        let start = file_header(FORMAT);
        let mut parts = vec![&start[..]];
        parts.extend(headers.iter().zip(payloads).flat_map(|(header, payload)| [header, payload]));
        claim.replace(path, &parts)
    }

    pub(crate) fn read(path: &Path) -> Result<Snapshot, Error> {
        let bytes = disk::read(path, MAX_BYTES)?;
        split(&bytes).and_then(assemble).map_err(|fault| fault.at(path))
    }
}

impl Contents {
    /// Checks every byte of a snapshot, without building its networks.
    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        Ok(split(&disk::read(path, MAX_BYTES)?).map_err(|fault| fault.at(path))?.0)
    }

    /// How many numbers each array has.
    fn array_lengths(&self) -> [usize; ARRAYS] {
        let architecture = &self.architecture;
        let trained = architecture.trained_len();
        let third = match self.version {
            1 => architecture.table_dims()[0],
            _ => architecture.table_pairs(),
        };
        [architecture.table_len(), architecture.dense_len(), third, trained, trained]
    }

    /// Whether every number that is used as an index is in range.
    fn is_consistent(&self) -> bool {
        let Progress { status, pairings, .. } = &self.progress;
        let count = status.checkpoints.len();
        !self.published.is_empty()
            && (status.best as usize) < count
            && status.checkpoints.iter().zip(0..).all(|(checkpoint, n)| checkpoint.number == n)
            && pairings.iter().all(|pairing| pairing.first.max(pairing.second) < count)
    }
}

/// The run that a snapshot names, unless that part of it is damaged.
pub(crate) fn owner(path: &Path) -> Option<Option<RunId>> {
    // The first frame grows with the checkpoints.
    [64 << 10, 64 << 20].into_iter().find_map(|most| {
        let head = disk::read_head(path, most)?;
        let contents: Contents = serde_json::from_slice(Frames::new(&head).next().ok()??).ok()?;
        Some(contents.manifest.run_id)
    })
}

/// The first frame, and the payloads of the others, whose number and lengths agree with it.
fn split(bytes: &[u8]) -> Result<(Contents, Vec<&[u8]>), Fault> {
    let version = check_header(bytes, FORMAT)?;
    let mut frames = Frames::new(bytes);
    let mut frame = || frames.next()?.ok_or_else(|| Fault::damaged("it is cut short"));
    let contents =
        Contents { version, ..serde_json::from_slice(frame()?).map_err(Fault::damaged)? };
    let payloads = (0..ARRAYS + contents.published.len()).map(|_| frame());
    let payloads = payloads.collect::<Result<Vec<_>, _>>()?;
    let fits = |(payload, length): (&&[u8], usize)| payload.len() == length * size_of::<f32>();
    let as_listed = frames.offset() == bytes.len()
        && payloads.iter().zip(contents.array_lengths()).all(fits)
        && contents.is_consistent();
    if as_listed {
        Ok((contents, payloads))
    } else {
        Err(Fault::damaged("it does not agree with its own list of contents"))
    }
}

fn assemble((contents, payloads): (Contents, Vec<&[u8]>)) -> Result<Snapshot, Fault> {
    let Contents { progress, architecture, steps, published, version, .. } = contents;
    let ([stored_table, dense, lookups, first, second], networks) =
        payloads.split_first_chunk::<ARRAYS>().expect("the frames were counted");
    let floats = bytemuck::pod_collect_to_vec::<u8, f32>;
    let mut table = Buffer::zeroed(architecture.table_len());
    bytemuck::cast_slice_mut(&mut table).copy_from_slice(stored_table);
    let published = published.into_iter().zip(networks).map(|(generations, bytes)| {
        Ok((generations, Arc::new(Network::from_safetensors(bytes).map_err(Fault::Network)?)))
    });
    let lookups = if version > 1 { floats(lookups) } else { vec![0.0; architecture.table_pairs()] };
    let learner = LearnerState {
        weights: Weights { architecture, table, dense: floats(dense) },
        steps,
        lookups,
        first_moments: floats(first),
        second_moments: floats(second),
    };
    Ok(Snapshot { progress, learner, published: published.collect::<Result<_, _>>()? })
}
