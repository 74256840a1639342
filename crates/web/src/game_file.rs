//! The games of a file or a pasted text, in any format that `outflank games` reads.

use outflank_records::{Games, ReadOptions, Record, transcript};
use outflank_rules::Position;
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
        let unnamed = file.problems.len().saturating_sub(PROBLEMS);
        file.problems.truncate(PROBLEMS);
        file.problems.extend((unnamed > 0).then(|| format!("{unnamed} more games have faults")));
        file.problems.extend(games.next().map(|_| format!("only {MAX_FILE_GAMES} games are read")));
        file
    }
}

impl FileGame {
    fn new(number: usize, Record { game, black, white, .. }: Record) -> Self {
        let board = (game.start() != Position::START).then(|| game.start().to_string());
        Self { number, board, transcript: game.transcript(), black, white }
    }
}
