//! The figures of the solved suite, as text.

use outflank_stats::{Accuracy, Estimate, Figure};

/// The keys of an [`Accuracy`], as the columns of a table.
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
pub fn headings() -> [String; 3] {
    Figure::ALL.map(|figure| format!(">{}", name(figure)))
}

/// The three figures in a table, or dashes.
pub fn columns(accuracy: Option<Accuracy>) -> [String; 3] {
    Figure::ALL.map(|figure| accuracy.map_or("-".into(), |all| text(figure, figure.of(all))))
}
