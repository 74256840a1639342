//! What `train` shows as it goes: a bar on a terminal, and plain lines elsewhere.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use outflank_stats::Elo;
use outflank_store::{RatingMetric, Status};
use outflank_trainer::{Config, Event};

use crate::{
    accuracy,
    crew::Crew,
    health::{self, Health},
    output::{clock, count, lead_text, note, progress_bar},
};

const BAR_STEPS: u64 = 1000;
const LINE_INTERVAL: Duration = Duration::from_secs(10);

pub struct Display<'a> {
    config: &'a Config,
    health: Health,
    has_warned: bool,
    bar: ProgressBar,
    last_line: Instant,
    /// The games, simulations and seconds from which speeds are measured.
    start: (u64, u64, f64),
    losses: String,
    totals: String,
    crew: Crew,
}

impl<'a> Display<'a> {
    pub fn new(config: &'a Config) -> Self {
        let style = ProgressStyle::with_template("{bar:20.green/dim} {percent:>3}% {wide_msg}");
        let bar = progress_bar(BAR_STEPS).with_style(style.expect("the template is valid"));
        let (losses, totals, crew, health, has_warned, start) = Default::default();
        Self {
            config,
            health,
            has_warned,
            bar,
            last_line: Instant::now(),
            start,
            losses,
            totals,
            crew,
        }
    }

    pub fn show(&mut self, event: Event) {
        match event {
            Event::Damage(error) => self.line(format!("warning: {error}; going on without it")),
            Event::Started { status, stored_games, changes, .. } => {
                self.start = (status.games, status.simulations, status.seconds);
                self.health = Health::after(status);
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
                self.health.margin_error = metric.margin_error;
                self.check_health();
            }
            Event::FirstExam(accuracy) => {
                self.health.record(Some(accuracy));
                self.line(format!("{}{}", checkpoint_text(0, 0), accuracy::summary(accuracy)));
            }
            Event::Rated(metric) => {
                self.health.record(metric.accuracy);
                self.line(rating_line(metric, self.health.symptom().is_some()));
                self.check_health();
            }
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

    /// Warns once each time that the network has been ruined.
    fn check_health(&mut self) {
        let symptom = self.health.symptom();
        if let Some(symptom) = symptom.as_ref().filter(|_| !self.has_warned) {
            self.line(health::warning(symptom, self.config));
        }
        self.has_warned = symptom.is_some();
    }

    fn message(&self) -> String {
        format!("{}{}", self.crew.summary(), self.totals)
    }

    fn line(&self, line: String) {
        self.bar.suspend(|| note!("{line}"));
    }
}

impl Drop for Display<'_> {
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

fn checkpoint_text(number: u32, games: u64) -> String {
    format!("Checkpoint {number:>2} at {:>9} games: ", count(games).to_string())
}

fn rating_line(metric: &RatingMetric, is_ruined: bool) -> String {
    let figures = metric.accuracy.map(|all| accuracy::summary(all) + "; ").unwrap_or_default();
    let gain = lead_text(Elo { elo: metric.gain, low: metric.gain_low, high: metric.gain_high });
    let remark = match metric.best == metric.checkpoint {
        _ if is_ruined => ", ruined",
        true => ", the best so far",
        false => "",
    };
    format!("{}{figures}gain {gain} Elo{remark}", checkpoint_text(metric.checkpoint, metric.games))
}
