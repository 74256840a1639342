//! What `train` prints as JSON.

use outflank_app::{Error, runs, train::Task};
use outflank_store::Run;
use serde_json::{Value, json};

use crate::output::{only_warnings, print_json};

pub fn plans(tasks: &[Task]) -> Result<(), Error> {
    print(tasks, |Task { folder, plan, .. }| {
        Ok(json!({
            "run": folder.display().to_string(),
            "config": plan.config,
            "games": plan.status.as_ref().map_or(0, |status| status.games),
            "changes": Vec::from_iter(plan.changes.iter().map(ToString::to_string)),
            "memory_bytes": plan.needs.memory.0,
            "disk_bytes": plan.needs.disk.0,
            "imports": plan.imports,
            "distillation_games": plan.distillation.map(|distillation| distillation.games),
        }))
    })
}

/// Each run's row, as `info` lists it.
pub fn results(tasks: &[Task]) -> Result<(), Error> {
    print(tasks, |task| Ok(json!(runs::list(&[Run::open(&task.folder)?], &mut only_warnings)[0])))
}

fn print(tasks: &[Task], row: impl Fn(&Task) -> Result<Value, Error>) -> Result<(), Error> {
    let with_group = |task: &Task| {
        let mut row = row(task)?;
        row["group"] = json!(task.sweep.as_ref().map(|sweep| &sweep.group));
        Ok(row)
    };
    print_json(&json!({ "runs": tasks.iter().map(with_group).collect::<Result<Vec<_>, Error>>()? }))
}
