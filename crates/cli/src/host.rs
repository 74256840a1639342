//! Running commands inside another program, which then stands in for the terminal and the signals.

use std::{
    cell::{OnceCell, RefCell},
    ffi::OsString,
    iter,
    path::Path,
    sync::Arc,
};

use clap::Parser;
use indicatif::ProgressDrawTarget;
use outflank_app::Error;
use outflank_arena::Stop;
use outflank_trainer::Event;

use crate::{Cli, player::PlayerSpec};

/// The program around a command.
pub trait Host: Send + Sync {
    /// Takes a line of the result.
    fn say(&self, line: &str);

    /// Takes a line of progress or a warning.
    fn note(&self, line: &str);

    /// Where a progress bar is drawn.
    fn bar_target(&self) -> ProgressDrawTarget;

    /// What it raises in place of a signal.
    fn stop(&self) -> Stop;

    /// Takes an event of the run that is being trained in `folder`.
    fn observe(&self, folder: &Path, event: &Event);
}

thread_local! {
    static HOST: OnceCell<Arc<dyn Host>> = const { OnceCell::new() };
    static GUESTS: RefCell<Vec<PlayerSpec>> = const { RefCell::new(Vec::new()) };
}

/// Begins the word that stands for a guest. No path or real argument can hold it.
const GUEST_MARK: char = '\0';

/// Gives this thread its host, unless it has one.
pub fn install(host: Arc<dyn Host>) {
    HOST.with(|cell| _ = cell.set(host));
}

/// Gives a word that is this player, as a PLAYER on this thread.
pub fn admit(guest: PlayerSpec) -> String {
    GUESTS.with_borrow_mut(|guests| {
        guests.push(guest);
        format!("{GUEST_MARK}{}", guests.len() - 1)
    })
}

/// Runs the command that these words would follow the program's name in.
pub fn run(words: Vec<OsString>) -> Result<(), Error> {
    let cli = Cli::try_parse_from(iter::once("outflank".into()).chain(words)).map_err(|error| {
        // What follows the first paragraph is advice on the command line.
        let text = error.to_string();
        Error::input(text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default())
    })?;
    crate::run(cli)
}

pub(crate) fn current() -> Option<Arc<dyn Host>> {
    HOST.with(|cell| cell.get().cloned())
}

pub(crate) fn guest(word: &str) -> Option<PlayerSpec> {
    let number: usize = word.strip_prefix(GUEST_MARK)?.parse().ok()?;
    GUESTS.with_borrow(|guests| guests.get(number).cloned())
}
