//! How well a player chooses in positions whose answer is known.

use outflank_records::obf::Problem;
use outflank_rules::{Board, Game, Margin, Square};
use outflank_solver::Solver;

use crate::{Entrant, Fault, Player, Stop, derive_seed, parallel::map_in_order};

/// A score that a problem leaves out is computed if no more squares than this are empty. Each
/// further square multiplies the time by two or three.
const SOLVABLE_EMPTIES: usize = 26;

/// A test of one move in each of some solved positions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exam<'a> {
    /// The positions. A list of scores must hold the best move, unless it is empty.
    pub problems: &'a [Problem],
    /// Decides every random choice of the player.
    pub seed: u64,
    /// How many positions to work on at once. The result does not depend on it.
    pub threads: usize,
    /// Ends the test early.
    pub stop: Stop,
}

impl<'a> Exam<'a> {
    /// A test on one thread, with seed 0.
    pub fn new(problems: &'a [Problem]) -> Self {
        Self { problems, seed: 0, threads: 1, stop: Stop::default() }
    }
}

/// The totals of an [`Exam`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quality {
    /// How many positions the player moved in.
    pub positions: u32,
    /// In how many of those its move was as good as any.
    pub best_moves: u32,
    /// How many discs of final margin its moves gave away in all.
    pub discs_lost: u64,
    /// How many positions were left out because the mover has no move.
    pub skipped: u32,
}

impl Quality {
    /// The share of best moves, from 0 to 1.
    pub fn best_move_rate(self) -> f64 {
        f64::from(self.best_moves) / f64::from(self.positions.max(1))
    }

    /// The discs given away by the average move.
    pub fn mean_disc_loss(self) -> f64 {
        self.discs_lost as f64 / f64::from(self.positions.max(1))
    }

    fn record(&mut self, loss: Option<u32>) {
        self.positions += u32::from(loss.is_some());
        self.skipped += u32::from(loss.is_none());
        self.best_moves += u32::from(loss == Some(0));
        self.discs_lost += u64::from(loss.unwrap_or(0));
    }
}

/// Why an [`Exam`] has no result. Positions are counted from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExamError {
    /// A score is neither listed nor within reach.
    #[error(
        "position {0} does not list every score that is needed, and has too many empty squares \
         to be solved (more than {SOLVABLE_EMPTIES})"
    )]
    Unsolved(usize),
    /// The player gave no legal move.
    #[error("in position {0}, {1}")]
    Player(usize, Fault),
    /// The [`Stop`] was raised.
    #[error("stopped")]
    Stopped,
}

impl Exam<'_> {
    /// Tests a player. `on_position` is shown the totals after each position.
    pub fn run(
        &self,
        entrant: &dyn Entrant,
        mut on_position: impl FnMut(Quality),
    ) -> Result<Quality, ExamError> {
        let failed = Stop::default();
        let halted = || failed.is_raised() || self.stop.is_raised();
        let new_worker = || {
            let (mut player, mut solver) = (entrant.player(), Solver::new());
            move |index| self.loss(index, &mut player, &mut solver)
        };
        let mut totals = Ok(Quality::default());
        map_in_order(self.problems.len(), self.threads, halted, new_worker, |loss| {
            match (&mut totals, loss) {
                (Ok(quality), Ok(loss)) => {
                    quality.record(loss);
                    on_position(*quality);
                }
                (Ok(_), Err(error)) => {
                    failed.raise();
                    totals = Err(error);
                }
                (Err(_), _) => {}
            }
        });
        if self.stop.is_raised() { Err(ExamError::Stopped) } else { totals }
    }

    /// The discs that the player gives away in one problem, if it has a move there.
    fn loss(
        &self,
        index: usize,
        player: &mut dyn Player,
        solver: &mut Solver,
    ) -> Result<Option<u32>, ExamError> {
        let (problem, number) = (&self.problems[index], index + 1);
        let board = problem.position.board;
        if board.legal_moves().is_empty() {
            return Ok(None);
        }
        let mut solve = |unlisted: Board| -> Result<Margin, ExamError> {
            if board.empties() > SOLVABLE_EMPTIES {
                return Err(ExamError::Unsolved(number));
            }
            let solution = solver.solve_until(unlisted, || self.stop.is_raised());
            Ok(solution.ok_or(ExamError::Stopped)?.margin)
        };
        let best = problem.best_score().map_or_else(|| solve(board), Ok)?;
        let square = ask(player, problem, derive_seed(self.seed, index as u64))
            .map_err(|fault| ExamError::Player(number, fault))?;
        let achieved = match problem.score_of(square.into()) {
            Some(score) => score,
            None => -solve(board.play_unchecked(square))?,
        };
        Ok(Some((best.discs() - achieved.discs()).max(0).unsigned_abs()))
    }
}

fn ask(player: &mut dyn Player, problem: &Problem, seed: u64) -> Result<Square, Fault> {
    player.new_game(seed).map_err(Fault::Failed)?;
    let square = player.choose(&Game::new(problem.position)).map_err(Fault::Failed)?;
    problem.position.try_play(square.into()).map_err(Fault::Illegal)?;
    Ok(square)
}
