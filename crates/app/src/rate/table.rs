//! The ratings of a field.

use outflank_arena::Stop;
use outflank_stats::{Accuracy, Elo, FitError, PairTally, Pairing, Ratings, linked_to};
use serde::Serialize;

use super::field::Field;
use crate::{
    Error, OnProgress, Progress,
    contest::{Score, Standings},
};

/// A warning names no more players than this.
const MOST_NAMED: usize = 5;

/// Players on one Elo scale.
#[derive(Debug, Serialize)]
pub struct RatingTable {
    /// The player at 0 Elo.
    pub anchor: String,
    /// Those that a chain of games links to the anchor, in the order in which they were given.
    pub players: Vec<RatedPlayer>,
    /// Each two of them that have met.
    pub pairings: Vec<Meeting>,
    /// Whether the players are one run's checkpoints.
    #[serde(skip)]
    pub is_of_run: bool,
    /// Says that a file had games that could not be read, and so are not counted.
    #[serde(skip)]
    pub bad_games: Option<Error>,
}

/// A row of a [`RatingTable`].
#[derive(Clone, Debug, Serialize)]
pub struct RatedPlayer {
    /// Its short name.
    pub name: String,
    /// Its name with every option spelt out.
    pub player: String,
    /// Its lead over the anchor.
    #[serde(flatten)]
    pub rating: Elo,
    /// All its games.
    #[serde(flatten)]
    pub total: Score,
    /// A checkpoint's figures in the solved suite.
    #[serde(flatten)]
    pub accuracy: Option<Accuracy>,
}

/// The games between two players, from the first one's side.
#[derive(Clone, Debug, Serialize)]
pub struct Meeting {
    /// The first player's short name.
    pub first: String,
    /// Its opponent's.
    pub second: String,
    /// Their places among the players.
    #[serde(skip)]
    pub places: [usize; 2],
    /// Their games.
    #[serde(flatten)]
    pub score: Score,
    /// The same, by pairs.
    pub pairs: PairTally,
}

impl RatingTable {
    /// Rates the players that games link to the anchor. `accuracies` are those of the first few.
    pub(super) fn fit(
        field: &Field,
        standings: &Standings,
        anchor: usize,
        accuracies: &[Option<Accuracy>],
        stop: &Stop,
        on_progress: OnProgress,
    ) -> Result<Self, Error> {
        let linked = linked_players(field, standings, anchor, on_progress)?;
        let (standings, is_stopped) = (standings.among(&linked), || stop.is_raised());
        let ratings = match Ratings::fit_until(linked.len(), &standings.pairings(), is_stopped) {
            Err(FitError::Stopped) => return Err(Error::Interrupted),
            ratings => ratings.map_err(Error::input)?,
        };
        let (totals, mut players) = (standings.totals(linked.len()), Vec::new());
        let leads = ratings.open_table(linked.partition_point(|&player| player < anchor));
        for ((&player, total), rating) in linked.iter().zip(totals).zip(leads) {
            if is_stopped() {
                return Err(Error::Interrupted);
            }
            let accuracy = accuracies.get(player).copied().flatten();
            let (name, player) = (field.name(player), field.full_name(player));
            players.push(RatedPlayer { name, player, rating, total, accuracy });
        }
        let meeting = |(Pairing { first, second, tally }, score)| Meeting {
            first: players[first].name.clone(),
            second: players[second].name.clone(),
            places: [first, second],
            score,
            pairs: tally,
        };
        let (anchor, pairings) =
            (field.full_name(anchor), standings.meetings().map(meeting).collect());
        Ok(Self { anchor, players, pairings, is_of_run: false, bad_games: None })
    }
}

fn linked_players(
    field: &Field,
    standings: &Standings,
    anchor: usize,
    on_progress: OnProgress,
) -> Result<Vec<usize>, Error> {
    let (is_linked, name) =
        (linked_to(anchor, field.len(), &standings.pairings()), field.name(anchor));
    let (linked, apart): (Vec<_>, Vec<_>) = (0..field.len()).partition(|&it| is_linked[it]);
    if linked.len() < 2 {
        let problem = "has no game to be rated by: give an opponent as a PLAYER too";
        return Err(Error::input(format!("{name} {problem}")));
    }
    if let count @ 1.. = apart.len() {
        let named = apart.iter().take(MOST_NAMED).map(|&player| field.name(player));
        let named =
            Vec::from_iter(named.chain((count > MOST_NAMED).then(|| "…".into()))).join("; ");
        let players = if count == 1 { "player" } else { "players" };
        on_progress(Progress::Warning(format!(
            "left out {count} {players} that no chain of games links to {name}: {named}"
        )));
    }
    Ok(linked)
}
