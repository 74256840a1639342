use std::path::PathBuf;

use outflank_store::write_network;

use crate::{
    failure::Failure,
    model,
    output::{count, say},
};

/// Write a model as one .safetensors file
#[derive(clap::Args)]
pub struct Args {
    /// A run (its best checkpoint), RUN@latest, RUN@<number>, or a .safetensors file
    model: String,
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let out = self.out.display();
        if !self.out.extension().is_some_and(|end| end.eq_ignore_ascii_case("safetensors")) {
            return Err(Failure::input(format!("{out}: the name must end in .safetensors")));
        }
        let network = model::load(&self.model)?;
        write_network(&self.out, &network)?;
        say!("Wrote {out}, trained on {} games", count(network.provenance.games))
    }
}
