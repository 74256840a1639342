use std::{borrow::Cow, path::Path, sync::Arc};

use outflank_arena::stats::Pairing;
use outflank_infer::{Architecture, Buffer, Network, Weights};
use serde::{Deserialize, Serialize};

use crate::{
    Error, Fault, Status, disk,
    frame::{Frames, Magic, file_header, frame_header},
};

const MAGIC: Magic = *b"OFLKSNAP";
const MAX_BYTES: u64 = 1 << 30;

/// All that a resume needs besides the games.
#[derive(Clone, Debug)]
pub struct Snapshot<'a> {
    /// The counters.
    pub progress: Progress,
    /// The learner's weights.
    pub weights: Cow<'a, Weights>,
    /// The optimisers' steps.
    pub steps: u64,
    /// The table rows' mean squares, then the heads' two moments.
    pub optimizer: [Cow<'a, [f32]>; 3],
    /// The published networks that are still in use, oldest first, each with the number of
    /// generations that it has learnt from.
    pub published: Vec<(u64, Arc<Network>)>,
}

/// Where the training loop is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// What readers are told.
    pub status: Status,
    /// The games of other runs that the first network had learnt from.
    pub inherited_games: u64,
    /// The batches already learnt of the generation after the last whole one.
    pub batches_done: u64,
    /// The losses since the last line of metrics.
    pub tally: Tally,
    /// The rating matches between checkpoints.
    pub pairings: Vec<Pairing>,
    /// The length of `metrics.jsonl`.
    pub metrics_bytes: u64,
}

/// Sums of batches' mean losses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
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
struct Contents {
    progress: Progress,
    architecture: Architecture,
    steps: u64,
    published: Vec<u64>,
}

impl Snapshot<'_> {
    pub(crate) fn write(&self, path: &Path) -> Result<(), Error> {
        let contents = Contents {
            progress: self.progress.clone(),
            architecture: self.weights.architecture,
            steps: self.steps,
            published: self.published.iter().map(|(generations, _)| *generations).collect(),
        };
        let contents = serde_json::to_vec(&contents).expect("plain data is valid JSON");
        let networks: Vec<_> = self.published.iter().map(|(_, net)| net.to_safetensors()).collect();
        let [squares, first, second] = &self.optimizer;
        let arrays: [&[f32]; 5] = [&self.weights.table, &self.weights.head, squares, first, second];

        let mut payloads = vec![&contents[..]];
        payloads.extend(arrays.map(bytemuck::cast_slice::<f32, u8>));
        payloads.extend(networks.iter().map(Vec::as_slice));
        let headers: Vec<_> = payloads.iter().map(|payload| frame_header(payload)).collect();
        let start = file_header(MAGIC);
        let mut parts = vec![&start[..]];
        parts.extend(headers.iter().zip(payloads).flat_map(|(header, payload)| [header, payload]));
        disk::replace(path, &parts)
    }

    pub(crate) fn read(path: &Path) -> Result<Snapshot<'static>, Error> {
        parse(&disk::read(path, MAX_BYTES)?).map_err(|fault| fault.at(path))
    }
}

fn parse(bytes: &[u8]) -> Result<Snapshot<'static>, Fault> {
    let mut frames = Frames::new(bytes, MAGIC)?;
    let mut frame = || frames.next()?.ok_or_else(|| Fault::damaged("it is cut short"));
    let Contents { progress, architecture, steps, published } =
        serde_json::from_slice(frame()?).map_err(Fault::damaged)?;
    let mut array = |length: usize| match frame()? {
        payload if payload.len() == 4 * length => Ok(payload),
        _ => Err(Fault::damaged("an array has the wrong length")),
    };
    let mut table = Buffer::zeroed(architecture.table_len());
    bytemuck::cast_slice_mut(&mut table).copy_from_slice(array(architecture.table_len())?);
    let mut floats = |length| array(length).map(bytemuck::pod_collect_to_vec::<u8, f32>);
    let head = floats(architecture.head_len())?;
    let optimizer =
        [floats(outflank_infer::features::ROWS)?, floats(head.len())?, floats(head.len())?];

    let mut networks = Vec::new();
    for generations in published {
        let network = Network::from_safetensors(frame()?).map_err(Fault::Network)?;
        networks.push((generations, Arc::new(network)));
    }
    if networks.is_empty() || frames.offset() != bytes.len() {
        return Err(Fault::damaged("its frames are not those that it lists"));
    }
    Ok(Snapshot {
        progress,
        weights: Cow::Owned(Weights { architecture, table, head }),
        steps,
        optimizer: optimizer.map(Cow::Owned),
        published: networks,
    })
}
