//! A MODEL at play.

use std::time::Duration;

use outflank_arena::{Clock, Player, PlayerError, derive_seed};
use outflank_mcts::{Level, Method};
use outflank_rules::{Board, Game, Square};
use outflank_search::{Analysis, Choice, Effort, Search};

use super::model::Model;

/// Longer than any move's allowance.
const UNLIMITED: Effort = Effort::Time(Duration::from_secs(u32::MAX as u64));

/// One that was given no effort takes a GUI's depth, or else all the time that a clock allows.
pub(super) struct ModelPlayer {
    model: Model,
    mover: Mover,
    /// Made for the first hint. It has tables of its own, so that hints change no move.
    hints: Option<Box<dyn Search>>,
    has_depth: bool,
    clock: Clock,
}

enum Mover {
    Search(Box<dyn Search>),
    Level { level: Level, game_seed: u64 },
}

impl ModelPlayer {
    pub fn new(mut model: Model) -> Self {
        match &mut model.method {
            Method::Tree(settings) => settings.seed = model.seed,
            Method::AlphaBeta(settings) => settings.seed = model.seed,
        }
        let mover = match model.level {
            Some(level) => Mover::Level { level, game_seed: model.seed },
            None => Mover::Search(model.method.search(model.evaluator.clone())),
        };
        Self { model, mover, hints: None, has_depth: false, clock: Clock::default() }
    }

    fn hints(&mut self) -> &mut dyn Search {
        &mut **self.hints.get_or_insert_with(|| self.model.analysis_search())
    }

    /// Changes the effort of its moves, unless its options gave one, and says whether it did.
    fn offer(&mut self, effort: Effort) -> bool {
        match &mut self.mover {
            Mover::Search(search) if !self.model.has_effort => search.set_effort(effort),
            _ => return false,
        }
        true
    }
}

impl Player for ModelPlayer {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        match &mut self.mover {
            Mover::Search(search) => Search::new_game(search, seed),
            Mover::Level { game_seed, .. } => *game_seed = derive_seed(self.model.seed, seed),
        }
        Ok(())
    }

    fn choose(&mut self, game: &Game) -> Result<Square, PlayerError> {
        Ok(self.choose_within(game, &|| 0.0)?.mv.square().expect("it passes only when it must"))
    }

    fn choose_within(
        &mut self,
        game: &Game,
        spent: &dyn Fn() -> f32,
    ) -> Result<Choice, PlayerError> {
        let board = game.position().board;
        if !self.has_depth {
            self.offer(match (self.clock.left(), self.clock.overrun(board.empties())) {
                (_, Some(overrun)) => Effort::Planned((100.0 * overrun) as u32),
                (Some(_), None) => UNLIMITED,
                (None, None) => self.model.method.effort(),
            });
        }
        Ok(match &mut self.mover {
            Mover::Search(search) => Search::choose_within(search, board, spent),
            Mover::Level { level, game_seed } => {
                level.choose_within(&self.model.evaluator, board, *game_seed, spent).into()
            }
        })
    }

    fn analyze_until(
        &mut self,
        board: Board,
        stop: &dyn Fn() -> bool,
        on_round: &mut dyn FnMut(&Analysis),
    ) -> Option<Analysis> {
        Some(self.hints().analyze_until(board, stop, on_round))
    }

    fn set_depth(&mut self, depth: u32) -> bool {
        self.has_depth = self.offer(Effort::Depth(depth));
        if self.has_depth {
            self.hints().set_effort(Effort::Depth(depth));
        }
        self.has_depth
    }

    fn set_clock(&mut self, clock: &Clock) {
        self.clock = *clock;
    }
}
