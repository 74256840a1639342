//! Showing a job's progress: a bar on a terminal, and plain lines elsewhere.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use outflank_app::{OnProgress, Progress};

use crate::output::{count, note, warn};

const BAR_INTERVAL: Duration = Duration::from_millis(100);
const LINE_INTERVAL: Duration = Duration::from_secs(10);

/// Where progress and warnings are shown.
pub trait Screen: Sync {
    /// Shows a line of progress.
    fn note(&self, line: &str);

    /// Shows a warning.
    fn warn(&self, warning: &str);

    /// Where a bar is drawn. It is hidden where a line cannot be redrawn.
    fn bar_target(&self) -> ProgressDrawTarget;
}

/// The process's standard error.
pub struct StandardError;

impl Screen for StandardError {
    fn note(&self, line: &str) {
        note!("{line}");
    }

    fn warn(&self, warning: &str) {
        warn(warning.to_owned());
    }

    fn bar_target(&self) -> ProgressDrawTarget {
        ProgressDrawTarget::stderr()
    }
}

/// Does a job, and shows its progress.
pub fn watch<T>(screen: &dyn Screen, job: impl FnOnce(OnProgress) -> T) -> T {
    let (mut bar, mut unit, mut last_shown) = (ProgressBar::hidden(), "", Instant::now());
    let result = job(&mut |progress| match progress {
        Progress::Warning(warning) => bar.suspend(|| screen.warn(&warning)),
        Progress::Note(line) => bar.suspend(|| screen.note(&line)),
        Progress::Stage(steps, of) => {
            bar.finish_and_clear();
            let style = ProgressStyle::with_template("{bar:20.green/dim} {eta:>4} {wide_msg}");
            bar = ProgressBar::with_draw_target(Some(steps), screen.bar_target());
            bar.set_style(style.expect("the template is valid"));
            (unit, last_shown) = (of, Instant::now());
        }
        Progress::Step(detail) => {
            bar.inc(1);
            if last_shown.elapsed() >= if bar.is_hidden() { LINE_INTERVAL } else { BAR_INTERVAL } {
                last_shown = Instant::now();
                let [done, total] = [bar.position(), bar.length().unwrap_or(0)].map(count);
                let message = format!("{done} of {total} {unit}  {}", detail());
                if bar.is_hidden() { screen.note(&message) } else { bar.set_message(message) }
            }
        }
    });
    bar.finish_and_clear();
    result
}
