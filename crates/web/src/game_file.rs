//! The games of a file or a pasted text, in any format that `outflank games` reads.

use outflank_records::{Forfeit, Games, ReadOptions, Record, text::NAME_THE_ENCODING, transcript};
use outflank_rules::{Color, Position};
use serde::Serialize;

use crate::{limits::MAX_FILE_GAMES, refusal::Refusal};

/// The faults that are named, of a file that has many.
const PROBLEMS: usize = 3;

#[derive(Debug, Default, Serialize)]
pub(crate) struct GameFile {
    games: Vec<FileGame>,
    /// Why games were left out.
    problems: Vec<String>,
}

#[derive(Debug, Serialize)]
struct FileGame {
    /// From 1.
    number: usize,
    /// None at the standard start.
    board: Option<String>,
    transcript: String,
    black: Option<String>,
    white: Option<String>,
    date: Option<String>,
    event: Option<String>,
    /// Black's discs and White's, if it is finished.
    score: Option<String>,
    /// What is amiss with its record, in sentences.
    remark: String,
}

pub(crate) fn read(bytes: &[u8]) -> Result<GameFile, Refusal> {
    // One game may be typed over several lines, which a file would hold as a game each.
    let typed = str::from_utf8(bytes).ok().and_then(|text| transcript::parse(text).ok());
    if let Some(game) = typed.filter(|game| !game.moves().is_empty()) {
        return Ok(GameFile { games: vec![FileGame::new(1, Record::new(game))], problems: vec![] });
    }
    let options = ReadOptions { takes_positions: true, encoding: None };
    let file = GameFile::new(Games::read(bytes, options)?);
    match file.problems.first() {
        _ if !file.games.is_empty() => Ok(file),
        Some(problem) => Err(Refusal::NoGoodGame(problem.clone())),
        None => Err(Refusal::NoGoodGame("it holds no game".to_owned())),
    }
}

impl GameFile {
    fn new(mut games: Games) -> Self {
        let mut file = Self::default();
        for (number, game) in (1..=MAX_FILE_GAMES).zip(&mut games) {
            match game {
                Ok(Ok(record)) => file.games.push(FileGame::new(number, record)),
                Ok(Err(error)) => file.problems.push(error.to_string()),
                Err(error) => file.problems.push(error.to_string()),
            }
        }
        for warning in games.take_warnings() {
            let warning = warning.to_string().replace(NAME_THE_ENCODING, "save the file as UTF-8");
            let remark = format!(" About the file: {warning}.");
            file.games
                .iter_mut()
                .filter(|game| game.has_other_letters())
                .for_each(|game| game.remark += &remark);
        }
        let unnamed = file.problems.len().saturating_sub(PROBLEMS);
        file.problems.truncate(PROBLEMS);
        file.problems.extend((unnamed > 0).then(|| format!("{unnamed} more games have faults")));
        file.problems.extend(games.next().map(|_| format!("only {MAX_FILE_GAMES} games are read")));
        file
    }
}

impl FileGame {
    fn new(number: usize, record: Record) -> Self {
        let (moves, end) = (record.game.transcript().len() / 2, record.game.position());
        let remark = match (record.contradiction(), record.forfeit()) {
            (Some(contradiction), _) => format!("In the record, {contradiction}."),
            _ if record.game.is_over() => String::new(),
            (_, Some((loser, Forfeit::Time))) => {
                format!("After move {moves}, {loser} lost on time.")
            }
            (_, Some((loser, _))) => format!("After move {moves}, {loser} resigned."),
            _ if moves == 0 => "The record has no moves.".to_owned(),
            _ => format!("The record stops after move {moves}, before the end of the game."),
        };
        let Record { game, black, white, date, event, .. } = record;
        let [b, w] = [Color::Black, Color::White].map(|color| end.discs(color).len());
        let score = game.is_over().then(|| format!("{b}–{w}"));
        let board = (game.start() != Position::START).then(|| game.start().to_string());
        Self {
            number,
            board,
            transcript: game.transcript(),
            black,
            white,
            date,
            event,
            score,
            remark,
        }
    }

    /// Whether its file's encoding matters to it.
    fn has_other_letters(&self) -> bool {
        [&self.black, &self.white, &self.event].into_iter().flatten().any(|text| !text.is_ascii())
    }
}
