//! What each player's moves cost over many games.

use outflank_rules::Color;
use serde::Serialize;

use super::game::Review;

/// One player's reviewed moves.
#[derive(Clone, Debug, Default, Serialize)]
pub struct PlayerTotal {
    /// Its name, or its colour in games that name nobody.
    pub name: String,
    /// The games that it played in.
    pub games: u32,
    /// The discs that it placed.
    pub moves: u32,
    /// What those lost against the best moves.
    pub discs_lost: f64,
    /// How many of them were mistakes.
    pub mistakes: u32,
}

/// The players of reviewed games, in the order in which they came.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Totals(pub Vec<PlayerTotal>);

impl Totals {
    /// Counts one more game.
    pub fn add(&mut self, review: &Review) {
        let sides = [
            (Color::Black, &review.record.black, "Black"),
            (Color::White, &review.record.white, "White"),
        ];
        for (color, name, side) in sides {
            let name = name.as_deref().unwrap_or(side);
            let total = match self.0.iter().position(|total| total.name == name) {
                Some(known) => &mut self.0[known],
                None => {
                    self.0.push_mut(PlayerTotal { name: name.to_owned(), ..Default::default() })
                }
            };
            total.games += 1;
            for mv in review.moves.iter().filter(|mv| mv.position.turn == color) {
                total.moves += 1;
                total.discs_lost += f64::from(mv.loss());
                total.mistakes += u32::from(mv.played.is_mistake);
            }
        }
    }
}
