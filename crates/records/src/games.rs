//! Reading a file of games in any format, one game at a time.

use std::{
    fs::File,
    io::{BufReader, Cursor, Read},
    mem::{self, Discriminant},
    path::Path,
};

use crate::{
    Error, FileError, Format, Record, Warning, ggf, json,
    lines::Lines,
    pgn, sgf,
    syntax::Syntax,
    text::{self, Decoded, Encoding, HEAD_BYTES},
    transcript::Layout,
    wthor::{self, Names},
};

/// How a file of games is to be read.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    /// Its encoding, if that is not to be detected.
    pub encoding: Option<Encoding>,
    /// Whether a file of positions is read, as games without moves, and not refused.
    pub takes_positions: bool,
}

/// The games of a file in any format, which is told from its content. Except in JSON, only one
/// game is in memory at a time.
///
/// The outer error of an item is the file's, and ends it. The inner one is that game's alone.
///
/// ```
/// use outflank_records::{Games, ReadOptions};
///
/// let file = "Club night\nf5d6c3\nf5a1\nF5 F6\n".as_bytes();
/// let games: Vec<_> = Games::read(file, ReadOptions::default())?.collect::<Result<_, _>>()?;
/// let error = games[1].as_ref().unwrap_err();
/// assert_eq!(error.to_string(), "line 3, game 2, move 2: a1 flips no disc");
/// assert_eq!(games[2].as_ref().unwrap().game.transcript(), "f5f6");
/// # Ok::<(), outflank_records::FileError>(())
/// ```
pub struct Games<'a> {
    /// None after the end.
    parser: Option<Parser<'a>>,
    read: usize,
    /// That of a text file, and whether it is a guess.
    encoding: Option<(Encoding, bool)>,
    warnings: Vec<Warning>,
    warned_of: Vec<Discriminant<Warning>>,
}

type Source<'a> = BufReader<Box<dyn Read + 'a>>;

enum Parser<'a> {
    Wthor(wthor::Reader<Source<'a>>),
    Json(json::Games),
    Transcript(Layout, Lines<Source<'a>>),
    Pgn(Lines<Source<'a>>),
    Ggf(Lines<Source<'a>>),
    Sgf(Lines<Source<'a>>),
}

impl<'a> Games<'a> {
    /// Opens a file. WTHOR games get their names from the `.jou` and `.trn` files in its folder.
    pub fn open(path: &Path, options: ReadOptions) -> Result<Self, FileError> {
        Self::new(File::open(path)?, options, || Names::beside(path))
    }

    /// Reads a stream.
    pub fn read(source: impl Read + 'a, options: ReadOptions) -> Result<Self, FileError> {
        Self::new(source, options, Names::default)
    }

    fn new(
        mut source: impl Read + 'a,
        options: ReadOptions,
        names: impl FnOnce() -> Names,
    ) -> Result<Self, FileError> {
        let head = text::read_up_to(&mut source, HEAD_BYTES)?;
        let (parser, encoding) = if wthor::is_wthor(&head) {
            let whole = buffered(Cursor::new(head).chain(source));
            (Parser::Wthor(wthor::Reader::new(whole, names())?), None)
        } else {
            let given = options.encoding.or_else(|| sgf::declared_encoding(&head));
            let Decoded { text, encoding, is_guess } = text::decoded(head, source, given);
            (Parser::of_text(text, options)?, Some((encoding, is_guess)))
        };
        Ok(Self { parser: Some(parser), read: 0, encoding, warnings: vec![], warned_of: vec![] })
    }

    /// The format in which more games could be added to the file, if there is one. Ask before
    /// reading to the end.
    pub fn format(&self) -> Option<Format> {
        match self.parser.as_ref()? {
            Parser::Transcript(Layout::List, _) => Some(Format::Transcript),
            Parser::Pgn(_) => Some(Format::Pgn),
            Parser::Ggf(_) => Some(Format::Ggf),
            _ => None,
        }
    }

    /// The warnings that games have raised since this was last called.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        mem::take(&mut self.warnings)
    }

    fn check_text(&mut self, game: &Result<Record, Error>) {
        let Some((encoding, is_guess)) = self.encoding else { return };
        for warning in Warning::about(game, encoding, is_guess) {
            if !self.warned_of.contains(&mem::discriminant(&warning)) {
                self.warned_of.push(mem::discriminant(&warning));
                self.warnings.push(warning);
            }
        }
    }
}

impl Iterator for Games<'_> {
    type Item = Result<Result<Record, Error>, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        let game = self.parser.as_mut()?.next_game(self.read == 0).transpose();
        match &game {
            Some(Ok(game)) => self.check_text(game),
            _ => self.parser = None,
        }
        self.read += 1;
        Some(game?.map(|game| game.map_err(|error| error.in_game(self.read))))
    }
}

fn buffered<'a>(source: impl Read + 'a) -> Source<'a> {
    BufReader::new(Box::new(source))
}

impl<'a> Parser<'a> {
    fn of_text(text: impl Read + 'a, options: ReadOptions) -> Result<Self, FileError> {
        let (start, text) = text::peek(text)?;
        text::check_is_text(&start)?;
        let start: String = Lines::new(&start[..], None).map(|line| line.text + "\n").collect();
        let text = buffered(text);
        Ok(match Syntax::of(&start)? {
            Syntax::Positions if !options.takes_positions => {
                return Err(FileError::NotGames("positions in OBF"));
            }
            Syntax::Positions => Self::Transcript(Layout::List, Lines::new(text, None)),
            Syntax::Transcript(layout) => Self::Transcript(layout, Lines::new(text, None)),
            Syntax::Pgn => Self::Pgn(Lines::new(text, None)),
            Syntax::Ggf => Self::Ggf(Lines::new(text, Some(b'('))),
            Syntax::Sgf => Self::Sgf(Lines::new(text, Some(b'('))),
            Syntax::Json => Self::Json(json::read(text)?),
        })
    }

    fn next_game(&mut self, is_first: bool) -> Result<Option<Result<Record, Error>>, FileError> {
        let (game, lines) = match self {
            Self::Wthor(reader) => return Ok(reader.next_game()?),
            Self::Json(games) => return Ok(games.next()),
            // A game of one line is whole, whatever becomes of the next line.
            Self::Transcript(layout @ Layout::List, lines) => {
                match layout.next_game(lines, is_first) {
                    None => (None, lines),
                    game => return Ok(game),
                }
            }
            Self::Transcript(layout, lines) => (layout.next_game(lines, is_first), lines),
            Self::Pgn(lines) => (pgn::next_game(lines), lines),
            Self::Ggf(lines) => (ggf::next_game(lines), lines),
            Self::Sgf(lines) => (sgf::next_game(lines), lines),
        };
        // A game that a failure cut short would pass for an unfinished one.
        lines.failure.take().map_or(Ok(game), |failure| Err(failure.into()))
    }
}
