//! The game as a GTP controller sees it, in which a forced pass may go unmentioned.

use outflank_rules::{Color, Game, Move, Outcome, Square};

use super::request::Refusal;

#[derive(Default)]
pub(super) struct ControllerGame {
    game: Game,
    /// How many moves the game had before each one that the controller knows of.
    undo_points: Vec<usize>,
}

impl ControllerGame {
    pub(super) fn played(&self) -> &Game {
        &self.game
    }

    /// The game with `color` to move, after the other side's forced pass if need be. Once the
    /// game is over, either side may have its turn, and pass.
    pub(super) fn with_turn(&self, color: Color) -> Result<Game, Refusal> {
        let mut game = self.game.clone();
        let has_turn = game.position().turn == color || game.is_over() || game.pass_if_forced();
        if has_turn { Ok(game) } else { Err(Refusal::OutOfTurn) }
    }

    pub(super) fn play(&mut self, color: Color, mv: Move) -> Result<(), Refusal> {
        let mut game = self.with_turn(color).or(Err(Refusal::Illegal))?;
        if !(mv == Move::Pass && game.is_over()) {
            game.play(mv).or(Err(Refusal::Illegal))?;
        }
        self.undo_points.push(self.game.moves().len());
        self.game = game;
        Ok(())
    }

    pub(super) fn undo(&mut self) -> Result<(), Refusal> {
        let length = self.undo_points.pop().ok_or(Refusal::CannotUndo)?;
        while self.game.moves().len() > length {
            self.game.undo();
        }
        Ok(())
    }

    pub(super) fn final_score(&self) -> Result<String, Refusal> {
        let margin = self.game.black_margin().ok_or(Refusal::CannotScore)?;
        Ok(match margin.outcome() {
            Outcome::Win => format!("B{margin}"),
            Outcome::Draw => "0".to_owned(),
            Outcome::Loss => format!("W{}", -margin),
        })
    }

    /// Starts on a new line, and has no empty one, which would end the reply.
    pub(super) fn diagram(&self) -> String {
        let position = self.game.position();
        let mut text = "\n  a b c d e f g h".to_owned();
        for square in Square::all() {
            if square.column() == 0 {
                text += &format!("\n{}", square.row() + 1);
            }
            text += match position.disc_at(square) {
                Some(Color::Black) => " X",
                Some(Color::White) => " O",
                None => " .",
            };
        }
        let [black, white] = [Color::Black, Color::White].map(|color| position.discs(color).len());
        let state = match self.game.is_over() {
            true => "the game is over".to_owned(),
            false => format!("{} to move", position.turn),
        };
        format!("{text}\nblack (X) {black}, white (O) {white}, {state}")
    }
}
