use std::path::Path;

use outflank_app::{
    Error, model,
    runs::{
        self, CurvePoint, ModelInfo, OUTSIDE_GAMES, RunInfo, RunRow, Standing, State, change_text,
        parent_text, sources_text,
    },
};
use outflank_arena::Suite;
use outflank_stats::{Accuracy, Figure};
use outflank_store::Run;
use outflank_trainer::Bytes;
use serde_json::json;

use crate::{
    accuracy,
    output::{
        clock, count, elo_text, lead_text, note, only_warnings, plural, print_json, say, warn,
    },
    standing,
    table::{Table, cells},
    tidy,
};

/// Say what a run or a model is, and how far it got, or list many runs
#[derive(clap::Args)]
pub struct Args {
    /// Runs or folders of runs; or one model: builtin, RUN@best, RUN@latest, RUN@<number> or a
    /// .safetensors file
    #[arg(value_name = "RUN|FOLDER|MODEL", required = true)]
    subjects: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print CSV, with a row for each run
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print the runs' learning curves as CSV, with a row for each point, and the mean and range
    /// there of the runs that differ only in their seed
    #[arg(long, conflicts_with = "json")]
    curves: bool,
}

impl Args {
    pub fn run(self) -> Result<(), Error> {
        if let ([subject], false) = (self.subjects.as_slice(), self.csv || self.curves) {
            if model::is_builtin(subject) || !Path::new(subject).is_dir() {
                let name = model::full_name(subject);
                let network = model::load(name, &mut warn)?;
                let info = ModelInfo::new(name, &network);
                return if self.json { print_json(&info) } else { print_model(&info) };
            }
            if let Ok(run) = Run::open(Path::new(subject)) {
                let info = RunInfo::read(&run)?;
                return if self.json { print_json(&info) } else { print_run(&run, &info) };
            }
        }
        let runs = runs::all(&self.subjects, &mut only_warnings)?;
        if self.curves {
            return tidy::print(&[CurvePoint::COLUMNS], &runs::curves(&runs)?);
        }
        let rows = runs::list(&runs, &mut only_warnings);
        match (self.json, self.csv) {
            (true, _) => print_json(&json!({ "kind": "runs", "suite": Suite::NAME, "runs": rows })),
            (_, true) => tidy::print(&RunRow::COLUMNS, &rows),
            _ => print_list(&rows),
        }?;
        match rows.iter().filter(|row| row.facts.is_none()).count() {
            0 => Ok(()),
            bad => Err(Error::input(format!("{} could not be read", plural(bad as u32, "run")))),
        }
    }
}

fn print_model(info: &ModelInfo) -> Result<(), Error> {
    say!("A {}", info.architecture)?;
    let mut table = Table::new(["", ""]);
    table.row(cells!["Model", info.model]);
    table.row(cells!["Parameters", count(info.parameters)]);
    table.row(cells!["Trained on", format!("{} games", count(info.games))]);
    table.print()?;
    tell_of_outside_games(info.outside_games)
}

fn tell_of_outside_games(has_any: bool) -> Result<(), Error> {
    if has_any { say!("It {OUTSIDE_GAMES}: games from a file are behind it.") } else { Ok(()) }
}

fn print_run(run: &Run, info: &RunInfo) -> Result<(), Error> {
    let RunInfo { status, manifest, config, .. } = info;
    let article = if info.state() == State::Unfinished { "An" } else { "A" };
    say!("{article} {} run of a {}, seed {}", info.state(), info.architecture, config.seed)?;
    let mut table = Table::new(["", ""]);
    table.row(cells!["Games", format!("{} in {}", count(status.games), clock(status.seconds))]);
    table.row(cells!["Positions", count(status.positions)]);
    table.row(cells!["Simulations", count(status.simulations)]);
    table.row(cells!["On disk", Bytes(run.size())]);
    if let Some(start) = manifest.starts.last() {
        table
            .row(["Machine", &format!("{}, {}, {} threads", start.cpu, start.simd, start.threads)]);
    }
    let history = manifest.history();
    let start =
        if history.known { "random weights" } else { "unknown: release 0.1.0 did not record it" };
    table.row(cells!["Began from", history.parent.as_ref().map_or(start.to_owned(), parent_text)]);
    let sources = history.sources.chunks(1).filter_map(sources_text);
    sources.for_each(|games| table.row(cells!["Source", games]));
    history.changes.iter().for_each(|change| table.row(cells!["Changed", change_text(change)]));
    table.print()?;
    tell_of_outside_games(history.outside_games)?;
    let machines = manifest.machines();
    if machines.len() > 1 || manifest.starts.iter().any(|start| start.gpu.is_some()) {
        say!("Not repeatable, since a GPU or several types of machine have worked on it:")?;
        machines.iter().try_for_each(|machine| say!("  {machine}"))?;
    }
    say!("")?;
    print_checkpoints(info)?;
    say!("\nThe best is checkpoint {}.", status.best)?;
    standing::print(&Standing::of(run.folder(), status, config))
}

fn print_checkpoints(RunInfo { status, kept_checkpoints, .. }: &RunInfo) -> Result<(), Error> {
    let [loss, rate, error] = Figure::ALL.map(|figure| format!(">{}", accuracy::name(figure)));
    let mut table =
        Table::new([">Checkpoint", ">Games", ">Time", &loss, &rate, &error, ">Elo", ">Gain", ""]);
    for one in &status.checkpoints {
        let remark = match one.number {
            number if number == status.best => "best",
            number if !kept_checkpoints.contains(&number) => "(not kept)",
            _ if one.rating.is_none() => "(not rated)",
            _ => "",
        };
        let [loss, rate, error] = Figure::ALL.map(|figure| cell(figure, one.accuracy));
        let elo = one.rating.map(|rating| elo_text(rating.elo)).unwrap_or_default();
        let (games, gain) = (count(one.games), one.gain.map(lead_text).unwrap_or_default());
        table.row(cells![
            one.number,
            games,
            clock(one.seconds),
            loss,
            rate,
            error,
            elo,
            gain,
            remark
        ]);
    }
    table.print()
}

fn print_list(rows: &[RunRow]) -> Result<(), Error> {
    let mut table =
        Table::new(["Run", "State", ">Games", ">Time", ">Disc loss", ">Size", "Trend", "History"]);
    for RunRow { run, state, bytes, facts } in rows {
        let known = facts.as_ref().map(|it| {
            let loss = cell(Figure::DiscLoss, it.figures.0);
            cells![count(it.games), clock(it.seconds), loss, it.trend, it.lineage]
        });
        let [games, time, loss, trend, history] = known.unwrap_or_default();
        table.row(cells![run, state, games, time, loss, Bytes(*bytes), trend, history]);
    }
    table.print()?;
    if rows.iter().flat_map(|row| &row.facts).any(|it| it.best > 0 && it.figures.0.is_none()) {
        note!("`outflank rate RUN` measures a run that has no disc loss.");
    }
    Ok(())
}

fn cell(figure: Figure, accuracy: Option<Accuracy>) -> String {
    accuracy.map_or("-".to_owned(), |all| accuracy::text(figure, figure.of(all)))
}
