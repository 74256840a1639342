use clap::CommandFactory;
use clap_complete::Shell;
use outflank_app::Error;

use crate::{Cli, output::say};

/// Print the script with which a shell completes commands and flags
#[derive(clap::Args)]
#[command(after_help = "For bash, add to ~/.bashrc: source <(outflank completions bash)")]
pub struct Args {
    /// The shell
    shell: Shell,
}

impl Args {
    pub fn run(self) -> Result<(), Error> {
        // Written straight to a closed pipe, `generate` would panic.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "outflank", &mut script);
        say!("{}", String::from_utf8_lossy(&script).trim_end())
    }
}
