use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use outflank_app::{Error, runs::plan_pruning};
use outflank_store::{Pruning, Run};
use outflank_trainer::Bytes;

use crate::{
    output::{note, plural, say},
    table::{Table, cells},
};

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
        let runs = plan_pruning(&self.runs)?;
        runs.iter().try_for_each(|(pruning, run)| describe(run, pruning))?;
        if runs.iter().all(|(pruning, _)| pruning.is_done) {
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
    if pruning.is_done {
        return say!("{folder} takes {size}, and has nothing to prune.");
    }
    say!("{folder} takes {size}. Pruning deletes {}:", Bytes(pruning.bytes()))?;
    let kept: Vec<_> = kept_checkpoints.iter().map(u32::to_string).collect();
    let others = plural(checkpoints.paths.len() as u32, "checkpoint");
    let mut table = Table::new(["", ">", ""]);
    table.row(cells!["", Bytes(games.bytes), "all its games"]);
    table.row(cells!["", Bytes(snapshots.bytes), plural(snapshots.paths.len() as u32, "snapshot")]);
    table.row(cells![
        "",
        Bytes(checkpoints.bytes),
        format!("{others}: all but number {}", kept.join(" and "))
    ]);
    table.print()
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
