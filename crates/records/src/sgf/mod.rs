//! SGF, as Quarry, GRhino, Cassio and Edax write it, `(;GM[2]SZ[8];B[fe];W[df])`, and as MiniZero
//! does, `(;GM[othello_8x8];B[43];W[42])`.

mod tree;

use std::io::BufRead;

use outflank_rules::{Board, Color, Game, Move, Position, Square};
use tree::{MainLine, Property};

use crate::{Error, Fault, Forfeit, Note, Record, error::excerpt, lines::Lines, text::Encoding};

const MINIZERO: &str = "othello_8x8";

/// Whether the first game in brackets is SGF and not GGF, which names its game in words, has no
/// size or version, and no semicolons between its moves.
pub(crate) fn starts_a_game(text: &str) -> bool {
    let text: String = text.split_whitespace().collect();
    let Some(game) = text.split("(;").skip(1).find(|game| game.contains('[')) else { return false };
    match game.split_once("GM[") {
        Some((_, kind)) => {
            kind.starts_with(|c: char| c.is_ascii_digit()) || kind.starts_with("othello_")
        }
        None => ["FF[", "SZ[", "];B[", "];W["].iter().any(|mark| game.contains(mark)),
    }
}

pub(crate) fn is_only_go(text: &str) -> bool {
    text.contains("GM[1]") && !text.contains("GM[2]")
}

/// The encoding that a file's `CA` property names.
pub(crate) fn declared_encoding(sample: &[u8]) -> Option<Encoding> {
    let text = String::from_utf8_lossy(sample);
    let (label, _) = text.split_once("CA[")?.1.split_once(']')?;
    label.parse().ok().filter(|_| starts_a_game(&text))
}

/// Reads the next game of a stream whose lines are cut before each `(`.
pub(crate) fn next_game(lines: &mut Lines<impl BufRead>) -> Option<Result<Record, Error>> {
    Some(MainLine::read(lines)?.and_then(record))
}

fn record(properties: Vec<Property>) -> Result<Record, Error> {
    let (mut record, mut result, mut moves_read) = (Record::default(), String::new(), 0);
    let is_turn_given = properties.iter().any(|property| property.key == "PL");
    let is_set_up = properties.iter().any(|property| ["AB", "AW"].contains(&&*property.key));
    let is_minizero = properties.iter().any(|it| it.key == "GM" && it.value == MINIZERO);
    let parse_move = if is_minizero { parse_action } else { parse_move };
    for Property { key, value, line } in properties {
        let place = |fault| Error::from(fault).on_line(line);
        if let Some(color) = color(&key) {
            moves_read += 1;
            if moves_read == 1 && is_set_up && !is_turn_given {
                set_up(&mut record.game, |_| None, color).map_err(place)?;
            }
            let played = parse_move(&value).and_then(|mv| record.play(color, mv, Note::default()));
            played.map_err(|fault| place(fault).at_move(moves_read))?;
        } else if key == "RE" {
            result = value.to_ascii_uppercase();
        } else {
            set(&mut record, &key, &value).map_err(place)?;
        }
    }
    // Cassio names Black as the winner of every game, so the board is asked where it can be.
    if !record.game.is_over() {
        match result.parse::<f32>() {
            // MiniZero's is Black's reward.
            Ok(1.0) if is_minizero => record.set_forfeit(Color::White, Forfeit::Resignation),
            Ok(-1.0) if is_minizero => record.set_forfeit(Color::Black, Forfeit::Resignation),
            _ => set_result(&mut record, &result),
        }
    }
    Ok(record)
}

