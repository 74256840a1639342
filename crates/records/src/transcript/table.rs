//! Games in a table, one a row, whose header says what each column holds.

use std::io::BufRead;

use outflank_rules::{Color, Position};

use super::{
    reader::{Reader, is_heading},
    row::{self, DELIMITERS},
};
use crate::{
    Error, Fault, Record, board,
    lines::{Line, Lines},
    result::StatedResult,
    text::narrow,
};

/// A quoted cell of more lines than this has lost its closing quote.
const MAX_CELL_LINES: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Column {
    Moves,
    Black,
    White,
    Date,
    Event,
    Result,
    BlackScore,
    /// The board that the moves end in, which must not pass for their start.
    End,
    Other,
}

impl Column {
    fn named(heading: &str) -> Self {
        let heading = narrow(heading).to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        match heading.replace("player", "").replace("name", "").as_str() {
            "moves" | "gamemoves" | "movelist" | "transcript" | "kifu" | "棋譜" | "棋谱" => {
                Self::Moves
            }
            "black" | "黒" | "黒番" | "黑方" => Self::Black,
            "white" | "白" | "白番" | "白方" => Self::White,
            "date" | "日付" | "日期" => Self::Date,
            "event" | "tournament" => Self::Event,
            "result" => Self::Result,
            "blackscore" => Self::BlackScore,
            name if name.starts_with("final") || name.starts_with("end") => Self::End,
            _ => Self::Other,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Table {
    delimiter: u8,
    columns: Vec<Column>,
}

impl Table {
    /// The table that a line is the header of, if it names the moves or both players.
    pub(super) fn with_header(line: &str) -> Option<Self> {
        let columns =
            |delimiter| row::cells(line, delimiter).into_iter().map(|c| Column::named(&c));
        let tables = DELIMITERS.map(|it| Self { delimiter: it, columns: columns(it).collect() });
        tables.into_iter().find(|Self { columns, .. }| {
            let has = |column| columns.contains(&column);
            columns.len() > 1 && (has(Column::Moves) || has(Column::Black) && has(Column::White))
        })
    }

    /// Reads the next row with a game. Titles, totals and repeated headers have none.
    pub(super) fn next_game(
        &mut self,
        lines: &mut Lines<impl BufRead>,
    ) -> Option<Result<Record, Error>> {
        loop {
            let line = lines.find(|line| !row::is_blank(&line.text))?;
            if is_heading(&line.text)
                && let Some(table) = Self::with_header(&line.text)
            {
                *self = table;
                continue;
            }
            let number = line.number;
            let game = self.cells(line, lines).and_then(|cells| self.record(cells)).transpose();
            if let Some(game) = game {
                return Some(game.map_err(|error| error.on_line(number)));
            }
        }
    }

    /// The cells of the row that starts on `line`. One in quotes may run over several lines.
    fn cells(&self, line: Line, lines: &mut Lines<impl BufRead>) -> Result<Vec<String>, Error> {
        let mut text = line.text + "\n";
        for _ in 0..MAX_CELL_LINES {
            let cells = row::cells(&text, self.delimiter);
            if !cells.last().is_some_and(|open| open.ends_with('\n')) {
                return Ok(cells.iter().map(|cell| cell.trim().replace('\n', " ")).collect());
            }
            let Some(next) = lines.next() else { break };
            text = text + &next.text + "\n";
        }
        Err(Fault::Unclosed('"').into())
    }

    fn record(&self, mut cells: Vec<String>) -> Result<Option<Record>, Error> {
        let index = |wanted| self.columns.iter().position(|&column| column == wanted);
        let used = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        let extra = used.saturating_sub(self.columns.len());
        // Cells beyond the header's are moves that were not quoted.
        if let Some(at) = index(Column::Moves).filter(|_| extra > 0) {
            cells[at] = cells[at..=at + extra].join(",");
            cells.drain(at + 1..=at + extra);
        }
        let cell = |column| cells.get(index(column)?).filter(|cell| !cell.is_empty()).cloned();
        let is_other = |at: &usize| self.columns.get(*at).is_none_or(|&it| it == Column::Other);
        let others =
            Vec::from_iter((0..cells.len()).filter(is_other).map(|at| &*cells[at])).join(",");
        let [black, white] = [Column::Black, Column::White].map(cell);
        // A column of that name may also count the moves.
        let named = self.columns.iter().zip(&cells).filter(|(column, _)| **column == Column::Moves);
        let moves =
            named.map(|(_, cell)| cell).find(|it| !it.is_empty() && it.parse::<u32>().is_err());
        let has_result = cell(Column::Result).or(cell(Column::BlackScore)).is_some();

        let reader = match moves {
            Some(moves) => {
                let start = board::find(&others).transpose()?.map_or(Position::START, |it| it.0);
                let mut reader = Reader::new(start);
                match start == Position::START && extra == 0 {
                    true => row::read(moves)?,
                    false => reader.play_up_to_remark(&narrow(moves)).map(|_| reader)?,
                }
            }
            None if !is_heading(&others) || board::find(&others).is_some() => row::read(&others)?,
            None if black.is_some() && white.is_some() && has_result => Reader::default(),
            None if is_heading(&cells.join(",")) => return Ok(None),
            // A row that does not fit the header.
            None => return row::read(&cells.join(",")).map(|it| Some(Record::new(it.game))),
        };
        let (date, event) = (cell(Column::Date), cell(Column::Event));
        let mut record = Record { black, white, date, event, ..Record::new(reader.game) };
        // The columns of Black and White may hold their discs.
        let counts = [&record.black, &record.white].map(|it| it.as_ref()?.parse::<u8>().ok());
        let discs =
            [Color::Black, Color::White].map(|it| record.game.position().discs(it).len() as u8);
        if counts == discs.map(Some) {
            (record.black, record.white) = (None, None);
        }
        if let Some(score) = cell(Column::BlackScore).and_then(|score| score.parse().ok()) {
            record.set_black_score(score);
        }
        let mut result = StatedResult::default();
        result.hear(&narrow(&cell(Column::Result).unwrap_or_default()));
        result.enter(&mut record);
        Ok(Some(record))
    }
}
