//! What `train` prints as its result.

use std::path::{Path, PathBuf};

use outflank_app::{
    Error,
    train::{Task, Trained},
};
use outflank_store::{Status, shell_word};

use crate::{
    PROGRAM,
    output::{clock, count, say},
};

/// All but the first run's config is in comments, so that the output can be saved as a config.
pub fn plans(tasks: &[Task]) -> Result<(), Error> {
    say!("{}", tasks[0].plan.config.to_toml())?;
    for Task { folder, plan, .. } in tasks {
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

/// With its folder, if it is one of several.
pub fn summary(folder: Option<&PathBuf>, status: &Status) -> Result<(), Error> {
    let name = folder.map_or(String::new(), |folder| format!("{}: ", folder.display()));
    let (games, time) = (count(status.games), clock(status.seconds));
    say!("{name}Trained on {games} games in {time}. The best is checkpoint {}.", status.best)
}

pub fn next_steps(runs: &[Trained]) -> Result<(), Error> {
    let (program, runs) = (program(), Vec::from_iter(runs.iter().map(|run| argument(&run.folder))));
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
