//! Writing a model as one file.

use std::{ffi::OsStr, path::Path};

use outflank_infer::Network;

use crate::{Error, output::write_file};

/// The kinds of file that a model is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// For Outflank and its crates.
    Safetensors,
    /// The same, with a rounded embedding table.
    Compact,
    /// For other runtimes.
    Onnx,
}

impl Format {
    /// The one that a file's name asks for.
    pub fn of(path: &Path, compact: bool) -> Result<Self, Error> {
        let refuse = |problem| Err(Error::file(path, problem));
        let ending = path.extension().and_then(OsStr::to_str).map(str::to_ascii_lowercase);
        match (ending.as_deref(), compact) {
            (Some("safetensors"), false) => Ok(Self::Safetensors),
            (Some("safetensors"), true) => Ok(Self::Compact),
            (Some("onnx"), false) => Ok(Self::Onnx),
            (_, false) => refuse("the name must end in .safetensors or .onnx"),
            (_, true) => refuse("the name of a compact model must end in .safetensors"),
        }
    }
}

/// Writes a network to a file. `source` is the file that it came from, which is not replaced.
pub fn export(
    network: &Network,
    path: &Path,
    format: Format,
    source: Option<&Path>,
) -> Result<(), Error> {
    let bytes = match format {
        Format::Safetensors => network.to_safetensors(),
        Format::Compact => network.to_compact_safetensors().ok_or_else(|| {
            let kind = network.architecture();
            Error::input(format!("only a pattern network has a compact form, not a {kind}"))
        })?,
        Format::Onnx => network.to_onnx(),
    };
    write_file(path, source.as_slice(), &bytes)
}
