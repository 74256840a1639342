//! The games that a run has taken from its sources, mixed, until it has learnt from them.

use std::{ops::Range, path::Path};

use crate::{
    Error, Fault, Run, RunWriter, SelfPlayGame, disk,
    layout::IMPORTS,
    shard::{self, End, Shard},
};

/// The games in each file but the last.
pub const IMPORT_FILE_GAMES: u64 = 8192;
const FRAME_GAMES: usize = 256;

/// The numbers of the games in each file that has any from number `from` on, out of `total`.
pub(crate) fn files(from: u64, total: u64) -> impl Iterator<Item = Range<u64>> {
    let firsts = (from - from % IMPORT_FILE_GAMES..total).step_by(IMPORT_FILE_GAMES as usize);
    let files = firsts.map(move |first| first..total.min(first + IMPORT_FILE_GAMES));
    files.filter(move |games| games.end > from)
}

/// What is wrong with the checksums of the file that begins with game `first`.
pub(crate) fn damage(path: &Path, first: u64, total: u64) -> Result<Option<Error>, Error> {
    let end = End::Exactly(total.clamp(first, first + IMPORT_FILE_GAMES));
    Ok(Shard::read_some(path, first, end, &(0..0))?.damage)
}

impl Run {
    /// The imported games from number `from` to the end of their file, out of `total`.
    pub fn imports(&self, from: u64, total: u64) -> Result<Vec<SelfPlayGame>, Error> {
        let Some(Range { start, end }) = files(from, total).next() else { return Ok(Vec::new()) };
        let path = self.path(IMPORTS, start);
        let mut shard = Shard::read_some(&path, start, End::Exactly(end), &(from..end))?;
        shard.damage.take().map_or(Ok(()), Err)?;
        let games = Vec::from_iter(shard.into_games(from));
        let is_whole = games.len() as u64 == end - from;
        if is_whole { Ok(games) } else { Err(Fault::damaged("it lacks games").at(&path)) }
    }
}

impl RunWriter {
    /// Stores one file of imported games, which begins at a multiple of [`IMPORT_FILE_GAMES`].
    pub fn write_imports(&mut self, first: u64, games: &[SelfPlayGame]) -> Result<(), Error> {
        self.claim.check()?;
        disk::create_folder(&self.subfolder(IMPORTS))?;
        let frames = (first..).step_by(FRAME_GAMES).zip(games.chunks(FRAME_GAMES));
        let mut parts = vec![shard::header(first, self.run_id())];
        parts.extend(frames.map(|(first, games)| shard::frame(first, games)));
        self.claim.replace(&self.path(IMPORTS, first), &parts)
    }

    /// The first games of the files that are damaged or missing, of those with games from number
    /// `from` on. The damaged ones are set aside.
    pub fn lost_imports(&mut self, from: u64) -> Result<Vec<u64>, Error> {
        let (total, mut lost) = (self.origin().imported_games(), Vec::new());
        for Range { start, .. } in files(from, total) {
            let path = self.path(IMPORTS, start);
            if let Some(error) = damage(&path, start, total).unwrap_or_else(Some) {
                self.preserve(Some(error))?;
                lost.push(start);
            }
        }
        Ok(lost)
    }

    /// Deletes the imports and the teacher of a start that was cut off before it was recorded.
    pub fn drop_false_start(&mut self) -> Result<(), Error> {
        let imports = self.files(IMPORTS)?.into_iter().map(|(_, path)| path);
        let mut paths = imports.chain(Some(self.teacher_path()).filter(|path| path.exists()));
        paths.try_for_each(|path| self.retire(&path, None))
    }

    /// Deletes the files whose games are all among the first `learnt`.
    pub(crate) fn drop_imports(&mut self, learnt: u64) -> Result<(), Error> {
        let total = self.origin().imported_games();
        for (first, path) in self.files(IMPORTS)? {
            if total.min(first + IMPORT_FILE_GAMES) <= learnt {
                self.retire(&path, damage(&path, first, total)?)?;
            }
        }
        Ok(())
    }
}
