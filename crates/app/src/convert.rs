//! Writing games in another format, or as training data.

use std::path::Path;

use outflank_records::{
    Format,
    npz::{self, Sample},
};
use outflank_store::{Metric, Run, SelfPlayGame};
use outflank_trainer::Config;

use crate::{
    Error,
    game_file::{Entry, GameSource},
    output::{OutputFile, check_name_for_games},
};

/// What games can be written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Text.
    Text(Format),
    /// Training data for numpy.
    Npz,
}

/// Writes the games of `source`, which was opened from `input`, to a file or to standard output.
/// [`GameSource::finish`] then tells whether any was left out.
pub fn convert(
    source: &mut GameSource,
    input: &Path,
    target: Target,
    out: Option<&Path>,
    warn: &mut dyn FnMut(String),
) -> Result<(), Error> {
    if let (Target::Text(_), Some(out)) = (target, out) {
        check_name_for_games(out)?;
    }
    let mut next = Some(source.first(warn)?);
    let mut file = out.map_or(Ok(OutputFile::stdout()), |out| OutputFile::create(out, &[input]))?;
    if let Target::Text(format) = target {
        while let Some(entry) = next {
            match format.write(&entry.record) {
                Ok(text) => file.write(|out| out.write_all(text.as_bytes()))?,
                Err(fault) => source.reject(&entry, fault, warn),
            }
            next = source.next(warn)?;
        }
    } else {
        let cannot_spool = |error| Error::writing("a temporary file", error);
        let (sampler, mut writer) =
            (Sampler::of(source)?, npz::Writer::new().map_err(cannot_spool)?);
        while let Some(entry) = next {
            sampler
                .samples(&entry)
                .iter()
                .try_for_each(|it| writer.push(it))
                .map_err(cannot_spool)?;
            next = source.next(warn)?;
        }
        file.write(|out| writer.finish(out).map(drop))?;
    }
    if source.good() == 0 { Ok(()) } else { file.finish() }
}

/// Turns the games of one source into training samples.
#[derive(Default)]
pub struct Sampler {
    /// The games in a generation.
    size: u64,
    /// The first games of some generations, rising, each with its generation's number. The size
    /// alone is not enough, since a run that was extended has a short generation where it ended.
    starts: Vec<(u64, u64)>,
}

impl Sampler {
    /// For the games of `source`.
    pub fn of(source: &GameSource) -> Result<Self, Error> {
        source.run.as_ref().map_or(Ok(Self::default()), Self::of_run)
    }

    fn of_run(run: &Run) -> Result<Self, Error> {
        let starts = run.metrics()?.into_iter().filter_map(|metric| match metric {
            Metric::Training(totals) => Some((totals.games, totals.generations)),
            _ => None,
        });
        Ok(Self { size: Config::of_run(run)?.generation.games, starts: starts.collect() })
    }

    /// The searched positions of a self-play game, or all those of any other.
    pub fn samples(&self, entry: &Entry) -> Vec<Sample> {
        let Some(self_play) = &entry.self_play else {
            return Sample::from_game(&entry.record.game, entry.index).collect();
        };
        let mut samples = searched_positions(self_play, entry.index);
        let generation = Some(self.generation(entry.index));
        samples.iter_mut().for_each(|sample| sample.generation = generation);
        samples
    }

    fn generation(&self, game: u64) -> u64 {
        let earlier = &self.starts[..self.starts.partition_point(|&(first, _)| first <= game)];
        let (first, generation) = earlier.last().copied().unwrap_or_default();
        generation + (game - first) / self.size.max(1)
    }
}

/// The samples of a game that was just played, or that the store has checked.
pub(crate) fn searched_positions(self_play: &SelfPlayGame, number: u64) -> Vec<Sample> {
    let game = self_play.to_game().expect("its moves are legal");
    let (turns, _) = self_play.replay().expect("its targets fit its moves");
    let mut samples: Vec<_> = Sample::from_game(&game, number).collect();
    samples.drain(..samples.len() - turns.len());
    for (sample, turn) in samples.iter_mut().zip(turns) {
        (sample.policy, sample.value) = (turn.probabilities().collect(), Some(turn.value));
    }
    samples
}
