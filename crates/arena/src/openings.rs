//! The positions from which match games start.

use std::{collections::HashSet, sync::LazyLock};

use outflank_records::transcript;
use outflank_rules::Game;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

/// Unfinished games to play on from: at least one, and no two that reach the same board up to
/// symmetry.
#[derive(Clone, Debug)]
pub struct Openings(Vec<Game>);

/// Why a list of games cannot serve as openings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OpeningsError {
    /// The list is empty.
    #[error("there are no openings")]
    Empty,
    /// The opening with this number, counted from 1, leaves nothing to play.
    #[error("opening {0} is a finished game")]
    Finished(usize),
}

impl Openings {
    /// 2,500 lines of eight random moves that a trained network's search finds level to within
    /// two discs. `scripts/make_openings.sh` makes them.
    pub fn built_in() -> Self {
        static OPENINGS: LazyLock<Openings> = LazyLock::new(|| {
            let games = transcript::parse_list(include_str!("openings.txt"));
            Openings::new(games.expect("the built-in openings are legal")).expect("and unfinished")
        });
        OPENINGS.clone()
    }

    /// Takes the games in order, less those that repeat an earlier one's board up to symmetry.
    pub fn new(games: impl IntoIterator<Item = Game>) -> Result<Self, OpeningsError> {
        let mut games: Vec<Game> = games.into_iter().collect();
        if games.is_empty() {
            return Err(OpeningsError::Empty);
        }
        if let Some(index) = games.iter().position(Game::is_over) {
            return Err(OpeningsError::Finished(index + 1));
        }
        let mut seen = HashSet::new();
        games.retain(|game| seen.insert(game.position().board.canonical()));
        Ok(Self(games))
    }

    /// The same openings in an order drawn from `seed`.
    #[must_use]
    pub fn shuffled(mut self, seed: u64) -> Self {
        self.0.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        self
    }

    /// How many openings there are.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The opening for pair number `index`. After the last, the list starts again.
    pub fn get(&self, index: usize) -> &Game {
        &self.0[index % self.0.len()]
    }
}
