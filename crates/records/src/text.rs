//! From a file's bytes to text.
//!
//! UTF-8 and UTF-16 are read with or without a byte-order mark, and anything else as Latin-1 (in
//! its Windows-1252 form). Every line ending becomes `\n`.

use std::{
    borrow::Cow,
    fs::File,
    io::{self, Read},
    ops::RangeInclusive,
    path::Path,
};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

pub use crate::lines::MAX_LINE_BYTES;

/// The largest text that is read whole, 256 MiB. [`Games`](crate::Games) streams, and has no such
/// limit.
pub const MAX_BYTES: usize = 256 << 20;

/// How many leading bytes tell text from other data.
const SAMPLE_BYTES: usize = 4096;

/// Why there is no text. The caller knows the file's name, and adds it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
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
    /// Bytes that no text file starts with.
    #[error("it is not text: if it is compressed, unpack it first")]
    Binary,
}

/// Reads and [decodes](decode) a file. One that is too large or not text is refused without being
/// read through.
pub fn read(path: impl AsRef<Path>) -> Result<String, TextError> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_BYTES as u64 {
        return Err(TextError::TooLarge);
    }
    read_from(file)
}

/// Reads and [decodes](decode) a stream, such as standard input, stopping at [`MAX_BYTES`].
pub fn read_from(source: impl Read) -> Result<String, TextError> {
    let mut source = source.take(MAX_BYTES as u64 + 1);
    let mut bytes = read_up_to(&mut source, SAMPLE_BYTES)?;
    encoding_of(&bytes)?;
    source.read_to_end(&mut bytes)?;
    decode(&bytes)
}

/// The next `limit` bytes, or all that are left.
pub(crate) fn read_up_to(source: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The text that `bytes` hold.
///
/// ```
/// use outflank_records::text::decode;
///
/// assert_eq!(decode(b"Andr\xe9\r\n")?, "André\n");
/// assert_eq!(decode(b"\xff\xfef\x005\x00")?, "f5");
/// # Ok::<(), outflank_records::text::TextError>(())
/// ```
pub fn decode(bytes: &[u8]) -> Result<String, TextError> {
    if bytes.len() > MAX_BYTES {
        return Err(TextError::TooLarge);
    }
    let encoding = encoding_of(bytes)?;
    let (mut text, malformed) = encoding.decode_with_bom_removal(bytes);
    if malformed && encoding == UTF_8 && Encoding::for_bom(bytes).is_none() {
        text = WINDOWS_1252.decode_without_bom_handling(bytes).0;
    }
    // DOS ends a file with Ctrl-Z, and files joined together keep their byte-order marks. A CRLF
    // written again in text mode has two CRs.
    let text = text.trim_end_matches('\x1a').replace('\u{feff}', "");
    Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

/// The encoding that the first bytes point to. UTF-8 stands for Latin-1 too.
pub(crate) fn encoding_of(bytes: &[u8]) -> Result<&'static Encoding, TextError> {
    let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    // These formats are mostly ASCII, so in UTF-16 most high bytes are zero.
    let mostly_zero = |offset| {
        4 * sample.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count() > sample.len()
    };
    let encoding = match Encoding::for_bom(sample) {
        Some((marked, _)) => marked,
        None if mostly_zero(1) => UTF_16LE,
        None if mostly_zero(0) => UTF_16BE,
        None => UTF_8,
    };
    let binary = encoding.decode_with_bom_removal(sample).0.contains(|c| c < '\x08');
    if binary { Err(TextError::Binary) } else { Ok(encoding) }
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
