//! How a saved game says which match it belongs to.

use outflank_arena::{Match, derive_seed};

use crate::player::{PlayerSpec, fresh_seed};

const PREFIX: &str = "Outflank match ";

/// A digest of all that decides a match's games: its players, their weights, its openings, seed and
/// clock. How many games it has, and which test ends it, are no part, so it can be extended.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MatchId(u64);

impl MatchId {
    pub fn of(players: [&PlayerSpec; 2], terms: &Match) -> Self {
        let mut id = Self(terms.seed);
        for player in players {
            id.add(player.name.as_bytes());
            if let Some(network) = player.network() {
                id.add(&network.to_safetensors());
            }
            if player.is_changeable {
                id.add(&fresh_seed().to_le_bytes());
            }
        }
        for opening in (0..terms.openings.count()).map(|index| terms.openings.get(index)) {
            id.add(format!("{}{}", opening.start(), opening.transcript()).as_bytes());
        }
        for time in terms.clock.iter().flat_map(|clock| [clock.main, clock.increment]) {
            id.add(&time.as_nanos().to_le_bytes());
        }
        id
    }

    /// The standard library's hashes may change from one release to the next, and this may not.
    fn add(&mut self, bytes: &[u8]) {
        let word = |chunk: &[u8]| chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
        self.0 = bytes.chunks(8).map(word).chain([bytes.len() as u64]).fold(self.0, derive_seed);
    }

    /// The event that is saved with the game that has `number` games before it.
    pub fn event(self, number: usize) -> String {
        format!("{PREFIX}{:016x}, game {}", self.0, number + 1)
    }

    /// The match and the number in an [`Self::event`].
    pub fn parse_event(event: &str) -> Option<(Self, usize)> {
        let (id, game) = event.strip_prefix(PREFIX)?.split_once(", game ")?;
        Some((Self(u64::from_str_radix(id, 16).ok()?), game.parse::<usize>().ok()?.checked_sub(1)?))
    }
}
