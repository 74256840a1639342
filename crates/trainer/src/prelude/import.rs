//! Copying the games of a run's sources into its folder, in a random order.

use std::{io, path::Path};

use outflank_arena::Stop;
use outflank_store::{Fault, IMPORT_FILE_GAMES, RunWriter, SelfPlayGame, Source};

use super::mixer::Mixer;
use crate::{Error, error::Halt, stream::Stream};

/// Games that exist, for a run to learn from first.
pub trait Sources: Sync {
    /// What they are, but for their numbers of games.
    fn list(&self) -> &[Source];

    /// Gives each usable game of the source at `index` to `take`, always in the same order. It may
    /// end early once the run's stop is raised.
    fn read(
        &self,
        index: usize,
        take: &mut dyn FnMut(SelfPlayGame) -> Result<(), Error>,
    ) -> Result<(), Error>;
}

/// Reads all the sources, and returns their games and their records.
pub(crate) fn mix(
    sources: &dyn Sources,
    folder: &Path,
    seed: u64,
    stop: &Stop,
) -> Result<(Mixer, Vec<Source>), Halt> {
    let mut mixer = Mixer::new(folder, Stream::Mixing.rng(seed)).map_err(spooling(folder))?;
    let mut records = Vec::from_iter(sources.list().iter().cloned().enumerate());
    // The order in which they are given, which a shell may choose, changes nothing.
    records.sort_by_key(|(_, source)| source.fingerprint());
    for (index, source) in &mut records {
        sources.read(*index, &mut |game| {
            source.games += 1;
            mixer.push(game).map_err(spooling(folder))
        })?;
        if stop.is_raised() {
            return Err(Halt::Stopped);
        }
    }
    records.sort_by_key(|(index, _)| *index);
    Ok((mixer, records.into_iter().map(|(_, source)| source).collect()))
}

/// Writes the mixer's games to those files whose first game is `wanted`.
pub(crate) fn store_imports(
    store: &mut RunWriter,
    mut mixer: Mixer,
    wanted: impl Fn(u64) -> bool,
    stop: &Stop,
) -> Result<(), Halt> {
    let size = IMPORT_FILE_GAMES as usize;
    for first in (0..store.origin().imported_games()).step_by(size) {
        if stop.is_raised() {
            return Err(Halt::Stopped);
        }
        let games = mixer.take(size).map_err(spooling(store.folder()))?;
        if wanted(first) {
            store.write_imports(first, &games)?;
        }
    }
    Ok(())
}

/// Makes those files again that have been lost, and have games from number `from` on.
pub(crate) fn restore_imports(
    store: &mut RunWriter,
    sources: &dyn Sources,
    from: u64,
    seed: u64,
    stop: &Stop,
) -> Result<(), Halt> {
    let lost = store.lost_imports(from)?;
    if lost.is_empty() {
        return Ok(());
    }
    let (mixer, read) = mix(sources, store.folder(), seed, stop)?;
    // Another encoding or release may make other games of the same bytes.
    let recorded = store.origin().sources;
    let is_as_recorded = |new: &&Source| {
        recorded.iter().any(|old| (old.fingerprint(), old.games) == (new.fingerprint(), new.games))
    };
    if let Some(Source { name, .. }) = read.iter().find(|new| !is_as_recorded(new)) {
        let (folder, name) = (store.folder().to_owned(), name.clone());
        return Err(Error::SourceChanged { folder, name }.into());
    }
    store_imports(store, mixer, |first| lost.contains(&first), stop)
}

fn spooling(folder: &Path) -> impl Fn(io::Error) -> Error {
    |error| outflank_store::Error { path: folder.to_owned(), fault: Fault::Write(error) }.into()
}
