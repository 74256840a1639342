//! The games by which one checkpoint is judged, played in slices that can be given up at any time.

use std::{
    collections::{BTreeMap, VecDeque},
    ops::Range,
    sync::Arc,
};

use outflank_arena::{
    Entrant, Openings, Stop,
    baselines::{AlphaBeta, Positional},
    derive_seed, play_pair,
};
use outflank_mcts::{Effort, Evaluator, PlayerSettings, SearchPlayer};
use outflank_net::{
    Device,
    tasks::{Part, spread},
};
use outflank_stats::PairTally;
use outflank_store::{RatingMatch, Status};

use super::{
    choice::Contenders,
    exam::Examiner,
    fixtures::{FEWEST_PAIRS, Fixtures, pair_simulations},
    opponents::{halfway, is_spared, newest},
};
use crate::{Config, Event, error::Halt, recorder::RunRecorder, stream::Stream};

/// The rungs of the ladder that tell a young network's progress, and cost next to nothing.
pub(super) const BASELINES: [(&str, &dyn Entrant); 3] = [
    ("positional", &Positional::new),
    ("alphabeta,depth=2,exact=6", &|| AlphaBeta::new(2, 6)),
    ("alphabeta,depth=4,exact=10", &|| AlphaBeta::new(4, 10)),
];
/// The most simulations for each thread in a slice: a tenth of a second for a pattern network.
const SLICE_SIMULATIONS: f64 = 100_000.0;
/// Likewise, simulations times the weights that each one uses: about two seconds for a ResNet.
const SLICE_WORK: f64 = 4e9;
/// The most pairs between two looks at a closing match.
const ROUND_PAIRS: u32 = 32;

/// What is left to do, a step at a time.
#[derive(Clone, Copy)]
enum Step {
    /// Reading all of its opponents, at once.
    Load,
    /// A slice against an earlier checkpoint, until the match has this many pairs.
    Checkpoint { opponent: u32, pairs: u32 },
    /// The solved suite.
    Exam,
    /// A whole match.
    Baseline(&'static str, &'static dyn Entrant),
    /// A round of a match that is undecided, until none is.
    Closing,
}

/// The newest checkpoint's matches.
pub(crate) struct Rating<'a> {
    config: &'a Config,
    device: Device,
    number: u32,
    /// The networks at hand, by checkpoint. Its own comes from the learner if that still has it,
    /// since the file may have been damaged.
    networks: BTreeMap<u32, Arc<dyn Evaluator>>,
    fixtures: Fixtures,
    steps: VecDeque<Step>,
    /// The checkpoints that turned out to be damaged or missing.
    lost: Vec<u32>,
    /// Its score against each baseline that it has played.
    pub(super) baselines: BTreeMap<String, f64>,
}

impl<'a> Rating<'a> {
    /// With a network, all that a new checkpoint plays; and if it `is_last`, the closing matches.
    pub(super) fn new(
        config: &'a Config,
        device: Device,
        network: Option<Arc<dyn Evaluator>>,
        status: &Status,
        is_last: bool,
    ) -> Self {
        let number = newest(status).number;
        let fixtures = Fixtures::new(config, &status.checkpoints[..number as usize], status);
        let mut steps = VecDeque::new();
        if network.is_some() {
            let against = |pairs| move |&opponent: &u32| Step::Checkpoint { opponent, pairs };
            steps.push_back(Step::Load);
            // Time may run out, and these few games are enough for it to become the best.
            steps.extend(fixtures.opponents.first().map(against(FEWEST_PAIRS)));
            steps.push_back(Step::Exam);
            steps.extend(fixtures.opponents.iter().map(against(fixtures.pairs)));
            steps.extend(BASELINES.map(|(name, baseline)| Step::Baseline(name, baseline)));
        }
        steps.extend(is_last.then_some(Step::Closing));
        let (lost, baselines) = Default::default();
        let networks = network.map(|network| (number, network)).into_iter().collect();
        Self { config, device, number, networks, fixtures, steps, lost, baselines }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.steps.is_empty()
    }

    /// Takes the next step. Results between checkpoints go to `matches`, which may have some of
    /// them from before a stop.
    pub(super) fn play_slice(
        &mut self,
        matches: &mut Vec<RatingMatch>,
        examiner: &mut Examiner,
        recorder: &mut RunRecorder,
        stop: &Stop,
    ) -> Result<(), Halt> {
        let is_done = match (self.steps.front().copied(), self.networks.get(&self.number).cloned())
        {
            (Some(Step::Load), _) => {
                self.load(&self.fixtures.opponents.clone(), recorder).map(|()| true)?
            }
            (Some(Step::Checkpoint { opponent, pairs }), _) => {
                let numbers = [self.number, opponent];
                let slice = self.slice_pairs() * rayon::current_num_threads() as u32;
                let wanted = self.wanted(matches, numbers, pairs).min(slice);
                self.extend(matches, numbers, wanted, stop)?;
                wanted == 0
            }
            (Some(Step::Exam), Some(network)) => {
                examiner.examine(&network, &mut recorder.status, stop);
                true
            }
            (Some(Step::Baseline(name, baseline)), Some(network)) => {
                // Every checkpoint gets the same openings, so that their scores differ less by chance.
                let seed = Stream::Rating(0).seed(self.config.seed);
                let openings = Openings::built_in().shuffled(seed);
                let pairs = 0..self.fixtures.baseline_pairs;
                let tally = self.play(&network, baseline, &openings, seed, pairs, stop)?;
                self.baselines.insert(name.to_owned(), tally.score());
                true
            }
            (Some(Step::Closing), _) => match self.next_round(matches, &recorder.status) {
                Some((numbers, pairs)) => {
                    self.networks
                        .retain(|number, _| *number == self.number || numbers.contains(number));
                    self.load(&numbers, recorder)?;
                    self.extend(matches, numbers, pairs, stop).map(|()| false)?
                }
                None => true,
            },
            _ => true,
        };
        if is_done {
            self.steps.pop_front();
        }
        Ok(())
    }

