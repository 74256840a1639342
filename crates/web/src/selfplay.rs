//! A run's stored games.

use std::ops::Range;

use outflank_rules::Color;
use outflank_store::{InvalidGame, Run, Turn};
use serde::{Deserialize, Serialize};

use crate::{
    limits::MAX_LISTED,
    positions::{GameView, SearchView},
    refusal::Refusal,
    runs::WatchedRun,
};

const LISTED: u64 = 20;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ListRequest {
    /// Without it, the list is of the newest.
    from: Option<u64>,
    count: Option<u64>,
}

#[derive(Debug, Serialize)]
pub(crate) struct GameList {
    stored_games: Range<u64>,
    games: Vec<ListedGame>,
    problems: Vec<String>,
}

#[derive(Debug, Serialize)]
struct ListedGame {
    number: u64,
    transcript: String,
    black: usize,
    white: usize,
}

pub(crate) fn list(watched: &WatchedRun, request: &ListRequest) -> Result<GameList, Refusal> {
    let count = request.count.unwrap_or(LISTED);
    if !(1..=MAX_LISTED).contains(&count) {
        return Err(Refusal::Count(count));
    }
    let stored_games = watched.overview("").stored_games;
    let from = request.from.unwrap_or(stored_games.end.saturating_sub(count));
    let numbers = from..from.saturating_add(count).min(stored_games.end);
    let mut list = GameList { stored_games, games: Vec::new(), problems: Vec::new() };
    for stored in watched.run.games(numbers)? {
        match stored {
            Ok((number, stored)) => {
                let game = stored.to_game().map_err(invalid)?;
                let [black, white] =
                    [Color::Black, Color::White].map(|color| game.position().discs(color).len());
                list.games.push(ListedGame { number, transcript: game.transcript(), black, white });
            }
            Err(error) => list.problems.push(error.to_string()),
        }
    }
    Ok(list)
}

/// A game with what its searches found.
pub(crate) fn game(run: &Run, number: u64) -> Result<GameView, Refusal> {
    let found = run.games(number..number.saturating_add(1))?.next();
    let (_, stored) = found.ok_or(Refusal::NoGame(number))??;
    let mut view = GameView::new(&stored.to_game().map_err(invalid)?);
    let (turns, _) = stored.replay().map_err(invalid)?;
    let opening = stored.squares().count() - turns.len();
    for (position, turn) in view.positions[opening..].iter_mut().zip(&turns) {
        position.search = Some(search(turn));
    }
    Ok(view)
}

fn invalid(error: InvalidGame) -> Refusal {
    Refusal::Failed(error.to_string())
}

fn search(turn: &Turn) -> SearchView {
    let policy = turn.board.legal_moves().iter().map(|square| square.to_string());
    let policy = policy.zip(turn.probabilities());
    SearchView { margin: turn.value, policy: policy.collect() }
}
