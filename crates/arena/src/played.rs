//! A game of a match, once it has ended.

use std::{ops::AddAssign, time::Duration};

use outflank_records::{Forfeit, Note, Record, TimeControl};
use outflank_rules::{Color, Game, Margin, Outcome};

/// One of the two players of a match. Results are told from the first one's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// The player being measured.
    First,
    /// Its opponent.
    Second,
}

/// The time that a player spent choosing moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Thinking {
    /// How many moves it chose.
    pub moves: u64,
    /// The wall time that they took together.
    pub time: Duration,
    /// The time that its clock gave it for them, increments included, if it had one.
    pub allowed: Duration,
}

impl Thinking {
    /// The mean time of a move, if any was timed.
    pub fn per_move(self) -> Option<Duration> {
        (self.moves > 0).then(|| self.time.div_f64(self.moves as f64))
    }

    /// The share of its clock that it used, if it had one.
    pub fn share_of_clock(self) -> Option<f64> {
        (!self.allowed.is_zero()).then(|| self.time.div_duration_f64(self.allowed))
    }
}

impl AddAssign for Thinking {
    fn add_assign(&mut self, other: Self) {
        self.moves += other.moves;
        self.time += other.time;
        self.allowed += other.allowed;
    }
}

/// A game played to its end, or until a player forfeited it.
#[derive(Clone, Debug)]
pub struct PlayedGame {
    /// All its moves, the opening's included.
    pub game: Game,
    /// The colour that the first player had.
    pub first_color: Color,
    /// The first player's time, then the second's.
    pub thinking: [Thinking; 2],
    /// The player that resigned or ran out of time, if one did.
    pub forfeit: Option<(Seat, Forfeit)>,
    /// How many games of its match come before it.
    pub number: usize,
    /// Whether it is one of the match's [earlier](crate::Match::earlier) games.
    pub is_earlier: bool,
    clock: Option<TimeControl>,
    /// The times of the moves, under a clock.
    notes: Vec<Note>,
}

impl PlayedGame {
    /// Game `number` of a match, at the end of its opening. The first player has Black in the
    /// games with even numbers.
    pub(crate) fn begin(number: usize, opening: Game, clock: Option<TimeControl>) -> Self {
        Self {
            game: opening,
            first_color: [Color::Black, Color::White][number % 2],
            thinking: Default::default(),
            forfeit: None,
            number,
            is_earlier: false,
            clock,
            notes: Vec::new(),
        }
    }

    /// The game that was saved as `record`, unless that is cut off before its end.
    pub(crate) fn resume(
        number: usize,
        record: &Record,
        clock: Option<TimeControl>,
    ) -> Option<Self> {
        let mut played = Self::begin(number, record.game.clone(), clock);
        for ((position, _), note) in record.game.turns().zip(&record.notes) {
            if let Some(time) = note.seconds.and_then(|it| Duration::try_from_secs_f32(it).ok()) {
                played.count_time(played.seat_of(position.turn), time);
            }
        }
        (played.is_earlier, played.notes) = (true, record.notes.clone());
        played.forfeit = record.forfeit().map(|(loser, how)| (played.seat_of(loser), how));
        (played.game.is_over() != played.forfeit.is_some()).then_some(played)
    }

    /// The game as it is saved, less the names. Only under a clock does it have times, since any
    /// other game repeats to the byte.
    pub fn record(&self) -> Record {
        let mut record = Record::new(self.game.clone());
        (record.clocks, record.notes) = ([self.clock; 2], self.notes.clone());
        if let Some((seat, how)) = self.forfeit {
            let loser = if seat == Seat::First { self.first_color } else { !self.first_color };
            record.set_forfeit(loser, how);
        }
        record
    }

    /// The first player's tournament score. A forfeit costs all 64 discs.
    pub fn margin(&self) -> Margin {
        match self.forfeit {
            Some((Seat::First, _)) => Margin::MIN,
            Some((Seat::Second, _)) => Margin::MAX,
            None => self.game.position().final_margin(self.first_color),
        }
    }

    /// Who plays `color`.
    pub fn seat_of(&self, color: Color) -> Seat {
        if color == self.first_color { Seat::First } else { Seat::Second }
    }

    /// Counts the time of the move that is due.
    pub(crate) fn time_next_move(&mut self, time: Duration) {
        self.count_time(self.seat_of(self.game.position().turn), time);
        if self.clock.is_some() {
            self.notes.resize(self.game.moves().len() + 1, Note::default());
            self.notes[self.game.moves().len()].seconds = Some(time.as_micros() as f32 / 1e6);
        }
    }

    fn count_time(&mut self, seat: Seat, time: Duration) {
        let (thinking, clock) = (&mut self.thinking[seat as usize], self.clock.unwrap_or_default());
        let allowed = if thinking.moves == 0 { clock.main } else { clock.increment };
        *thinking += Thinking { moves: 1, time, allowed };
    }

    /// The first player's result in half points: 2 for a win, 1 for a draw.
    fn half_points(&self) -> usize {
        match self.margin().outcome() {
            Outcome::Win => 2,
            Outcome::Draw => 1,
            Outcome::Loss => 0,
        }
    }
}

/// One opening played twice: the first player has Black, then White.
#[derive(Clone, Debug)]
pub struct Pair(pub [PlayedGame; 2]);

impl Pair {
    /// The first player's result in half points: from 0 for two losses to 4 for two wins.
    pub fn half_points(&self) -> usize {
        self.0.iter().map(PlayedGame::half_points).sum()
    }
}
