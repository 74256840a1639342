//! Playing games against oneself: which network plays which games, and where.

mod game;
mod job;
mod settings;
mod workers;

use std::sync::Arc;

use outflank_infer::Network;
use outflank_store::Status;

pub(crate) use self::{
    game::{after, most_flips, random_opening},
    job::random_games,
    workers::LocalWorkers,
};
pub use self::{
    job::Job,
    workers::{Played, Remote, Workers},
};
use crate::{Config, Error};

/// Networks for self-play, oldest first, each with the number of generations that it has learnt.
pub(crate) type Published = Vec<(u64, Arc<Network>)>;

/// Keeps the workers busy with every generation whose network has been published.
pub(crate) struct SelfPlay<'a> {
    config: &'a Config,
    workers: Box<dyn Workers + 'a>,
    published: Published,
    /// The first generation that has not been handed to the workers, and its first game.
    unsubmitted: (u64, u64),
    /// The games that were stored before this start, and are not played again.
    stored_games: u64,
}

impl<'a> SelfPlay<'a> {
    pub(crate) fn new(
        config: &'a Config,
        workers: Box<dyn Workers + 'a>,
        published: Published,
        status: &Status,
        stored_games: u64,
    ) -> Self {
        let unsubmitted = (status.generations, status.games);
        Self { config, workers, published, unsubmitted, stored_games }
    }

    /// The networks that still have games to play.
    pub(crate) fn published(&self) -> &Published {
        &self.published
    }

    /// Takes the network that has learnt `generations` if one is due, and drops those that are done.
    pub(crate) fn publish(&mut self, generations: u64, network: impl FnOnce() -> Network) {
        if generations.is_multiple_of(self.config.generation.publish_every) {
            self.published.push((generations, Arc::new(network())));
        }
        self.published.retain(|(learnt, _)| *learnt >= self.config.player_of(generations));
        self.submit(generations);
    }

    /// Hands out all that can be played once `generations` have been learnt.
    pub(crate) fn submit(&mut self, generations: u64) {
        let Config { seed, selfplay, generation, .. } = *self.config;
        while self.unsubmitted.0 <= generations + generation.lag {
            let (number, first) = self.unsubmitted;
            let player =
                self.published.iter().find(|(learnt, _)| *learnt == self.config.player_of(number));
            let (_, network) = player.expect("a network is kept while it has games to play");
            let games = self.config.generation_from(first);
            let missing = games.start.max(self.stored_games)..games.end;
            for start in missing.step_by(generation.job_games as usize) {
                let games = start..games.end.min(start + generation.job_games);
                self.workers.submit(Job { seed, games, config: selfplay }, network.clone());
            }
            self.unsubmitted = (number + 1, games.end);
        }
    }

    /// The next games by number. There are none if they take so long that the caller should see
    /// whether to save or stop.
    pub(crate) fn play(&mut self) -> Result<Played, Error> {
        self.workers.collect()
    }
}
