use std::path::PathBuf;

use outflank_app::runs;
use outflank_app::{Error, output::write_file};
use outflank_store::Run;
use outflank_web::Runs;

use crate::output::{note, say};

/// Write the charts of runs as one HTML file, which needs no server
#[derive(clap::Args)]
pub struct Args {
    /// Runs, or folders of runs. They are only read, and trainers may be using them
    #[arg(required = true, value_name = "RUN|FOLDER")]
    runs: Vec<PathBuf>,
    /// The file to write
    #[arg(long, value_name = "FILE.html")]
    out: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<(), Error> {
        let out = self.out.display();
        let extension = self.out.extension().unwrap_or_default().to_ascii_lowercase();
        if extension != "html" && extension != "htm" {
            return Err(Error::input(format!("{out}: the name must end in .html")));
        }
        let report = Runs::open(
            runs::all(&self.runs, &mut crate::output::only_warnings)?.iter().map(Run::folder),
        )?
        .report();
        for problem in &report.problems {
            note!("warning: {problem}");
        }
        write_file(&self.out, &[], report.html.as_bytes())?;
        say!("Wrote {out}")
    }
}
