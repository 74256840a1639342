//! The ratings, as text, JSON or CSV.

use outflank_app::Error;
use outflank_stats::{Accuracy, Elo, Ratings, linked_to};
use serde_json::{Value, json};

use super::field::Field;
use crate::{
    accuracy,
    contest::{Score, Standings},
    output::{elo_text, interval_text, note, plural, print_json, say},
    tidy,
};

/// A crosstable of more players would not fit a wide terminal.
const CROSSTABLE_LIMIT: usize = 24;
/// A warning names no more players than this.
const MOST_NAMED: usize = 5;

const COLUMNS: &str = "name player elo elo_low elo_high games wins draws losses score";

pub struct RatingTable<'a> {
    rows: Vec<Row<'a>>,
    anchor: &'a str,
    /// By the rows' numbers.
    standings: Standings,
}

struct Row<'a> {
    number: usize,
    name: &'a str,
    full_name: &'a str,
    rating: Elo,
    total: Score,
    accuracy: Option<Accuracy>,
}

impl<'a> RatingTable<'a> {
    /// Rates the players that games link to the anchor. `accuracies` are those of the first few.
    pub fn new(
        field: &'a Field,
        standings: &Standings,
        anchor: usize,
        accuracies: &[Option<Accuracy>],
    ) -> Result<Self, Error> {
        let is_linked = linked_to(anchor, field.names.len(), &standings.pairings());
        let (linked, apart): (Vec<_>, Vec<_>) =
            (0..field.names.len()).partition(|&player| is_linked[player]);
        let anchor_name = &field.names[anchor];
        if linked.len() < 2 {
            let problem = "has no game to be rated by: give an opponent as a PLAYER too";
            return Err(Error::input(format!("{anchor_name} {problem}")));
        }
        if !apart.is_empty() {
            let named = apart.iter().take(MOST_NAMED).map(|&player| field.names[player].as_str());
            let more = (apart.len() > MOST_NAMED).then_some("…");
            note!(
                "warning: left out {} that no chain of games links to {anchor_name}: {}",
                plural(apart.len() as u32, "player"),
                Vec::from_iter(named.chain(more)).join("; ")
            );
        }

        let standings = standings.among(&linked);
        let ratings = Ratings::fit(linked.len(), &standings.pairings()).map_err(Error::other)?;
        let (totals, zero) =
            (standings.totals(linked.len()), linked.partition_point(|&player| player < anchor));
        let row = |(number, &player): (usize, &usize)| Row {
            number,
            name: &field.names[player],
            full_name: field.full_name(player),
            rating: ratings.open_table(zero).nth(number).expect("it has one"),
            total: totals[number],
            accuracy: accuracies.get(player).copied().flatten(),
        };
        let rows = linked.iter().enumerate().map(row).collect();
        Ok(Self { rows, anchor: field.full_name(anchor), standings })
    }

    pub fn print_document(&self) -> Result<(), Error> {
        let pairing = |((first, second), score): ((usize, usize), Score)| {
            let mut pairing = results(score);
            pairing["first"] = json!(self.rows[first].name);
            pairing["second"] = json!(self.rows[second].name);
            pairing["pairs"] = json!(score.tally);
            pairing
        };
        let pairings = Vec::from_iter(self.standings.meetings().map(pairing));
        print_json(
            &json!({ "anchor": self.anchor, "players": self.players(), "pairings": pairings }),
        )
    }

    pub fn print_csv(&self) -> Result<(), Error> {
        let figures = if self.has_figures() { accuracy::COLUMNS } else { "" };
        tidy::print(&[COLUMNS, figures], &self.players())
    }

    fn players(&self) -> Vec<Value> {
        let describe = |Row { name, full_name, rating, total, accuracy, .. }: &Row| {
            let mut row = results(*total);
            (row["name"], row["player"]) = (json!(name), json!(full_name));
            (row["elo"], row["elo_low"]) = (json!(rating.elo), json!(rating.low));
            row["elo_high"] = json!(rating.high);
            if accuracy.is_some() {
                accuracy::insert_all(&mut row, *accuracy);
            }
            row
        };
        self.rows.iter().map(describe).collect()
    }

    fn has_figures(&self) -> bool {
        self.rows.iter().any(|row| row.accuracy.is_some())
    }

    /// Prints the ratings and the crosstable, in the order given or with the strongest first.
    pub fn print(mut self, keeps_order: bool) -> Result<(), Error> {
        if !keeps_order {
            self.rows.sort_by(|a, b| b.rating.elo.total_cmp(&a.rating.elo));
        }
        let has_figures = self.has_figures();
        let if_measured = |columns: String| if has_figures { columns } else { String::new() };
        let headings = if_measured(accuracy::headings());
        say!("   Elo    95% interval   Games   Score{headings}  Player")?;
        for Row { name, rating, total, accuracy, .. } in &self.rows {
            let figures = if_measured(accuracy::columns(*accuracy));
            let interval =
                if rating.low == rating.high { "anchor".into() } else { interval_text(*rating) };
            let (elo, games, score) = (elo_text(rating.elo), total.games(), percent(*total));
            say!("{elo:>6} {interval:>15} {games:>7} {score:>7}{figures}  {name}")?;
        }
        if self.rows.len() <= CROSSTABLE_LIMIT {
            self.print_crosstable()?;
        } else {
            note!("There are too many players for a crosstable: --json has every pairing.");
        }
        if self.rows.iter().any(|row| (row.rating.high - row.rating.low).is_infinite()) {
            note!("An infinite end means that only clean sweeps link a player to the anchor.");
        }
        Ok(())
    }

    /// Each row's score against each column.
    fn print_crosstable(&self) -> Result<(), Error> {
        let places: String = (1..=self.rows.len()).map(|place| format!("{place:>7}")).collect();
        say!("\n  {places}  Player")?;
        for (place, row) in (1..).zip(&self.rows) {
            let against = |other: &Row| percent(self.standings.between(row.number, other.number));
            let cells: String = self.rows.iter().map(|it| format!("{:>7}", against(it))).collect();
            say!("{place:>2}{cells}  {}", row.name)?;
        }
        Ok(())
    }
}

fn results(score: Score) -> Value {
    let Score { wins, draws, losses, .. } = score;
    json!({
        "games": score.games(), "wins": wins, "draws": draws, "losses": losses,
        "score": score.share(),
    })
}

fn percent(score: Score) -> String {
    score.share().map_or("-".to_owned(), |share| format!("{:.1}%", 100.0 * share))
}
