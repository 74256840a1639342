use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use outflank_app::Error;
use outflank_store::{Files, Pruning, Run};
use outflank_trainer::Bytes;

use crate::output::{note, plural, say};

/// Free a finished run's disk. Its best and last checkpoints, its config and its curves stay
#[derive(clap::Args)]
pub struct Args {
    /// The folders of finished runs
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    /// Delete without asking. Without it and a terminal, nothing is deleted
    #[arg(long)]
    yes: bool,
}

impl Args {
    pub fn run(self) -> Result<(), Error> {
        let look = |folder: &PathBuf| Run::open(folder).and_then(|run| Ok((run.pruning()?, run)));
        let runs = self.runs.iter().map(look).collect::<Result<Vec<_>, _>>()?;
        runs.iter().try_for_each(|(pruning, run)| describe(run, pruning))?;
        if runs.iter().all(|(pruning, _)| pruning.bytes() == 0) {
            return Ok(());
        }
        say!(
            "\nA pruned run can still be played, evaluated, exported, plotted and used with --init."
        )?;
        say!(
            "It cannot be extended, its games cannot be read, and it cannot be compared with others"
        )?;
        say!("at an earlier checkpoint.")?;
        if !self.yes && !is_confirmed() {
            return say!("Nothing was deleted: add --yes to prune.");
        }
        let freed: Result<u64, _> =
            runs.iter().map(|(_, run)| run.prune().map(|p| p.bytes())).sum();
        say!("Freed {}.", Bytes(freed?))
    }
}

fn describe(run: &Run, pruning: &Pruning) -> Result<(), Error> {
    let Pruning { games, snapshots, checkpoints, kept_checkpoints, .. } = pruning;
    let (folder, size) = (run.folder().display(), Bytes(run.size()));
    if pruning.bytes() == 0 {
        return say!("{folder} takes {size}, and has nothing to prune.");
    }
    say!("{folder} takes {size}. Pruning deletes {}:", Bytes(pruning.bytes()))?;
    let row = |files: &Files, what: &str| say!("{:>10}  {what}", Bytes(files.bytes).to_string());
    let kept: Vec<_> = kept_checkpoints.iter().map(u32::to_string).collect();
    let others = plural(checkpoints.paths.len() as u32, "checkpoint");
    row(games, "all its games")?;
    row(snapshots, &plural(snapshots.paths.len() as u32, "snapshot"))?;
    row(checkpoints, &format!("{others}: all but number {}", kept.join(" and ")))
}

fn is_confirmed() -> bool {
    let mut answer = String::new();
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        note!("Delete these files? [y/N]");
        // An answer that cannot be read is no yes.
        let _ = io::stdin().read_line(&mut answer);
    }
    ["y", "yes"].contains(&answer.trim().to_lowercase().as_str())
}
