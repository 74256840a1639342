//! The replay window: the newest games as samples, and which of them each generation learns.
//!
//! Samples are not drawn at random, which would miss a third of them at one use each. As a game
//! ages through the window it passes evenly spaced stations, and each station takes a different
//! one of its positions. So every position is used equally often, and a batch's positions come
//! from games all over the window.

use std::{
    collections::{HashSet, VecDeque},
    ops::Range,
};

use outflank_net::Example;
use outflank_rules::{Board, Outcome};
use outflank_store::SelfPlayGame;
use rand::seq::SliceRandom;

use crate::{config::ReplayConfig, stream::Stream};

/// This many stations use each position once: no game has more.
const STATIONS_PER_USE: u64 = 64;
/// Odd, so that its multiples reach every position; near the golden section, so that stations in
/// a row take positions far apart.
const STRIDE: u64 = 39;
/// Makes a sample 48 bytes. The rare board with more moves is learnt from on its first ones.
const MOST_MOVES: usize = 26;
/// More games share more positions, so variety is comparable only over an equal number of them.
const VARIETY_GAMES: usize = 100;

/// A position and its targets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    board: Board,
    margin: f32,
    outcome: Outcome,
    moves: u8,
    policy: [u8; MOST_MOVES],
}

impl Sample {
    pub(crate) fn example(&self) -> Example<'_> {
        let policy = &self.policy[..self.moves.into()];
        Example::new(self.board, policy, self.margin, self.outcome)
    }
}

/// A game's positions, with TD(λ) returns over the searches' values as their margins.
fn samples(game: &SelfPlayGame, lambda: f32) -> Box<[Sample]> {
    let Ok((turns, mut result)) = game.replay() else { return Box::default() };
    let mut samples = Vec::with_capacity(turns.len());
    // Both this and `result` are for the mover of the next turn.
    let mut following = f32::from(result);
    for turn in turns.iter().rev() {
        if !turn.moves_again {
            (following, result) = (-following, -result);
        }
        // Only the surprise after the move is passed back, and not what the move itself gave up:
        // a move played to explore then does not count against its position.
        following = (turn.value + lambda * (following - turn.move_value)).clamp(-64.0, 64.0);
        let moves = turn.policy.len().min(MOST_MOVES);
        let mut policy = [0; MOST_MOVES];
        policy[..moves].copy_from_slice(&turn.policy[..moves]);
        let outcome = result.outcome();
        samples.push(Sample {
            board: turn.board,
            margin: following,
            outcome,
            moves: moves as u8,
            policy,
        });
    }
    samples.into()
}

impl ReplayConfig {
    /// The games in the window when `games` have been played.
    pub(crate) fn window(&self, games: u64) -> u64 {
        ((games as f64 * self.window_share) as u64).min(self.window_games)
    }

    /// The oldest game that is still needed when `games` have been learnt.
    pub(crate) fn oldest_needed(&self, games: u64) -> u64 {
        games - self.window(games)
    }
}

pub(crate) struct Window {
    config: ReplayConfig,
    /// The number of the first of `games`.
    first: u64,
    /// Empty for a game that was lost with a damaged file.
    games: VecDeque<Stored>,
}

#[derive(Default)]
struct Stored {
    samples: Box<[Sample]>,
    simulations: u32,
}

impl Window {
    /// A window that holds nothing yet of a run that has learnt `games`.
    pub(crate) fn new(config: ReplayConfig, games: u64) -> Self {
        Self { config, first: config.oldest_needed(games), games: VecDeque::new() }
    }

    /// Adds a game. Numbers must rise.
    pub(crate) fn push(&mut self, number: u64, game: &SelfPlayGame) {
        self.games.resize_with((number - self.first) as usize, Stored::default);
        let samples = samples(game, self.config.lambda as f32);
        self.games.push_back(Stored { samples, simulations: game.simulations() });
    }

    fn get(&self, number: u64) -> Option<&Stored> {
        self.games.get(number.checked_sub(self.first)? as usize)
    }

    /// The positions and simulations of some games.
    pub(crate) fn count(&self, games: Range<u64>) -> (u64, u64) {
        games.filter_map(|number| self.get(number)).fold(
            (0, 0),
            |(positions, simulations), game| {
                (positions + game.samples.len() as u64, simulations + u64::from(game.simulations))
            },
        )
    }

