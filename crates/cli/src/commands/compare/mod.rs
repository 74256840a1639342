mod budget;
mod findings;
mod groups;
mod suite;
mod training;
mod verdict;

use std::path::PathBuf;

use budget::{CommonBudget, Measure};
use findings::Findings;
use groups::{Groups, Variants};
use outflank_app::Error;
use outflank_arena::round_robin;
use outflank_stats::{Confidence, Ratings};
use training::{Training, warn_of_histories, warn_unless_alike};
use verdict::Evidence;

use crate::{
    accuracy,
    contest::{CHECKPOINT_SIMULATIONS, Standings, Terms},
    player::{MAX_SIMULATIONS, PlayerSpec},
    signals::impatient_stop,
};

/// Say whether one way of training beats another, from a few seeds of each
#[derive(clap::Args)]
pub struct Args {
    /// Group A: runs that differ only in their seed, or a folder of them
    #[arg(value_name = "RUN", required_unless_present = "variant")]
    runs: Vec<PathBuf>,
    /// Group B, the baseline, likewise
    #[arg(long, value_name = "RUN", required = true, num_args = 1..)]
    vs: Vec<PathBuf>,
    #[command(flatten)]
    variants: Variants,
    /// What training the runs must have had equally [default: what their budgets count]
    #[arg(long, value_name = "MEASURE")]
    by: Option<Measure>,
    /// Simulations a move in the matches
    #[arg(long, value_name = "N", default_value_t = CHECKPOINT_SIMULATIONS)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_SIMULATIONS)))]
    sims: u32,
    #[command(flatten)]
    terms: Terms,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print CSV, with a row for each run
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

impl Args {
    pub fn run(self) -> Result<(), Error> {
        let lists = [&self.runs].into_iter().chain(&self.variants.0).filter(|it| !it.is_empty());
        let variants = Vec::from_iter(lists.map(Vec::as_slice));
        let groups = Groups::open(&variants, &self.vs)?;
        let budget = CommonBudget::of(&groups.runs, self.by)?;
        let (mut trainings, mut field) = (Vec::new(), Vec::new());
        for (compared, &checkpoint) in groups.runs.iter().zip(&budget.checkpoints) {
            let (run, number) = (&compared.run, checkpoint.number);
            let network = run.checkpoint(number)?;
            trainings.push(Training::new(compared, checkpoint, &network));
            field.push(PlayerSpec::checkpoint(run.folder(), number, network, self.sims));
        }

        let stop = impatient_stop()?;
        let exam = accuracy::exam(self.terms.threads(1), &stop);
        let (mut contest, mut standings) = (self.terms.begin(stop)?, Standings::default());
        warn_of_histories(&trainings);
        groups.all.iter().for_each(|group| warn_unless_alike(&trainings[group.runs.clone()]));
        contest.play_all(&field, &round_robin(field.len()), &mut standings)?;
        let evidence = Evidence {
            trainings,
            ratings: Ratings::fit(field.len(), &standings.pairings()).map_err(Error::other)?,
            marks: suite::marks(&groups.runs, &budget, &exam)?,
            confidence: Confidence::for_each_of(variants.len()),
        };

        let findings = Findings::new(&groups, &budget, &field, &evidence);
        match (self.json, self.csv) {
            (true, _) => findings.print_document(),
            (_, true) => findings.print_csv(),
            _ => findings.print(),
        }
    }
}
