//! Who has scored what against whom, from games that are played now or were saved.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    hash::{DefaultHasher, Hash, Hasher},
};

use outflank_records::Record;
use outflank_rules::Outcome;
use outflank_stats::{PairTally, Pairing};
use serde::Serialize;

use crate::match_tag::MatchTag;

/// A game between two players, who are known by their numbers.
#[derive(Clone, Copy, Hash)]
pub(crate) struct GameResult {
    black: usize,
    white: usize,
    /// 2 for a win and 1 for a draw.
    black_half_points: usize,
    /// Stands for its start and its moves.
    moves: u64,
    /// Whether it has all its moves. Without them, nothing shows that it repeats another.
    is_whole: bool,
}

impl GameResult {
    /// None for a game that has no result.
    pub(crate) fn new(record: &Record, [black, white]: [usize; 2]) -> Option<Self> {
        let black_half_points = match record.black_outcome()? {
            Outcome::Win => 2,
            Outcome::Draw => 1,
            Outcome::Loss => 0,
        };
        let moves = hash((record.game.start(), record.game.transcript()));
        Some(Self { black, white, black_half_points, moves, is_whole: record.game.is_over() })
    }

    fn half_points_of(self, player: usize) -> usize {
        if player == self.black { self.black_half_points } else { 2 - self.black_half_points }
    }
}

/// A player's results against one opponent, or several.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Score {
    /// Games played.
    pub games: u32,
    /// Games won.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost.
    pub losses: u32,
    /// The share of the points, from 0 to 1, if there is a game.
    pub score: Option<f64>,
}

impl Score {
    fn new([losses, draws, wins]: [u32; 3]) -> Self {
        let (games, points) = (wins + draws + losses, f64::from(wins) + f64::from(draws) / 2.0);
        Self { games, wins, draws, losses, score: (games > 0).then(|| points / f64::from(games)) }
    }

    /// The same games from the other side.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self::new([self.wins, self.draws, self.losses])
    }

    fn add(&mut self, Self { wins, draws, losses, .. }: Self) {
        *self = Self::new([self.losses + losses, self.draws + draws, self.wins + wins]);
    }
}

/// All results. What repeats earlier games move for move is no new evidence, and counts once.
#[derive(Default)]
pub(crate) struct Standings {
    /// By the later player and the earlier, from the later one's side. The tally has the units of
    /// evidence: pairs of games from one opening, and games that have no partner.
    meetings: BTreeMap<(usize, usize), (Score, PairTally)>,
    seen: HashSet<u64>,
    /// How many games were left out as repeats.
    pub(crate) repeats: usize,
    /// Saved games whose partners have yet to come, by their matches and numbers.
    waiting: HashMap<(u64, usize), GameResult>,
}

impl Standings {
    /// Counts one game, or the two of a pair.
    pub(crate) fn add(&mut self, games: &[GameResult]) {
        let GameResult { black, white, is_whole, .. } = games[0];
        if (is_whole || games.len() == 2) && !self.seen.insert(hash(games)) {
            self.repeats += games.len();
            return;
        }
        let (later, earlier) = (black.max(white), black.min(white));
        let (mut outcomes, mut half_points) = ([0; 3], 0);
        for own in games.iter().map(|game| game.half_points_of(later)) {
            outcomes[own] += 1;
            half_points += own;
        }
        let (score, tally) = self.meetings.entry((later, earlier)).or_default();
        score.add(Score::new(outcomes));
        tally.record(2 * half_points / games.len());
    }

    /// Counts a saved game. One of Outflank's counts with the other game of its pair, or not at all.
    pub(crate) fn add_saved(&mut self, game: GameResult, tag: Option<MatchTag>) {
        let Some(MatchTag { id, number, .. }) = tag else { return self.add(&[game]) };
        match self.waiting.remove(&(id, number ^ 1)) {
            Some(partner) if (partner.black, partner.white) == (game.white, game.black) => {
                // Black's number puts the two in one order, whichever came first.
                self.add(&if game.black > game.white { [game, partner] } else { [partner, game] });
            }
            _ => _ = self.waiting.insert((id, number), game),
        }
    }

    /// The saved games whose partners have not come.
    pub(crate) fn unpaired(&self) -> usize {
        self.waiting.len()
    }

    /// How many games a later player has played against an earlier.
    pub(crate) fn games_between(&self, players: (usize, usize)) -> u32 {
        self.meetings.get(&players).map_or(0, |(score, _)| score.games)
    }

    /// Each two players that have met, with the first one's results.
    pub(crate) fn meetings(&self) -> impl Iterator<Item = (Pairing, Score)> {
        let meetings = self.meetings.iter();
        meetings
            .map(|(&(first, second), &(score, tally))| (Pairing { first, second, tally }, score))
    }

    /// All the results of each of players `0..players`.
    pub(crate) fn totals(&self, players: usize) -> Vec<Score> {
        let mut totals = vec![Score::default(); players];
        for (Pairing { first, second, .. }, score) in self.meetings() {
            totals[first].add(score);
            totals[second].add(score.reversed());
        }
        totals
    }

    pub(crate) fn pairings(&self) -> Vec<Pairing> {
        self.meetings().map(|(pairing, _)| pairing).collect()
    }

    /// The results among `players` alone, who are in rising order and are numbered anew from 0.
    pub(crate) fn among(&self, players: &[usize]) -> Self {
        let place = |player| players.binary_search(&player).ok();
        let renumber = |((first, second), score)| Some(((place(first)?, place(second)?), score));
        Self {
            meetings: self.meetings.clone().into_iter().filter_map(renumber).collect(),
            ..Self::default()
        }
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
