//! The replay buffer: a window of the newest games as samples, and which of them each generation learns.
//!
//! Samples are not drawn at random, which would miss a third of them at one use each. As a game
//! ages through the window it passes evenly spaced stations, and each station takes a different
//! one of its positions. So every position has been used equally often when its game leaves the
//! window, and a batch's positions come from games all over it.

use std::{
    collections::{HashSet, VecDeque},
    ops::Range,
};

use rand::seq::SliceRandom;

use crate::{
    config::ReplayConfig,
    stream::Stream,
    targets::{GameSamples, Sample},
};

/// This many stations use each position once: no game has more.
const STATIONS_PER_USE: u64 = 64;
/// Odd, so that its multiples reach every position; near the golden section, so that stations in
/// a row take positions far apart.
const STRIDE: u64 = 39;
/// More games share more positions, so variety is comparable only over an equal number of them.
const VARIETY_GAMES: usize = 100;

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

pub(crate) struct ReplayBuffer {
    config: ReplayConfig,
    /// The number of the first of `games`.
    first: u64,
    games: VecDeque<GameSamples>,
}

/// What a generation's games come to.
pub(crate) struct Census {
    pub(crate) positions: u64,
    pub(crate) simulations: u64,
    /// The share of distinct positions, up to symmetry, in its first games.
    pub(crate) variety: f64,
}

impl ReplayBuffer {
    /// A buffer that holds nothing yet of a run that has learnt `games`.
    pub(crate) fn new(config: ReplayConfig, games: u64) -> Self {
        Self { config, first: config.oldest_needed(games), games: VecDeque::new() }
    }

    /// Adds a game. Numbers must rise.
    pub(crate) fn add(&mut self, number: u64, game: GameSamples) {
        self.games.resize_with((number - self.first) as usize, GameSamples::default);
        self.games.push_back(game);
    }

    fn get(&self, number: u64) -> Option<&GameSamples> {
        self.games.get(number.checked_sub(self.first)? as usize)
    }

    /// Whether any game before number `end` that it should hold was lost.
    pub(crate) fn lacks_any(&self, end: u64) -> bool {
        (self.first..end).any(|number| self.get(number).is_none_or(|game| game.samples.is_empty()))
    }

    pub(crate) fn census(&self, generation: &Range<u64>) -> Census {
        let games = |most| generation.clone().take(most).filter_map(|number| self.get(number));
        let first = games(VARIETY_GAMES).flat_map(|game| &game.samples);
        let boards: Vec<_> = first.map(|sample| sample.board.canonical()).collect();
        Census {
            positions: games(usize::MAX).map(|game| game.samples.len() as u64).sum(),
            simulations: games(usize::MAX).map(|game| u64::from(game.simulations)).sum(),
            variety: boards.iter().collect::<HashSet<_>>().len() as f64
                / boards.len().max(1) as f64,
        }
    }

    /// The samples that fall due with the generation of `games`, shuffled.
    pub(crate) fn due(&self, games: &Range<u64>, seed: u64) -> Vec<Sample> {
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

/// Splits samples into equal batches of about `size`.
pub(crate) fn batches(samples: &[Sample], size: usize) -> impl Iterator<Item = &[Sample]> {
    let count = ((samples.len() + size / 2) / size).max(1);
    samples.chunks(samples.len().div_ceil(count).max(1))
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use outflank_rules::Board;

    use super::*;
    use crate::{Config, selfplay::random_games, targets::Targets};

    #[test]
    fn a_game_played_twice_halves_the_variety() {
        let (game, mut replay) = (
            &random_games(Config::default().selfplay, 1)[0],
            ReplayBuffer::new(Config::default().replay, 0),
        );
        (0..2).for_each(|number| replay.add(number, Targets::new(&Config::default()).of(game)));
        let [once, twice] = [0..1, 0..2].map(|games| replay.census(&games));
        assert_eq!([once.variety, twice.variety], [1.0, 0.5]);
        assert_eq!(twice.positions, 2 * game.positions() as u64);
        assert_eq!(twice.simulations, 2 * u64::from(game.simulations()));
    }

    #[test]
    fn a_position_is_used_as_often_as_configured_by_the_time_that_it_leaves_the_window() {
        let mut config = Config::default().replay;
        (config.reuse, config.window_share, config.window_games) = (2.0, 0.5, 40);
        let (games, mut replay) =
            (random_games(Config::default().selfplay, 200), ReplayBuffer::new(config, 0));
        let mut uses = HashMap::<Board, u32>::new();
        for start in (0..200).step_by(10) {
            for number in start..start + 10 {
                replay.add(number, Targets::new(&Config::default()).of(&games[number as usize]));
            }
            for sample in replay.due(&(start..start + 10), 1) {
                *uses.entry(sample.board).or_default() += 1;
            }
            replay.advance(start + 10);
            assert!(replay.games.len() <= 40);
        }
        let uses_in = |games: &[outflank_store::SelfPlayGame]| -> Vec<u32> {
            let turns = games.iter().flat_map(|game| game.replay().unwrap().0);
            // Earlier boards can occur in several games.
            let late = turns.filter(|turn| turn.board.empties() < 45);
            late.map(|turn| uses.get(&turn.board).copied().unwrap_or(0)).collect()
        };
        assert!(uses_in(&games[..160]).iter().all(|&uses| uses == 2));
        // The games that are still in the window have had half of their uses.
        let waiting = uses_in(&games[160..]);
        let mean = f64::from(waiting.iter().sum::<u32>()) / waiting.len() as f64;
        assert!((mean - 1.0).abs() < 0.1, "{mean}");
    }
}
