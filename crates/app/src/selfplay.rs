//! Self-play under any evaluator, as training data for a learner outside Outflank.

use std::{
    cell::RefCell,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use outflank_arena::Stop;
use outflank_records::npz::Sample;
use outflank_rules::Board;
use outflank_search::{Evaluation, Evaluator};
use outflank_trainer::{
    Bytes, Config, Job, SIMULATION_MEMORY, config::SelfPlayConfig, machine_memory, value_targets,
};

use crate::{Error, OnProgress, Progress, convert::searched_positions};

/// The bytes of a sample, of its row in each array, and of a copy of its largest row.
const POSITION_MEMORY: f64 = 1500.0;
/// Progress counts evaluations, since the games of a batch all end at about the same time.
const EVALUATIONS_A_STEP: u64 = 1000;

/// The searched positions of some games, in the order of the games and then of play.
#[derive(Debug, Default)]
pub struct TrainingData {
    /// Each position, with what the search found and how the game ended.
    pub samples: Vec<Sample>,
    /// The TD(λ) target of each, in discs for the mover.
    pub targets: Vec<f32>,
}

/// Plays `games` as a run of this config would if `evaluator` were its network. Only the config's
/// `seed`, `[selfplay]` and `replay.lambda` matter.
pub fn selfplay(
    evaluator: &impl Evaluator,
    config: &Config,
    games: u64,
    stop: &Stop,
    progress: OnProgress,
) -> Result<TrainingData, Error> {
    check_size(&config.selfplay, games)?;
    let steps = (expected_evaluations(&config.selfplay) * games).div_ceil(EVALUATIONS_A_STEP);
    progress(Progress::Stage(steps, "thousand evaluations"));

    let counted = Counted { evaluator, evaluations: AtomicU64::new(0) };
    let shown = RefCell::new((0, progress));
    let between_batches = || {
        let (done, progress) = &mut *shown.borrow_mut();
        while *done < steps.min(counted.evaluations.load(Relaxed) / EVALUATIONS_A_STEP) {
            *done += 1;
            progress(Progress::Step(&String::new));
        }
        stop.is_raised()
    };
    let job = Job { seed: config.seed, games: 0..games, config: config.selfplay };
    let played = job.play(&counted, between_batches).ok_or(Error::Interrupted)?;

    let mut data = TrainingData::default();
    for (number, game) in (0..).zip(played) {
        if stop.is_raised() {
            return Err(Error::Interrupted);
        }
        data.samples.extend(searched_positions(&game, number));
        data.targets.extend(value_targets(config, &game));
    }
    Ok(data)
}

/// Refuses at once what would run out of memory after hours of play.
fn check_size(config: &SelfPlayConfig, games: u64) -> Result<(), Error> {
    if games == 0 {
        return Err(Error::input("games must be at least 1"));
    }
    let trees = games.min(2 * config.batch_games as u64) as f64;
    let needed = games as f64 * searched_moves(config) as f64 * POSITION_MEMORY
        + trees * f64::from(config.simulations) * SIMULATION_MEMORY;
    let needed = Bytes(needed as u64);
    match machine_memory().map(Bytes) {
        Some(available) if available < needed => Err(Error::input(format!(
            "these games need about {needed} of memory, and the machine has {available}: lower \
            games, batch_games or simulations"
        ))),
        _ => Ok(()),
    }
}

/// Those of an average game.
fn searched_moves(config: &SelfPlayConfig) -> usize {
    Board::START.empties() - config.opening_moves / 2
}

/// Those of an average game, about.
fn expected_evaluations(config: &SelfPlayConfig) -> u64 {
    let solved_moves = config.exact_empties.max(config.solve_empties + 1);
    (searched_moves(config) - solved_moves) as u64 * u64::from(config.simulations)
}

/// An evaluator, and how many boards it has been given.
struct Counted<'a, E> {
    evaluator: &'a E,
    evaluations: AtomicU64,
}

impl<E: Evaluator> Evaluator for Counted<'_, E> {
    fn evaluate(&self, boards: &[Board], evaluations: &mut [Evaluation]) {
        self.evaluate_while(boards, evaluations, &mut || {});
    }

    fn evaluate_while(
        &self,
        boards: &[Board],
        evaluations: &mut [Evaluation],
        meanwhile: &mut dyn FnMut(),
    ) {
        self.evaluations.fetch_add(boards.len() as u64, Relaxed);
        self.evaluator.evaluate_while(boards, evaluations, meanwhile);
    }
}
