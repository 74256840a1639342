//! The runs and verdicts of groups that were given one by one.

use outflank_app::{
    Error,
    compare::{Findings, SettingDifference, Verdict},
    player::brief,
    runs::Lineage,
};
use outflank_arena::Suite;
use outflank_stats::{Confidence, Estimate, Figure};
use serde_json::json;

use crate::{
    accuracy,
    output::{clock, count, elo_text, say},
    table::{Table, cells},
    tidy,
};

const RUN_COLUMNS: &str = "group run checkpoint seed games seconds elo";
const GROUP_COLUMNS: &str = "group_elo group_elo_low group_elo_high verdict";

/// A row for each run, with its group's verdict.
pub fn print_csv(findings: &Findings) -> Result<(), Error> {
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

pub fn print(Findings { budget, confidence, variants, runs, .. }: &Findings) -> Result<(), Error> {
    say!("Compared at {budget}")?;
    for Verdict { group, baseline, differences, .. } in variants {
        for SettingDifference { key, a, b } in differences {
            say!("{key} is {a} in {group} and {b} in {baseline}")?;
        }
    }
    let mut table = Table::new([">Group", ">Elo", ">Games", ">Time", "Player"]);
    for run in runs {
        let (elo, time) = (elo_text(run.elo), clock(run.seconds));
        table.row(cells![run.group, elo, count(run.games), time, brief(&run.player)]);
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
    let Verdict { group, baseline, lead, .. } = verdict;
    let mut suite = Table::new([
        Suite::NAME.to_owned(),
        format!(">{group}"),
        format!(">{baseline}"),
        format!(">{group} − {baseline}"),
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
    games.row([format!("{group} − {baseline}"), elo_text(lead.these_players.elo) + " Elo"]);
    games.row([format!("{confidence} interval for these runs"), lead.these_players.interval()]);
    if let Some(over_seeds) = lead.over_seeds {
        games.row([format!("{confidence} interval over seeds"), over_seeds.interval()]);
    }
    games.row(cells!["Verdict", verdict]);
    [suite, games].iter().try_for_each(|table| say!("").and_then(|()| table.print()))
}
