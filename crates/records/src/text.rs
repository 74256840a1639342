//! From a file's bytes to text.

use std::{
    borrow::Cow,
    fmt,
    fs::File,
    io::{self, Cursor, Read},
    ops::RangeInclusive,
    path::Path,
    str::FromStr,
};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The largest text that is read whole, 256 MiB. [`Games`](crate::Games) streams, and has no such
/// limit.
pub const MAX_BYTES: usize = 256 << 20;
/// The longest line of a file of games, and the longest game in GGF: 1 MiB.
pub const MAX_LINE_BYTES: usize = 1 << 20;
/// A file's encoding and format are told from this many leading bytes.
pub(crate) const HEAD_BYTES: usize = 1 << 20;

/// How each message ends that another [`Encoding`] may mend, so that a front end can say how.
pub const NAME_THE_ENCODING: &str = "name its encoding";

/// Why there is no text. The caller knows the file's name, and adds it.
#[derive(Debug, thiserror::Error)]
pub enum TextError {
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// More than [`MAX_BYTES`].
    #[error("it is larger than the limit of {} MiB: split it", MAX_BYTES >> 20)]
    TooLarge,
    /// A line of more than [`MAX_LINE_BYTES`].
    #[error("line {0} is longer than the limit of {limit} MiB", limit = MAX_LINE_BYTES >> 20)]
    LongLine(usize),
    /// It holds NUL, which no text does.
    #[error(
        "it is not text: unpack it, or export it as text; \
        if it is UTF-16 without a byte-order mark, {NAME_THE_ENCODING}"
    )]
    Binary,
    /// The same, where no encoding can be named.
    #[error("it is not text: save it as UTF-8")]
    NotText,
}

/// A character encoding, which is parsed from one of its WHATWG labels, such as `shift_jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

/// A name that no encoding has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("give an encoding's WHATWG label, such as utf-8, utf-16le, latin1, shift_jis or gbk")]
pub struct UnknownEncoding;

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(label: &str) -> Result<Self, UnknownEncoding> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        known.map(Self).ok_or(UnknownEncoding)
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}

/// A stream as UTF-8.
pub(crate) struct Decoded<R> {
    pub(crate) text: R,
    pub(crate) encoding: Encoding,
    pub(crate) is_guess: bool,
}

/// Decodes a stream, of which `head` has been read. A byte-order mark overrules `given`.
pub(crate) fn decoded<R: Read>(
    head: Vec<u8>,
    rest: R,
    given: Option<Encoding>,
) -> Decoded<impl Read + use<R>> {
    let known = encoding_rs::Encoding::for_bom(&head).map(|(marked, _)| Encoding(marked)).or(given);
    let encoding = known.unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&head, head.len() < HEAD_BYTES);
        // A few names do not tell Latin-1 from its neighbours, and the game's archives are French.
        Encoding(detector.guess(Some(b"fr"), Utf8Detection::Allow))
    });
    let whole = Cursor::new(head).chain(rest);
    let text = DecodeReaderBytesBuilder::new().encoding(Some(encoding.0)).build(whole);
    Decoded { text, encoding, is_guess: known.is_none() && encoding.0 != UTF_8 }
}

/// Reads a whole stream, of up to [`MAX_BYTES`]. Every line ending becomes `\n`.
///
/// ```
/// use outflank_records::text::read;
///
/// assert_eq!(read(&b"Andr\xe9\r\n"[..], None)?, "André\n");
/// assert_eq!(read(&b"\xff\xfef\x005\x00"[..], None)?, "f5");
/// # Ok::<(), outflank_records::text::TextError>(())
/// ```
pub fn read(source: impl Read, encoding: Option<Encoding>) -> Result<String, TextError> {
    let mut source = source.take(MAX_BYTES as u64 + 1);
    let head = read_up_to(&mut source, HEAD_BYTES)?;
    let (start, rest) = peek(decoded(head, &mut source, encoding).text)?;
    check_is_text(&start)?;
    let text = io::read_to_string(rest)?;
    if source.limit() == 0 {
        return Err(TextError::TooLarge);
    }
    // A CRLF written again in text mode has two CRs.
    Ok(unmarked(text).replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

/// [`read`] for a file, which is refused unread if it is too large.
pub fn open(path: &Path, encoding: Option<Encoding>) -> Result<String, TextError> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_BYTES as u64 {
        Err(TextError::TooLarge)
    } else {
        read(file, encoding)
    }
}

/// [`read`] for bytes at hand, whose encoding nobody can name.
pub fn decode(bytes: &[u8]) -> Result<String, TextError> {
    read(bytes, None).map_err(|error| match error {
        TextError::Binary => TextError::NotText,
        error => error,
    })
}

pub(crate) fn check_is_text(start: &[u8]) -> Result<(), TextError> {
    if start.contains(&0) { Err(TextError::Binary) } else { Ok(()) }
}

/// The first 64 KiB of a stream, and the whole of it.
pub(crate) fn peek<R: Read>(mut source: R) -> io::Result<(Vec<u8>, impl Read + use<R>)> {
    let start = read_up_to(&mut source, 64 << 10)?;
    Ok((start.clone(), Cursor::new(start).chain(source)))
}

/// Text without the byte-order marks of files that were joined, and the Ctrl-Z of DOS's.
pub(crate) fn unmarked(mut text: String) -> String {
    text.retain(|symbol| symbol != '\u{feff}' && symbol != '\x1a');
    text
}

/// The next `limit` bytes, or all that are left.
pub(crate) fn read_up_to(source: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The lines that have [content], each with its number.
pub(crate) fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines()).filter_map(|(number, line)| Some((number, content(line)?)))
}

/// A line without its comment, which runs from `#`, `%` or `//`, unless nothing else is there.
pub(crate) fn content(line: &str) -> Option<&str> {
    let end = [line.find(['#', '%']), line.find("//")].into_iter().flatten().min();
    let content = line[..end.unwrap_or(line.len())].trim();
    // Spreadsheets save an empty row as its separators.
    content.contains(|c: char| !c.is_whitespace() && !",;\"".contains(c)).then_some(content)
}

/// Turns the full-width forms that East Asian keyboards type into ASCII: `Ｆ５` into `F5`.
pub fn narrow(text: &str) -> Cow<'_, str> {
    const FULL_WIDTH: RangeInclusive<char> = '！'..='～';
    let plain = |symbol: char| match FULL_WIDTH.contains(&symbol) {
        true => char::from((symbol as u32 - '！' as u32) as u8 + b'!'),
        false => symbol,
    };
    if text.is_ascii() { text.into() } else { text.chars().map(plain).collect() }
}