/// Takes in a property that is neither a move nor the result.
fn set(record: &mut Record, key: &str, value: &str) -> Result<(), Fault> {
    let text = (!value.is_empty()).then(|| value.to_owned());
    let turn = record.game.start().turn;
    match key {
        "GM" if value != "2" && value != MINIZERO => {
            return Err(Fault::Variant(excerpt(&format!("GM[{value}]"))));
        }
        "SZ" if value != "8" && value != "8:8" => {
            return Err(Fault::Variant(excerpt(&format!("SZ[{value}]"))));
        }
        "AB" | "AW" | "AE" => {
            let (covers, disc) = (parse_area(value)?, color(&key[1..]));
            set_up(&mut record.game, |square| covers(square).then_some(disc), turn)?;
        }
        "PL" if record.game.moves().is_empty() => {
            set_up(&mut record.game, |_| None, color(value).unwrap_or(turn))?;
        }
        "PB" => record.black = text,
        "PW" => record.white = text,
        "DT" => record.date = text,
        "EV" => record.event = text,
        "PC" if record.event.is_none() => record.event = text,
        _ => {}
    }
    Ok(())
}

/// Changes the cells of the start for which `change` has a new content. Some programs list the
/// four discs of the standard start and some do not, so discs are set up on top of it.
fn set_up(
    game: &mut Game,
    change: impl Fn(Square) -> Option<Option<Color>>,
    turn: Color,
) -> Result<(), Fault> {
    if !game.moves().is_empty() {
        return Err(Fault::LateSetUp);
    }
    let disc_at = |square| change(square).unwrap_or(game.start().disc_at(square));
    let discs = |color| Square::all().filter(|&square| disc_at(square) == Some(color)).collect();
    let board = Board::new(discs(turn), discs(!turn)).expect("a cell has one colour");
    *game = Game::new(Position { board, turn });
    Ok(())
}

/// Reads `B+12`, `W+R`, `B+Time`, `0` or `Draw`.
fn set_result(record: &mut Record, result: &str) {
    let win = result.split_once('+').and_then(|(winner, how)| Some((color(winner)?, how)));
    match win {
        Some((winner, discs)) if let Ok(discs @ 0.0..=64.0) = discs.parse::<f32>() => {
            record.result =
                Some(format!("{}{discs}", if winner == Color::Black { '+' } else { '-' }));
        }
        Some((winner, how)) if how.starts_with('T') => record.set_forfeit(!winner, Forfeit::Time),
        Some((winner, _)) => record.set_forfeit(!winner, Forfeit::Resignation),
        None if result == "0" || result == "DRAW" => record.set_agreed_draw(),
        None => {}
    }
}

fn color(name: &str) -> Option<Color> {
    match name {
        "B" | "b" => Some(Color::Black),
        "W" | "w" => Some(Color::White),
        _ => None,
    }
}

/// A point is its column and its row as letters, `fe`. Cassio and Edax write the square, `f5`.
fn parse_move(text: &str) -> Result<Move, Fault> {
    let mv = match *text.as_bytes() {
        [] | [b't', b't'] => Some(Move::Pass),
        [column @ b'a'..=b'h', row @ b'a'..=b'h'] => {
            Square::at((column - b'a').into(), (row - b'a').into()).map(Move::Place)
        }
        _ => text.parse().ok(),
    };
    mv.ok_or_else(|| Fault::NotAMove(excerpt(text)))
}

/// MiniZero numbers the squares from a8, along each row, and 64 is a pass.
fn parse_action(text: &str) -> Result<Move, Fault> {
    match text.parse::<usize>() {
        Ok(64) => Ok(Move::Pass),
        Ok(action) if let Some(square) = Square::new(action ^ 56) => Ok(square.into()),
        _ => Err(Fault::NotAMove(excerpt(text))),
    }
}

/// Reads a point, or the rectangle between two, `aa:bc`, as a test of whether a square is in it.
fn parse_area(text: &str) -> Result<impl Fn(Square) -> bool, Fault> {
    let corner = |name| parse_move(name)?.square().ok_or_else(|| Fault::NotAMove(excerpt(text)));
    let (first, last) = text.split_once(':').unwrap_or((text, text));
    let (first, last) = (corner(first)?, corner(last)?);
    Ok(move |square: Square| {
        (first.column()..=last.column()).contains(&square.column())
            && (first.row()..=last.row()).contains(&square.row())
    })
}
