//! Selective alpha-beta, by iterative deepening up to an exact result.

mod cache;
mod calibration;
mod endgame;
mod memory;
mod meter;
mod midgame;
mod move_order;
mod pace;
mod pruning;
mod root;
mod score;
mod stage;
mod tuning;
mod worker;

use std::fmt;

use outflank_rules::{Board, Move, kernel::Simd};
use outflank_solver::{Team, hash};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

pub use self::tuning::Tuning;
use self::{
    memory::Memory,
    meter::{Meter, NodeBudget},
    pace::Pace,
    pruning::Pruning,
    root::Root,
    score::discs,
    stage::{Ladder, Stage},
    worker::{Interrupt, Worker},
};
use crate::{Analysis, Choice, Effort, Evaluator, Search, analyze_symmetrically};

/// The nodes between two looks at the clock: some tens of microseconds.
const POLL_NODES: u64 = 64;
/// The same for an evaluator that is slow enough to want batches.
const SLOW_POLL_NODES: u64 = 2;
/// Threads are started for a round once the search has come this far. Before, they cost more than
/// they save.
const THREAD_NODES: u64 = 1000;

/// How an [`AlphaBetaPlayer`] searches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AlphaBetaSettings {
    /// How long it searches. It always looks one move ahead.
    pub effort: Effort,
    /// From this many empty squares it plays perfectly, whatever its effort. It needs no such
    /// promise to solve what its effort allows.
    pub exact: usize,
    /// The threads that it uses. With more than one, its estimates vary from run to run.
    pub threads: usize,
    /// The most memory that its tables take. They start small, and grow with the work.
    pub table_bytes: usize,
    /// Whether it prunes and reduces. If not, it finds the minimax value of each depth, but gets
    /// far less deep.
    pub selective: bool,
    /// It chooses at random among the moves that it estimates within this many discs of the best,
    /// the better ones more often. A solved board gets a best move.
    pub temperature: f32,
    /// Decides those choices, with each game's own seed.
    pub seed: u64,
}

impl Default for AlphaBetaSettings {
    fn default() -> Self {
        Self::new(Effort::Nodes(100_000))
    }
}

impl AlphaBetaSettings {
    /// One thread and 256 MiB, with this effort.
    pub const fn new(effort: Effort) -> Self {
        Self {
            effort,
            exact: 0,
            threads: 1,
            table_bytes: 256 << 20,
            selective: true,
            temperature: 0.0,
            seed: 0,
        }
    }

    /// The same, but with perfect play from this many empty squares.
    pub const fn with_exact(self, exact: usize) -> Self {
        Self { exact, ..self }
    }
}

/// What a search has found of a board.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The best move, or none if the game is over.
    pub best: Option<Move>,
    /// The mover's final margin.
    pub margin: f32,
    /// Whether the move and the margin are those of perfect play.
    pub exact: bool,
    /// How many moves ahead it looked: all the empty squares, if to the end of the game.
    pub depth: u32,
    /// The positions visited, on all threads.
    pub nodes: u64,
}

/// Plays by selective alpha-beta, keeping its tables from move to move.
///
/// It orders and reduces moves by the evaluator's policy, and prunes by margins that it fits to
/// the evaluator. It deepens for as long as its effort lasts, and solves the game once that is
/// within reach.
pub struct AlphaBetaPlayer<E> {
    evaluator: E,
    settings: AlphaBetaSettings,
    pruning: Pruning,
    memory: Memory,
    game_seed: u64,
}

impl<E: Evaluator> AlphaBetaPlayer<E> {
    /// A player that is ready for a game. Fitting its margins takes about 4,000 evaluations.
    pub fn new(evaluator: E, settings: AlphaBetaSettings) -> Self {
        let pruning = Pruning::new(&evaluator);
        Self { evaluator, settings, pruning, memory: Memory::default(), game_seed: 0 }
    }

    /// Its numbers, for a tuner to change.
    #[doc(hidden)]
    pub fn tuning(&mut self) -> &mut Tuning {
        &mut self.pruning.tuning
    }

    /// Searches until its effort is spent, the board is solved or `stop` returns true. Unlike
    /// [`Search::choose`], it also scores a board that has only one move.
    ///
    /// ```
    /// use outflank_rules::Position;
    /// use outflank_search::{AlphaBetaPlayer, AlphaBetaSettings, Uniform};
    ///
    /// let text = "OOOXXXXOOOOOOOOOOOOOOXOXOOOOXOXXOOOOXX-XOOOOOXX-OOXXXOXXOOOOOOOO X";
    /// let mut player = AlphaBetaPlayer::new(Uniform, AlphaBetaSettings::default());
    /// let verdict = player.search_until(text.parse::<Position>()?.board, || false);
    /// assert_eq!((verdict.margin, verdict.exact), (-48.0, true));
    /// # Ok::<(), outflank_rules::ParsePositionError>(())
    /// ```
    pub fn search_until(&mut self, board: Board, stop: impl Fn() -> bool) -> Verdict {
        self.search_while(board, &stop, |_| true)
    }

    /// [`Self::search_until`], which also asks after each round whether `another` is wanted.
    fn search_while(
        &mut self,
        board: Board,
        stop: &dyn Fn() -> bool,
        mut another: impl FnMut(&Root) -> bool,
    ) -> Verdict {
        if board.is_over() {
            let margin = board.final_margin().into();
            return Verdict { best: None, margin, exact: true, depth: 0, nodes: 0 };
        }
        let mut exact = false;
        let (root, nodes) = self.deepen(board, stop, Root::find_best, |root, stage, (), _| {
            exact = stage == Stage::Exact;
            another(root)
        });
        let (best, depth) = (root.moves[0], root.stage.plies(board));
        Verdict { best: Some(best.mv), margin: discs(best.score), exact, depth, nodes }
    }

