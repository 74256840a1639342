//! The jobs that are owed, and the games that have come in. It is the one record that counts: all
//! that is on the server can be made again from it.

use std::{
    collections::{BTreeMap, BTreeSet, btree_map::Entry},
    sync::Arc,
};

use outflank_infer::Network;
use outflank_store::SelfPlayGame;
use outflank_trainer::{Job, Played};

use crate::protocol::Order;

/// A network, numbered in the order of first use.
#[derive(Clone)]
pub(super) struct Weights {
    pub(super) number: u64,
    pub(super) network: Arc<Network>,
}

/// Jobs that are due to be sent, all for the same weights.
pub(super) struct Shipment {
    pub(super) weights: Weights,
    /// No job needs weights with a lower number.
    pub(super) oldest_weights: u64,
    /// Each with its first game.
    pub(super) orders: Vec<(u64, Order)>,
}

struct Owed {
    job: Job,
    weights: Weights,
    games: BTreeMap<u64, SelfPlayGame>,
    machines: BTreeSet<String>,
}

impl Owed {
    fn is_complete(&self) -> bool {
        self.games.len() as u64 == self.job.games.end - self.job.games.start
    }
}

/// A job is known by its first game.
#[derive(Default)]
pub(super) struct Ledger {
    owed: BTreeMap<u64, Owed>,
    /// Each incomplete job is in one of these two.
    unsent: BTreeSet<u64>,
    sent: BTreeSet<u64>,
    newest: Option<Weights>,
    /// The games before this one have been handed to the learner.
    taken: u64,
    /// The games that have come in, each counted once.
    pub(super) received: u64,
}

impl Ledger {
    pub(super) fn add(&mut self, job: Job, network: Arc<Network>) {
        let number = self
            .newest
            .as_ref()
            .map_or(0, |newest| newest.number + u64::from(!Arc::ptr_eq(&newest.network, &network)));
        let weights = self.newest.insert(Weights { number, network }).clone();
        self.unsent.insert(job.games.start);
        let owed = Owed { job, weights, games: BTreeMap::new(), machines: BTreeSet::new() };
        self.owed.insert(owed.job.games.start, owed);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.owed.is_empty()
    }

    pub(super) fn newest_weights(&self) -> Option<Weights> {
        self.newest.clone()
    }

    pub(super) fn sent_jobs(&self) -> usize {
        self.sent.len()
    }

    pub(super) fn has_unsent(&self) -> bool {
        !self.unsent.is_empty()
    }

    /// Up to `most` of the oldest unsent jobs, which now count as sent.
    pub(super) fn ship(&mut self, most: usize) -> Option<Shipment> {
        let oldest_weights = self.owed.values().next()?.weights.number;
        let weights = self.owed[self.unsent.iter().take(most).next()?].weights.clone();
        let orders: Vec<_> = (self.unsent.iter().take(most).map(|first| &self.owed[first]))
            .take_while(|owed| owed.weights.number == weights.number)
            .map(|owed| {
                (owed.job.games.start, Order::new(&owed.job, weights.number, oldest_weights))
            })
            .collect();
        for (first, _) in &orders {
            self.unsent.remove(first);
            self.sent.insert(*first);
        }
        Some(Shipment { weights, oldest_weights, orders })
    }

    /// Has the job of this game sent again, unless it is complete.
    pub(super) fn resend(&mut self, game: u64) {
        if let Some((&first, _)) = self.owed.range(..=game).next_back()
            && self.owed[&first].job.games.contains(&game)
            && self.sent.remove(&first)
        {
            self.unsent.insert(first);
        }
    }

    /// Has every incomplete job sent again, and returns how many had been sent.
    pub(super) fn resend_all(&mut self) -> usize {
        let count = self.sent.len();
        self.unsent.append(&mut self.sent);
        count
    }

    /// Checks `count` encoded games from number `first` on, and keeps those that are still owed.
    /// Returns how many those are, or else what is wrong.
    pub(super) fn receive(
        &mut self,
        first: u64,
        count: u64,
        bytes: &[u8],
        machine: &str,
    ) -> Result<u64, String> {
        if first < self.taken {
            return Ok(0);
        }
        let holds = |owed: &&mut Owed| {
            count > 0 && first.checked_add(count).is_some_and(|end| end <= owed.job.games.end)
        };
        let owed = self.owed.range_mut(..=first).next_back().map(|(_, owed)| owed).filter(holds);
        let owed = owed.ok_or(format!("no job has its {count} games from number {first}"))?;
        let games = SelfPlayGame::decode_list(bytes, count as usize)
            .map_err(|fault| format!("its games from number {first} are unreadable: {fault}"))?;
        for (number, game) in (first..).zip(&games) {
            check(game, &owed.job).map_err(|fault| format!("its game {number} is bad: {fault}"))?;
        }

        let before = owed.games.len();
        for (number, game) in (first..).zip(games) {
            if let Entry::Vacant(place) = owed.games.entry(number) {
                place.insert(game);
            }
        }
        let new = (owed.games.len() - before) as u64;
        if new > 0 {
            owed.machines.insert(machine.to_owned());
        }
        if owed.is_complete() {
            self.sent.remove(&owed.job.games.start);
            self.unsent.remove(&owed.job.games.start);
        }
        self.received += new;
        Ok(new)
    }

