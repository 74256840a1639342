//! WTHOR, the French federation's binary database of tournament games.

use std::{
    ffi::OsStr,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use encoding_rs::WINDOWS_1252;
use outflank_rules::Square;

use crate::{Error, Fault, FileError, Record, text::read_up_to};

const HEADER_BYTES: usize = 16;
const GAME_BYTES: usize = 68;
const PLAYER_BYTES: usize = 20;
const TOURNAMENT_BYTES: usize = 26;

/// The names that WTHOR games refer to by number. Games can be read without them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Names {
    players: Vec<String>,
    tournaments: Vec<String>,
}

impl Names {
    /// The names in the bytes of a `.jou` and a `.trn` file, either of which may be empty.
    fn new(players: &[u8], tournaments: &[u8]) -> Self {
        let list = |file: &[u8], width| {
            let entries = file.get(HEADER_BYTES..).unwrap_or_default().chunks_exact(width);
            let names = entries.filter_map(|entry| entry.split(|&byte| byte == 0).next());
            names.map(|name| WINDOWS_1252.decode(name).0.trim().to_owned()).collect()
        };
        Self {
            players: list(players, PLAYER_BYTES),
            tournaments: list(tournaments, TOURNAMENT_BYTES),
        }
    }

    /// The names in the `.jou` and `.trn` files in the folder of `games`.
    pub(crate) fn beside(games: &Path) -> Self {
        let files = [("jou", PLAYER_BYTES), ("trn", TOURNAMENT_BYTES)];
        let [players, tournaments] = files.map(|(extension, width)| {
            // No game can refer to a later name.
            let useful = HEADER_BYTES + (width << u16::BITS);
            read_up_to(File::open(file_of_names(games, extension)?).ok()?, useful).ok()
        });
        Self::new(&players.unwrap_or_default(), &tournaments.unwrap_or_default())
    }
}

/// Of the files with this extension beside `games`, the one that is named as `games` is, or else
/// as the federation names them, or else the first. Case does not matter.
fn file_of_names(games: &Path, extension: &str) -> Option<PathBuf> {
    let folder = games.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let paths = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
    let stems = [games.file_stem()?, OsStr::new("wthor"), OsStr::new("wth")];
    let is = |part: Option<&OsStr>, name| part.is_some_and(|part| part.eq_ignore_ascii_case(name));
    paths.filter(|path| is(path.extension(), OsStr::new(extension))).min_by_key(|path| {
        let rank = stems.iter().position(|stem| is(path.file_stem(), stem));
        (rank.unwrap_or(stems.len()), path.clone())
    })
}

/// Whether a file starts with WTHOR's date, whose first byte, the century, starts no text.
pub(crate) fn is_wthor(sample: &[u8]) -> bool {
    sample.len() >= HEADER_BYTES && matches!(sample, [19..=21, _, 0..=12, 0..=31, ..])
}

/// The games of a `.wtb` file.
pub(crate) struct Reader<R> {
    source: R,
    names: Names,
    year: u16,
    promised: usize,
    /// How many games are still to come, or none after the end.
    left: Option<usize>,
}

impl<R: Read> Reader<R> {
    pub(crate) fn new(mut source: R, names: Names) -> Result<Self, FileError> {
        let mut header = [0; HEADER_BYTES];
        source.read_exact(&mut header)?;
        let [_, _, _, _, a, b, c, d, names_0, names_1, year_0, year_1, size, kind, ..] = header;
        let promised = u32::from_le_bytes([a, b, c, d]) as usize;
        if kind == 1 {
            return Err(FileError::NotGames("WTHOR's puzzles"));
        } else if promised == 0 && [names_0, names_1] != [0, 0] {
            return Err(FileError::NotGames("WTHOR's names, which are read beside a .wtb file"));
        } else if size != 0 && size != 8 {
            return Err(FileError::NotGames("WTHOR's games on another board"));
        }
        let year = u16::from_le_bytes([year_0, year_1]);
        Ok(Self { source, names, year, promised, left: Some(promised) })
    }

    pub(crate) fn next_game(&mut self) -> io::Result<Option<Result<Record, Error>>> {
        let Some(left) = self.left.take() else { return Ok(None) };
        let bytes = read_up_to(&mut self.source, GAME_BYTES)?;
        Ok(match (left, bytes.len()) {
            (0, 0) => None,
            (1.., GAME_BYTES) => {
                self.left = Some(left - 1);
                Some(self.record(&bytes))
            }
            _ => Some(Err(Fault::WrongLength(self.promised).into())),
        })
    }

    fn record(&self, bytes: &[u8]) -> Result<Record, Error> {
        // An index can lie beyond an older file of names, and the first name is `???`.
        let name = |list: &[String], at: usize| {
            let name = list.get(usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]])))?;
            name.contains(|c| c != '?').then(|| name.clone())
        };
        let mut record = Record {
            event: name(&self.names.tournaments, 0),
            black: name(&self.names.players, 2),
            white: name(&self.names.players, 4),
            date: (self.year > 0).then(|| self.year.to_string()),
            ..Record::default()
        };
        record.set_black_score(bytes[6]);
        let moves = &bytes[8..];
        let length = moves.iter().rposition(|&code| code != 0).map_or(0, |last| last + 1);
        for (number, &code) in (1..).zip(&moves[..length]) {
            let played = square(code).and_then(|square| Ok(record.game.place(square)?));
            played.map_err(|fault| Error::from(fault).at_move(number))?;
        }
        Ok(record)
    }
}

/// A move is ten times its row plus its column, both from 1.
fn square(code: u8) -> Result<Square, Fault> {
    let [column, row] = [code % 10, code / 10].map(|digit| usize::from(digit).wrapping_sub(1));
    Square::at(column, row).ok_or_else(|| Fault::NotAMove(format!("byte {code}")))
}
