//! Writing a model as one file.

use std::{ffi::OsStr, path::Path};

use outflank_infer::Network;

use crate::{Error, output::write_file};

/// Writes a network as the `.safetensors` or `.onnx` file that `path` names. A `compact` one has a
/// rounded embedding table. `source` is the file that the network came from, which is not replaced.
pub fn export(
    network: &Network,
    path: &Path,
    compact: bool,
    source: Option<&Path>,
) -> Result<(), Error> {
    let refuse = |problem| Err(Error::file(path, problem));
    let ending = path.extension().and_then(OsStr::to_str).map(str::to_ascii_lowercase);
    let bytes = match (ending.as_deref(), compact) {
        (Some("safetensors"), false) => network.to_safetensors(),
        (Some("safetensors"), true) => network.to_compact_safetensors().ok_or_else(|| {
            let kind = network.architecture();
            Error::input(format!("only a pattern network has a compact form, not a {kind}"))
        })?,
        (Some("onnx"), false) => network.to_onnx(),
        (_, false) => return refuse("the name must end in .safetensors or .onnx"),
        (_, true) => return refuse("the name of a compact model must end in .safetensors"),
    };
    write_file(path, source.as_slice(), &bytes)
}
