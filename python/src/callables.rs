//! Python's callables as players and as evaluators.

use std::sync::Arc;

use outflank_arena::{Player, PlayerError};
use outflank_rules::{Board, Game, Margin, Square};
use outflank_search::{Evaluation, Evaluator};
use pyo3::{exceptions::PyTypeError, prelude::*};

use crate::{
    arrays::{self, Floats, MOVES},
    board::{self, parse_move, value_error},
    worker::Caller,
};

const POLICY: &str = "the evaluator's policy";
const MARGIN: &str = "the evaluator's margin";

/// A callable, and the thread that calls it.
#[derive(Clone)]
pub struct Callable {
    pub function: Arc<Py<PyAny>>,
    pub caller: Caller,
}

impl Player for Callable {
    fn new_game(&mut self, _: u64) -> Result<(), PlayerError> {
        Ok(())
    }

    fn choose(&mut self, game: &Game) -> Result<Square, PlayerError> {
        let (function, game) = (self.function.clone(), game.clone());
        let square = self.caller.ask(move |py| {
            let position = game.position();
            let mv = parse_move(&function.bind(py).call1((board::Board { game },))?)?;
            position.try_play(mv).map_err(|why| {
                value_error(format!("the player chose {mv} in {position}, but {why}"))
            })?;
            Ok(mv.square().expect("a player is asked only if it can place a disc"))
        });
        // The caller has the exception, and raises that.
        square.ok_or_else(|| "it was stopped".into())
    }
}

/// A callable that takes up to `size` boards at a time.
pub struct Batched {
    pub callable: Callable,
    pub size: usize,
}

impl Evaluator for Batched {
    fn evaluate(&self, boards: &[Board], evaluations: &mut [Evaluation]) {
        for (boards, evaluations) in boards.chunks(self.size).zip(evaluations.chunks_mut(self.size))
        {
            self.evaluate_while(boards, evaluations, &mut || {});
        }
    }

    fn evaluate_while(
        &self,
        boards: &[Board],
        evaluations: &mut [Evaluation],
        meanwhile: &mut dyn FnMut(),
    ) {
        if !(1..=self.size).contains(&boards.len()) {
            self.evaluate(boards, evaluations);
            return meanwhile();
        }
        let (function, boards) = (self.callable.function.clone(), boards.to_vec());
        let call = move |py: Python| {
            read_answer(&function.bind(py).call1((arrays::from_boards(py, &boards)?,))?, &boards)
        };
        match self.callable.caller.ask_while(call, meanwhile) {
            Some(answer) => evaluations.clone_from_slice(&answer),
            // The search is about to stop, and its result will be dropped.
            None => evaluations.fill(Evaluation::default()),
        }
    }

    fn batch_size(&self) -> usize {
        self.size
    }
}

fn read_answer(answer: &Bound<PyAny>, boards: &[Board]) -> PyResult<Vec<Evaluation>> {
    let parts: Vec<Bound<PyAny>> = answer.extract().unwrap_or_default();
    let ([policy, margin] | [policy, _, margin]) = &parts[..] else {
        let (wanted, kind) =
            ("(policy, margin) or (policy, wdl, margin)", answer.get_type().name()?);
        return Err(PyTypeError::new_err(format!(
            "an evaluator returns {wanted}, not this {kind}"
        )));
    };
    let (policy, margin) = (Floats::of_output(POLICY, policy)?, Floats::of_output(MARGIN, margin)?);
    let count = boards.len();
    // `squeeze` takes the first dimension from a batch of one, as self-play's last may be.
    let columns = match (&policy.shape()?[..], count) {
        (&[rows, columns @ (64 | MOVES)], _) if rows == count => columns,
        (&[rows, 8, 8], _) if rows == count => 64,
        (&[columns @ (64 | MOVES)], 1) => columns,
        ([8, 8], 1) => 64,
        _ => return policy.misshapen(POLICY, &format!("({count}, {MOVES})")),
    };
    match margin.shape()?[..] {
        [rows] | [rows, 1] if rows == count => {}
        [] if count == 1 => {}
        _ => return margin.misshapen(MARGIN, &format!("({count},)")),
    }
    let (policy, margin) = (policy.to_vec()?, margin.to_vec()?);
    let rows = policy.chunks(columns).zip(margin).zip(boards);
    rows.map(|((policy, margin), &board)| evaluation(board, policy, margin)).collect()
}

fn evaluation(board: Board, policy: &[f32], margin: f32) -> PyResult<Evaluation> {
    if !margin.is_finite() {
        return Err(value_error(format!("the evaluator gave a margin of {margin}")));
    }
    let mut logits = [0.0; 64];
    for square in board.legal_moves() {
        let share = policy[square.index()];
        if share.is_nan() || share == f32::INFINITY {
            return Err(value_error(format!(
                "the evaluator gave {square} a probability of {share}"
            )));
        }
        if share < 0.0 {
            let rule = "a policy holds probabilities, not logits";
            return Err(value_error(format!("the evaluator gave {square} {share}: {rule}")));
        }
        logits[square.index()] = share.max(f32::MIN_POSITIVE).ln();
    }
    Ok(Evaluation::new(margin.clamp(Margin::MIN.into(), Margin::MAX.into()), logits))
}
