//! Numbered checkpoints, their matches, and the best of them. None of it affects training.

use std::collections::BTreeMap;

use outflank_arena::{
    derive_seed,
    stats::{PairTally, Pairing, Ratings},
};
use outflank_mcts::Evaluator;
use outflank_store::{Checkpoint, Metric, RatingMetric};

use crate::{
    Error, Event,
    error::Halt,
    sparring::{BASELINES, Opponent, Sparring},
    stream::Stream,
    trainer::Trainer,
};

/// A checkpoint plays this many of those just before it, and the best.
pub(crate) const OPPONENTS: u32 = 2;
/// Fewer pairs than this say next to nothing.
const FEWEST_PAIRS: u32 = 8;
/// The pairs against a baseline are a quarter of those against a checkpoint, up to this many.
const MOST_BASELINE_PAIRS: u32 = 32;
/// The searched moves of a pair of games, about.
const MOVES_PER_PAIR: f64 = 100.0;
/// The most simulations for each thread between two pause points: a tenth of a second for a pattern
/// network.
const SLICE_SIMULATIONS: f64 = 100_000.0;
/// Likewise, simulations times the weights that each one uses: about two seconds for a ResNet.
const SLICE_WORK: f64 = 4e9;

impl Trainer<'_> {
    fn last_checkpoint(&self) -> Checkpoint {
        *self.progress.status.checkpoints.last().expect("a run starts with a checkpoint")
    }

    pub(crate) fn checkpoint_is_due(&self) -> bool {
        self.progress.status.games >= self.config.checkpoint_after(self.last_checkpoint().games)
    }

    /// Stores and rates the learner's weights, unless the last checkpoint already has them.
    pub(crate) fn add_checkpoint(&mut self) -> Result<(), Halt> {
        let last = self.last_checkpoint();
        if self.progress.status.games > last.games {
            self.check_weights()?;
            self.games.sync()?;
            let crc32 = self.store.write_checkpoint(last.number + 1, &self.network())?;
            self.progress.status.add_checkpoint(crc32);
        }
        self.rate_checkpoint()
    }

    /// Plays what is left of the last checkpoint's matches, and rates all checkpoints anew.
    pub(crate) fn rate_checkpoint(&mut self) -> Result<(), Halt> {
        let checkpoint = self.last_checkpoint();
        if checkpoint.rating.is_some() {
            return Ok(());
        }
        let (number, best) = (checkpoint.number, self.progress.status.best);
        let mut opponents: Vec<u32> = (number.saturating_sub(OPPONENTS)..number).collect();
        opponents.extend(Some(best).filter(|best| !opponents.contains(best)));
        let previous = self.progress.status.checkpoints[number as usize - 1];
        let work =
            (checkpoint.simulations - previous.simulations) as f64 * self.config.rating.work_share;
        let pairs = (work / self.pair_simulations() / opponents.len() as f64) as u32;

        // The file may have been damaged while the run was stopped, and the learner still has it.
        let network = self.device.evaluator(self.network().into());
        for opponent in opponents {
            match self.store.checkpoint(opponent) {
                Ok(other) => self.play_match(
                    [&*network, &*self.device.evaluator(other.into())],
                    [number, opponent],
                    pairs.max(FEWEST_PAIRS),
                )?,
                Err(error) if error.is_loss() => (self.observer)(Event::Damage(&error)),
                Err(error) => return Err(error.into()),
            }
        }
        let pairs = (pairs / 4).clamp(FEWEST_PAIRS, MOST_BASELINE_PAIRS);
        let baselines = self.play_baselines(&*network, pairs)?;
        Ok(self.update_ratings(baselines)?)
    }

    fn pair_simulations(&self) -> f64 {
        MOVES_PER_PAIR * f64::from(self.config.rating.simulations + 1)
    }

    fn pairing(&mut self, numbers: [u32; 2]) -> &mut Pairing {
        let [first, second] = numbers.map(|number| number as usize);
        let pairings = &mut self.progress.pairings;
        match pairings.iter().position(|pairing| (pairing.first, pairing.second) == (first, second))
        {
            Some(index) => &mut pairings[index],
            None => pairings.push_mut(Pairing { first, second, tally: PairTally::default() }),
        }
    }

    fn play_match(
        &mut self,
        networks: [&dyn Evaluator; 2],
        numbers: [u32; 2],
        pairs: u32,
    ) -> Result<(), Halt> {
        let seed =
            derive_seed(Stream::Rating(numbers[0]).seed(self.config.seed), numbers[1].into());
        let [network, opponent] = networks;
        let simulations = self.config.rating.simulations;
        let sparring = Sparring::new(network, Opponent::Network(opponent), simulations, seed);
        let by_size = SLICE_WORK / self.config.architecture().dense_len() as f64;
        let slice = (SLICE_SIMULATIONS.min(by_size) / self.pair_simulations()).ceil() as u32;
        let slice = slice * rayon::current_num_threads() as u32;
        let pairs = pairs.min(sparring.most_pairs());
        let done = self.pairing(numbers).tally.pairs();
        for start in (done..pairs).step_by(slice as usize) {
            self.pause_point()?;
            let played = sparring.play(start..pairs.min(start + slice), &self.stop)?;
            let tally = &mut self.pairing(numbers).tally;
            played.iter().for_each(|pair| tally.record(pair));
        }
        Ok(())
    }

    /// Every checkpoint gets the same openings, so that their scores differ less by chance.
    fn play_baselines(
        &mut self,
        network: &dyn Evaluator,
        pairs: u32,
    ) -> Result<BTreeMap<String, f64>, Halt> {
        let seed = Stream::Rating(0).seed(self.config.seed);
        let simulations = self.config.rating.simulations;
        let mut scores = BTreeMap::new();
        for (name, baseline) in BASELINES {
            self.pause_point()?;
            let sparring = Sparring::new(network, Opponent::Baseline(baseline), simulations, seed);
            let mut tally = PairTally::default();
            sparring.play(0..pairs, &self.stop)?.iter().for_each(|pair| tally.record(pair));
            scores.insert(name.to_owned(), tally.score());
        }
        Ok(scores)
    }

    fn update_ratings(&mut self, baselines: BTreeMap<String, f64>) -> Result<(), Error> {
        let newest @ Checkpoint { number, .. } = self.last_checkpoint();
        let (status, pairings) = (&mut self.progress.status, &self.progress.pairings);
        let ratings = fit(status.checkpoints.len(), pairings);
        for checkpoint in &mut status.checkpoints {
            let number = checkpoint.number as usize;
            checkpoint.rating = Some(ratings.difference(number, 0));
            checkpoint.gain = number.checked_sub(1).map(|last| ratings.difference(number, last));
        }
        // Only the new checkpoint and its opponents have new evidence, and are sure to be stored.
        let own = || pairings.iter().filter(|pairing| pairing.first == number as usize);
        let met = own().filter(|pairing| pairing.tally.pairs() > 0).map(|pairing| pairing.second);
        let elo = |number: &usize| ratings.difference(*number, 0).elo;
        let best = met.chain([number as usize]).max_by(|a, b| elo(a).total_cmp(&elo(b)));
        status.best = best.map_or(number, |best| best as u32);

        let [rating, gain] =
            [0, number as usize - 1].map(|other| ratings.difference(number as usize, other));
        let mut metric = RatingMetric::new(newest, rating, gain);
        metric.rating_games = own().map(|pairing| 2 * u64::from(pairing.tally.pairs())).sum();
        (metric.best, metric.baselines) = (status.best, baselines);
        self.store.write_status(status)?;
        (self.observer)(Event::Rated(&metric));
        Ok(self.metrics.append(&Metric::Rating(metric))?)
    }
}

/// Rates checkpoints `0..count`. One whose opponents were all damaged is taken to be level with the
/// one before it.
fn fit(count: usize, pairings: &[Pairing]) -> Ratings {
    let played = |number| pairings.iter().any(|p| p.first == number && p.tally.pairs() > 0);
    let level = |first| Pairing { first, second: first - 1, tally: PairTally([0, 0, 1, 0, 0]) };
    let stand_ins = (1..count).filter(|&number| !played(number)).map(level);
    let pairings: Vec<_> = pairings.iter().copied().chain(stand_ins).collect();
    Ratings::fit(count, &pairings).expect("each is linked to one before it")
}
