use std::{ffi::OsStr, path::PathBuf};

use outflank_app::{Error, output::write_file};
use outflank_infer::Network;

use crate::{
    model,
    output::{count, say},
};

/// Write a model as one .safetensors or .onnx file
#[derive(clap::Args)]
pub struct Args {
    /// builtin, a run (its best checkpoint), RUN@latest, RUN@<number>, or a .safetensors file
    model: String,
    /// The file to write: .safetensors for Outflank and its crates, or .onnx for other runtimes
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Round a pattern network's table, for a .safetensors file of a third of the size or less
    #[arg(long)]
    compact: bool,
}

impl Args {
    pub fn run(self) -> Result<(), Error> {
        let target = Target::new(self.out, self.compact)?;
        let network = model::load(&self.model)?;
        target.write(&network)?;
        say!(
            "Wrote {}, trained on {} games",
            target.path.display(),
            count(network.provenance.games)
        )
    }
}

/// A file to write a model to.
pub struct Target {
    path: PathBuf,
    format: Format,
}

enum Format {
    Safetensors,
    Compact,
    Onnx,
}

impl Target {
    /// The file's ending chooses the format.
    pub fn new(path: PathBuf, compact: bool) -> Result<Self, Error> {
        let refuse = |problem| Err(Error::input(format!("{}: {problem}", path.display())));
        let extension = path.extension().and_then(OsStr::to_str).map(str::to_ascii_lowercase);
        let format = match (extension.as_deref(), compact) {
            (Some("safetensors"), false) => Format::Safetensors,
            (Some("safetensors"), true) => Format::Compact,
            (Some("onnx"), false) => Format::Onnx,
            (_, false) => return refuse("the name must end in .safetensors or .onnx"),
            (_, true) => return refuse("the name of a compact model must end in .safetensors"),
        };
        Ok(Self { path, format })
    }

    pub fn write(&self, network: &Network) -> Result<(), Error> {
        let bytes = match self.format {
            Format::Safetensors => network.to_safetensors(),
            Format::Onnx => network.to_onnx(),
            Format::Compact => network.to_compact_safetensors().ok_or_else(|| {
                Error::input(format!(
                    "only a pattern network has a compact form, not a {}",
                    network.architecture()
                ))
            })?,
        };
        write_file(&self.path, &[], &bytes)
    }
}
