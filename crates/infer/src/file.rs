//! A network as a `.safetensors` file. `docs/formats.md` describes it.

use safetensors::{Dtype, SafeTensors, tensor::TensorView};
use serde::{Deserialize, Serialize};

use crate::{
    Architecture, Network, Provenance,
    network::Body,
    pattern::{self, CompactTable, TABLE_SCALE},
    resnet,
};

/// The version that is written. Those before it hold less, in the same form.
const FORMAT_VERSION: u32 = 3;
/// One key holds all metadata, since the order of several would vary from run to run.
const METADATA_KEY: &str = "outflank";
const TABLE: &str = "table";
const STEPS: &str = "table_steps";
const DEFLATED: &str = "table_deflated";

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
    /// Whole, but no search could use it.
    #[error("its weights are so large that its results would overflow")]
    Enormous,
}

#[derive(Serialize, Deserialize)]
struct Metadata {
    format_version: u32,
    program_version: String,
    architecture: Architecture,
    #[serde(flatten)]
    provenance: Provenance,
    #[serde(skip_serializing_if = "Option::is_none")]
    table_scale: Option<f32>,
    crc32: u32,
}

impl Network {
    /// The network as a file. Equal networks give equal bytes.
    pub fn to_safetensors(&self) -> Vec<u8> {
        match &self.body {
            Body::Pattern(net) => {
                let (table, dims) = (net.rounded(), self.architecture().table_dims().to_vec());
                let tensor = (TABLE, view(Dtype::I16, dims, bytemuck::cast_slice(&table)));
                self.write(&[tensor])
            }
            Body::ResNet(_) => self.write(&[]),
        }
    }

    /// A pattern network as a file of a third of that length or less, in which the weights of its
    /// table are rounded more coarsely. A ResNet has no such form.
    pub fn to_compact_safetensors(&self) -> Option<Vec<u8>> {
        let Body::Pattern(net) = &self.body else { return None };
        let CompactTable { steps, deflated } = &CompactTable::new(&net.shape, &net.rounded());
        let steps = (STEPS, view(Dtype::I16, vec![steps.len()], bytemuck::cast_slice(steps)));
        let deflated = (DEFLATED, view(Dtype::U8, vec![deflated.len()], deflated));
        Some(self.write(&[steps, deflated]))
    }

    /// A file in which these tensors hold the table.
    fn write(&self, tensors: &[(&str, TensorView)]) -> Vec<u8> {
        let architecture = self.architecture();
        let table: Vec<_> = tensors.iter().map(|(_, view)| view.data()).collect();
        let metadata = Metadata {
            format_version: FORMAT_VERSION,
            program_version: env!("CARGO_PKG_VERSION").to_owned(),
            architecture: architecture.clone(),
            provenance: self.provenance,
            table_scale: (!tensors.is_empty()).then_some(TABLE_SCALE),
            crc32: checksum(&architecture, &table, self.dense(), self.provenance),
        };
        let metadata = serde_json::to_string(&metadata).expect("plain data is valid JSON");
        let mut rest = self.dense();
        let dense = architecture.dense_tensors().into_iter().map(|(name, dims)| {
            let values = rest.split_off(..dims.iter().product()).expect("the lengths add up");
            (name, view(Dtype::F32, dims, bytemuck::cast_slice(values)))
        });
        let table = tensors.iter().map(|(name, view)| (name.to_string(), view.clone()));
        let metadata = Some([(METADATA_KEY.to_owned(), metadata)].into());
        safetensors::serialize(dense.chain(table), metadata).expect("valid tensors serialise")
    }

    /// Reads what [`Self::to_safetensors`] or [`Self::to_compact_safetensors`] wrote, and checks
    /// every byte of the weights.
    pub fn from_safetensors(bytes: &[u8]) -> Result<Self, FileError> {
        let Metadata { architecture, provenance, table_scale, crc32, .. } = read_metadata(bytes)?;
        let file = SafeTensors::deserialize(bytes).map_err(not_safetensors)?;
        let tensor = |name: &str, dtype, dims: &[usize]| match file.tensor(name) {
            Ok(view) if view.dtype() == dtype && view.shape() == dims => Ok(view.data()),
            _ => Err(FileError::Damaged(format!("it has no {dtype} tensor `{name}` of {dims:?}"))),
        };
        let has_table = architecture.table_len() > 0;
        let table = match (&architecture, file.tensor(DEFLATED)) {
            (Architecture::ResNet(_), _) => Vec::new(),
            (Architecture::Pattern(shape), Ok(deflated)) => {
                vec![tensor(STEPS, Dtype::I16, &[shape.features().count()])?, deflated.data()]
            }
            _ => vec![tensor(TABLE, Dtype::I16, &architecture.table_dims())?],
        };
        let mut dense = Vec::new();
        for (name, dims) in architecture.dense_tensors() {
            let stored = tensor(&name, Dtype::F32, &dims)?;
            dense.extend(stored.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)));
        }
        if !dense.iter().all(|weight| weight.is_finite()) {
            return Err(FileError::Damaged("a weight is not a finite number".to_owned()));
        }
        if checksum(&architecture, &table, &dense, provenance) != crc32
            || table_scale != has_table.then_some(TABLE_SCALE)
        {
            return Err(FileError::Damaged("its checksum does not match".to_owned()));
        }
        let body = match architecture {
            Architecture::Pattern(shape) => {
                let table = read_table(&shape, &table)?;
                Body::Pattern(pattern::QuantisedPatternNet::new(shape, &table, &dense))
            }
            Architecture::ResNet(shape) => Body::ResNet(resnet::FoldedResNet::new(shape, dense)),
        };
        let network = Self { body, provenance };
        if network.may_overflow() { Err(FileError::Enormous) } else { Ok(network) }
    }
}

/// From the bytes of its one tensor, or of the two of a compact table.
fn read_table(shape: &pattern::Shape, tensors: &[&[u8]]) -> Result<Vec<i16>, FileError> {
    let numbers = bytemuck::pod_collect_to_vec(tensors[0]);
    let Some(deflated) = tensors.get(1) else { return Ok(numbers) };
    let table = CompactTable { steps: numbers, deflated: deflated.to_vec() }.expand(shape);
    table.map_err(|error| FileError::Damaged(format!("its table cannot be expanded ({error})")))
}

fn view(dtype: Dtype, dims: Vec<usize>, bytes: &[u8]) -> TensorView<'_> {
    TensorView::new(dtype, dims, bytes).expect("a tensor has its shape's length")
}

fn checksum(
    architecture: &Architecture,
    table: &[&[u8]],
    dense: &[f32],
    provenance: Provenance,
) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    table.iter().for_each(|bytes| hasher.update(bytes));
    hasher.update(bytemuck::cast_slice(dense));
    hasher.update(&provenance.games.to_le_bytes());
    // Files of version 1 began without it.
    if matches!(architecture, Architecture::Pattern(shape) if !shape.is_of_version_1()) {
        hasher.update(&serde_json::to_vec(architecture).expect("plain data is valid JSON"));
    }
    hasher.finalize()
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
        1..=FORMAT_VERSION => serde_json::from_str(json).map_err(damaged),
        0 => Err(FileError::Damaged("there is no format version 0".to_owned())),
        newer => Err(FileError::Newer(newer)),
    }
}

fn not_safetensors(error: safetensors::SafeTensorError) -> FileError {
    FileError::NotSafetensors(error.to_string())
}
