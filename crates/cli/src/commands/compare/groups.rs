//! A table with a row for each group.

use outflank_app::{
    Error,
    compare::{GroupRow, GroupTable},
};
use outflank_stats::{Elo, Figure};

use crate::{
    accuracy,
    output::{clock, elo_text, say},
    table::{Table, cells, markdown_text},
    tidy,
};

pub fn print_csv(table: &GroupTable) -> Result<(), Error> {
    tidy::print(&["group", &table.keys.join(" "), GroupRow::COLUMNS], &table.groups)
}

pub fn print_text(groups: &GroupTable) -> Result<(), Error> {
    table(groups).print()?;
    say!("\n{}", caption(groups).join("\n"))
}

pub fn print_markdown(groups: &GroupTable) -> Result<(), Error> {
    table(groups).print_markdown()?;
    say!("\n{}", markdown_text(&caption(groups).join(" ")))
}

fn table(GroupTable { groups, .. }: &GroupTable) -> Table {
    let headings = cells!["Group", ">Seeds", ">Elo", ">95% interval", "Verdict"];
    let mut table =
        Table::new(headings.into_iter().chain(accuracy::headings()).chain(cells![">Time"]));
    for row in groups {
        let ends = row.elo_low.zip(row.elo_high);
        let interval =
            ends.map_or("-".into(), |(low, high)| Elo { elo: row.elo, low, high }.interval());
        let first = cells![row.group, row.seeds, elo_text(row.elo), interval, row.verdict];
        let figures = Figure::ALL.map(|it| accuracy::number(it, row.suite[it.key()], false));
        table.row(first.into_iter().chain(figures).chain([clock(row.seconds)]));
    }
    table
}

/// What a reader of the table alone must know, in sentences.
fn caption(GroupTable { budget, groups, other_differences, .. }: &GroupTable) -> Vec<String> {
    let together = if groups.len() > 2 { ", and all hold together" } else { "" };
    let mut caption = vec![format!(
        "Compared at {budget}. Figures are means, and intervals are over seeds{together}."
    )];
    if groups.iter().any(|row| row.seeds < 2) {
        caption.push("It takes two seeds a side to tell a setting from a lucky seed.".to_owned());
    }
    if !other_differences.is_empty() {
        caption.push(format!("The groups also differ in {}.", other_differences.join(", ")));
    }
    caption
}
