mod curves;
mod list;
mod one;

use std::path::Path;

use outflank_app::Error;
use outflank_store::Run;

use self::list::RunList;
use crate::{model, run_folders};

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
    /// Print the runs' learning curves as CSV, with a row for each point
    #[arg(long, conflicts_with = "json")]
    curves: bool,
}

impl Args {
    pub fn run(self) -> Result<(), Error> {
        if let ([subject], false) = (self.subjects.as_slice(), self.csv || self.curves) {
            if model::is_builtin(subject) || !Path::new(subject).is_dir() {
                let name = model::full_name(subject);
                return one::describe_model(name, &model::load(name)?, self.json);
            }
            if let Ok(run) = Run::open(Path::new(subject)) {
                return one::describe_run(&run, self.json);
            }
        }
        let runs = run_folders::all(&self.subjects)?;
        if self.curves {
            return curves::print(&runs);
        }
        let list = RunList::read(&runs);
        let printed = match (self.json, self.csv) {
            (true, _) => list.print_document(),
            (_, true) => list.print_csv(),
            _ => list.print(),
        };
        printed.and(list.check())
    }
}
