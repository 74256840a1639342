//! What `train` prints as its result.

use std::path::Path;

use outflank_app::{
    Error,
    train::{Task, Trained},
};
use outflank_store::shell_word;
use outflank_trainer::Bytes;

use crate::{
    PROGRAM,
    output::{clock, count, say},
    standing,
};

/// All but the first run's config is in comments, so that the output can be saved as a config.
pub fn plans(tasks: &[Task]) -> Result<(), Error> {
    say!("{}", tasks[0].plan.config.to_toml())?;
    for Task { folder, plan, sweep, .. } in tasks {
        sweep.iter().try_for_each(|sweep| say!("# With {}", sweep.group))?;
        match &plan.status {
            Some(status) => say!("# Resumes {folder:?} at {} games", count(status.games))?,
            None => say!("# Starts a new run in {folder:?}")?,
        }
        plan.changes.iter().try_for_each(|change| say!("# Changes {change}"))?;
        say!("# Memory: up to {}", plan.needs.memory)?;
        say!("# Disk: up to {}", plan.needs.disk)?;
        if let sources @ [_, ..] = &plan.imports[..] {
            let disk = Bytes(1_000_000 * plan.needs.disk_per_import.0);
            say!("# Imports the games of {sources:?}, with up to {disk} of disk for each million")?;
        }
        if let Some(distillation) = plan.distillation {
            say!("# Distils its model for up to {} games", count(distillation.games))?;
        }
    }
    if let runs @ 2.. = tasks.len() {
        let disk = Bytes(tasks.iter().fold(0, |sum, it| it.plan.needs.disk.0.saturating_add(sum)));
        say!("# All {runs} runs take up to {disk} of disk")?;
    }
    Ok(())
}

/// With its folder, if it is one of several.
pub fn result(task: &Task, run: &Trained) -> Result<(), Error> {
    let Trained { folder, status, .. } = run;
    let name = if task.place.1 > 1 { format!("{}: ", folder.display()) } else { String::new() };
    let (games, time) = (count(status.games), clock(status.seconds));
    say!("{name}Trained on {games} games in {time}. The best is checkpoint {}.", status.best)?;
    standing::print(&run.standing)?;
    run.against_builtin.iter().try_for_each(standing::print_match)
}

pub fn next_steps(runs: &[Task]) -> Result<(), Error> {
    let program = program();
    say!("")?;
    if let Some(sweep) = runs.iter().find_map(|run| run.sweep.as_ref()) {
        let folder = argument(&sweep.folder);
        say!("Compare them: {program} compare {folder}")?;
        return say!("Plot them:    {program} serve {folder}");
    }
    let runs = Vec::from_iter(runs.iter().map(|run| argument(&run.folder)));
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
