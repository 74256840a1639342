//! Telling a text file's format from its first lines.

use outflank_rules::Square;

use crate::{
    FileError,
    board::is_position,
    ggf, pgn, sgf,
    transcript::{Layout, is_heading},
};

pub(crate) enum Syntax {
    Transcript(Layout),
    /// Boards without moves.
    Positions,
    Pgn,
    Ggf,
    Sgf,
    Json,
}

impl Syntax {
    /// Of a game in brackets and a PGN tag, the first decides, since a name may hold anything.
    pub(crate) fn of(sample: &str) -> Result<Self, FileError> {
        let tag = sample.lines().position(pgn::starts_with_tag);
        let above_tag: Vec<_> = sample.lines().take(tag.unwrap_or(usize::MAX)).collect();
        let above_tag = above_tag.join("\n");
        let mut symbols = sample.chars().filter(|symbol| !symbol.is_whitespace());
        match [symbols.next(), symbols.next()] {
            [Some('{'), Some('"' | '}')] | [Some('['), Some('{' | ']')] => Ok(Self::Json),
            [Some('{'), Some('\\')] => Err(FileError::NotGames("a document in RTF")),
            [Some('<'), Some('?' | '!' | 'A'..='Z' | 'a'..='z')] => {
                Err(FileError::NotGames("XML or a web page"))
            }
            _ if sgf::starts_a_game(&above_tag) => match sgf::is_only_go(sample) {
                true => Err(FileError::NotGames("games of Go in SGF")),
                false => Ok(Self::Sgf),
            },
            _ if ggf::starts_a_game(&above_tag) => Ok(Self::Ggf),
            _ if tag.is_some() && is_chess(sample) => Err(FileError::NotGames("chess in PGN")),
            _ if tag.is_some() => Ok(Self::Pgn),
            _ if is_only_positions(sample) => Ok(Self::Positions),
            _ => Layout::of(sample).map(Self::Transcript).ok_or(FileError::NoGames),
        }
    }
}

/// Whether a knight moves: `Nf3`.
fn is_chess(pgn: &str) -> bool {
    let lines = pgn.lines().filter(|line| !pgn::starts_with_tag(line));
    let mut moves = lines.flat_map(|line| line.split([' ', '.']));
    moves.any(|mv| mv.strip_prefix('N').is_some_and(|square| square.parse::<Square>().is_ok()))
}

fn is_only_positions(sample: &str) -> bool {
    let has_moves = |line| crate::text::content(line).is_some_and(|text| !is_heading(text));
    sample.lines().any(is_position) && sample.lines().all(|l| is_position(l) || !has_moves(l))
}
