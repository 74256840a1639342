//! All that `compare` has found, as text, JSON or CSV.

use outflank_app::Error;
use outflank_app::runs::Lineage;
use outflank_arena::Quality;
use outflank_stats::Confidence;
use serde_json::{Value, json};

use super::{
    budget::CommonBudget,
    groups::{BASELINE, Groups},
    training::{SettingDifference, Training},
    verdict::{Evidence, Verdict},
};
use crate::{
    accuracy,
    output::{clock, count, elo_text, print_json, say},
    player::PlayerSpec,
    tidy,
};

const RUN_COLUMNS: &str = "group run checkpoint seed games seconds elo";
const GROUP_COLUMNS: &str = "group_elo group_elo_low group_elo_high verdict";

pub struct Findings<'a> {
    budget: &'a CommonBudget,
    rows: Vec<Row<'a>>,
    /// Group A's comes first.
    verdicts: Vec<Verdict>,
    confidence: Confidence,
}

struct Row<'a> {
    group: char,
    player: &'a str,
    training: &'a Training<'a>,
    /// Over the mean of the baseline.
    elo: f64,
    quality: Quality,
}

impl<'a> Findings<'a> {
    /// `field` is in the order of the runs.
    pub fn new(
        groups: &Groups,
        budget: &'a CommonBudget,
        field: &'a [PlayerSpec],
        evidence: &'a Evidence,
    ) -> Self {
        let baseline = groups.baseline();
        let baseline_runs = Vec::from_iter(baseline.runs.clone());
        let members = groups.all.iter().flat_map(|it| it.runs.clone().map(|run| (it.name, run)));
        let row = |(group, run): (char, usize)| Row {
            group,
            player: &field[run].name,
            training: &evidence.trainings[run],
            elo: evidence.ratings.contrast(&[run], &baseline_runs).elo,
            quality: evidence.marks[run].iter().copied().collect(),
        };
        Self {
            budget,
            rows: members.map(row).collect(),
            verdicts: groups.variants().map(|it| Verdict::new(it, baseline, evidence)).collect(),
            confidence: evidence.confidence,
        }
    }

    pub fn print_document(&self) -> Result<(), Error> {
        let with_history = |row: &Row| {
            let mut document = row.document();
            document["history"] = json!(row.training.history);
            document
        };
        let mut document = self.verdicts[0].document();
        document["variants"] = self.verdicts.iter().map(Verdict::document).collect();
        document["confidence"] = json!(self.confidence.level());
        document["budget"] =
            json!({ "measure": self.budget.measure, "amount": self.budget.amount });
        document["runs"] = self.rows.iter().map(with_history).collect();
        print_json(&document)
    }

    /// A row for each run, with its group's verdict.
    pub fn print_csv(&self) -> Result<(), Error> {
        let with_verdict = |row: &Row| {
            let mut document = row.document();
            let lineage = json!(Lineage::of(&row.training.history));
            Lineage::COLUMNS.split(' ').for_each(|key| document[key] = lineage[key].clone());
            let verdict = self.verdicts.iter().find(|verdict| verdict.variant == row.group);
            let verdict = verdict.map(Verdict::document).unwrap_or_default();
            for key in ["elo", "elo_low", "elo_high"] {
                document[format!("group_{key}")] = verdict[key].clone();
            }
            document["verdict"] = verdict["verdict"].clone();
            document
        };
        let columns = [RUN_COLUMNS, accuracy::COLUMNS, Lineage::COLUMNS, GROUP_COLUMNS];
        tidy::print(&columns, &Vec::from_iter(self.rows.iter().map(with_verdict)))
    }

    pub fn print(&self) -> Result<(), Error> {
        say!("Compared at {}", self.budget.measure.text(self.budget.amount))?;
        for Verdict { variant, differences, .. } in &self.verdicts {
            for SettingDifference { key, a, b } in differences {
                say!("{key} is {a} in {variant} and {b} in {BASELINE}")?;
            }
        }
        say!("\nGroup    Elo       Games     Time  Player")?;
        for Row { group, player, training, elo, .. } in &self.rows {
            let (elo, games) = (elo_text(*elo), count(training.checkpoint.games).to_string());
            say!(
                "{group:>5} {elo:>6} {games:>11} {:>8}  {player}",
                clock(training.checkpoint.seconds)
            )?;
            match Lineage::of(&training.history).to_string().as_str() {
                "" => {}
                history => say!("{:37}{history}", "")?,
            }
        }
        self.verdicts.iter().try_for_each(Verdict::print)?;
        if let variants @ 2.. = self.verdicts.len() {
            let each = self.confidence;
            say!(
                "\nEach interval is at {each}, so that those of all {variants} variants hold together at 95%."
            )?;
        }
        Ok(())
    }
}

impl Row<'_> {
    fn document(&self) -> Value {
        let Training { folder, config, checkpoint, .. } = self.training;
        let mut document = json!({
            "group": self.group,
            "run": folder,
            "checkpoint": checkpoint.number,
            "player": self.player,
            "seed": config.seed,
            "games": checkpoint.games,
            "seconds": checkpoint.seconds,
            "elo": self.elo,
        });
        accuracy::insert_all(&mut document, self.quality.accuracy());
        document
    }
}
