//! Scoring every move by tree search.

use outflank_rules::Board;
use outflank_search::{Analysis, ScoredMove, Variation, wipe_out::WipeOutAware};
use outflank_solver::Solver;

use crate::{Evaluator, MoveStats, PlayerSettings, Tree, TreeSettings};

/// The rounds of one analysis. A player's search spends little on moves that it dislikes, so their
/// values are rough; here each move is searched by itself, with equal effort.
pub(crate) struct Rounds<'a, E> {
    evaluator: WipeOutAware<&'a E>,
    settings: PlayerSettings,
    tree: Tree,
    solver: &'a mut Solver,
}

/// The first round of an analysis has at most this many simulations a move. It is never stopped,
/// so that there is always an answer.
const FIRST_ROUND: u32 = 32;
/// Each round starts afresh with this many times the simulations of the last, so that all the
/// earlier rounds together cost a third of it.
const GROWTH: u32 = 4;
/// Simulations between looks at the clock and at the tree's size.
const SLICE: u32 = 128;

impl<'a, E: Evaluator> Rounds<'a, E> {
    pub(crate) fn new(evaluator: &'a E, settings: PlayerSettings, solver: &'a mut Solver) -> Self {
        let tree = Tree::new(TreeSettings { puct: settings.puct, ..TreeSettings::default() });
        Self { evaluator: WipeOutAware(evaluator), settings, tree, solver }
    }

    pub(crate) fn run(
        mut self,
        board: Board,
        stop: &dyn Fn() -> bool,
        on_round: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let is_late = self.settings.effort.start_clock();
        let late = || stop() || is_late();
        let (mut rounds, mut first) = (Vec::new(), self.settings.effort.simulations());
        while first > self.scaled(FIRST_ROUND) {
            rounds.push(first);
            first /= GROWTH;
        }

        let mut analysis = self.round(board, first, &|| false).expect("only `stop` ends a round");
        on_round(&analysis);
        while !analysis.is_exact() {
            let deeper = if board.empties() <= self.settings.exact {
                self.solve(board, stop)
            } else {
                rounds.pop().and_then(|simulations| self.round(board, simulations, &late))
            };
            let Some(deeper) = deeper else { break };
            analysis = deeper;
            on_round(&analysis);
        }
        analysis
    }

    /// An evaluator that wants batches is slow, and gets fewer simulations between stops.
    fn scaled(&self, simulations: u32) -> u32 {
        if self.evaluator.batch_size() > 1 { simulations / GROWTH } else { simulations }
    }

    fn round(
        &mut self,
        board: Board,
        simulations: u32,
        stop: &dyn Fn() -> bool,
    ) -> Option<Analysis> {
        let moves = Variation::all(board).map(|line| self.search(line, simulations, stop));
        Some(Analysis::new(moves.collect::<Option<_>>()?, simulations, 0))
    }

    fn search(
        &mut self,
        mut line: Variation,
        simulations: u32,
        stop: &dyn Fn() -> bool,
    ) -> Option<ScoredMove> {
        if line.board().is_over() {
            return Some(line.played_out());
        }
        self.tree.clear(line.board());
        let mut left = simulations;
        loop {
            if stop() {
                return None;
            }
            let done = self.tree.search(&self.evaluator, left.min(self.scaled(SLICE)));
            left -= done;
            if left == 0 || done == 0 || self.tree.is_proven() {
                break;
            }
            if self.tree.bytes() > self.settings.tree_bytes {
                self.tree.shrink_to(self.settings.tree_bytes / 2);
            }
        }
        let (margin, exact) = (line.across(self.tree.value()), self.tree.is_proven());
        while let Some(expected) = expected_move(&self.tree) {
            line.play(expected.square.into());
            self.tree.set_root(line.board());
        }
        Some(line.scored(margin, exact))
    }

    fn solve(&mut self, board: Board, stop: &dyn Fn() -> bool) -> Option<Analysis> {
        let moves = Variation::all(board).map(|mut line| {
            while let Some(best) = self.solver.solve_until(line.board(), stop)?.best {
                line.play(best);
            }
            Some(line.played_out())
        });
        Some(Analysis::new(moves.collect::<Option<_>>()?, 0, 0))
    }
}

/// The move that a tree's value rests on. A proven move gets no more visits, so visits do not
/// speak for it.
fn expected_move(tree: &Tree) -> Option<MoveStats> {
    let proven = tree.moves().find(|stats| stats.proven && stats.value >= Some(tree.value()));
    proven
        .or_else(|| tree.moves().filter(|stats| stats.visits > 0).max_by_key(|stats| stats.visits))
}
