//! The rules: a game, its state and its moves.

use std::{ffi::c_char, mem::MaybeUninit};

use outflank_rules::{Color, Game, Move, Position};

use crate::{
    OutflankMove, OutflankStatus,
    OutflankStatus::{BadArgument, IllegalMove, NoMove},
    Result,
    arguments::{answer, create, read_text, required, write_array, write_text},
    guard,
    moves::{decode, encode, parse},
};

/// A starting position and the moves played from it.
pub struct OutflankGame(pub(crate) Game);

/// All that a board shows.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutflankState {
    /// The squares with a black disc.
    pub black: u64,
    /// The squares with a white disc.
    pub white: u64,
    /// The squares that the side to move can play: none if it must pass, or the game is over.
    pub legal_moves: u64,
    /// Black's final margin, with the empty squares going to the winner. 0 until the game is over.
    pub black_margin: i32,
    /// Whether Black is to move.
    pub black_to_move: bool,
    /// Whether OUTFLANK_PASS is the only legal move.
    pub must_pass: bool,
    /// Whether neither side can move.
    pub is_over: bool,
}

/// Makes a game, and plays `moves` from `position`. Either may be NULL.
///
/// A position is 64 cells from a1 to h8 (X black, O white, - empty) and the side to move, and by
/// default the standard start. Moves are like "f5d6c3" or "F5, D6, C3", with or without passes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_game_new(
    position: *const c_char,
    moves: *const c_char,
    out: Option<&mut MaybeUninit<Option<Box<OutflankGame>>>>,
) -> OutflankStatus {
    create(out, || {
        // SAFETY: The header's rule for text.
        let (position, moves) =
            unsafe { (read_text(position, "position")?, read_text(moves, "moves")?) };
        let start = position.map_or(Ok(Position::START), str::parse);
        let mut game = Game::new(start.map_err(|error| BadArgument.because(error))?);
        for (number, name) in (1..).zip(move_names(moves.unwrap_or_default())) {
            replay(&mut game, name).map_err(|error| error.at(&format!("move {number}")))?;
        }
        Ok(OutflankGame(game))
    })
}

/// Splits moves that are run together, or have spaces or commas between them.
fn move_names(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        let is_pass = text.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("pass"));
        let name;
        (name, text) = text.split_at(text.ceil_char_boundary(if is_pass { 4 } else { 2 }));
        (!name.is_empty()).then_some(name)
    })
}

fn replay(game: &mut Game, name: &str) -> Result {
    let played = match parse(name)? {
        Move::Place(square) => game.place(square),
        Move::Pass => game.play(Move::Pass),
    };
    played.map_err(|error| IllegalMove.because(error))
}

/// Frees a game.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_game_free(game: Option<Box<OutflankGame>>) {
    drop(game);
}

/// The discs, the side to move, its legal moves and the result.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_game_state(
    game: Option<&OutflankGame>,
    out: Option<&mut MaybeUninit<OutflankState>>,
) -> OutflankStatus {
    answer(out, || {
        let game = &required(game, "game")?.0;
        let position = game.position();
        Ok(OutflankState {
            black: position.discs(Color::Black).0,
            white: position.discs(Color::White).0,
            legal_moves: position.board.legal_moves().0,
            black_margin: game.black_margin().map_or(0, |margin| margin.discs()),
            black_to_move: position.turn == Color::Black,
            must_pass: position.board.must_pass(),
            is_over: game.is_over(),
        })
    })
}

/// The squares whose discs a legal move would flip.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_game_flips(
    game: Option<&OutflankGame>,
    r#move: OutflankMove,
    out: Option<&mut MaybeUninit<u64>>,
) -> OutflankStatus {
    answer(out, || {
        let board = required(game, "game")?.0.position().board;
        let next = board.try_play(decode(r#move)?).map_err(|error| IllegalMove.because(error))?;
        Ok((board.opponent() & next.opponent()).0)
    })
}

/// Plays a move. A forced pass is a move like any other, and has to be played.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_game_play(
    game: Option<&mut OutflankGame>,
    r#move: OutflankMove,
) -> OutflankStatus {
    guard(|| {
        let played = required(game, "game")?.0.play(decode(r#move)?);
        played.map_err(|error| IllegalMove.because(error))
    })
}

/// Takes back the last move, which may be a pass, and gives it in `out` unless that is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_game_undo(
    game: Option<&mut OutflankGame>,
    out: Option<&mut MaybeUninit<OutflankMove>>,
) -> OutflankStatus {
    answer(out.or(Some(&mut MaybeUninit::uninit())), || {
        let undone = required(game, "game")?.0.undo();
        undone.map(encode).ok_or_else(|| NoMove.because("there is no move to undo"))
    })
}

/// The moves so far, passes included, and their number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_game_moves(
    game: Option<&OutflankGame>,
    out: *mut OutflankMove,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> OutflankStatus {
    guard(|| {
        let moves: Vec<_> = required(game, "game")?.0.moves().iter().copied().map(encode).collect();
        required(count, "count")?.write(moves.len());
        // SAFETY: The header's rule for pointers.
        unsafe { write_array(&moves, out, capacity) }
    })
}

/// The position now, as the text that outflank_game_new takes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_game_position(
    game: Option<&OutflankGame>,
    out: *mut c_char,
    capacity: usize,
) -> OutflankStatus {
    // SAFETY: The header's rule for pointers.
    guard(|| unsafe { write_text(required(game, "game")?.0.position().to_string(), out, capacity) })
}

/// The squares played, run together without passes: "f5d6c3".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_game_transcript(
    game: Option<&OutflankGame>,
    out: *mut c_char,
    capacity: usize,
) -> OutflankStatus {
    // SAFETY: The header's rule for pointers.
    guard(|| unsafe { write_text(required(game, "game")?.0.transcript(), out, capacity) })
}
