//! The files that may not be written.

use std::{
    collections::HashSet,
    fs::{File, TryLockError},
    path::{Path, PathBuf},
};

use outflank_records::{Format, Games, ReadOptions};

use crate::{Error, match_tag::MatchTag};

/// The ending of the file that names the match of each transcript.
const RESUME: &str = "resume";

/// The file that a write to `path` would reach, unless that is a run's own or one of `inputs`.
pub(super) fn target(path: &Path, inputs: &[&Path]) -> Result<PathBuf, Error> {
    let target = follow_links(path);
    if let Some(run) = outflank_store::owning_run(&target) {
        let problem = format!("it belongs to the run {}: choose another name", run.display());
        return Err(Error::file(path, problem));
    }
    if inputs.iter().any(|input| path.is_file() && is_same_file(input, path)) {
        return Err(Error::file(path, "it is the input: choose another name"));
    }
    Ok(target)
}

/// Opening a pipe to compare it would wait for its other end.
fn is_same_file(input: &Path, path: &Path) -> bool {
    input.is_file() && same_file::is_same_file(input, path).unwrap_or(false)
}

/// Unlike `canonicalize`, it also follows a link to a file that is not there yet.
fn follow_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let next = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), next);
    chain.take(MOST_LINKS).last().expect("it starts with the path")
}

/// Keeps other processes from writing the file for as long as it is open.
pub(super) fn lock(file: &File, path: &Path) -> Result<(), Error> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            Err(Error::file(path, "another process is saving games in it: choose another name"))
        }
        // Some network file systems have no locks.
        _ => Ok(()),
    }
}

/// Refuses a name that promises something else than games as text.
pub(crate) fn check_name_for_games(path: &Path) -> Result<(), Error> {
    const OTHERS: [&str; 9] =
        ["toml", "safetensors", "onnx", "npz", "wtb", "json", "jsonl", "html", RESUME];
    let ending = path.extension().unwrap_or_default();
    if OTHERS.iter().any(|other| ending.eq_ignore_ascii_case(other)) {
        let problem = "games are saved as .ggf, .pgn, or as transcripts in a text file";
        return Err(Error::file(path, problem));
    }
    Ok(())
}

/// Where the matches of a file of transcripts are named.
pub(crate) fn resume_file(transcripts: &Path) -> PathBuf {
    follow_links(transcripts).with_added_extension(RESUME)
}

/// Refuses to replace a saved match, unless it is only a copy of games that `inputs` hold.
pub(super) fn check_replaceable(path: &Path, inputs: &[&Path]) -> Result<(), Error> {
    let mut lost = match_games(path);
    if !lost.is_empty() {
        inputs.iter().for_each(|input| lost = &lost - &match_games(input));
    }
    if lost.is_empty() {
        return Ok(());
    }
    Err(Error::file(path, "it holds a saved match: choose another name, or delete it first"))
}

/// The events of the games of matches that a file holds.
fn match_games(path: &Path) -> HashSet<String> {
    let Some(games) =
        path.is_file().then(|| Games::open(path, ReadOptions::default()).ok()).flatten()
    else {
        return HashSet::new();
    };
    if games.format() == Some(Format::Transcript) {
        return match_games(&resume_file(path));
    }
    let events = games.map_while(Result::ok).filter_map(|game| game.ok()?.event);
    events.filter(|event| MatchTag::parse(event).is_some()).collect()
}
