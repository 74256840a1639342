//! Move quality in solved positions.

use std::path::Path;

use outflank_arena::{Exam, ExamError, Fault, Quality, Stopwatch, Suite};
use outflank_protocols::EngineError;
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::{Error, OnProgress, Progress, contest::Terms, game_file, player::PlayerSpec};

/// How a player did in solved positions.
#[derive(Clone, Debug)]
pub struct ExamResult {
    /// The player, with every option spelt out.
    pub player: String,
    /// The name of the positions, if they are the built-in suite.
    pub suite: Option<&'static str>,
    /// Its totals.
    pub quality: Quality,
    /// How long it took.
    pub seconds: f64,
}

impl Serialize for ExamResult {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { player, suite, quality, seconds } = self;
        let mut document = json!({
            "player": player,
            "suite": suite,
            "positions": quality.positions,
            "valued_positions": quality.valued,
            "seconds": seconds,
        });
        for (key, estimate) in [
            ("mean_disc_loss", Some(quality.disc_loss())),
            ("best_move_rate", Some(quality.best_move_share())),
            ("value_error", quality.value_error()),
        ] {
            document[key] = json!(estimate.map(|it| it.value));
            document[format!("{key}_low")] = json!(estimate.map(|it| it.low));
            document[format!("{key}_high")] = json!(estimate.map(|it| it.high));
        }
        document.serialize(serializer)
    }
}

/// Asks for one move in each position of an OBF file, or of the suite that `builtin` stands for.
pub fn examine(
    player: &PlayerSpec,
    positions: &Path,
    terms: &Terms,
    on_progress: OnProgress,
) -> Result<ExamResult, Error> {
    terms.check()?;
    let is_suite = ["builtin", Suite::NAME].iter().any(|name| positions.as_os_str() == *name);
    let problems;
    let mut exam = if is_suite {
        Suite::built_in().exam()
    } else {
        problems = game_file::problems(positions, terms.encoding)?;
        if problems.iter().all(|problem| problem.position.board.mobility() == 0) {
            return Err(Error::file(positions, "it holds no position with a move to choose"));
        }
        Exam::new(&problems)
    };
    (exam.seed, exam.threads) = (terms.seed, terms.threads(player.threads));
    exam.stop = terms.stop.clone();

    on_progress(Progress::Stage(exam.problems.len() as u64, "positions"));
    let stopwatch = Stopwatch::start();
    let step = |so_far: Quality| {
        on_progress(Progress::Step(&|| format!("{} best moves", so_far.best_moves)));
    };
    let quality = exam.run(player, step).map_err(|error| blame(error, player, positions))?;
    if let skipped @ 1.. = quality.skipped {
        let warning = format!("left out {skipped} of the positions, where the mover has no move");
        on_progress(Progress::Warning(warning));
    }
    let (suite, seconds) = (is_suite.then_some(Suite::NAME), stopwatch.elapsed().as_secs_f64());
    Ok(ExamResult { player: player.name.clone(), suite, quality, seconds })
}

fn blame(error: ExamError, player: &PlayerSpec, positions: &Path) -> Error {
    let of_player = format!("player {:?}: {error}", player.name);
    match &error {
        ExamError::Stopped => Error::Interrupted,
        ExamError::Unsolved(_) => Error::file(positions, error),
        ExamError::Player(_, Fault::Failed(cause))
            if matches!(cause.downcast_ref(), Some(EngineError::CustomStart)) =>
        {
            Error::input(of_player)
        }
        _ => Error::other(of_player),
    }
}
