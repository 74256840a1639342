//! Asking a player for its move in positions whose answer is known.

use outflank_records::obf::Problem;
use outflank_rules::{Board, Game, Margin};
use outflank_search::Choice;
use outflank_solver::Solver;

use super::{Mark, Quality};
use crate::{Entrant, Fault, Player, Stop, derive_seed, parallel::map_in_order};

/// A score that a problem leaves out is computed if no more squares than this are empty. Each
/// further square multiplies the time by two or three.
const SOLVABLE_EMPTIES: usize = 26;

/// A test of one move in each of some solved positions.
#[derive(Clone, Debug)]
pub struct Exam<'a> {
    /// The positions. A list of scores must hold the best move, unless it is empty.
    pub problems: &'a [Problem],
    /// For each, the game that led to it, or nothing. A GTP engine can be given no other position.
    pub(super) games: &'a [Game],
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
        Self { problems, games: &[], seed: 0, threads: 1, stop: Stop::default() }
    }
}

/// Why an [`Exam`] has no result. Positions are counted from 1.
#[derive(Debug, thiserror::Error)]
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
        let mut quality = Quality::default();
        self.mark_each(entrant, |mark| {
            quality.record(mark);
            on_position(quality);
        })?;
        Ok(quality)
    }

    /// Tests a player, and keeps its mark in each position where it has a move.
    pub fn marks(&self, entrant: &dyn Entrant) -> Result<Vec<Mark>, ExamError> {
        let mut marks = Vec::new();
        self.mark_each(entrant, |mark| marks.extend(mark))?;
        Ok(marks)
    }

    fn mark_each(
        &self,
        entrant: &dyn Entrant,
        mut on_mark: impl FnMut(Option<Mark>),
    ) -> Result<(), ExamError> {
        let failed = Stop::default();
        let halted = || failed.is_raised() || self.stop.is_raised();
        let new_worker = || {
            let (mut player, mut solver) = (entrant.player(), Solver::new());
            move |index| self.mark(index, &mut *player, &mut solver)
        };
        let mut outcome = Ok(());
        map_in_order(self.problems.len(), self.threads, halted, new_worker, |mark| {
            if outcome.is_ok() {
                outcome = mark.map(&mut on_mark).inspect_err(|_| _ = failed.raise());
            }
        });
        if self.stop.is_raised() { Err(ExamError::Stopped) } else { outcome }
    }

    /// How the player does in one problem, if it has a move there.
    fn mark(
        &self,
        index: usize,
        player: &mut dyn Player,
        solver: &mut Solver,
    ) -> Result<Option<Mark>, ExamError> {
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
        let game = self.games.get(index).cloned().unwrap_or_else(|| Game::new(problem.position));
        let (choice, next) = ask(player, &game, derive_seed(self.seed, index as u64))
            .map_err(|fault| ExamError::Player(number, fault))?;
        let achieved = match problem.score_of(choice.mv) {
            Some(score) => score,
            None => -solve(next)?,
        };
        Ok(Some(Mark::new(best, achieved, choice.margin)))
    }
}

/// The player's choice, and the board after it.
fn ask(player: &mut dyn Player, game: &Game, seed: u64) -> Result<(Choice, Board), Fault> {
    player.new_game(seed).map_err(Fault::Failed)?;
    let choice = player.choose_within(game, &|| 0.0).map_err(Fault::Failed)?;
    Ok((choice, game.position().board.try_play(choice.mv).map_err(Fault::Illegal)?))
}
