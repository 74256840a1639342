//! Moves as numbers and as text.

use std::{ffi::c_char, mem::MaybeUninit};

use outflank_rules::{Move, Square};

use crate::{
    OutflankStatus,
    OutflankStatus::BadArgument,
    Result,
    arguments::{answer, read_text, required},
};

/// A square from 0 (a1) to 63 (h8), or OUTFLANK_PASS.
pub type OutflankMove = u8;

/// The move of a side that has no other.
pub const OUTFLANK_PASS: OutflankMove = 64;

/// Room enough for any game's moves, any position's scores, and any text with its final zero.
pub const OUTFLANK_CAPACITY: usize = 128;

pub(crate) fn encode(mv: Move) -> OutflankMove {
    mv.square().map_or(OUTFLANK_PASS, |square| square.index() as u8)
}

pub(crate) fn decode(mv: OutflankMove) -> Result<Move> {
    let pass = (mv == OUTFLANK_PASS).then_some(Move::Pass);
    let known = Square::new(mv.into()).map(Move::Place).or(pass);
    known.ok_or_else(|| BadArgument.because(format!("a move is from 0 to 64, not {mv}")))
}

pub(crate) fn parse(name: &str) -> Result<Move> {
    name.parse().map_err(|error| BadArgument.because(error))
}

static NAMES: [[u8; 5]; 65] = {
    let (mut names, mut square) = ([*b"pass\0"; 65], 0);
    while square < OUTFLANK_PASS {
        names[square as usize] = [b'a' + square % 8, b'1' + square / 8, 0, 0, 0];
        square += 1;
    }
    names
};

/// A move's name, such as "f5" or "pass", which lasts for ever. A number above 64 gives "".
#[unsafe(no_mangle)]
pub extern "C" fn outflank_move_name(r#move: OutflankMove) -> *const c_char {
    NAMES.get(usize::from(r#move)).map_or(c"".as_ptr(), |name| name.as_ptr().cast())
}

/// The move with this name, in either case.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_move_parse(
    name: *const c_char,
    out: Option<&mut MaybeUninit<OutflankMove>>,
) -> OutflankStatus {
    // SAFETY: The header's rule for text.
    answer(out, || parse(required(unsafe { read_text(name, "name") }?, "name")?).map(encode))
}
