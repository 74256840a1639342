//! What `train` shows as it goes: a bar on a terminal, and plain lines elsewhere.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use outflank_store::{RatingMetric, Status};
use outflank_trainer::Event;

use crate::{
    crew::Crew,
    output::{clock, count, note},
};

const BAR_STEPS: u64 = 1000;
const LINE_INTERVAL: Duration = Duration::from_secs(10);

pub struct Display {
    bar: ProgressBar,
    last_line: Instant,
    /// The games, simulations and seconds from which speeds are measured.
    start: (u64, u64, f64),
    losses: String,
    totals: String,
    crew: Crew,
}

impl Display {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:20.green/dim} {percent:>3}% {wide_msg}");
        let bar = ProgressBar::new(BAR_STEPS).with_style(style.expect("the template is valid"));
        let (losses, totals, crew) = Default::default();
        Self { bar, last_line: Instant::now(), start: (0, 0, 0.0), losses, totals, crew }
    }

    pub fn show(&mut self, event: Event) {
        match event {
            Event::Damage(error) => self.line(format!("warning: {error}; going on without it")),
            Event::Started { status, stored_games, changes, .. } => {
                self.start = (status.games, status.simulations, status.seconds);
                changes.iter().for_each(|change| note!("Changed {change}"));
                if status.finished {
                    note!(
                        "This run has spent its budget. A larger --minutes or --games extends it."
                    );
                } else if stored_games > 0 {
                    note!(
                        "Resuming at {} games, with {} stored",
                        count(status.games),
                        count(stored_games)
                    );
                }
            }
            Event::Progress { status, spent, .. } => self.progress(status, spent),
            Event::Metrics(metric) => {
                self.losses = format!(
                    "  error {:.2} discs  policy {:.3}",
                    metric.margin_error, metric.policy_loss
                );
            }
            Event::Rated(metric) => self.line(rating_line(metric)),
            Event::Cluster(event) => {
                self.crew.follow(event).into_iter().for_each(|line| self.line(line));
                self.bar.set_message(self.message());
            }
            _ => {}
        }
    }

    fn progress(&mut self, status: &Status, spent: f64) {
        let seconds = (status.seconds - self.start.2).max(1e-3);
        self.totals = format!(
            "{}  {} games  {}/s  {} sims/s{}",
            clock(status.seconds),
            count(status.games),
            speed((status.games - self.start.0) as f64 / seconds),
            speed((status.simulations - self.start.1) as f64 / seconds),
            self.losses,
        );
        let message = self.message();
        if self.bar.is_hidden() && self.last_line.elapsed() >= LINE_INTERVAL {
            self.last_line = Instant::now();
            note!("{:>3.0}% {message}", 100.0 * spent);
        }
        self.bar.set_position((spent * BAR_STEPS as f64) as u64);
        self.bar.set_message(message);
    }

    fn message(&self) -> String {
        format!("{}{}", self.crew.summary(), self.totals)
    }

    fn line(&self, line: String) {
        self.bar.suspend(|| note!("{line}"));
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
        self.crew.table().iter().for_each(|line| note!("{line}"));
    }
}

/// A rate to at least two digits, from a ResNet's to a cluster's.
fn speed(per_second: f64) -> String {
    match per_second {
        ..10.0 => format!("{per_second:.1}"),
        ..1e4 => format!("{per_second:.0}"),
        ..1e6 => format!("{:.0}k", per_second / 1e3),
        _ => format!("{:.2}M", per_second / 1e6),
    }
}

fn rating_line(metric: &RatingMetric) -> String {
    format!(
        "Checkpoint {:>2} at {:>9} games: {:>+5.0} Elo, a gain of {:+.0} ± {:.0}{}",
        metric.checkpoint,
        count(metric.games).to_string(),
        metric.elo,
        metric.gain,
        metric.gain_high - metric.gain,
        if metric.best == metric.checkpoint { ", the best so far" } else { "" },
    )
}
