use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use outflank_app::{
    Error,
    compare::{BASELINE, CompareRequest, Findings, Measure, SettingDifference, Verdict, compare},
    player::MAX_SIMULATIONS,
    runs::Lineage,
};
use outflank_arena::Suite;
use outflank_stats::{Confidence, Estimate, Figure};
use serde_json::json;

use crate::{
    accuracy,
    output::{clock, count, elo_text, print_json, say},
    screen::{StandardError, watch},
    table::{Table, cells},
    terms::TermsArgs,
    tidy,
};

const RUN_COLUMNS: &str = "group run checkpoint seed games seconds elo";
const GROUP_COLUMNS: &str = "group_elo group_elo_low group_elo_high verdict";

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
    /// Print CSV, with a row for each run
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

/// The runs of each `--variant`. clap's derive would merge them.
struct Variants(Vec<Vec<PathBuf>>);

impl clap::Args for Variants {
    fn augment_args(command: Command) -> Command {
        let variant = Arg::new("variant").long("variant").value_name("RUN").num_args(1..);
        let variant = variant.action(ArgAction::Append).value_parser(value_parser!(PathBuf));
        command.arg(variant.help("One more group to set against B; give it again for more"))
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
        let groups = [self.runs].into_iter().chain(self.variants.0);
        let request = CompareRequest {
            variants: groups.filter(|group| !group.is_empty()).collect(),
            baseline: self.vs,
            by: self.by.map(|by| match by.as_str() {
                "games" => Measure::Games,
                "simulations" => Measure::Simulations,
                _ => Measure::Minutes,
            }),
            simulations: self.sims,
        };
        let terms = self.terms.into_terms()?;
        let findings = watch(&StandardError, |show| compare(&request, &terms, show))?;
        match (self.json, self.csv) {
            (true, _) => print_json(&findings),
            (_, true) => print_csv(&findings),
            _ => print(&findings),
        }
    }
}

/// A row for each run, with its group's verdict.
fn print_csv(findings: &Findings) -> Result<(), Error> {
    let rows = findings.runs.iter().map(|run| {
        let verdict = json!(findings.variants.iter().find(|verdict| verdict.group == run.group));
        let mut row = json!(run);
        let lineage = json!(Lineage::of(&run.history));
        Lineage::COLUMNS.split(' ').for_each(|key| row[key] = lineage[key].clone());
        for key in ["elo", "elo_low", "elo_high"] {
            row[format!("group_{key}")] = verdict[key].clone();
        }
        row["verdict"] = verdict["verdict"].clone();
        row
    });
    let columns = [RUN_COLUMNS, accuracy::COLUMNS, Lineage::COLUMNS, GROUP_COLUMNS];
    tidy::print(&columns, &Vec::from_iter(rows))
}

fn print(Findings { budget, confidence, variants, runs, .. }: &Findings) -> Result<(), Error> {
    say!("Compared at {budget}")?;
    for Verdict { group, differences, .. } in variants {
        for SettingDifference { key, a, b } in differences {
            say!("{key} is {a} in {group} and {b} in {BASELINE}")?;
        }
    }
    let mut table = Table::new([">Group", ">Elo", ">Games", ">Time", "Player"]);
    for run in runs {
        let (elo, time) = (elo_text(run.elo), clock(run.seconds));
        table.row(cells![run.group, elo, count(run.games), time, run.player]);
        match Lineage::of(&run.history).to_string().as_str() {
            "" => {}
            history => table.row(["", "", "", "", history]),
        }
    }
    say!("")?;
    table.print()?;
    variants.iter().try_for_each(|verdict| print_verdict(verdict, *confidence))?;
    if let variants @ 2.. = variants.len() {
        say!(
            "\nEach interval is at {confidence}, so that those of all {variants} variants hold together at 95%."
        )?;
    }
    Ok(())
}

fn print_verdict(verdict: &Verdict, confidence: Confidence) -> Result<(), Error> {
    let Verdict { group, lead, .. } = verdict;
    let mut suite = Table::new([
        Suite::NAME.to_owned(),
        format!(">{group}"),
        format!(">{BASELINE}"),
        format!(">{group} − {BASELINE}"),
        format!(">{confidence} paired"),
        format!(">{confidence} over seeds"),
    ]);
    for (figure, difference) in Figure::ALL.into_iter().zip(verdict.suite) {
        let signed = |value| accuracy::number(figure, value, true);
        let ends = |of: Estimate| format!("{} to {}", signed(of.low), signed(of.high));
        let [a, b] = difference.means.map(|mean| accuracy::number(figure, mean, false));
        let (gap, paired) = (signed(difference.paired.value), ends(difference.paired));
        let over_seeds = difference.over_seeds.map_or("-".to_owned(), ends);
        suite.row(cells![accuracy::name(figure), a, b, gap, paired, over_seeds]);
    }
    let mut games = Table::new(["", ""]);
    games.row([format!("{group} − {BASELINE}"), elo_text(lead.these_players.elo) + " Elo"]);
    games.row([format!("{confidence} interval for these runs"), lead.these_players.interval()]);
    if let Some(over_seeds) = lead.over_seeds {
        games.row([format!("{confidence} interval over seeds"), over_seeds.interval()]);
    }
    games.row(cells!["Verdict", verdict]);
    [suite, games].iter().try_for_each(|table| say!("").and_then(|()| table.print()))
}
