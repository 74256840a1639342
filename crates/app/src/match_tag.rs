//! How a saved game says which match it belongs to, and who played it.

use std::fmt;

const PREFIX: &str = "Outflank match ";

/// The event of a saved game: `Outflank match ID, game N, players BLACK WHITE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MatchTag {
    /// A digest of all that decides the match's games.
    pub(crate) id: u64,
    /// How many games of the match come before it.
    pub(crate) number: usize,
    /// The fingerprints of Black and White. Releases up to 0.2.0 saved none.
    pub(crate) players: Option<[u64; 2]>,
}

impl MatchTag {
    pub(crate) fn parse(event: &str) -> Option<Self> {
        let digest = |text| u64::from_str_radix(text, 16).ok();
        let (id, rest) = event.strip_prefix(PREFIX)?.split_once(", game ")?;
        let (game, players) = rest.split_once(", players ").unwrap_or((rest, ""));
        let players = players.split_once(' ');
        Some(Self {
            id: digest(id)?,
            number: game.parse::<usize>().ok()?.checked_sub(1)?,
            players: players.and_then(|(black, white)| Some([digest(black)?, digest(white)?])),
        })
    }
}

impl fmt::Display for MatchTag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{PREFIX}{:016x}, game {}", self.id, self.number + 1)?;
        let players = |[black, white]: [u64; 2]| write!(f, ", players {black:016x} {white:016x}");
        self.players.map_or(Ok(()), players)
    }
}
