//! The replay buffer: a window of the newest games as samples, and which of them each generation learns.
//!
//! Samples are not drawn at random, which would miss a third of them at one use each. As a game
//! ages through the window it passes evenly spaced stations, and each station takes a different
//! one of its positions. So every position has been used equally often when its game leaves the
//! window, and a batch's positions come from games all over it.

use std::{collections::VecDeque, ops::Range};

use outflank_net::tasks::{Part, spread};
use outflank_store::SelfPlayGame;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use crate::{
    config::ReplayConfig,
    stream::Stream,
    targets::{GameSamples, Sample, Targets},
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

    /// Adds games, from number `first` on, with their targets.
    pub(crate) fn extend(&mut self, first: u64, games: Vec<SelfPlayGame>, targets: Targets) {
        let samples = spread(Part::Sampling, games, |game| targets.of(&game));
        (first..).zip(samples).for_each(|(number, game)| self.add(number, game));
    }

    fn get(&self, number: u64) -> Option<&GameSamples> {
        self.games.get(number.checked_sub(self.first)? as usize)
    }

    /// Whether any game before number `end` that it should hold was lost.
    pub(crate) fn lacks_any(&self, end: u64) -> bool {
        (self.first..end).any(|number| self.get(number).is_none_or(|game| game.samples.is_empty()))
    }

    pub(crate) fn census(&self, generation: &Range<u64>) -> Census {
        let games = || generation.clone().filter_map(|number| self.get(number));
        Census {
            positions: games().map(|game| game.samples.len() as u64).sum(),
            simulations: games().map(|game| u64::from(game.simulations)).sum(),
        }
    }

    /// The share of distinct positions, up to symmetry, in a generation's first games.
    pub(crate) fn variety(&self, generation: &Range<u64>) -> f64 {
        let games = generation.clone().take(VARIETY_GAMES).filter_map(|number| self.get(number));
        let mut boards = spread(Part::Sampling, games, |game| {
            let boards = game.samples.iter().map(|sample| sample.board.canonical());
            Vec::from_iter(boards.map(|board| (board.mover().0, board.opponent().0)))
        })
        .concat();
        let positions = boards.len().max(1);
        boards.sort_unstable();
        boards.dedup();
        boards.len() as f64 / positions as f64
    }

    /// The samples that fall due with the generation of `games`, in batches of about `size`. Each
    /// station's games go to the batches in turn, so each batch can be gathered by itself.
    pub(crate) fn due(&self, games: &Range<u64>, size: usize, seed: u64) -> Vec<Vec<Sample>> {
        let count = (self.config.reuse * STATIONS_PER_USE as f64).round() as u64;
        let stations = Vec::from_iter((0..count).map(|station| {
            let passed = |games: u64| games - self.config.window(games) * station / count;
            passed(games.start)..passed(games.end)
        }));
        let visits: u64 = stations.iter().map(|games| games.end.saturating_sub(games.start)).sum();
        let positions = self.census(games).positions as f64 / (games.end - games.start) as f64;
        let samples = visits as f64 * positions / STATIONS_PER_USE as f64;
        let batches = ((samples / size as f64).round() as u64).max(1);

        let mut rng = Stream::Shuffle(games.start).rng(seed);
        let turns = Vec::from_iter(stations.iter().map(|_| rng.random_range(0..batches)));
        let seeds = (0..batches).map(|batch| (batch, rng.random()));
        let mut batches = spread(Part::Sampling, seeds, |(batch, seed)| {
            let mut due = Vec::with_capacity(size + size / 4);
            for (station, (games, turn)) in (0..).zip(stations.iter().zip(&turns)) {
                let first = games.start + (batch + turn) % batches;
                for number in (first..games.end).step_by(batches as usize) {
                    let position = ((station * STRIDE + number * 27) % STATIONS_PER_USE) as usize;
                    due.extend(self.get(number).and_then(|game| game.samples.get(position)));
                }
            }
            due.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
            due
        });
        batches.retain(|batch| !batch.is_empty());
        batches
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

    use outflank_rules::Board;

    use super::*;
    use crate::{Config, selfplay::random_games};

    #[test]
    fn a_game_played_twice_halves_the_variety() {
        let (game, mut replay) = (
            &random_games(Config::default().selfplay, 1)[0],
            ReplayBuffer::new(Config::default().replay, 0),
        );
        (0..2).for_each(|number| replay.add(number, Targets::new(&Config::default()).of(game)));
        assert_eq!([0..1, 0..2].map(|games| replay.variety(&games)), [1.0, 0.5]);
        let twice = replay.census(&(0..2));
        assert_eq!(twice.positions, 2 * game.positions() as u64);
        assert_eq!(twice.simulations, 2 * u64::from(game.simulations()));
    }

    #[test]
    fn batches_have_about_their_size_and_positions_from_all_over_a_game() {
        let mut replay = ReplayBuffer::new(Config::default().replay, 0);
        replay.extend(
            0,
            random_games(Config::default().selfplay, 256),
            Targets::new(&Config::default()),
        );
        // Numbers of batches that share factors with the number of stations.
        for size in [810, 1620, 6480] {
            for batch in replay.due(&(0..256), size, 1) {
                assert!(batch.len().abs_diff(size) < size / 5, "{} for {size}", batch.len());
                let odd = batch.iter().filter(|sample| sample.board.empties() % 2 == 1).count();
                assert!((batch.len() / 4..3 * batch.len() / 4).contains(&odd));
            }
        }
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
            for sample in replay.due(&(start..start + 10), 100, 1).concat() {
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
