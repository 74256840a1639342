//! The JSON in which Egaroucid keeps a game: its positions, each under its number of discs.

use std::collections::BTreeMap;

use outflank_rules::{Board, Color, Position, Square};
use serde::Deserialize;
use serde_json::Value;

use crate::{Error, Fault, Record, error::excerpt};

#[derive(Deserialize)]
pub(super) struct Game {
    date: Option<String>,
    black_player: Option<String>,
    white_player: Option<String>,
    #[serde(flatten)]
    rest: BTreeMap<String, Value>,
}

/// Squares are counted from h8, in the boards' bits and in the move.
#[derive(Deserialize)]
struct Node {
    board_player: u64,
    board_opponent: u64,
    /// The side to move: 0 is Black.
    player: u8,
    /// The move that led here.
    policy: i64,
}

impl Game {
    pub(super) fn record(self) -> Result<Record, Error> {
        let mut nodes = (0..=64).filter_map(|discs: u8| self.rest.get(&discs.to_string()));
        let (_, start) = parse_node(nodes.next().unwrap_or(&Value::Null))?;
        let mut game = outflank_rules::Game::new(start);
        for (number, node) in (1..).zip(nodes) {
            let played = parse_node(node).and_then(|(square, after)| {
                game.place(square.ok_or(Fault::LateSetUp)?)?;
                let agrees = |color| game.position().discs(color) == after.discs(color);
                (agrees(Color::Black) && agrees(Color::White)).then_some(()).ok_or(Fault::LateSetUp)
            });
            played.map_err(|fault| Error::from(fault).at_move(number))?;
        }
        let [date, black, white] = [self.date, self.black_player, self.white_player]
            .map(|text| text.filter(|text| !text.is_empty()));
        Ok(Record { date, black, white, ..Record::new(game) })
    }
}

/// The move that led to a position, and the position.
fn parse_node(json: &Value) -> Result<(Option<Square>, Position), Fault> {
    let malformed = || Fault::NotAPosition(excerpt(&json.to_string()));
    let node = Node::deserialize(json).map_err(|_| malformed())?;
    let bit = |square: &Square| 63 - square.index();
    let discs = |bits: u64| Square::all().filter(|square| bits >> bit(square) & 1 == 1).collect();
    let board = Board::new(discs(node.board_player), discs(node.board_opponent));
    let turn = if node.player == 0 { Color::Black } else { Color::White };
    let square = Square::all().find(|square| bit(square) as i64 == node.policy);
    Ok((square, Position { board: board.ok_or_else(malformed)?, turn }))
}
