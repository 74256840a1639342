//! The solved suite: measuring checkpoints by it, and its figures as text and JSON.

use outflank_app::Error;
use outflank_arena::{Exam, Stop, Suite};
use outflank_stats::{Accuracy, Estimate, Figure};
use outflank_store::Run;
use serde_json::{Value, json};

use crate::player::PlayerSpec;

/// The keys of [`insert_all`], as the columns of a table.
pub const COLUMNS: &str = "disc_loss disc_loss_low disc_loss_high best_move_rate \
    best_move_rate_low best_move_rate_high value_error value_error_low value_error_high";

/// A figure's name for people.
pub fn name(figure: Figure) -> &'static str {
    match figure {
        Figure::DiscLoss => "Disc loss",
        Figure::BestMoveRate => "Best moves",
        Figure::ValueError => "Value error",
    }
}

/// The exam that the trainer sets each checkpoint.
pub fn exam(threads: usize, stop: &Stop) -> Exam<'static> {
    let mut exam = Suite::built_in().exam();
    (exam.threads, exam.stop) = (threads, stop.clone());
    exam
}

/// A checkpoint, with the search by which the trainer measures it.
pub fn examinee(run: &Run, number: u32) -> Result<PlayerSpec, Error> {
    Ok(PlayerSpec::checkpoint(run.folder(), number, run.checkpoint(number)?, Suite::SIMULATIONS))
}

/// A figure in discs, or in percent. A `signed` one is a difference.
pub fn number(figure: Figure, value: f64, signed: bool) -> String {
    let (value, digits, unit) =
        if figure == Figure::BestMoveRate { (100.0 * value, 1, "%") } else { (value, 2, "") };
    if signed { format!("{value:+.digits$}{unit}") } else { format!("{value:.digits$}{unit}") }
}

/// `1.02 ± 0.09`.
pub fn text(figure: Figure, estimate: Estimate) -> String {
    let [value, radius] = [estimate.value, estimate.radius()].map(|x| number(figure, x, false));
    format!("{value} ± {radius}")
}

/// The three figures in a sentence.
pub fn summary(accuracy: Accuracy) -> String {
    let [loss, rate, error] = Figure::ALL.map(|figure| text(figure, figure.of(accuracy)));
    format!("disc loss {loss}, best moves {rate}, value error {error}")
}

/// The headings of [`columns`].
pub fn headings() -> String {
    Figure::ALL.map(|figure| format!("{:>15}", name(figure))).concat()
}

/// The three figures in a table, or dashes.
pub fn columns(accuracy: Option<Accuracy>) -> String {
    let cell = |figure: Figure| accuracy.map_or("-".into(), |all| text(figure, figure.of(all)));
    Figure::ALL.map(|figure| format!("{:>15}", cell(figure))).concat()
}

/// Puts a figure in a JSON object as `key`, `key_low` and `key_high`, null where there is none.
pub fn insert(object: &mut Value, key: &str, estimate: Option<Estimate>) {
    object[key] = json!(estimate.map(|estimate| estimate.value));
    object[format!("{key}_low")] = json!(estimate.map(|estimate| estimate.low));
    object[format!("{key}_high")] = json!(estimate.map(|estimate| estimate.high));
}

/// [`insert`]s all three figures.
pub fn insert_all(object: &mut Value, accuracy: Option<Accuracy>) {
    for figure in Figure::ALL {
        insert(object, figure.key(), accuracy.map(|all| figure.of(all)));
    }
}