    /// The share of distinct positions, up to symmetry, in the first of some games.
    pub(crate) fn variety(&self, games: Range<u64>) -> f64 {
        let games = games.take(VARIETY_GAMES).filter_map(|number| self.get(number));
        let boards: Vec<_> =
            games.flat_map(|game| &game.samples).map(|sample| sample.board.canonical()).collect();
        boards.iter().collect::<HashSet<_>>().len() as f64 / boards.len().max(1) as f64
    }

    /// The samples that fall due with the generation of `games`, shuffled.
    pub(crate) fn due(&self, games: Range<u64>, seed: u64) -> Vec<Sample> {
        let stations = (self.config.reuse * STATIONS_PER_USE as f64).round() as u64;
        let mut due = Vec::new();
        for station in 0..stations {
            let passed = |games: u64| games - self.config.window(games) * station / stations;
            for number in passed(games.start)..passed(games.end) {
                let position = ((station * STRIDE + number * 27) % STATIONS_PER_USE) as usize;
                due.extend(self.get(number).and_then(|game| game.samples.get(position)));
            }
        }
        due.shuffle(&mut Stream::Shuffle(games.start).rng(seed));
        due
    }

    /// Forgets the games that are not needed once `games` have been learnt.
    pub(crate) fn advance(&mut self, games: u64) {
        let oldest = self.config.oldest_needed(games);
        self.games.drain(..self.games.len().min((oldest - self.first) as usize));
        self.first = oldest;
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use outflank_mcts::Uniform;
    use outflank_rules::Game;

    use super::*;
    use crate::{Config, selfplay::Job};

    fn games(count: u64) -> Vec<SelfPlayGame> {
        let mut config = Config::default().selfplay;
        config.simulations = 2;
        Job { seed: 1, games: 0..count, config }.play(&Uniform, || false).unwrap()
    }

    #[test]
    fn with_true_values_every_target_is_the_result_for_its_mover_passes_and_draws_included() {
        let (mut passes, mut draws) = (0, 0);
        for played in games(200) {
            let mut game = Game::default();
            played.squares().for_each(|square| game.place(square).unwrap());
            let (mut record, mut results) = (SelfPlayGame::default(), Vec::new());
            for (position, mv) in game.turns() {
                let Some(square) = mv.square() else {
                    passes += 1;
                    continue;
                };
                let result = game.position().final_margin(position.turn);
                let policy = vec![0.5; position.board.legal_moves().len()];
                record.push(square, result.into(), result.into(), &policy, 0);
                results.push((f32::from(result), result.outcome()));
            }
            draws += usize::from(results[0].1 == Outcome::Draw);
            let targets: Vec<_> =
                samples(&record, 0.7).iter().rev().map(|s| (s.margin, s.outcome)).collect();
            assert_eq!(targets, results);
        }
        assert!(passes > 0 && draws > 0);
    }

    #[test]
    fn a_game_played_twice_halves_the_variety() {
        let (game, mut window) = (&games(1)[0], Window::new(Config::default().replay, 0));
        (0..2).for_each(|number| window.push(number, game));
        assert_eq!([window.variety(0..1), window.variety(0..2)], [1.0, 0.5]);
    }

    #[test]
    fn each_position_is_used_as_often_as_configured_and_the_window_stays_bounded() {
        let mut config = Config::default().replay;
        (config.reuse, config.window_share, config.window_games) = (2.0, 0.5, 40);
        let (games, mut window) = (games(200), Window::new(config, 0));
        let mut uses = HashMap::<Board, u32>::new();
        for start in (0..200).step_by(10) {
            (start..start + 10).for_each(|number| window.push(number, &games[number as usize]));
            for sample in window.due(start..start + 10, 1) {
                *uses.entry(sample.board).or_default() += 1;
            }
            window.advance(start + 10);
            assert!(window.games.len() <= 40);
        }
        for game in &games[..160] {
            let (turns, _) = game.replay().unwrap();
            // Earlier boards can occur in several games.
            assert!(turns.iter().filter(|t| t.board.empties() < 45).all(|t| uses[&t.board] == 2));
        }
    }
}
