//! A range of games, played on one thread with their leaves evaluated in batches.

use std::ops::Range;

use outflank_mcts::{Evaluation, Evaluator, Leaf, Uniform};
use outflank_rules::Board;
use outflank_store::SelfPlayGame;

use super::game::GameInProgress;
use crate::config::SelfPlayConfig;

/// Games to play. With a network, it is all that they depend on.
#[derive(Clone, Debug)]
pub struct Job {
    /// The run's seed.
    pub seed: u64,
    /// The games' numbers in the run.
    pub games: Range<u64>,
    /// How they are played.
    pub config: SelfPlayConfig,
}

impl Job {
    /// Plays the games, or gives up as soon as `cancelled` says so.
    pub fn play(
        &self,
        evaluator: &impl Evaluator,
        cancelled: impl Fn() -> bool,
    ) -> Option<Vec<SelfPlayGame>> {
        let mut games = Games {
            waiting: self.games.clone(),
            first: self.games.start,
            finished: vec![SelfPlayGame::default(); self.games.clone().count()],
        };
        let size = self.config.batch_games;
        // Two batches take turns, so that one is prepared while a GPU evaluates the other. A game
        // that is played by itself is so for the sake of the cache, and gets no company.
        let mut batches =
            [size, if size > 1 { size } else { 0 }].map(|n| Batch::new(self, n, &mut games));
        let [mut ready, mut evaluated] = batches.each_mut();
        ready.advance(&mut games);
        while !(ready.playing.is_empty() && evaluated.playing.is_empty()) {
            if cancelled() {
                return None;
            }
            let (boards, evaluations) =
                (&ready.boards, &mut ready.evaluations[..ready.boards.len()]);
            if evaluated.playing.is_empty() {
                evaluator.evaluate(boards, evaluations);
                ready.advance(&mut games);
                continue;
            }
            if boards.is_empty() {
                evaluated.advance(&mut games);
            } else {
                evaluator
                    .evaluate_while(boards, evaluations, &mut || evaluated.advance(&mut games));
            }
            std::mem::swap(&mut ready, &mut evaluated);
        }
        Some(games.finished)
    }
}

/// The games of a job that are not being played.
struct Games {
    waiting: Range<u64>,
    first: u64,
    finished: Vec<SelfPlayGame>,
}

/// Games whose leaves are evaluated together.
struct Batch<'a> {
    playing: Vec<GameInProgress<'a>>,
    leaves: Vec<Leaf>,
    boards: Vec<Board>,
    evaluations: Vec<Evaluation>,
}

impl<'a> Batch<'a> {
    fn new(job: &'a Job, size: usize, games: &mut Games) -> Self {
        let numbers = games.waiting.by_ref().take(size);
        let playing: Vec<_> =
            numbers.map(|number| GameInProgress::new(&job.config, job.seed, number)).collect();
        let evaluations = vec![Evaluation::default(); playing.len()];
        Self { playing, leaves: Vec::new(), boards: Vec::new(), evaluations }
    }

    /// Gives each game its evaluation and plays on to its next leaf. A game that ends makes room
    /// for a waiting one.
    fn advance(&mut self, games: &mut Games) {
        let pending = self.leaves.drain(..).zip(&self.evaluations);
        for (game, (leaf, evaluation)) in self.playing.iter_mut().zip(pending) {
            game.tree.complete(leaf, evaluation);
        }
        self.boards.clear();
        self.playing.retain_mut(|game| {
            loop {
                if let Some(leaf) = game.next_leaf() {
                    self.boards.push(leaf.board());
                    self.leaves.push(leaf);
                    return true;
                }
                games.finished[(game.number - games.first) as usize] =
                    std::mem::take(&mut game.record);
                let Some(number) = games.waiting.next() else { return false };
                game.begin(number);
            }
        });
    }
}

/// Games of the least effort, which are as long as real ones.
pub(crate) fn random_games(mut config: SelfPlayConfig, count: u64) -> Vec<SelfPlayGame> {
    (config.simulations, config.exact_empties) = (2, 0);
    Job { seed: 0, games: 0..count, config }.play(&Uniform, || false).expect("nothing cancels it")
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use outflank_infer::{Architecture, Network, Weights};

    use super::*;
    use crate::{Config, config::RootRule};

    fn job(games: Range<u64>, batch_games: usize, search: RootRule) -> Job {
        let config =
            SelfPlayConfig { batch_games, search, simulations: 6, ..Config::default().selfplay };
        Job { seed: 1, games, config }
    }

    #[test]
    fn a_game_depends_on_its_number_and_not_on_its_job_or_batch() {
        for architecture in [Architecture::default(), Architecture::resnet(1, 16).unwrap()] {
            let network = Network::new(&Weights::random(architecture, 1));
            for search in [RootRule::Gumbel, RootRule::Classic] {
                let play =
                    |games, batch| job(games, batch, search).play(&network, || false).unwrap();
                let games = play(0..10, 3);
                assert_eq!(games[3..], play(3..10, 1));
                assert_eq!(games, play(0..10, 9));
                assert_ne!(games[0], games[1]);
                assert!(games.iter().all(|game| game.replay().is_ok()));
            }
        }
    }

    #[test]
    fn one_batch_of_hundreds_is_prepared_while_another_is_evaluated() {
        /// The size of each batch, and whether there was something to do meanwhile.
        struct Spy(Mutex<Vec<(usize, bool)>>);

        impl Evaluator for Spy {
            fn evaluate(&self, boards: &[Board], evaluations: &mut [Evaluation]) {
                self.0.lock().unwrap().push((boards.len(), false));
                Uniform.evaluate(boards, evaluations);
            }

            fn evaluate_while(
                &self,
                boards: &[Board],
                evaluations: &mut [Evaluation],
                meanwhile: &mut dyn FnMut(),
            ) {
                self.0.lock().unwrap().push((boards.len(), true));
                meanwhile();
                Uniform.evaluate(boards, evaluations);
            }
        }
        let spy = Spy(Mutex::default());
        job(0..512, 256, RootRule::Gumbel).play(&spy, || false).unwrap();
        let calls = spy.0.into_inner().unwrap();
        assert_eq!(calls[..20], [(256, true); 20]);
        assert!(calls.iter().all(|&(size, _)| size > 0));
    }
}
