use std::{ffi::OsStr, path::PathBuf};

use outflank_infer::Network;
use outflank_store::write_file;

use crate::{
    failure::Failure,
    model,
    output::{count, say},
};

/// Write a model as one .safetensors or .onnx file
#[derive(clap::Args)]
pub struct Args {
    /// A run (its best checkpoint), RUN@latest, RUN@<number>, or a .safetensors file
    model: String,
    /// The file to write: .safetensors for Outflank and its crates, or .onnx for other runtimes
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let out = self.out.display();
        let extension = self.out.extension().and_then(OsStr::to_str).map(str::to_ascii_lowercase);
        let encode = match extension.as_deref() {
            Some("safetensors") => Network::to_safetensors,
            Some("onnx") => Network::to_onnx,
            _ => {
                let problem = "the name must end in .safetensors or .onnx";
                return Err(Failure::input(format!("{out}: {problem}")));
            }
        };
        let network = model::load(&self.model)?;
        write_file(&self.out, &encode(&network))?;
        say!("Wrote {out}, trained on {} games", count(network.provenance.games))
    }
}
