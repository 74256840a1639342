//! Every move of one position.

use outflank_app::Error;
use outflank_infer::{Network, WinSlope};
use outflank_rules::{Game, Move};
use outflank_search::{ScoredMove, Search};
use serde_json::{Value, json};

use super::figure::rounded;
use crate::{
    describe,
    output::{print_styled, say},
};

/// The moves at the end of a game so far.
pub struct Scores<'a> {
    game: &'a Game,
    moves: Vec<ScoredMove>,
    slope: WinSlope,
}

impl<'a> Scores<'a> {
    pub fn new(game: &'a Game, analyst: &mut dyn Search, network: &Network) -> Self {
        let board = game.position().board;
        let moves = analyst.analyze(board).moves;
        Self { game, slope: WinSlope::fit(network, board, &moves), moves }
    }

    pub fn print(&self) -> Result<(), Error> {
        let position = self.game.position();
        print_styled(&format!("{}\n", describe::game(self.game)))?;
        if self.game.is_over() {
            return say!("The game is over: {}.", describe::result(position));
        }
        say!("{} to move\nMove  Margin   Win  Line", describe::side(position.turn))?;
        self.moves.iter().try_for_each(|scored| {
            let (margin, line) = (describe::margin(scored), describe::line(&scored.line));
            say!("{:<4} {margin:>7} {:>4.0}%  {line}", scored.mv, 100.0 * self.slope.chance(scored))
        })
    }

    pub fn json(&self, player: &str) -> Value {
        let position = self.game.position();
        let moves = self.moves.iter().map(|scored| {
            json!({
                "move": scored.mv.to_string(),
                "margin": rounded(scored.margin),
                "exact": scored.exact,
                "win_chance": rounded(self.slope.chance(scored)),
                "line": scored.line.iter().map(Move::to_string).collect::<Vec<_>>(),
            })
        });
        json!({
            "player": player,
            "position": position.to_string(),
            "turn": position.turn.to_string(),
            "moves": moves.collect::<Vec<_>>(),
        })
    }
}
