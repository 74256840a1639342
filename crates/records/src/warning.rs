//! What a reader should know of games that were read all the same.

use crate::{
    Error, Record,
    text::{Encoding, NAME_THE_ENCODING},
};

/// A doubt about a file of games. Each kind is given once, for the first game that raises it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    /// Text that another encoding would read otherwise.
    #[error("it is read as {0}, which is a guess: if {1:?} is garbled, {NAME_THE_ENCODING}")]
    Guessed(Encoding, String),
    /// Text with bytes that the encoding does not have.
    #[error("{1:?} has bytes that are not {0}: {NAME_THE_ENCODING}")]
    Undecodable(Encoding, String),
    /// Text in UTF-8, in a file that is otherwise in this encoding.
    #[error("it mixes UTF-8 with {0}, which garbles {1:?}: save all of it in one encoding")]
    Mixed(Encoding, String),
}

impl Warning {
    /// The doubts about the names of a game, or about the text that its error quotes.
    pub(crate) fn about(
        game: &Result<Record, Error>,
        encoding: Encoding,
        is_guess: bool,
    ) -> impl Iterator<Item = Self> {
        let texts = match game {
            Ok(Record { black, white, event, date, .. }) => {
                [black, white, event, date].map(Clone::clone)
            }
            Err(error) => [Some(error.fault.to_string().replace('…', "")), None, None, None],
        };
        texts.into_iter().flatten().filter(|text| !text.is_ascii()).flat_map(move |text| {
            let is_utf8 = || str::from_utf8(&encoding.0.encode(&text).0).is_ok();
            let is_mixed = encoding.0.is_single_byte() && is_utf8();
            let doubts = [
                text.contains('\u{fffd}').then(|| Self::Undecodable(encoding, text.clone())),
                is_mixed.then(|| Self::Mixed(encoding, text.clone())),
                is_guess.then(|| Self::Guessed(encoding, text.clone())),
            ];
            doubts.into_iter().flatten()
        })
    }
}
