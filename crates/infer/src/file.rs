//! A network as a `.safetensors` file. `docs/formats.md` describes it.

use safetensors::{Dtype, SafeTensors, tensor::TensorView};
use serde::{Deserialize, Serialize};

use crate::{Architecture, HeadTensor, Network, Provenance, features::ROWS, forward::TABLE_SCALE};

const FORMAT_VERSION: u32 = 1;
/// One key holds all metadata, since the order of several would vary from run to run.
const METADATA_KEY: &str = "outflank";
const TABLE: &str = "table";

/// No network's file is longer.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

const _: () = assert!(cfg!(target_endian = "little"), "tensors are copied as they lie in memory");

/// Why bytes are not a network.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// Not the safetensors format, or cut short.
    #[error("it is not a whole .safetensors file ({0})")]
    NotSafetensors(String),
    /// Another program's tensors.
    #[error("it is a .safetensors file, but not one of Outflank's")]
    Foreign,
    /// Written by a later release.
    #[error("it has format version {0}, and this Outflank reads up to {FORMAT_VERSION}: upgrade")]
    Newer(u32),
    /// Ours, but changed since it was written.
    #[error("it is damaged: {0}")]
    Damaged(String),
}

#[derive(Serialize, Deserialize)]
struct Metadata {
    format_version: u32,
    program_version: String,
    architecture: Architecture,
    #[serde(flatten)]
    provenance: Provenance,
    table_scale: f32,
    crc32: u32,
}

impl Network {
    /// The network as a file. Equal networks give equal bytes.
    pub fn to_safetensors(&self) -> Vec<u8> {
        let table = self.rounded();
        let metadata = Metadata {
            format_version: FORMAT_VERSION,
            program_version: env!("CARGO_PKG_VERSION").to_owned(),
            architecture: self.architecture,
            provenance: self.provenance,
            table_scale: TABLE_SCALE,
            crc32: self.checksum(&table),
        };
        let metadata = serde_json::to_string(&metadata).expect("plain data is valid JSON");
        let view = |dtype, shape: [usize; 2], bytes| {
            TensorView::new(dtype, shape.to_vec(), bytes).expect("a tensor has its shape's length")
        };
        let head = HeadTensor::ALL.map(|tensor| {
            let bytes = bytemuck::cast_slice(&self.head[tensor.range(self.architecture)]);
            (tensor.name(), view(Dtype::F32, tensor.shape(self.architecture), bytes))
        });
        let table =
            view(Dtype::I16, [ROWS, self.architecture.width()], bytemuck::cast_slice(&table));
        let tensors = head.into_iter().chain([(TABLE, table)]);
        safetensors::serialize(tensors, Some([(METADATA_KEY.to_owned(), metadata)].into()))
            .expect("valid tensors serialise")
    }

    /// Reads what [`Self::to_safetensors`] wrote, and checks every byte of the weights.
    pub fn from_safetensors(bytes: &[u8]) -> Result<Self, FileError> {
        let metadata = read_metadata(bytes)?;
        let file = SafeTensors::deserialize(bytes).map_err(not_safetensors)?;
        let tensor = |name: &str, dtype, shape: [usize; 2]| match file.tensor(name) {
            Ok(view) if view.dtype() == dtype && view.shape() == shape => Ok(view.data()),
            _ => Err(FileError::Damaged(format!("it has no {dtype} tensor `{name}` of {shape:?}"))),
        };
        let architecture = metadata.architecture;
        let stored = tensor(TABLE, Dtype::I16, [ROWS, architecture.width()])?;
        let table: Vec<i16> = bytemuck::pod_collect_to_vec(stored);
        let mut head = Vec::new();
        for part in HeadTensor::ALL {
            let stored = tensor(part.name(), Dtype::F32, part.shape(architecture))?;
            head.extend(stored.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)));
        }
        if !head.iter().all(|weight| weight.is_finite()) {
            return Err(FileError::Damaged("a weight is not a finite number".to_owned()));
        }
        let mut network = Self::from_parts(architecture, &table, &head);
        network.provenance = metadata.provenance;
        if network.checksum(&table) != metadata.crc32 || metadata.table_scale != TABLE_SCALE {
            return Err(FileError::Damaged("its checksum does not match".to_owned()));
        }
        Ok(network)
    }

    fn checksum(&self, table: &[i16]) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(bytemuck::cast_slice(table));
        hasher.update(bytemuck::cast_slice(&self.head));
        hasher.update(&self.provenance.games.to_le_bytes());
        hasher.finalize()
    }
}

fn read_metadata(bytes: &[u8]) -> Result<Metadata, FileError> {
    #[derive(Deserialize)]
    struct Version {
        format_version: u32,
    }
    let (_, header) = SafeTensors::read_metadata(bytes).map_err(not_safetensors)?;
    let json = header.metadata().as_ref().and_then(|keys| keys.get(METADATA_KEY));
    let json = json.ok_or(FileError::Foreign)?;
    let damaged = |error| FileError::Damaged(format!("its metadata is not valid ({error})"));
    match serde_json::from_str::<Version>(json).map_err(damaged)?.format_version {
        FORMAT_VERSION => serde_json::from_str(json).map_err(damaged),
        0 => Err(FileError::Damaged("there is no format version 0".to_owned())),
        newer => Err(FileError::Newer(newer)),
    }
}

fn not_safetensors(error: safetensors::SafeTensorError) -> FileError {
    FileError::NotSafetensors(error.to_string())
}