    /// Runs a `round` for each stage, and shows those that were finished to `on_round`, with the
    /// nodes so far, for as long as that returns true. The first is never stopped, so that there is
    /// always an answer. Returns the moves and the nodes.
    fn deepen<T>(
        &mut self,
        board: Board,
        stop: &dyn Fn() -> bool,
        round: fn(&mut Root, &mut Worker, Stage) -> Result<T, Interrupt>,
        mut on_round: impl FnMut(&Root, Stage, T, u64) -> bool,
    ) -> (Root, u64) {
        let AlphaBetaSettings { effort, exact, threads, table_bytes, selective, temperature, seed } =
            self.settings;
        let effort = if board.empties() <= exact { Effort::Depth(u32::MAX) } else { effort };
        let (most_nodes, depth) = match effort {
            Effort::Simulations(simulations) => (simulations.into(), None),
            Effort::Nodes(nodes) => (nodes, None),
            Effort::Depth(depth) => (u64::MAX, Some(depth)),
            Effort::Time(_) | Effort::Planned(_) => (u64::MAX, None),
        };
        let is_late = effort.start_clock();
        let (stop, never) = (|| stop() || is_late(), || false);
        let mut budget = NodeBudget::new(u64::MAX);
        self.memory.begin_search();
        let mut root = Root::new(board, &self.worker(None, &budget, &never));
        let seed = seed.rotate_left(32) ^ self.game_seed ^ hash(board);
        root.vary(temperature, &mut Xoshiro256PlusPlus::seed_from_u64(seed));

        let ladder = Ladder::new(board, depth, selective, &self.pruning.tuning);
        let mut next = Some(Stage::FIRST);
        while let Some(stage) = next {
            let stop: &dyn Fn() -> bool = if stage == Stage::FIRST { &never } else { &stop };
            let solver_nodes = ladder.solver_nodes(stage, budget.spent()).min(most_nodes);
            self.memory.grow(budget.spent(), solver_nodes, table_bytes, stop);
            self.pruning.follow(stage, budget.spent());
            let (player, start) = (&*self, root.clone());
            let result = Team::work(
                if budget.spent() >= THREAD_NODES { threads } else { 1 },
                |team| round(&mut root, &mut player.worker(team, &budget, stop), stage),
                |team| {
                    let is_dismissed = || team.is_dismissed();
                    let mut worker = player.worker(Some(team), &budget, &is_dismissed);
                    _ = round(&mut start.clone(), &mut worker, stage);
                },
            );
            let goes_on = result.is_ok_and(|found| on_round(&root, stage, found, budget.spent()));
            next = ladder.after(stage, budget.spent()).filter(|_| goes_on);
            budget.limit = most_nodes;
        }
        (root, budget.spent())
    }

    fn worker<'a>(
        &'a self,
        team: Option<&'a Team>,
        budget: &'a NodeBudget,
        stop: &'a dyn Fn() -> bool,
    ) -> Worker<'a> {
        let interval = if self.evaluator.batch_size() > 1 { SLOW_POLL_NODES } else { POLL_NODES };
        Worker {
            evaluator: &self.evaluator,
            simd: Simd::active(),
            memory: &self.memory,
            pruning: &self.pruning,
            selective: self.settings.selective,
            team,
            meter: Meter::new(budget, stop, interval),
            shared_path: Vec::new(),
        }
    }
}

impl<E: Evaluator> Search for AlphaBetaPlayer<E> {
    fn new_game(&mut self, seed: u64) {
        self.game_seed = seed;
        self.memory.clear();
    }

    fn set_effort(&mut self, effort: Effort) {
        self.settings.effort = effort;
    }

    fn choose_within(&mut self, board: Board, spent: &dyn Fn() -> f32) -> Choice {
        Choice::forced(board).unwrap_or_else(|| {
            let Verdict { best, margin, .. } = match self.settings.effort {
                Effort::Planned(percent) if board.empties() > self.settings.exact => {
                    let (mut pace, most) = (Pace::default(), percent as f32 / 100.0);
                    self.search_while(board, &|| spent() >= most, |root| {
                        spent() < pace.after_round(root.moves[0].mv, root.share_of_rivals())
                    })
                }
                _ => self.search_until(board, || spent() >= 1.0),
            };
            Choice::new(best.unwrap_or(Move::Pass), margin)
        })
    }

    /// The effort is shared among all the moves.
    fn analyze_until(
        &mut self,
        board: Board,
        stop: &dyn Fn() -> bool,
        on_round: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        analyze_symmetrically(board, on_round, |board, on_round| {
            let mut analysis = Analysis::new(Vec::new(), 0, 0);
            if !board.is_over() {
                self.deepen(board, stop, Root::score_all, |_, stage, moves, nodes| {
                    analysis = Analysis { nodes, ..Analysis::new(moves, 0, stage.plies(board)) };
                    on_round(&analysis);
                    true
                });
            }
            analysis
        })
    }
}

impl<E> fmt::Debug for AlphaBetaPlayer<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AlphaBetaPlayer").field("settings", &self.settings).finish_non_exhaustive()
    }
}
