//! Who has scored what against whom, from games that are played now or were saved.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    hash::{DefaultHasher, Hash, Hasher},
};

use outflank_records::Record;
use outflank_rules::Outcome;
use outflank_stats::{PairTally, Pairing};

use super::identity::MatchId;

/// A game between two players, who are known by their numbers.
#[derive(Clone, Copy, Hash)]
pub struct GameResult {
    black: usize,
    white: usize,
    /// 2 for a win and 1 for a draw.
    black_half_points: usize,
    /// Stands for its start and its moves.
    fingerprint: u64,
}

impl GameResult {
    /// None for a game that has no result.
    pub fn new(record: &Record, [black, white]: [usize; 2]) -> Option<Self> {
        let black_half_points = match record.black_outcome()? {
            Outcome::Win => 2,
            Outcome::Draw => 1,
            Outcome::Loss => 0,
        };
        let fingerprint = hash((record.game.start(), record.game.transcript()));
        Some(Self { black, white, black_half_points, fingerprint })
    }

    fn half_points_of(self, player: usize) -> usize {
        if player == self.black { self.black_half_points } else { 2 - self.black_half_points }
    }
}

/// A player's results against one opponent, or several.
#[derive(Clone, Copy, Default)]
pub struct Score {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// The units of evidence: pairs of games from one opening, and games that have no partner.
    pub tally: PairTally,
}

impl Score {
    pub fn games(self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// From 0 to 1, if there is a game.
    pub fn share(self) -> Option<f64> {
        let points = f64::from(self.wins) + f64::from(self.draws) / 2.0;
        (self.games() > 0).then(|| points / f64::from(self.games()))
    }

    fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, tally: self.tally.reversed(), ..self }
    }

    fn add(&mut self, other: Self) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
        self.tally += other.tally;
    }
}

/// All results. What repeats earlier games move for move is no new evidence, and counts once.
#[derive(Default)]
pub struct Standings {
    /// By the later player and the earlier, from the later one's side.
    meetings: BTreeMap<(usize, usize), Score>,
    seen: HashSet<u64>,
    /// Saved games whose partners have yet to come, by their matches and numbers.
    waiting: HashMap<(MatchId, usize), GameResult>,
}

impl Standings {
    /// Counts one game, or the two of a pair.
    pub fn add(&mut self, games: &[GameResult]) {
        if !self.seen.insert(hash(games)) {
            return;
        }
        let GameResult { black, white, .. } = games[0];
        let (later, earlier) = (black.max(white), black.min(white));
        let (score, mut half_points) = (self.meetings.entry((later, earlier)).or_default(), 0);
        for own in games.iter().map(|game| game.half_points_of(later)) {
            *[&mut score.losses, &mut score.draws, &mut score.wins][own] += 1;
            half_points += own;
        }
        score.tally.0[2 * half_points / games.len()] += 1;
    }

    /// Counts a saved game. If its `event` names one of Outflank's matches, it counts with the other
    /// game of its pair, or not at all.
    pub fn add_saved(&mut self, game: GameResult, event: Option<&str>) {
        let Some((id, number)) = event.and_then(MatchId::parse_event) else {
            return self.add(&[game]);
        };
        match self.waiting.remove(&(id, number ^ 1)) {
            Some(partner) if (partner.black, partner.white) == (game.white, game.black) => {
                // Black's number puts the two in one order, whichever came first.
                self.add(&if game.black > game.white { [game, partner] } else { [partner, game] });
            }
            _ => _ = self.waiting.insert((id, number), game),
        }
    }

    /// The saved games whose partners have not come.
    pub fn unpaired(&self) -> usize {
        self.waiting.len()
    }

    pub fn between(&self, player: usize, opponent: usize) -> Score {
        let of = |key| self.meetings.get(&key).copied();
        of((player, opponent)).or(of((opponent, player)).map(Score::reversed)).unwrap_or_default()
    }

    /// Each two players that have met, with the first one's results.
    pub fn meetings(&self) -> impl Iterator<Item = ((usize, usize), Score)> {
        self.meetings.iter().map(|(&players, &score)| (players, score))
    }

    /// All the results of each of players `0..players`.
    pub fn totals(&self, players: usize) -> Vec<Score> {
        let mut totals = vec![Score::default(); players];
        for ((first, second), score) in self.meetings() {
            totals[first].add(score);
            totals[second].add(score.reversed());
        }
        totals
    }

    pub fn pairings(&self) -> Vec<Pairing> {
        let pairing = |((first, second), Score { tally, .. })| Pairing { first, second, tally };
        self.meetings().map(pairing).collect()
    }

    /// The results among `players` alone, who are in rising order and are numbered anew from 0.
    pub fn among(&self, players: &[usize]) -> Self {
        let place = |player| players.binary_search(&player).ok();
        let renumber = |((first, second), score)| Some(((place(first)?, place(second)?), score));
        Self { meetings: self.meetings().filter_map(renumber).collect(), ..Self::default() }
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
