//! Refereeing one game, and one pair of games.

use std::{
    ops::AddAssign,
    time::{Duration, Instant},
};

use outflank_rules::{Color, Game, IllegalMove, Margin, Outcome};

use crate::{Player, PlayerError, derive_seed};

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
#[non_exhaustive]
pub struct Thinking {
    /// How many moves it chose.
    pub moves: u64,
    /// The wall time that they took together.
    pub time: Duration,
}

impl Thinking {
    /// The mean time of a move.
    pub fn per_move(self) -> Duration {
        self.time.div_f64(self.moves.max(1) as f64)
    }
}

impl AddAssign for Thinking {
    fn add_assign(&mut self, other: Self) {
        self.moves += other.moves;
        self.time += other.time;
    }
}

/// A game played to its end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayedGame {
    /// All its moves, the opening's included.
    pub game: Game,
    /// The colour that the first player had.
    pub first_color: Color,
    /// The first player's time, then the second's.
    pub thinking: [Thinking; 2],
}

impl PlayedGame {
    /// The first player's tournament score.
    pub fn margin(&self) -> Margin {
        self.game.position().final_margin(self.first_color)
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

/// A game that could not be finished.
#[derive(Debug, thiserror::Error)]
#[error("{fault}; {}", so_far(.game))]
#[non_exhaustive]
pub struct GameError {
    /// The player at fault.
    pub seat: Seat,
    /// What it did.
    pub fault: Fault,
    /// The game up to the fault.
    pub game: Game,
}

fn so_far(game: &Game) -> String {
    match game.moves() {
        [] => "no move had been played".to_owned(),
        _ => format!("the game so far: {}", game.transcript()),
    }
}

/// What a player did to end a game early.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It gave no move.
    #[error("{0}")]
    Failed(PlayerError),
    /// It gave a move against the rules.
    #[error("it played an illegal move: {0}")]
    Illegal(IllegalMove),
}

/// Plays `opening` with both colours. Apart from the thinking times, the result is a function of
/// the players' settings, the opening and the seed.
///
/// ```
/// use outflank_arena::{Openings, baselines::{AlphaBeta, Random}, play_pair};
///
/// let openings = Openings::built_in();
/// let pair = play_pair(&mut AlphaBeta::new(2, 8), &mut Random::new(), openings.get(0), 1)?;
/// assert_eq!(pair.half_points(), 4);
/// # Ok::<(), outflank_arena::GameError>(())
/// ```
pub fn play_pair(
    first: &mut dyn Player,
    second: &mut dyn Player,
    opening: &Game,
    seed: u64,
) -> Result<Pair, GameError> {
    let mut play = |first_color| play_game([first, second], first_color, opening, seed);
    Ok(Pair([play(Color::Black)?, play(Color::White)?]))
}

/// Plays one of the two games of the pair that has this opening and seed.
pub(crate) fn play_game(
    players: [&mut dyn Player; 2],
    first_color: Color,
    opening: &Game,
    seed: u64,
) -> Result<PlayedGame, GameError> {
    let mut game = opening.clone();
    let mut thinking = [Thinking::default(); 2];
    let blame = |seat, fault, game: &Game| GameError { seat, fault, game: game.clone() };

    let game_seed = derive_seed(seed, first_color as u64);
    for seat in [Seat::First, Seat::Second] {
        players[seat as usize]
            .new_game(derive_seed(game_seed, seat as u64))
            .map_err(|error| blame(seat, Fault::Failed(error), &game))?;
    }
    while !game.is_over() {
        game.pass_if_forced();
        let seat = if game.position().turn == first_color { Seat::First } else { Seat::Second };
        let started = Instant::now();
        let square = players[seat as usize]
            .choose(&game)
            .map_err(|error| blame(seat, Fault::Failed(error), &game))?;
        thinking[seat as usize] += Thinking { moves: 1, time: started.elapsed() };
        game.play(square.into()).map_err(|error| blame(seat, Fault::Illegal(error), &game))?;
    }
    Ok(PlayedGame { game, first_color, thinking })
}
