//! `eval --positions`: move quality on solved positions.

use std::{path::Path, time::Instant};

use outflank_app::Error;
use outflank_arena::{Exam, ExamError, Fault, Quality, Stop, Suite};
use outflank_protocols::EngineError;
use outflank_records::obf::Problem;
use outflank_stats::Figure;
use serde_json::json;

use crate::{
    accuracy,
    contest::{Meter, Terms},
    output::{note, print_json, say},
    player::PlayerSpec,
};

/// Stands for the built-in suite. A file of this name is `./builtin`.
const BUILT_IN: &str = "builtin";

pub fn examine(
    player: &PlayerSpec,
    file: &Path,
    terms: &Terms,
    stop: Stop,
    json: bool,
) -> Result<(), Error> {
    let suite =
        (file.as_os_str() == BUILT_IN || file.as_os_str() == Suite::NAME).then_some(Suite::NAME);
    let problems = if suite.is_some() { Vec::new() } else { read_problems(file, terms)? };
    let mut exam = if suite.is_some() { Suite::built_in().exam() } else { Exam::new(&problems) };
    (exam.seed, exam.threads, exam.stop) = (terms.seed, terms.threads(player.threads), stop);
    let mut meter = Meter::new(exam.problems.len() as u64, "positions");
    let started = Instant::now();
    let quality = exam
        .run(player, |so_far| meter.advance(|| format!("{} best moves", so_far.best_moves)))
        .map_err(|error| failure(error, player, file))?;
    let seconds = started.elapsed().as_secs_f64();
    drop(meter);

    if quality.skipped > 0 {
        note!(
            "warning: left out {} of the positions, where the mover has no move",
            quality.skipped
        );
    }
    let findings = Findings { player: &player.name, suite, quality, seconds };
    if json { findings.print_document() } else { findings.print() }
}

fn read_problems(file: &Path, terms: &Terms) -> Result<Vec<Problem>, Error> {
    let problems = outflank_app::game_file::problems(file, terms.decoding.encoding)?;
    if problems.iter().all(|problem| problem.position.board.mobility() == 0) {
        return Err(Error::file(file, "it holds no position with a move to choose"));
    }
    Ok(problems)
}

struct Findings<'a> {
    player: &'a str,
    suite: Option<&'a str>,
    quality: Quality,
    seconds: f64,
}

impl Findings<'_> {
    fn print_document(&self) -> Result<(), Error> {
        let Self { player, suite, quality, seconds } = self;
        let mut document = json!({
            "player": player,
            "suite": suite,
            "positions": quality.positions,
            "valued_positions": quality.valued,
            "seconds": seconds,
        });
        accuracy::insert(&mut document, "mean_disc_loss", Some(quality.disc_loss()));
        accuracy::insert(&mut document, "best_move_rate", Some(quality.best_move_share()));
        accuracy::insert(&mut document, "value_error", quality.value_error());
        print_json(&document)
    }

    fn print(&self) -> Result<(), Error> {
        let Self { player, suite, quality, seconds } = self;
        let of_suite = suite.map(|name| format!(" of {name}")).unwrap_or_default();
        let share = accuracy::text(Figure::BestMoveRate, quality.best_move_share());
        let error = quality.value_error().map(|error| accuracy::text(Figure::ValueError, error));
        say!("{player}\n")?;
        say!("Positions       {}{of_suite}", quality.positions)?;
        say!("Best moves      {} ({share})", quality.best_moves)?;
        say!("Mean disc loss  {}", accuracy::text(Figure::DiscLoss, quality.disc_loss()))?;
        match error {
            None => say!("Value error     none: this player gives no values")?,
            Some(error) if quality.valued == quality.positions => say!("Value error     {error}")?,
            Some(error) => say!("Value error     {error}, in the {} with a value", quality.valued)?,
        }
        say!("Time            {seconds:.2} s")
    }
}

fn failure(error: ExamError, player: &PlayerSpec, file: &Path) -> Error {
    let of_player = format!("player {:?}: {error}", player.name);
    match &error {
        ExamError::Stopped => Error::Interrupted,
        ExamError::Unsolved(_) => Error::file(file, error),
        ExamError::Player(_, Fault::Failed(cause))
            if matches!(cause.downcast_ref(), Some(EngineError::CustomStart)) =>
        {
            Error::input(of_player)
        }
        _ => Error::other(of_player),
    }
}
