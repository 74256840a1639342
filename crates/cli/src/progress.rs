//! What `train` shows as it goes: a bar on a terminal, and plain lines elsewhere.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use outflank_app::{
    runs::{Health, parent_text, sources_text},
    train::{Device, Event, Task},
};
use outflank_stats::Elo;
use outflank_store::{RatingMetric, Run, Status};
use outflank_trainer::{Config, Event as RunEvent, config::Change};

use crate::{
    accuracy,
    output::{clock, count, lead_text},
    screen::Screen,
    worker_report::WorkerReport,
};

const BAR_STEPS: u64 = 1000;
const LINE_INTERVAL: Duration = Duration::from_secs(10);

/// Shows a training's events.
pub struct Display<'a> {
    screen: &'a dyn Screen,
    device: Device,
    health: Health,
    has_warned: bool,
    bar: ProgressBar,
    last_line: Instant,
    /// The games, simulations and seconds from which speeds are measured.
    start: (u64, u64, f64),
    losses: String,
    totals: String,
    workers: WorkerReport,
}

impl<'a> Display<'a> {
    /// For runs on this device.
    pub fn new(screen: &'a dyn Screen, device: &Device) -> Self {
        let style = ProgressStyle::with_template("{bar:20.green/dim} {percent:>3}% {wide_msg}");
        let bar = ProgressBar::with_draw_target(Some(BAR_STEPS), screen.bar_target())
            .with_style(style.expect("the template is valid"));
        let (losses, totals, workers, health, has_warned, start) = Default::default();
        let (device, last_line) = (device.clone(), Instant::now());
        Self { screen, device, health, has_warned, bar, last_line, start, losses, totals, workers }
    }

    /// Shows one more.
    pub fn show(&mut self, task: &Task, event: &Event) {
        match event {
            Event::Warning(warning) => self.line(format!("warning: {warning}")),
            Event::Reading { source, games: 0 } => {
                self.line(format!("Reading {}", source.display()))
            }
            Event::Reading { games, .. } => self.line(format!("  {} games so far", count(*games))),
            Event::Run(event) => self.show_run(task, event),
            Event::Cluster(event) => {
                self.workers.follow(event).into_iter().for_each(|line| self.line(line));
                self.bar.set_message(self.message());
            }
            Event::Diverged(error) => {
                *self = Self::new(self.screen, &self.device);
                self.line(format!("warning: {error}"));
            }
            Event::Ended(run) => {
                *self = Self::new(self.screen, &self.device);
                if !run.status.finished {
                    let games = count(run.status.games);
                    self.line(format!("Saved at {games} games. The same command resumes."));
                }
            }
        }
    }

    fn show_run(&mut self, task: &Task, event: &RunEvent) {
        match *event {
            RunEvent::Damage(error) => self.line(format!("warning: {error}; going on without it")),
            RunEvent::Unlocked(error) => self.line(format!(
                "warning: {}: its file system cannot lock it ({error}), so a second trainer would \
                not be refused, but would take the run over",
                task.folder.display()
            )),
            RunEvent::Started { status, stored_games, changes } => {
                self.start = (status.games, status.simulations, status.seconds);
                self.health = Health::after(status);
                self.opening(task, status, stored_games, changes);
            }
            RunEvent::Progress { status, spent } => self.progress(status, spent),
            RunEvent::Metrics(metric) => {
                self.losses = format!(
                    "  error {:.2} discs  policy {:.3}",
                    metric.margin_error, metric.policy_loss
                );
                self.health.margin_error = metric.margin_error;
                self.check_health(&task.plan.config);
            }
            RunEvent::FirstExam(accuracy) => {
                self.health.record(Some(accuracy));
                self.line(format!("{}{}", checkpoint_text(0, 0), accuracy::summary(accuracy)));
            }
            RunEvent::Rated(metric) => {
                self.health.record(metric.accuracy);
                self.line(rating_line(metric, self.health.warning(&task.plan.config).is_some()));
                self.check_health(&task.plan.config);
            }
            RunEvent::OtherMachine(machine) => self.line(format!(
                "warning: games come from another type of machine ({machine}), so the run is \
                marked as not repeatable"
            )),
        }
    }

    fn opening(&self, task: &Task, status: &Status, stored_games: u64, changes: &[Change]) {
        let (folder, threads) = (task.folder.display(), task.plan.config.thread_count());
        if let (place, runs @ 2..) = task.place {
            let group = task.sweep.as_ref().map_or(String::new(), |it| format!("{}, ", it.group));
            self.line(format!("Run {place} of {runs}: {group}seed {}", task.plan.config.seed));
        }
        if let Some(taken) = &task.taken {
            self.line(format!(
                "{} is the run of another config, so this one is {folder}",
                taken.display()
            ));
        }
        if !status.finished {
            let gpu =
                if self.device.is_cpu() { String::new() } else { format!(" and {}", self.device) };
            self.line(format!("Training in {folder} on {threads} threads{gpu}"));
        }
        let manifest = Run::open(&task.folder).and_then(|run| run.manifest()).unwrap_or_default();
        let history = manifest.history();
        if let Some(parent) = &history.parent {
            self.line(format!("This run began from {}", parent_text(parent)));
        }
        if let Some(games) = sources_text(&history.sources) {
            self.line(format!("This run began with {games}"));
        }
        changes.iter().for_each(|change| self.line(format!("Changed {change}")));
        let (games, stored) = (count(status.games), count(stored_games));
        if status.finished {
            self.line("This run has spent its budget. A larger one extends it.".to_owned());
        } else if stored_games > 0 {
            self.line(format!("Resuming at {games} games, with {stored} stored"));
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
            self.line(format!("{:>3.0}% {message}", 100.0 * spent));
        }
        self.bar.set_position((spent * BAR_STEPS as f64) as u64);
        self.bar.set_message(message);
    }

    /// Warns once each time that the network has been ruined.
    fn check_health(&mut self, config: &Config) {
        let warning = self.health.warning(config);
        if let Some(warning) = warning.as_ref().filter(|_| !self.has_warned) {
            self.line(format!("warning: {warning}"));
        }
        self.has_warned = warning.is_some();
    }

    fn message(&self) -> String {
        format!("{}{}", self.workers.summary(), self.totals)
    }

    fn line(&self, line: String) {
        self.bar.suspend(|| match line.strip_prefix("warning: ") {
            Some(warning) => self.screen.warn(warning),
            None => self.screen.note(&line),
        });
    }
}

impl Drop for Display<'_> {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
        self.workers.table().into_iter().for_each(|line| self.line(line));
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