    /// Who plays the next round of the closing matches, and how many pairs. It follows from the
    /// config and the results alone, so neither threads nor stops change it.
    fn next_round(&self, matches: &[RatingMatch], status: &Status) -> Option<([u32; 2], u32)> {
        let from =
            halfway(self.config, status).filter(|&from| is_spared(self.config, status, from));
        let round = self.slice_pairs().clamp(FEWEST_PAIRS, ROUND_PAIRS);
        let pairs = |numbers| self.wanted(matches, numbers, self.fixtures.closing_pairs).min(round);
        let contenders = Contenders::new(matches, status);
        contenders
            .undecided(from)
            .map(|numbers| (numbers, pairs(numbers)))
            .find(|round| round.1 > 0)
    }

    /// How many more pairs a match needs to have `pairs`, if it can be played.
    fn wanted(&self, matches: &[RatingMatch], numbers: [u32; 2], pairs: u32) -> u32 {
        let played = place_of(matches, numbers).map_or(0, |index| matches[index].pairs());
        let is_lost = numbers.iter().any(|number| self.lost.contains(number));
        if is_lost { 0 } else { pairs.saturating_sub(played) }
    }

    /// Adds pairs to a match between two checkpoints, unless one of them has turned out to be lost.
    fn extend(
        &self,
        matches: &mut Vec<RatingMatch>,
        numbers: [u32; 2],
        pairs: u32,
        stop: &Stop,
    ) -> Result<(), Halt> {
        let (1.., [Some(later), Some(earlier)]) = (pairs, numbers.map(|n| self.networks.get(&n)))
        else {
            return Ok(());
        };
        let seed =
            derive_seed(Stream::Rating(numbers[0]).seed(self.config.seed), numbers[1].into());
        let openings = &Openings::built_in().shuffled(seed);
        let place = place_of(matches, numbers);
        let mut tally = PairTally(place.map_or([0; 5], |index| matches[index].tally));
        let (opponent, played) = (|| self.player(earlier), tally.pairs());
        tally += self.play(later, &opponent, openings, seed, played..played + pairs, stop)?;
        let [first, second] = numbers.map(|number| number as usize);
        match place {
            Some(index) => matches[index].tally = tally.0,
            None => matches.push(RatingMatch { first, second, tally: tally.0 }),
        }
        Ok(())
    }

    /// Reads those of these checkpoints that are not at hand.
    fn load(&mut self, numbers: &[u32], recorder: &mut RunRecorder) -> Result<(), Halt> {
        let missing = numbers.iter().filter(|number| !self.networks.contains_key(number));
        let run = &*recorder.store;
        for (number, read) in spread(Part::Rating, missing, |&n| (n, run.checkpoint(n))) {
            match read {
                Ok(network) => {
                    _ = self.networks.insert(number, self.device.evaluator(network.into()))
                }
                Err(error) if error.is_loss() => {
                    (recorder.observer)(Event::Damage(&error));
                    self.lost.push(number);
                }
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    /// The pairs that one thread plays between two points at which the run can be saved.
    fn slice_pairs(&self) -> u32 {
        let architecture = self.config.architecture().expect("the config has been checked");
        let by_size = SLICE_WORK / architecture.dense_len() as f64;
        (SLICE_SIMULATIONS.min(by_size) / pair_simulations(self.config)).ceil() as u32
    }

    fn player(&self, network: &Arc<dyn Evaluator>) -> SearchPlayer<Arc<dyn Evaluator>> {
        let effort = Effort::Simulations(self.config.rating.simulations);
        SearchPlayer::new(network.clone(), PlayerSettings::new(effort))
    }

    /// Plays the pairs with these numbers on the current rayon pool, which self-play shares.
    fn play(
        &self,
        network: &Arc<dyn Evaluator>,
        opponent: &dyn Entrant,
        openings: &Openings,
        seed: u64,
        pairs: Range<u32>,
        stop: &Stop,
    ) -> Result<PairTally, Halt> {
        let play = |index: u32| {
            let mut player = self.player(network);
            // These players make no illegal moves, so only a stop ends a game early.
            play_pair(
                &mut player,
                &mut *opponent.player(),
                openings.get(index as usize),
                seed,
                stop,
            )
            .ok()
        };
        let pairs: Option<Vec<_>> = spread(Part::Rating, pairs, play).into_iter().collect();
        Ok(pairs.ok_or(Halt::Stopped)?.iter().map(outflank_arena::Pair::half_points).collect())
    }
}

fn place_of(matches: &[RatingMatch], numbers: [u32; 2]) -> Option<usize> {
    matches.iter().position(|one| [one.first, one.second] == numbers.map(|number| number as usize))
}
