//! Reading and writing whole files, with errors that name them.

use std::{
    ffi::OsString,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use crate::{Error, Fault};

/// The extension of a file that is still being written.
pub(crate) const UNFINISHED: &str = "tmp";
/// The extension of a damaged file that has been set aside.
pub(crate) const DAMAGED: &str = "damaged";

pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Fault::Read(error).at(path)
}

pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Fault::Write(error).at(path)
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own == extension)
}

pub(crate) fn add_extension(path: &Path, extension: &str) -> PathBuf {
    let mut name = OsString::from(path);
    name.extend([".", extension].map(OsString::from));
    name.into()
}

/// Reads a file, unless it is longer than any of its kind.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
    let too_long = || Fault::damaged(format!("it is over {} MiB long", limit >> 20)).at(path);
    let file = File::open(path).map_err(reading(path))?;
    let length = file.metadata().map_err(reading(path))?.len();
    if length > limit {
        return Err(too_long());
    }
    // A pipe or a device does not tell its length.
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(reading(path))?;
    if bytes.len() as u64 > limit { Err(too_long()) } else { Ok(bytes) }
}

/// The first bytes of a file, if it can be read.
pub(crate) fn read_head(path: &Path, most: u64) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path).ok()?.take(most).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// Puts a file's name on the disk.
pub(crate) fn sync_folder_of(path: &Path) -> io::Result<()> {
    // Windows cannot open a folder, and orders its renames itself.
    if cfg!(unix) {
        let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}

/// Makes a folder unless it is there, and puts its name on the disk.
pub(crate) fn create_folder(folder: &Path) -> Result<(), Error> {
    fs::create_dir_all(folder).and_then(|()| sync_folder_of(folder)).map_err(writing(folder))
}

/// Opens a file to append to, after cutting it to `length` bytes. Those are synced, because a
/// writer that was killed may have left them in memory only.
pub(crate) fn append_from(path: &Path, length: u64) -> Result<File, Error> {
    let open = || {
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        file.set_len(length)?;
        file.sync_all()?;
        File::options().append(true).open(path)
    };
    open().map_err(writing(path))
}

pub(crate) fn remove(path: &Path) -> Result<(), Error> {
    fs::remove_file(path).map_err(writing(path))
}

/// Moves a damaged file to a name that nothing reads, overwrites or deletes.
pub(crate) fn set_aside(path: &Path) -> Result<(), Error> {
    fs::rename(path, name_aside(path)).map_err(writing(path))
}

/// Like [`set_aside`], but the file also stays where it is, until its replacement is complete.
pub(crate) fn copy_aside(path: &Path) -> Result<(), Error> {
    let aside = name_aside(path);
    fs::hard_link(path, &aside)
        .or_else(|_| fs::copy(path, &aside).map(drop))
        .map_err(writing(&aside))
}

fn name_aside(path: &Path) -> PathBuf {
    let mut aside = add_extension(path, DAMAGED);
    for number in 2.. {
        if !aside.exists() {
            break;
        }
        aside = add_extension(path, &format!("{number}.{DAMAGED}"));
    }
    aside
}

/// What a folder holds, in order. One that is not there holds nothing.
pub(crate) fn list(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(reading(folder))?,
    };
    let paths: io::Result<Vec<_>> = entries.map(|entry| Ok(entry?.path())).collect();
    let mut paths = paths.map_err(reading(folder))?;
    paths.sort();
    Ok(paths)
}
