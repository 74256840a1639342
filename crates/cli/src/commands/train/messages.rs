//! What `train` says before and after a run.

use std::path::{Path, PathBuf};

use outflank_app::Error;
use outflank_store::{Run, Status, shell_word};
use outflank_trainer::{Config, Device, Event, Plan};

use crate::{
    PROGRAM, lineage,
    output::{clock, count, note, say},
};

/// All but the first run's config is in comments, so that the output can be saved as a config.
pub fn plans<'a>(
    plans: impl Iterator<Item = (&'a Path, &'a Plan)>,
    config: &Config,
) -> Result<(), Error> {
    say!("{}", config.to_toml())?;
    for (folder, plan) in plans {
        match &plan.status {
            Some(status) => say!("# Resumes {folder:?} at {} games", count(status.games))?,
            None => say!("# Starts a new run in {folder:?}")?,
        }
        plan.changes.iter().try_for_each(|change| say!("# Changes {change}"))?;
        say!("# Memory: up to {}", plan.needs.memory)?;
        say!("# Disk: up to {}", plan.needs.disk)?;
    }
    Ok(())
}

/// Says what there is to say of a run's folder as it is opened.
pub fn opening(event: &Event, folder: &Path, config: &Config, device: &Device) {
    let name = folder.display();
    if let Event::Unlocked(error) = event {
        note!(
            "warning: {name}: its file system cannot lock it ({error}), so a second trainer would \
            not be refused, but would take the run over"
        );
    }
    let Event::Started { status, changes, .. } = event else { return };
    if !status.finished {
        let gpu = if device.is_cpu() { String::new() } else { format!(" and {device}") };
        note!("Training in {name} on {} threads{gpu}", config.thread_count());
    }
    let manifest = Run::open(folder).and_then(|run| run.manifest()).unwrap_or_default();
    if let Some(parent) = manifest.history().parent {
        note!("This run began from {}", lineage::parent_text(&parent));
    }
    if changes.iter().any(|change| !change.key.starts_with("budget.") && change.key != "threads") {
        let command = format!("{} train {}", program(), argument(folder));
        note!("These settings replace the run's own, which `{command}` would have kept:");
    }
}

/// With its folder, if it is one of several.
pub fn summary(folder: Option<&PathBuf>, status: &Status) -> Result<(), Error> {
    let name = folder.map_or(String::new(), |folder| format!("{}: ", folder.display()));
    let (games, time) = (count(status.games), clock(status.seconds));
    say!("{name}Trained on {games} games in {time}. The best is checkpoint {}.", status.best)
}

pub fn next_steps(folders: &[PathBuf]) -> Result<(), Error> {
    let (program, runs) = (program(), Vec::from_iter(folders.iter().map(|f| argument(f))));
    say!("")?;
    let [run] = &runs[..] else {
        say!("List them: {program} info {}", runs.join(" "))?;
        say!("Rate them: {program} rate {}", runs.join(" "))?;
        return say!("Plot them: {program} serve {}", runs.join(" "));
    };
    say!("Evaluate it: {program} eval {run}")?;
    say!("Play it:     {program} play {run} --level 3")?;
    say!("Export it:   {program} export {run} --out model.safetensors")
}

/// The way that the program was started is the one that is known to work.
fn program() -> String {
    shell_word(PROGRAM.get().map_or(Path::new("outflank"), Path::new))
}

/// A bare name could be taken for a baseline or a config.
fn argument(folder: &Path) -> String {
    let is_bare = folder.parent() == Some(Path::new(""));
    shell_word(&if is_bare { Path::new(".").join(folder) } else { folder.to_owned() })
}
