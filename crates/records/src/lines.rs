//! The lines of a stream of UTF-8.

use std::io::{self, BufRead};

use crate::text::{MAX_LINE_BYTES, TextError, unmarked};

/// A line without its ending, or a piece of one.
pub(crate) struct Line {
    /// From 1.
    pub(crate) number: usize,
    pub(crate) text: String,
}

/// The lines that are not empty. A failure to read looks like the end, until it is asked for.
pub(crate) struct Lines<R> {
    source: R,
    /// A byte that starts a new piece of a line.
    cut_before: Option<u8>,
    number: usize,
    peeked: Option<Line>,
    pub(crate) failure: Option<TextError>,
}

impl<R: BufRead> Lines<R> {
    pub(crate) fn new(source: R, cut_before: Option<u8>) -> Self {
        Self { source, cut_before, number: 1, peeked: None, failure: None }
    }

    /// The next line, which stays the next.
    pub(crate) fn peek(&mut self) -> Option<&Line> {
        self.peeked = self.next();
        self.peeked.as_ref()
    }

    /// The next line if it is wanted. If not, it stays the next.
    pub(crate) fn next_if(&mut self, wanted: impl FnOnce(&Line) -> bool) -> Option<Line> {
        self.peek()?;
        self.peeked.take_if(|line| wanted(line))
    }

    fn read(&mut self) -> Result<Option<Line>, TextError> {
        let is_ending = |byte| byte == b'\n' || byte == b'\r';
        let (mut feeds, mut returns) = (0, 0);
        consume_while(&mut self.source, |byte| {
            feeds += usize::from(byte == b'\n');
            returns += usize::from(byte == b'\r');
            is_ending(byte)
        })?;
        self.number += if feeds > 0 { feeds } else { returns };

        let mut bytes = Vec::new();
        consume_while(&mut self.source, |byte| {
            let is_cut = self.cut_before == Some(byte) && !bytes.is_empty();
            let belongs = !is_ending(byte) && !is_cut && bytes.len() <= MAX_LINE_BYTES;
            bytes.extend(belongs.then_some(byte));
            belongs
        })?;
        if bytes.len() > MAX_LINE_BYTES {
            return Err(TextError::LongLine(self.number));
        }
        let text = unmarked(String::from_utf8_lossy(&bytes).into_owned());
        Ok((!bytes.is_empty()).then_some(Line { number: self.number, text }))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        if self.peeked.is_some() || self.failure.is_some() {
            return self.peeked.take();
        }
        self.read().map_err(|error| self.failure = Some(error)).ok()?
    }
}

fn consume_while(source: &mut impl BufRead, mut wanted: impl FnMut(u8) -> bool) -> io::Result<()> {
    loop {
        let buffer = match source.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            buffer => buffer?,
        };
        let length = buffer.iter().take_while(|&&byte| wanted(byte)).count();
        let goes_on = length > 0 && length == buffer.len();
        source.consume(length);
        if !goes_on {
            return Ok(());
        }
    }
}
