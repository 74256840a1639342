mod groups;
mod verdicts;

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use outflank_app::{
    Error,
    compare::{CompareRequest, Footing, Measure, compare, tabulate},
    player::MAX_SIMULATIONS,
};

use crate::{
    output::print_json,
    screen::{StandardError, watch},
    terms::TermsArgs,
};

/// Say whether one way of training beats another, from a few seeds of each
#[derive(clap::Args)]
pub struct Args {
    /// A sweep's folder, or any runs: those that differ only in their seed get one row of a table.
    /// With --vs they are group A
    #[arg(value_name = "FOLDER|RUN", required_unless_present = "variant")]
    runs: Vec<PathBuf>,
    /// The table's baseline: one of its groups, or a run of that [default: the group nearest to
    /// the default settings]
    #[arg(long, value_name = "FOLDER|RUN", conflicts_with = "vs")]
    baseline: Option<PathBuf>,
    /// Print no table, but set group A against these runs, group B, in detail
    #[arg(long, value_name = "FOLDER|RUN", num_args = 1..)]
    vs: Vec<PathBuf>,
    #[command(flatten)]
    variants: Variants,
    /// What training the runs must have had equally [default: what their budgets count]
    #[arg(long, value_name = "MEASURE", value_parser = ["games", "simulations", "minutes"])]
    by: Option<String>,
    /// Simulations a move in the matches [default: 100]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(..=i64::from(MAX_SIMULATIONS)))]
    sims: Option<u32>,
    #[command(flatten)]
    terms: TermsArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print the table as Markdown
    #[arg(long, conflicts_with_all = ["json", "csv", "vs"])]
    markdown: bool,
    /// Print CSV, with a row for each group, or with --vs for each run
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

/// The runs of each `--variant`. clap's derive would merge them.
struct Variants(Vec<Vec<PathBuf>>);

impl clap::Args for Variants {
    fn augment_args(command: Command) -> Command {
        let variant = Arg::new("variant").long("variant").value_name("RUN").num_args(1..);
        let variant = variant.action(ArgAction::Append).value_parser(value_parser!(PathBuf));
        command.arg(
            variant.requires("vs").help("One more group to set against B; give it again for more"),
        )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Variants {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let groups = matches.get_occurrences::<PathBuf>("variant").into_iter().flatten();
        Ok(Self(groups.map(|group| group.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|variants| *self = variants)
    }
}

impl Args {
    pub fn run(self) -> Result<(), Error> {
        let by = self.by.map(|by| match by.as_str() {
            "games" => Measure::Games,
            "simulations" => Measure::Simulations,
            _ => Measure::Minutes,
        });
        let (footing, terms) = (Footing { by, simulations: self.sims }, self.terms.into_terms()?);
        if self.vs.is_empty() {
            let (runs, baseline) = (&self.runs, self.baseline.as_deref());
            let table =
                watch(&StandardError, |show| tabulate(runs, baseline, footing, &terms, show))?;
            return match (self.json, self.csv, self.markdown) {
                (true, ..) => print_json(&table),
                (_, true, _) => groups::print_csv(&table),
                (.., true) => groups::print_markdown(&table),
                _ => groups::print_text(&table),
            };
        }
        let variants = [self.runs].into_iter().chain(self.variants.0);
        let variants = variants.filter(|group| !group.is_empty()).collect();
        let request = CompareRequest { variants, baseline: self.vs, footing };
        let findings = watch(&StandardError, |show| compare(&request, &terms, show))?;
        match (self.json, self.csv) {
            (true, _) => print_json(&findings),
            (_, true) => verdicts::print_csv(&findings),
            _ => verdicts::print(&findings),
        }
    }
}
