//! Reading lines from a program that may send anything.

use std::io::{self, BufRead, Read};

/// Far longer than any line of GTP or NBoard.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 16;

/// A line, or a piece of one. Bytes that are not UTF-8 are replaced.
pub(crate) struct Line {
    pub(crate) text: String,
    /// Whether the line goes on after [`MAX_LINE_BYTES`]. The rest is still to be read.
    pub(crate) is_cut: bool,
}

/// The next line without its ending, or none at the end of the input.
pub(crate) fn read_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    let length = input.take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut bytes)?;
    let is_cut = length == MAX_LINE_BYTES && !bytes.ends_with(b"\n");
    let text = String::from_utf8_lossy(bytes.trim_ascii_end()).into_owned();
    Ok((length > 0).then_some(Line { text, is_cut }))
}
