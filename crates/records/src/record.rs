//! A game as files hold it, whatever their format.

use std::{cmp::Ordering, collections::BTreeMap, time::Duration};

use outflank_rules::{Color, Game, IllegalMove, Margin, Move, Outcome};

use crate::Fault;

/// A game and what is recorded with it. It is displayed as one line of [GGF](crate::ggf), the only
/// format that has room for all of it.
#[derive(Clone, Debug, Default, PartialEq)]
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
    /// The result that the file gave, as it gave it, if the finished game has taken its place.
    pub overruled_result: Option<String>,
    /// Black's time control and White's.
    pub clocks: [Option<TimeControl>; 2],
    /// A note for each of the game's moves, passes included. It may stop short of the last.
    pub notes: Vec<Note>,
    /// Remarks on moves, by their index among the game's moves. They are written, and never read.
    pub comments: BTreeMap<usize, String>,
}

/// What is recorded with a move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Note {
    /// The mover's estimate of its final margin, in discs.
    pub eval: Option<f32>,
    /// The time that the move took.
    pub seconds: Option<f32>,
}

/// The time that one side has for a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeControl {
    /// What its clock shows at the start.
    pub main: Duration,
    /// What is added after each of its moves.
    pub increment: Duration,
    /// The time to finish the game in once the flag has fallen, if a file names one.
    pub grace: Option<Duration>,
}

impl TimeControl {
    /// `main` for the game, and `increment` more after each move.
    pub fn new(main: Duration, increment: Duration) -> Self {
        Self { main, increment, grace: None }
    }
}

/// How a side lost a game that was not played out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Forfeit {
    /// It gave up.
    Resignation,
    /// Its time ran out.
    Time,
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

    /// How the game ended for Black: by the recorded result, or else by the finished game.
    pub fn black_outcome(&self) -> Option<Outcome> {
        match self.recorded_discs().and_then(|discs| discs.partial_cmp(&0.0)) {
            Some(Ordering::Greater) => Some(Outcome::Win),
            Some(Ordering::Equal) => Some(Outcome::Draw),
            Some(Ordering::Less) => Some(Outcome::Loss),
            None => self.game.black_margin().map(Margin::outcome),
        }
    }

    /// A sentence that says so, if the file's result is not that of the finished game.
    pub fn contradiction(&self) -> Option<String> {
        let (margin, end) = (self.game.black_margin()?, self.game.position());
        let [black, white] = [Color::Black, Color::White].map(|it| end.discs(it).len() as i32);
        // Some programs leave the empty squares uncounted.
        let differs = |stated: &Margin| *stated != margin && stated.discs() != black - white;
        let stated = self.recorded_margin().filter(differs).filter(|_| self.forfeit().is_none());
        let score = stated.map(|it| format!("{}-{}", 32 + it.discs() / 2, 32 - it.discs() / 2));
        let stated = score.or(self.overruled_result.clone())?;
        Some(format!("the result is given as {stated}, but the moves end in {black}-{white}"))
    }

    /// Records that `loser` lost before the end, which costs it all 64 discs.
    pub fn set_forfeit(&mut self, loser: Color, how: Forfeit) {
        let margin = if loser == Color::White { Margin::MAX } else { -Margin::MAX };
        self.result = Some(format!("{margin}:{}", if how == Forfeit::Time { 't' } else { 'r' }));
    }

    /// Who resigned or ran out of time, if the result says that one did.
    pub fn forfeit(&self) -> Option<(Color, Forfeit)> {
        let how = match self.result.as_ref()?.split_once(':')?.1 {
            "r" => Forfeit::Resignation,
            "t" => Forfeit::Time,
            _ => return None,
        };
        let discs = self.recorded_discs().filter(|&discs| discs != 0.0)?;
        Some((if discs > 0.0 { Color::White } else { Color::Black }, how))
    }

    /// Plays a side's move, after the other's forced pass if that was left out.
    pub(crate) fn play(&mut self, color: Color, mv: Move, note: Note) -> Result<(), Fault> {
        if self.game.is_over() {
            // Some programs close a game with passes.
            return if mv == Move::Pass { Ok(()) } else { Err(IllegalMove::GameOver.into()) };
        }
        if color != self.game.position().turn {
            if !self.game.pass_if_forced() {
                return Err(Fault::OutOfTurn(color));
            }
            self.notes.push(Note::default());
        }
        self.game.play(mv)?;
        self.notes.push(note);
        Ok(())
    }

    /// The side that is to place the next disc.
    pub(crate) fn mover(&self) -> Color {
        let position = self.game.position();
        if position.board.must_pass() { !position.turn } else { position.turn }
    }

    /// Records a draw that was agreed before the end.
    pub(crate) fn set_agreed_draw(&mut self) {
        self.result = Some("+0:s".to_owned());
    }

    /// The time that a side's moves took, if any is recorded.
    pub(crate) fn seconds_used(&self, color: Color) -> Option<f32> {
        let turns = self.game.turns().zip(&self.notes);
        let own = turns.filter(|((position, _), _)| position.turn == color);
        own.filter_map(|(_, note)| note.seconds).reduce(|sum, seconds| sum + seconds)
    }

    /// Records Black's share of the 64 squares as the result, if it is one.
    pub(crate) fn set_black_score(&mut self, score: u8) {
        self.result = Margin::new(2 * i32::from(score) - 64).map(|margin| margin.to_string());
    }

    /// The number in the result.
    pub(crate) fn recorded_discs(&self) -> Option<f32> {
        self.result.as_ref()?.split(':').next()?.parse().ok()
    }

    fn recorded_margin(&self) -> Option<Margin> {
        let discs = self.recorded_discs()?;
        (self.komi.is_none() && discs % 2.0 == 0.0).then(|| Margin::new(discs as i32))?
    }
}
