//! A pattern network as plain data, which configs, models and snapshots hold.

use outflank_rules::{Bitboard, Square};
use serde::{Deserialize, Serialize};

use super::indexer::MOST_SQUARES;
use crate::MAX_FILE_BYTES;

/// What a model's file has room for beside the largest heads.
pub(super) const MOST_TABLE_BYTES: u64 = MAX_FILE_BYTES - (4 << 20);

/// All that sets one pattern network apart from another. The learner, the SIMD forward pass and the
/// ONNX graph follow from it.
///
/// A pattern is a list of squares, such as `"a1 b1 c1 a2 b2 c2"`. It is looked up in all eight
/// views of the board, so it is given once and not for each corner.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Description {
    /// The numbers in a row of the embedding table.
    pub width: usize,
    /// The stages of a game, each with its own output layer.
    pub phases: usize,
    /// The hidden units of the value heads.
    pub hidden: usize,
    /// The groups of squares whose discs are looked up together.
    pub patterns: Vec<String>,
    /// The groups of squares on which each side's legal moves are looked up together.
    pub move_patterns: Vec<String>,
}

impl Default for Description {
    /// The network of format version 1, whose files give only the width. It must never change.
    fn default() -> Self {
        let patterns = [
            "e1 f2 g3 h4",
            "d1 e2 f3 g4 h5",
            "c1 d2 e3 f4 g5 h6",
            "b1 c2 d3 e4 f5 g6 h7",
            "a1 b2 c3 d4 e5 f6 g7 h8",
            "a2 b2 c2 d2 e2 f2 g2 h2",
            "a3 b3 c3 d3 e3 f3 g3 h3",
            "a4 b4 c4 d4 e4 f4 g4 h4",
            "a1 b1 c1 a2 b2 c2 a3 b3 c3",
            "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2",
            "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",
        ];
        Self {
            width: 16,
            phases: 16,
            hidden: 32,
            patterns: patterns.map(str::to_owned).into(),
            move_patterns: vec!["a1 b1 c1 d1 b2 c2 d2 c3 d3 d4".to_owned()],
        }
    }
}

/// Why no network has a [`Description`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DescriptionError {
    /// A number is outside its limits.
    #[error("{name} must be {limits}, not {given}")]
    Limit {
        /// What the number counts.
        name: &'static str,
        /// The values that it may have.
        limits: String,
        /// The value that it has.
        given: usize,
    },
    /// A pattern is not a list of squares.
    #[error("the pattern {pattern:?} {fault}")]
    Pattern {
        /// The list as it was given.
        pattern: String,
        /// What is wrong with it.
        fault: String,
    },
    /// The table would not fit a model's file.
    #[error(
        "its embedding table would take {0} MiB, and a model holds {limit} at most: use shorter \
         patterns or a smaller width",
        limit = MOST_TABLE_BYTES >> 20
    )]
    TooLarge(u64),
}

/// A pattern as models and configs keep it: in lower case, and in order from a1 to h8.
pub fn tidy_pattern(list: &str) -> Result<String, DescriptionError> {
    parse_pattern(list).map(spell_pattern)
}

/// The squares of a list, which may be in any order and parted by spaces or commas.
pub(super) fn parse_pattern(list: &str) -> Result<Bitboard, DescriptionError> {
    let refuse = |fault: String| DescriptionError::Pattern { pattern: list.to_owned(), fault };
    let mut squares = Bitboard::EMPTY;
    for name in list.split(',').flat_map(str::split_whitespace) {
        let square: Square =
            name.parse().map_err(|_| refuse(format!("has {name:?}, which is no square")))?;
        if squares.contains(square) {
            return Err(refuse(format!("has {square} twice")));
        }
        squares |= square.into();
    }
    if (1..=MOST_SQUARES).contains(&squares.len()) {
        Ok(squares)
    } else {
        Err(refuse(format!("must have from 1 to {MOST_SQUARES} squares")))
    }
}

pub(super) fn spell_pattern(squares: Bitboard) -> String {
    squares.iter().map(|square| square.to_string()).collect::<Vec<_>>().join(" ")
}
