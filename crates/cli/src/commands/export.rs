use std::path::{Path, PathBuf};

use outflank_app::{
    Error,
    export::{Format, export},
    model,
};

use crate::output::{count, say, warn};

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
        let format = Format::of(&self.out, self.compact)?;
        let network = model::load(&self.model, &mut warn)?;
        export(&network, &self.out, format, Some(Path::new(&self.model)))?;
        say!("Wrote {}, trained on {} games", self.out.display(), count(network.provenance.games))
    }
}
