//! Boards, moves and scores as people read them.

use console::Style;
use outflank_rules::{Color, Game, Outcome, Position, Square};

// From the terminal's fixed palette of 256, which no theme changes.
const FELT: u8 = 28;
const LAST_MOVE_FELT: u8 = 35;
const BLACK: u8 = 16;
const WHITE: u8 = 231;
const MARK: u8 = 190;

/// The board with a sign on some of its empty squares, in colour if standard output takes it.
pub fn board(
    position: Position,
    last_move: Option<Square>,
    sign: impl Fn(Square) -> Option<&'static str>,
) -> String {
    let mut text = "   a  b  c  d  e  f  g  h".to_owned();
    for square in Square::all() {
        if square.column() == 0 {
            text += &format!("\n{} ", square.row() + 1);
        }
        let (plain, coloured, ink) = match position.disc_at(square) {
            Some(Color::Black) => (" X ", " ● ", BLACK),
            Some(Color::White) => (" O ", " ● ", WHITE),
            None if let Some(sign) = sign(square) => (sign, sign, MARK),
            None => (" . ", " · ", BLACK),
        };
        let felt = if last_move == Some(square) { LAST_MOVE_FELT } else { FELT };
        let symbol = if console::colors_enabled() { coloured } else { plain };
        text += &Style::new().color256(ink).on_color256(felt).apply_to(symbol).to_string();
    }
    let [black, white] = [Color::Black, Color::White].map(|color| position.discs(color).len());
    let [x, o] = if console::colors_enabled() { ["", ""] } else { [" (X)", " (O)"] };
    format!("{text}\nBlack{x} {black}, White{o} {white}")
}

/// The board at the end of a game's moves, with the legal moves marked.
pub fn game(game: &Game) -> String {
    let (position, last_move) =
        (game.position(), game.moves().iter().rev().find_map(|mv| mv.square()));
    board(position, last_move, |square| {
        position.board.legal_moves().contains(square).then_some(" * ")
    })
}

pub fn side(color: Color) -> &'static str {
    match color {
        Color::Black => "Black",
        Color::White => "White",
    }
}

/// Who has won a finished game, by the tournament score.
pub fn result(end: Position) -> String {
    let margin = end.final_margin(Color::Black);
    let (winner, lead) = match margin.outcome() {
        Outcome::Win => (Color::Black, margin.discs()),
        Outcome::Draw => return "a draw, 32-32".to_owned(),
        Outcome::Loss => (Color::White, -margin.discs()),
    };
    format!("{} wins {}-{}", side(winner), 32 + lead / 2, 32 - lead / 2)
}
