//! A game as files hold it, whatever their format.

use outflank_rules::{Game, Margin};

/// A game and what is recorded with it. It is displayed as one line of [GGF](crate::ggf), the only
/// format that has room for all of it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Record {
    /// The starting position and the moves.
    pub game: Game,
    /// Black's name.
    pub black: Option<String>,
    /// White's name.
    pub white: Option<String>,
    /// The tournament or place.
    pub event: Option<String>,
    /// When it was played, in whatever form the file has it.
    pub date: Option<String>,
    /// The komi, as written.
    pub komi: Option<String>,
    /// The result in GGF's form: Black's margin less the komi, perhaps followed by `:r`, `:t` or
    /// `:s`. Without one, a finished game is written with its score.
    pub result: Option<String>,
    /// A note for each of the game's moves, passes included. It may stop short of the last.
    pub notes: Vec<Note>,
}

/// What is recorded with a move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Note {
    /// The mover's estimate of its final margin, in discs.
    pub eval: Option<f32>,
    /// The time that the move took.
    pub seconds: Option<f32>,
}

impl Record {
    /// A record of the moves alone.
    pub fn new(game: Game) -> Self {
        Self { game, ..Self::default() }
    }

    /// Black's share of the 64 squares, as tournaments give a result: the recorded one if it can be
    /// put so, or else that of the finished game.
    pub fn black_score(&self) -> Option<u8> {
        let margin = self.recorded_margin().or(self.game.black_margin())?;
        Some((32 + margin.discs() / 2) as u8)
    }

    /// Records Black's share of the 64 squares as the result, if it is one.
    pub(crate) fn set_black_score(&mut self, score: u8) {
        self.result = Margin::new(2 * i32::from(score) - 64).map(|margin| margin.to_string());
    }

    fn recorded_margin(&self) -> Option<Margin> {
        let discs: f32 = self.result.as_ref()?.split(':').next()?.parse().ok()?;
        (self.komi.is_none() && discs % 2.0 == 0.0).then(|| Margin::new(discs as i32))?
    }
}
