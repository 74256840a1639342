//! A run's stored games.

use std::ops::Range;

use outflank_rules::{Color, Game};
use outflank_store::{Run, SelfPlayGame, Turn};
use serde::{Deserialize, Serialize};

use crate::{
    positions::{GameView, SearchView},
    refusal::Refusal,
    runs::Watched,
};

pub(crate) const MAX_LISTED: u64 = 100;
const LISTED: u64 = 20;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ListRequest {
    /// Without it, the list is of the newest.
    from: Option<u64>,
    count: Option<u64>,
}

#[derive(Debug, Serialize)]
pub(crate) struct List {
    stored_games: Range<u64>,
    games: Vec<Entry>,
    problems: Vec<String>,
}

#[derive(Debug, Serialize)]
struct Entry {
    number: u64,
    transcript: String,
    black: usize,
    white: usize,
}

pub(crate) fn list(watched: &Watched, request: &ListRequest) -> Result<List, Refusal> {
    let count = request.count.unwrap_or(LISTED);
    if !(1..=MAX_LISTED).contains(&count) {
        return Err(Refusal::Count(count));
    }
    let stored_games = watched.overview().stored_games;
    let from = request.from.unwrap_or(stored_games.end.saturating_sub(count));
    let numbers = from..from.saturating_add(count).min(stored_games.end);
    let mut list = List { stored_games, games: Vec::new(), problems: Vec::new() };
    for stored in watched.run.games(numbers)? {
        match stored {
            Ok((number, stored)) => {
                let game = replay(&stored)?;
                let [black, white] =
                    [Color::Black, Color::White].map(|color| game.position().discs(color).len());
                list.games.push(Entry { number, transcript: game.transcript(), black, white });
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
    let mut view = GameView::new(&replay(&stored)?);
    let (turns, _) = stored.replay().map_err(|error| Refusal::Failed(error.to_string()))?;
    let opening = stored.squares().count() - turns.len();
    for (position, turn) in view.positions[opening..].iter_mut().zip(&turns) {
        position.search = Some(search(turn));
    }
    Ok(view)
}

fn replay(stored: &SelfPlayGame) -> Result<Game, Refusal> {
    let mut game = Game::default();
    let played = stored.squares().try_for_each(|square| game.place(square));
    played.map_err(|error| Refusal::Failed(error.to_string()))?;
    Ok(game)
}

fn search(turn: &Turn) -> SearchView {
    let total = turn.policy.iter().copied().map(f32::from).sum::<f32>().max(1.0);
    let moves = turn.board.legal_moves().iter().zip(turn.policy);
    let policy = moves.map(|(square, &weight)| (square.to_string(), f32::from(weight) / total));
    SearchView { margin: turn.value, policy: policy.collect() }
}
