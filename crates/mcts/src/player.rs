use outflank_rules::{Board, Margin, Move, Square};
use outflank_search::{Analysis, Choice, Search, analyze_symmetrically};
use outflank_solver::Solver;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    Effort, Evaluator, MoveStats, PlayerSettings, Tree, TreeSettings, analysis::Rounds,
    sampling::sample_index,
};

/// The share of a move's time after which the solver gives way to the tree search.
const SOLVER_SHARE: f32 = 0.8;

/// A player that may solve also solves leaves with this many empty squares or fewer, which takes
/// about as long as evaluating them.
const SOLVED_LEAF_EMPTIES: usize = 5;

/// Simulations between looks at the clock and at the tree's size.
const SLICE: u32 = 128;
/// The same with several threads, which are started anew for each slice.
const SLICE_PER_THREAD: u32 = 2048;
/// The same in batches, for an evaluator that is slow enough to want them.
const SLICE_BATCHES: u32 = 8;

/// Plays by PUCT search, keeping its tree from move to move.
pub struct SearchPlayer<E> {
    evaluator: E,
    settings: PlayerSettings,
    tree: Tree,
    solver: Solver,
    rng: Xoshiro256PlusPlus,
}

impl<E: Evaluator> SearchPlayer<E> {
    /// A player that is ready for a game.
    pub fn new(evaluator: E, settings: PlayerSettings) -> Self {
        Self {
            evaluator,
            settings,
            tree: Tree::new(TreeSettings {
                puct: settings.puct,
                solve_empties: settings.exact.min(SOLVED_LEAF_EMPTIES),
            }),
            solver: Solver::with_threads(settings.threads),
            rng: Xoshiro256PlusPlus::seed_from_u64(settings.seed),
        }
    }

    /// The tree of the last search.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// [`Search::choose`], for an app that depends on this crate and not on that one.
    pub fn choose(&mut self, board: Board) -> Move {
        Search::choose(self, board)
    }

    fn search(&mut self, stop: impl Fn() -> bool) {
        let (mut left, is_late) =
            (self.settings.effort.simulations(), self.settings.effort.start_clock());
        let threads = self.settings.threads;
        let slice = match self.evaluator.batch_size() {
            0 | 1 if threads > 1 => SLICE_PER_THREAD * threads as u32,
            0 | 1 => SLICE,
            batch => SLICE_BATCHES * (batch * threads.max(1)) as u32,
        };
        loop {
            let done = self.tree.search_on(threads, &self.evaluator, left.min(slice));
            left -= done;
            if left == 0 || done == 0 || is_late() || stop() || self.tree.is_proven() {
                return;
            }
            if self.tree.bytes() > self.settings.tree_bytes {
                self.tree.shrink_to(self.settings.tree_bytes / 2);
            }
        }
    }

    /// The move whose value is highest after allowing for its error, or else the likeliest.
    fn best_move(&self) -> Option<Square> {
        let lower_bound = |stats: &MoveStats| match stats.value {
            // Nothing is worse, not even a move that was never tried.
            Some(value) if stats.proven && value == Margin::MIN.into() => f32::NEG_INFINITY,
            Some(value) if stats.proven => value,
            Some(value) => value - ERROR_OF_ONE_VISIT / (stats.visits as f32).sqrt(),
            None => f32::MIN,
        };
        let best = (self.tree.moves()).max_by(|a, b| {
            lower_bound(a).total_cmp(&lower_bound(b)).then(a.prior.total_cmp(&b.prior))
        });
        best.map(|stats| stats.square)
    }

    fn sampled_move(&mut self) -> Option<Square> {
        // A proven move gets no more visits, so they no longer say how good it is.
        if self.tree.moves().any(|stats| stats.proven) {
            return self.best_move();
        }
        let searched = self.tree.moves().any(|stats| stats.visits > 0);
        let weight = |stats: MoveStats| if searched { stats.visits as f32 } else { stats.prior };
        let drawn =
            sample_index(self.tree.moves().map(weight), self.settings.temperature, &mut self.rng);
        drawn
            .and_then(|at| self.tree.moves().nth(at))
            .map(|stats| stats.square)
            .or_else(|| self.best_move())
    }
}

impl<E: Evaluator> Search for SearchPlayer<E> {
    fn new_game(&mut self, seed: u64) {
        self.tree.clear(Board::START);
        self.rng = Xoshiro256PlusPlus::seed_from_u64(self.settings.seed.rotate_left(32) ^ seed);
    }

    fn set_effort(&mut self, effort: Effort) {
        self.settings.effort = effort;
    }

    fn choose_within(&mut self, board: Board, spent: &dyn Fn() -> f32) -> Choice {
        if let Some(forced) = Choice::forced(board) {
            return forced;
        }
        if board.empties() <= self.settings.exact
            && let Some(solved) = self.solver.solve_until(board, || spent() >= SOLVER_SHARE)
        {
            let mv = solved.best.unwrap_or(Move::Pass);
            return Choice::new(mv, solved.margin.into());
        }
        self.tree.set_root(board);
        self.search(|| spent() >= 1.0);
        let square =
            if self.settings.temperature > 0.0 { self.sampled_move() } else { self.best_move() };
        Choice::new(square.map_or(Move::Pass, Move::Place), self.tree.value())
    }

    /// Each legal move gets all the simulations, and a time is shared among them.
    fn analyze_until(
        &mut self,
        board: Board,
        stop: &dyn Fn() -> bool,
        on_round: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let rounds = Rounds::new(&self.evaluator, self.settings, &mut self.solver);
        analyze_symmetrically(board, on_round, |board, on_round| rounds.run(board, stop, on_round))
    }
}

/// How far, in discs, a move's value is marked down when it rests on a single visit.
const ERROR_OF_ONE_VISIT: f32 = 10.0;
