//! A writer's hold on its folder.

use std::{
    fs::{self, File, TryLockError},
    hash::{BuildHasher, RandomState},
    io::{self, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use crate::{Error, Fault, disk, layout::LOCK};

/// A writer tries the lock this often, since [`is_held`] holds it for a moment.
const TRIES: u32 = 20;
const PAUSE: Duration = Duration::from_millis(10);
/// How many lengths a lock file can have.
const LENGTHS: u64 = 4096;

/// Whether a writer has the folder now. None if its file system cannot tell.
pub(crate) fn is_held(folder: &Path) -> Option<bool> {
    match File::open(folder.join(LOCK)).map(|file| file.try_lock_shared()) {
        Ok(Ok(())) => Some(false),
        Ok(Err(TryLockError::WouldBlock)) => Some(true),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Some(false),
        _ => None,
    }
}

/// The open lock file of a run. Every write asks it first whether the folder at the run's path is
/// still the one that was claimed.
///
/// A file system may have no locks, or keep each machine's to itself. So a writer also gives the
/// file a new length, by which an earlier writer sees that it has lost the run. Unlike content, a
/// length takes no room on a full disk.
#[derive(Debug)]
pub(crate) struct Claim {
    folder: PathBuf,
    file: File,
    length: u64,
    /// Why the file system would not lock the file.
    pub(crate) unlocked: Option<io::Error>,
}

impl Claim {
    pub(crate) fn take(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(LOCK);
        // Windows cannot lock a file that is open only for appending.
        let file = File::options().write(true).create(true).truncate(false).open(&path);
        let file = file.map_err(disk::writing(&path))?;
        let unlocked = match lock(&file) {
            Ok(()) => None,
            Err(TryLockError::WouldBlock) => return Err(Fault::Locked.at(folder)),
            Err(TryLockError::Error(error)) => Some(error),
        };
        let length = change_length(&file).map_err(disk::writing(&path))?;
        Ok(Self { folder: folder.to_owned(), file, length, unlocked })
    }

    /// Fails if the folder has been moved, deleted or taken over.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let path = self.folder.join(LOCK);
        // NFS asks the server about a file when it is opened, and otherwise trusts its cache.
        let is_own = File::open(&path).and_then(|found| {
            Ok(found.metadata()?.len() == self.length && is_same(&self.file, found)?)
        });
        match is_own {
            Ok(true) => Ok(()),
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(disk::writing(&path)(error))
            }
            _ => Err(Fault::Displaced.at(&self.folder)),
        }
    }

    /// Makes a file of the run appear whole, or not at all: write, sync, rename, sync the folder. Any
    /// of these may come long after the one before, so the claim is checked before each that goes
    /// by a name.
    pub(crate) fn replace(&self, path: &Path, parts: &[impl AsRef<[u8]>]) -> Result<(), Error> {
        let unfinished = disk::add_extension(path, disk::UNFINISHED);
        self.check()?;
        let written = File::create(&unfinished).and_then(|mut file| {
            parts.iter().try_for_each(|part| file.write_all(part.as_ref()))?;
            file.sync_all()
        });
        self.check()?;
        let renamed = written.and_then(|()| fs::rename(&unfinished, path));
        renamed.and_then(|()| disk::sync_folder_of(path)).map_err(|error| {
            // On a full disk, the space is wanted back.
            let _ = fs::remove_file(&unfinished);
            disk::writing(path)(error)
        })
    }
}

fn lock(file: &File) -> Result<(), TryLockError> {
    for _ in 1..TRIES {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => thread::sleep(PAUSE),
            result => return result,
        }
    }
    file.try_lock()
}

/// The step is random, for two writers that start at the same moment.
fn change_length(file: &File) -> io::Result<u64> {
    let step = 1 + RandomState::new().hash_one(()) % (LENGTHS - 1);
    let length = (file.metadata()?.len() + step) % LENGTHS;
    file.set_len(length).map(|()| length)
}

/// A file that is held open keeps its number to itself, even once it has been deleted.
#[cfg(unix)]
fn is_same(held: &File, found: File) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;
    let found = found.metadata()?;
    Ok(held.metadata().is_ok_and(|held| (held.dev(), held.ino()) == (found.dev(), found.ino())))
}

#[cfg(not(unix))]
fn is_same(held: &File, found: File) -> io::Result<bool> {
    use same_file::Handle;
    Ok(Handle::from_file(found)? == Handle::from_file(held.try_clone()?)?)
}
