//! Many runs, with a row for each.

use outflank_app::Error;
use outflank_arena::Suite;
use outflank_stats::{Accuracy, Figure};
use outflank_store::{History, Run, Status};
use outflank_trainer::{Bytes, Config};
use serde_json::{Value, json};

use crate::{
    accuracy, lineage,
    output::{clock, count, note, plural, print_json, say},
    tidy,
};

const FIRST_COLUMNS: &str = "run state bytes network seed budget_games budget_minutes \
    repeatable games simulations seconds best";

pub struct RunList(Vec<Row>);

struct Row {
    name: String,
    bytes: u64,
    /// None if its files cannot be read.
    facts: Option<Facts>,
}

struct Facts {
    status: Status,
    config: Config,
    history: History,
    is_repeatable: bool,
}

impl RunList {
    /// A run that cannot be read is reported, and still has its row.
    pub fn read(runs: &[Run]) -> Self {
        let row = |run: &Run| Row {
            name: run.folder().display().to_string(),
            bytes: run.size(),
            facts: Facts::read(run)
                .inspect_err(|error| crate::output::note!("error: {error}"))
                .ok(),
        };
        Self(runs.iter().map(row).collect())
    }

    /// Fails if any run could not be read.
    pub fn check(&self) -> Result<(), Error> {
        match self.0.iter().filter(|row| row.facts.is_none()).count() {
            0 => Ok(()),
            bad => Err(Error::input(format!("{} could not be read", plural(bad as u32, "run")))),
        }
    }

    pub fn print_document(&self) -> Result<(), Error> {
        print_json(&json!({ "kind": "runs", "suite": Suite::NAME, "runs": self.documents() }))
    }

    pub fn print_csv(&self) -> Result<(), Error> {
        tidy::print(&[FIRST_COLUMNS, accuracy::COLUMNS, lineage::COLUMNS], &self.documents())
    }

    fn documents(&self) -> Vec<Value> {
        self.0.iter().map(Row::document).collect()
    }

    pub fn print(&self) -> Result<(), Error> {
        let width = self.0.iter().map(|row| row.name.chars().count()).fold("Run".len(), usize::max);
        say!("{:width$}  State            Games     Time     Disc loss      Size  History", "Run")?;
        for row @ Row { name, bytes, facts } in &self.0 {
            let [games, time, loss, history] = facts.as_ref().map(Facts::cells).unwrap_or_default();
            let (state, size) = (row.state(), Bytes(*bytes).to_string());
            let line = format!(
                "{name:width$}  {state:10} {games:>11} {time:>8} {loss:>13} {size:>9}  {history}"
            );
            say!("{}", line.trim_end())?;
        }
        let mut readable = self.0.iter().flat_map(|row| &row.facts);
        if readable.any(|facts| facts.status.best > 0 && facts.accuracy().is_none()) {
            note!("`outflank rate RUN` measures a run that has no disc loss.");
        }
        Ok(())
    }
}

impl Row {
    fn state(&self) -> &'static str {
        match self.facts.as_ref().map(|facts| &facts.status) {
            None => "unreadable",
            Some(status) if status.pruned => "pruned",
            Some(status) if status.finished => "finished",
            Some(_) => "unfinished",
        }
    }

    fn document(&self) -> Value {
        let mut row = self.facts.as_ref().map_or(json!({}), Facts::document);
        (row["run"], row["state"]) = (json!(self.name), json!(self.state()));
        row["bytes"] = json!(self.bytes);
        row
    }
}

impl Facts {
    fn read(run: &Run) -> Result<Self, Error> {
        let (status, manifest, config) = (run.status()?, run.manifest()?, Config::of_run(run)?);
        let (history, is_repeatable) = (manifest.history(), manifest.is_repeatable());
        Ok(Self { status, config, history, is_repeatable })
    }

    /// The best checkpoint's.
    fn accuracy(&self) -> Option<Accuracy> {
        self.status.checkpoints.get(self.status.best as usize)?.accuracy
    }

    fn cells(&self) -> [String; 4] {
        let loss = self.accuracy().map(|all| accuracy::text(Figure::DiscLoss, all.disc_loss));
        [
            count(self.status.games).to_string(),
            clock(self.status.seconds),
            loss.unwrap_or("-".to_owned()),
            lineage::summary(&self.history),
        ]
    }

    fn document(&self) -> Value {
        let Self { status, config, history, is_repeatable } = self;
        let budget = json!(config.budget);
        let mut row = json!({
            "network": config.architecture().ok().map(|network| network.to_string()),
            "seed": config.seed,
            "budget_games": budget["games"],
            "budget_minutes": budget["minutes"],
            "games": status.games,
            "simulations": status.simulations,
            "seconds": status.seconds,
            "best": status.best,
            "repeatable": is_repeatable,
        });
        accuracy::insert_all(&mut row, self.accuracy());
        lineage::insert(&mut row, history);
        row
    }
}
