//! Reading a file of games in any format, one game at a time.

use std::{
    fs::File,
    io::{self, BufReader, Cursor, Read},
    path::Path,
};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{
    Error, Names, Record, ggf,
    lines::Lines,
    obf, pgn,
    text::{self, TextError, read_up_to},
    transcript::Layout,
    wthor,
};

/// The format is told from this many leading bytes.
const SAMPLE_BYTES: usize = 64 << 10;

/// Why a file cannot be read, or not read further. The caller knows its name, and adds it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// It cannot be read as text.
    #[error(transparent)]
    Text(#[from] TextError),
    /// It is in a known format that is not one of 8x8 games.
    #[error("it is not a file of 8x8 games: it holds {0}")]
    NotGames(&'static str),
    /// It is empty, or in no known format.
    #[error("it holds no game as a transcript or in PGN, GGF or WTHOR")]
    NoGames,
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        Self::Text(error.into())
    }
}

/// The games of a file of transcripts, PGN, GGF or WTHOR, told apart by their content. Only one
/// game is in memory at a time.
///
/// The outer error of an item is the file's, and ends it. The inner one is that game's alone.
///
/// ```
/// use outflank_records::{Games, Names};
///
/// let file = "Club night\nf5d6c3\nf5a1\nF5 F6\n";
/// let games: Vec<_> = Games::read(file.as_bytes(), Names::default)?.collect::<Result<_, _>>()?;
/// let error = games[1].as_ref().unwrap_err();
/// assert_eq!(error.to_string(), "line 3, game 2, move 2: a1 flips no disc");
/// assert_eq!(games[2].as_ref().unwrap().game.transcript(), "f5f6");
/// # Ok::<(), outflank_records::FileError>(())
/// ```
pub struct Games<'a> {
    /// None after the end.
    parser: Option<Parser<'a>>,
    read: usize,
}

type Source<'a> = BufReader<Box<dyn Read + 'a>>;

enum Parser<'a> {
    Wthor(wthor::Reader<Source<'a>>),
    Text(Syntax, Lines<Source<'a>>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Syntax {
    Transcript(Layout),
    Pgn,
    Ggf,
}

impl<'a> Games<'a> {
    /// Opens a file. WTHOR games get their names from `wthor.jou` and `wthor.trn`, if those are in
    /// the same folder.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Self::read(File::open(path)?, || Names::beside(path))
    }

    /// Reads a stream. `names` is called only if it is WTHOR.
    pub fn read(
        mut source: impl Read + 'a,
        names: impl FnOnce() -> Names,
    ) -> Result<Self, FileError> {
        let sample = read_up_to(&mut source, SAMPLE_BYTES)?;
        let whole = Box::new(Cursor::new(sample.clone()).chain(source));
        let parser = if wthor::is_wthor(&sample) {
            Parser::Wthor(wthor::Reader::new(BufReader::new(whole as _), names())?)
        } else {
            let encoding = text::encoding_of(&sample)?;
            let first_lines = lines(Box::new(&sample[..]), encoding, None);
            let syntax = Syntax::of(&first_lines.map(|line| line.text + "\n").collect::<String>())?;
            Parser::Text(syntax, lines(whole, encoding, (syntax == Syntax::Ggf).then_some(b'(')))
        };
        Ok(Self { parser: Some(parser), read: 0 })
    }
}

impl Iterator for Games<'_> {
    type Item = Result<Result<Record, Error>, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        let game = self.parser.as_mut()?.next_game(self.read == 0).transpose();
        if !matches!(game, Some(Ok(_))) {
            self.parser = None;
        }
        self.read += 1;
        Some(game?.map(|game| game.map_err(|error| error.in_game(self.read))))
    }
}

impl Parser<'_> {
    fn next_game(&mut self, is_first: bool) -> Result<Option<Result<Record, Error>>, FileError> {
        let (syntax, lines) = match self {
            Self::Wthor(reader) => return Ok(reader.next_game()?),
            Self::Text(syntax, lines) => (syntax, lines),
        };
        let game = match syntax {
            Syntax::Transcript(layout) => layout.next_game(lines, is_first),
            Syntax::Pgn => pgn::next_game(lines),
            Syntax::Ggf => ggf::next_game(lines),
        };
        // A game that a failure cut short would pass for an unfinished one.
        lines.failure.take().map_or(Ok(game), |failure| Err(failure.into()))
    }
}

impl Syntax {
    /// Of a GGF game and a PGN tag, the first decides, since a name may hold anything.
    fn of(sample: &str) -> Result<Self, FileError> {
        let tag = sample.lines().position(pgn::starts_with_tag);
        let above_tag: Vec<_> = sample.lines().take(tag.unwrap_or(usize::MAX)).collect();
        if ggf::starts_a_game(&above_tag.join("\n")) {
            Ok(Self::Ggf)
        } else if tag.is_some() {
            Ok(Self::Pgn)
        } else if text::content_lines(sample).any(|(_, line)| line.parse::<obf::Problem>().is_ok())
        {
            Err(FileError::NotGames("positions in OBF"))
        } else {
            Layout::of(sample).map(Self::Transcript).ok_or(FileError::NoGames)
        }
    }
}

/// The lines of a stream, which is turned into UTF-8 first if it is UTF-16.
fn lines<'a>(
    source: Box<dyn Read + 'a>,
    encoding: &'static Encoding,
    cut_before: Option<u8>,
) -> Lines<Source<'a>> {
    let source = match encoding == UTF_8 {
        true => source,
        false => Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(source)),
    };
    Lines::new(BufReader::new(source), cut_before)
}
