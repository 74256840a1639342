//! Finding the game in a row that may hold other things too: names, ids, scores and remarks.
//!
//! Where no header says which cell it is, the game is the passage that plays furthest by the
//! rules. A passage runs from the first word of a cell that looks like a move to the last, so that
//! a mistake within it is reported, and does not cut the game short.

use outflank_rules::Position;

use super::reader::{Reader, is_only_moves, move_like_words, moves};
use crate::{
    Error, Fault, board,
    error::excerpt,
    text::{content, narrow},
};

/// What may stand between the cells of a row.
pub(super) const DELIMITERS: [u8; 4] = *b"|,;\t";

/// An id or a name may have a legal move or two by chance, but not this many.
const CONVINCING: usize = 3;
/// Far more words or cells than a game has moves.
const MAX_WORDS: usize = 256;

/// The cells of a row, as a spreadsheet reads them.
pub(super) fn cells(row: &str, delimiter: u8) -> Vec<String> {
    // Making a reader takes longer than playing a game, and only quotes need one.
    if !row.contains('"') {
        return row
            .trim_end_matches('\n')
            .split(char::from(delimiter))
            .map(str::to_owned)
            .collect();
    }
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.delimiter(delimiter).has_headers(false).from_reader(row.as_bytes());
    let record = reader.into_records().flatten().next().unwrap_or_default();
    record.iter().map(str::to_owned).collect()
}

/// Whether a line is blank, a comment or a rule of dashes. A row may start with `#N/A` or `#1`.
pub(super) fn is_blank(line: &str) -> bool {
    let line = line.trim_start();
    let is_row =
        !line.starts_with("# ") && line.starts_with('#') && line.contains([',', ';', '\t']);
    let has_text = |text: &str| text.contains(char::is_alphanumeric);
    !(is_row && read(line).is_ok() || content(line).is_some_and(has_text))
}

/// Reads the game of a row. What looks like a comment may be a cell, such as `50%` or a link.
pub(super) fn read(line: &str) -> Result<Reader, Error> {
    let line = narrow(line);
    let content = content(&line).unwrap_or_default();
    let comment = [" # ", " % ", " // "].iter().filter_map(|mark| line.find(mark)).min();
    let is_cut_short =
        content.len() < line.trim().len() && line.contains([',', ';', '\t', '|', ':']);
    let has_game =
        || passages(&split(content), Position::START).iter().any(|p| p.legal_moves() > 1);
    match read_text(content) {
        Err(_) if is_cut_short && !has_game() => read_text(&line[..comment.unwrap_or(line.len())]),
        game => game,
    }
}

fn read_text(text: &str) -> Result<Reader, Error> {
    let (start, text) = match board::find(text).transpose()? {
        Some((start, rest)) if board::are_scores(rest) => return Ok(Reader::new(start)),
        found => found.unwrap_or((Position::START, text)),
    };
    let mut whole = Reader::new(start);
    match whole.play(text) {
        Ok(()) if !whole.game.moves().is_empty() => Ok(whole),
        _ => find_game(&split(text), start),
    }
}

/// The cells of a row whose delimiter is not known.
fn split(row: &str) -> Vec<String> {
    let ways = DELIMITERS.map(|delimiter| cells(row, delimiter));
    ways.into_iter().max_by_key(Vec::len).unwrap_or_default()
}

pub(super) fn find_game(cells: &[String], start: Position) -> Result<Reader, Error> {
    let mut passages = passages(cells, start);
    passages.sort_by_key(|passage| (passage.legal_moves(), passage.text.len()));
    let is_cell = |text: &str| !text.contains(' ') && cells.iter().any(|cell| cell.trim() == text);
    let is_alone = matches!(&passages[..], [one] if is_cell(&one.text));
    let Some(best) = passages.pop_if(|best| best.legal_moves() > 1 || is_alone) else {
        let longest = passages.into_iter().max_by_key(|passage| passage.text.len());
        let row = cells.join(",");
        let error = longest.and_then(|p| p.error).or_else(|| Reader::new(start).play(&row).err());
        return Err(error.unwrap_or_else(|| Fault::NotAMove(excerpt(&row)).into()));
    };
    match (passages.iter().rfind(|other| other.rivals(&best)), best.error) {
        (_, Some(error)) => Err(error),
        (Some(rival), _) => Err(Fault::Ambiguous(excerpt(&best.text), excerpt(&rival.text)).into()),
        (None, None) => Ok(best.reader),
    }
}

/// The moves of a cell may go on in the next: legally, or a move or two to each cell.
fn passages(cells: &[String], start: Position) -> Vec<Passage> {
    let is_short = |cell: &str| cell.len() <= 2 || is_only_moves(cell) && moves(cell).count() <= 2;
    let (mut passages, mut open) = (Vec::new(), None::<(Passage, &str)>);
    for cell in cells.iter().take(MAX_WORDS).map(|cell| cell.trim()) {
        let longer = open.as_ref().and_then(|(passage, last)| {
            let longer = Passage::play(format!("{},{cell}", passage.text), start);
            let gain = longer.legal_moves() - passage.legal_moves();
            let goes_on = gain > 1 || gain == 1 && is_only_moves(cell) && cell.len() > 2;
            (goes_on || is_short(last) && is_short(cell)).then_some(longer)
        });
        passages.extend(open.take().filter(|_| longer.is_none()).map(|(passage, _)| passage));
        open = longer.or_else(|| Passage::of_cell(cell, start)).map(|passage| (passage, cell));
    }
    passages.extend(open.map(|(passage, _)| passage));
    passages
}

/// Some text, and how far it plays.
struct Passage {
    text: String,
    reader: Reader,
    error: Option<Error>,
}

impl Passage {
    fn play(text: String, start: Position) -> Self {
        let mut reader = Reader::new(start);
        let error = reader.play_up_to_remark(&text).err();
        Self { text, reader, error }
    }

    /// What goes wrong at once may be a label in front of the game, such as `R2D2`. The game then
    /// starts at a word of many moves, or at one that does not follow what could be a move.
    fn of_cell(cell: &str, start: Position) -> Option<Self> {
        let words: Vec<_> = move_like_words(cell).take(MAX_WORDS).collect();
        let from = |at: usize| Self::play(cell[at..].to_owned(), start);
        let whole = from(words.first()?.start);
        let after_labels = words.array_windows().filter(|[label, word]| {
            word.len() >= 2 * CONVINCING
                || cell[label.end..word.start].contains(|c: char| c.is_alphabetic() || c == ':')
                || label.len() > "d66".len() && !is_only_moves(&cell[label.clone()])
        });
        let mut later =
            after_labels.filter(|_| whole.legal_moves() < 2).map(|[_, w]| from(w.start));
        let game = later.find(|game| game.legal_moves() >= CONVINCING);
        Some(game.unwrap_or(whole))
    }

    fn legal_moves(&self) -> usize {
        self.reader.game.moves().len()
    }

    /// Whether it could be the row's game as well as `best` could. The opening of `best` is no
    /// rival, but a longer run of squares that goes wrong is.
    fn rivals(&self, best: &Self) -> bool {
        let is_convincing = self.legal_moves() >= CONVINCING;
        let is_other_game = !best.reader.game.moves().starts_with(self.reader.game.moves());
        let is_longer = self.error.is_some() && self.text.len() > best.text.len();
        is_convincing && (is_other_game || is_longer)
            || is_longer && self.legal_moves() > 0 && is_only_moves(&self.text)
    }
}