    pub(super) fn oldest_is_complete(&self) -> bool {
        self.owed.values().next().is_some_and(Owed::is_complete)
    }

    pub(super) fn take_oldest(&mut self) -> Option<Played> {
        let oldest = self.owed.first_entry().filter(|oldest| oldest.get().is_complete())?.remove();
        self.taken = oldest.job.games.end;
        Some(Played { games: oldest.games.into_values().collect(), machines: oldest.machines })
    }
}

/// Beyond the rules, it refuses what would derail a run: a policy of zeros has no loss, and the
/// count of simulations sets the length of rating matches.
fn check(game: &SelfPlayGame, job: &Job) -> Result<(), String> {
    let (turns, _) = game.replay().map_err(|fault| fault.to_string())?;
    if turns.iter().any(|turn| turn.policy.iter().all(|&weight| weight == 0)) {
        return Err("a policy target gives no move any weight".to_owned());
    }
    // A solved root takes a simulation for each of its moves.
    let most = u64::from(job.config.simulations).max(job.config.exact_empties as u64);
    if u64::from(game.simulations()) > turns.len() as u64 * most {
        return Err("it counts more simulations than the job allows".to_owned());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use outflank_mcts::Uniform;

    use super::*;
    use outflank_trainer::Config;

    /// A ledger that has sent games 4..8 and 8..12, and those games.
    fn ledger() -> (Ledger, Vec<SelfPlayGame>) {
        let mut config = Config::default();
        config.selfplay.simulations = 2;
        let job = |games| Job { seed: 1, games, config: config.selfplay };
        let weights = outflank_infer::Weights::random(Default::default(), 1);
        let (mut ledger, network) = (Ledger::default(), Arc::new(Network::new(&weights)));
        ledger.add(job(4..8), network.clone());
        ledger.add(job(8..12), network);
        assert_eq!(ledger.ship(9).unwrap().orders.len(), 2);
        (ledger, job(4..12).play(&Uniform, || false).unwrap())
    }

    fn give(ledger: &mut Ledger, first: u64, games: &[SelfPlayGame]) -> Result<u64, String> {
        ledger.receive(first, games.len() as u64, &SelfPlayGame::encode_list(games), "cpu")
    }

    #[test]
    fn games_come_out_once_and_in_order_however_they_come_in() {
        let (mut ledger, games) = ledger();
        assert_eq!(give(&mut ledger, 8, &games[4..]), Ok(4));
        assert_eq!(give(&mut ledger, 6, &games[2..4]), Ok(2));
        assert!(ledger.take_oldest().is_none());
        assert_eq!(ledger.resend_all(), 1);
        assert_eq!(give(&mut ledger, 4, &games[..4]), Ok(2));
        assert!(ledger.ship(9).is_none());
        assert_eq!(ledger.take_oldest().unwrap().games, games[..4]);
        assert_eq!(give(&mut ledger, 4, &games[..4]), Ok(0));
        assert_eq!(ledger.take_oldest().unwrap().games, games[4..]);
        assert!(ledger.is_empty());
    }

    #[test]
    fn games_of_the_wrong_number_size_or_content_are_refused() {
        let (mut ledger, games) = ledger();
        let good = SelfPlayGame::encode_list(&games[..1]);
        let changed = |at: usize, new: &[u8]| {
            let mut bytes = good.clone();
            bytes[at..][..new.len()].copy_from_slice(new);
            bytes
        };
        for (first, count, bytes, cause) in [
            (0, 1, good.clone(), "no job has"),
            (12, 1, good.clone(), "no job has"),
            (7, 2, good.clone(), "no job has"),
            (4, u64::MAX, good.clone(), "no job has"),
            (4, 2, good.clone(), "unreadable"),
            (4, 1, good[..good.len() - 1].to_vec(), "unreadable"),
            (4, 1, [&good[..], &[0; 5000]].concat(), "too long"),
            (4, 1, changed(12, &[255; 8]), "unreadable"),
            (4, 1, changed(8, &[255; 4]), "more simulations"),
            (4, 1, changed(20, &[0]), "not a legal"),
            (4, 1, changed(good.len() - 8, &[0; 8]), "no move any weight"),
        ] {
            let said = ledger.receive(first, count, &bytes, "cpu").unwrap_err();
            assert!(said.contains(cause), "{cause}: {said}");
        }
        assert_eq!(ledger.received, 0);
    }
}
