//! Games as training data.

use outflank_app::{Error, game_file::Entry};
use outflank_records::npz::Sample;
use outflank_store::{Metric, Run};
use outflank_trainer::Config;

/// Which generation each game of a run belongs to.
pub struct Generations {
    size: u64,
    /// The first games of some generations, rising, each with its generation's number. The size
    /// alone is not enough, since a run that was extended has a short generation where it ended.
    starts: Vec<(u64, u64)>,
}

impl Generations {
    pub fn of(run: &Run) -> Result<Self, Error> {
        let size = Config::of_run(run)?.generation.games;
        let starts = run.metrics()?.into_iter().filter_map(|metric| match metric {
            Metric::Training(totals) => Some((totals.games, totals.generations)),
            _ => None,
        });
        Ok(Self { size: size.max(1), starts: starts.collect() })
    }

    fn of_game(&self, game: u64) -> u64 {
        let earlier = &self.starts[..self.starts.partition_point(|&(first, _)| first <= game)];
        let (first, generation) = earlier.last().copied().unwrap_or_default();
        generation + (game - first) / self.size
    }
}

/// The searched positions of a self-play game, or all those of any other.
pub fn samples(entry: &Entry, generations: Option<&Generations>) -> Vec<Sample> {
    let played: Vec<_> = Sample::from_game(&entry.record.game, entry.index).collect();
    let Some(self_play) = &entry.self_play else { return played };
    let (turns, _) = self_play.replay().expect("the store has replayed it");
    let generation = generations.map(|generations| generations.of_game(entry.index));
    let opening = played.len() - turns.len();
    let searched = played.into_iter().skip(opening).zip(turns);
    searched
        .map(|(mut sample, turn)| {
            (sample.policy, sample.value) = (turn.probabilities().collect(), Some(turn.value));
            sample.generation = generation;
            sample
        })
        .collect()
}
