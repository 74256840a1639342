//! What every search offers.

use std::time::Duration;

use outflank_rules::{Board, Move};

use crate::Analysis;

/// Chooses moves and scores them.
pub trait Search {
    /// Forgets earlier games. The moves from here on depend only on the settings, on `seed` and on
    /// the boards shown.
    fn new_game(&mut self, seed: u64);

    /// Changes how long it searches.
    fn set_effort(&mut self, effort: Effort);

    /// [`Self::choose`] against a clock. `spent` gives the share of the move's time that has gone,
    /// and the search ends early when that reaches 1, or what [`Effort::Planned`] allows.
    fn choose_within(&mut self, board: Board, spent: &dyn Fn() -> f32) -> Choice;

    /// Scores every move in ever deeper rounds, and shows each to `on_round`. If `stop` returns
    /// true, the last whole round is the result. Symmetric moves score alike.
    fn analyze_until(
        &mut self,
        board: Board,
        stop: &dyn Fn() -> bool,
        on_round: &mut dyn FnMut(&Analysis),
    ) -> Analysis;

    /// The move that it plays: a pass if it has no other.
    fn choose(&mut self, board: Board) -> Move {
        self.choose_within(board, &|| 0.0).mv
    }

    /// Scores every move.
    fn analyze(&mut self, board: Board) -> Analysis {
        self.analyze_until(board, &|| false, &mut |_| {})
    }
}

impl<S: Search + ?Sized> Search for Box<S> {
    fn new_game(&mut self, seed: u64) {
        (**self).new_game(seed);
    }

    fn set_effort(&mut self, effort: Effort) {
        (**self).set_effort(effort);
    }

    fn choose_within(&mut self, board: Board, spent: &dyn Fn() -> f32) -> Choice {
        (**self).choose_within(board, spent)
    }

    fn analyze_until(
        &mut self,
        board: Board,
        stop: &dyn Fn() -> bool,
        on_round: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        (**self).analyze_until(board, stop, on_round)
    }
}

/// How long a player searches a move. Either search takes any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// This many simulations, which repeats exactly. With none, the tree search is the bare
    /// policy. Alpha-beta takes them for nodes.
    Simulations(u32),
    /// This much time. It does not limit the tree search's endgame solver.
    Time(Duration),
    /// This many positions visited, the endgame solver's too. The tree search takes them for
    /// simulations.
    Nodes(u64),
    /// This many moves ahead, passes aside. The tree search makes 2 to this power of simulations,
    /// up to 2²².
    Depth(u32),
    /// The time that a clock plans for the move, as [`Search::choose_within`] is told of it.
    /// Alpha-beta takes less for a stable move, and for an unstable one up to this percentage.
    Planned(u32),
}

impl Effort {
    /// The depth beyond which a tree search does no more: several seconds a move.
    const DEEPEST_TREE: u32 = 22;

    /// The most simulations that it allows a tree search.
    #[doc(hidden)]
    pub fn simulations(self) -> u32 {
        match self {
            Self::Simulations(simulations) => simulations,
            Self::Time(_) | Self::Planned(_) => u32::MAX,
            Self::Nodes(nodes) => nodes.try_into().unwrap_or(u32::MAX),
            Self::Depth(depth) => 1 << depth.min(Self::DEEPEST_TREE),
        }
    }

    /// Starts its clock, if it has one, and gives what says that the time is up.
    #[doc(hidden)]
    pub fn start_clock(self) -> impl Fn() -> bool {
        let limit = match self {
            Self::Time(limit) => Some((std::time::Instant::now(), limit)),
            _ => None,
        };
        move || limit.is_some_and(|(started, limit)| started.elapsed() >= limit)
    }
}

/// A move, and what its player expects of it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// The move: a pass if there is no other.
    pub mv: Move,
    /// The mover's final margin, if the choice gave any idea of it.
    pub margin: Option<f32>,
}

impl Choice {
    /// A move that is expected to end the game on this margin.
    pub const fn new(mv: Move, margin: f32) -> Self {
        Self { mv, margin: Some(margin) }
    }

    /// The only move that a board allows, which needs no search.
    #[doc(hidden)]
    pub fn forced(board: Board) -> Option<Self> {
        let moves = board.legal_moves();
        (moves.len() <= 1).then(|| moves.first().map_or(Move::Pass, Move::Place).into())
    }
}

impl From<Move> for Choice {
    /// With no idea of the margin.
    fn from(mv: Move) -> Self {
        Self { mv, margin: None }
    }
}
