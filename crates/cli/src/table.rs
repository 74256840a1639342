//! Tables whose columns are as wide as their cells.

use std::{borrow::Cow, fmt::Display};

use console::{Alignment, measure_text_width, pad_str};
use outflank_app::Error;

use crate::output::{harmless, say};

/// The cells of a row, each of any type that can be displayed.
macro_rules! cells {
    ($($cell:expr),* $(,)?) => { [$($cell.to_string()),*] };
}

pub(crate) use cells;

pub struct Table {
    alignments: Vec<Alignment>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A heading that starts with `>` is that of a column of figures, which is aligned to the
    /// right. If all headings are empty, they take no line.
    pub fn new(headings: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let column = |heading: &str| match heading.strip_prefix('>') {
            Some(heading) => (Alignment::Right, harmless(heading)),
            None => (Alignment::Left, harmless(heading)),
        };
        let (alignments, headings): (_, Vec<_>) =
            headings.into_iter().map(|heading| column(heading.as_ref())).unzip();
        let has_headings = headings.iter().any(|heading| !heading.is_empty());
        Self { alignments, rows: Vec::from_iter(has_headings.then_some(headings)) }
    }

    /// Adds a row, which may leave its last columns out.
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl Display>) {
        self.rows.push(cells.into_iter().map(harmless).collect());
    }

    /// Each row's cells, padded to the widths of their columns.
    fn padded(&self) -> impl Iterator<Item = Vec<Cow<'_, str>>> {
        let width = |column| {
            let cells = self.rows.iter().filter_map(|row| row.get(column));
            cells.map(|cell: &String| measure_text_width(cell)).max().unwrap_or(0)
        };
        let widths: Vec<_> = (0..self.alignments.len()).map(width).collect();
        self.rows.iter().map(move |row| {
            let cells = row.iter().zip(&widths).zip(&self.alignments);
            cells.map(|((cell, &width), &side)| pad_str(cell, width, side, None)).collect()
        })
    }

    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.padded().map(|cells| cells.join("  ").trim_end().to_owned())
    }

    pub fn print(&self) -> Result<(), Error> {
        self.lines().try_for_each(|line| say!("{line}"))
    }

    /// It must have headings.
    pub fn print_markdown(mut self) -> Result<(), Error> {
        self.rows.iter_mut().flatten().for_each(|cell| *cell = markdown_text(cell));
        let rule = |side: &Alignment| if *side == Alignment::Right { "--:" } else { "---" };
        self.rows.insert(1, self.alignments.iter().map(|side| rule(side).to_owned()).collect());
        self.padded().try_for_each(|cells| say!("| {} |", cells.join(" | ")))
    }
}

/// Text that Markdown shows as it is, within one line or cell.
pub fn markdown_text(text: &str) -> String {
    let escaped = |symbol| match symbol {
        '\n' | '\t' => " ".to_owned(),
        _ if r"\`*_[]<>|&~$@".contains(symbol) => format!("\\{symbol}"),
        _ => symbol.to_string(),
    };
    text.chars().map(escaped).collect()
}
