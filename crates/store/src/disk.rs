//! Reading and writing whole files, with errors that name them.

use std::{
    ffi::OsString,
    fs::{self, File, OpenOptions},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{Error, FORMAT_VERSION, Fault};

/// Ends the name of a file that is still being written.
pub(crate) const UNFINISHED: &str = ".tmp";
/// Ends the name of a damaged file that has been set aside.
const DAMAGED: &str = ".damaged";

const MAX_JSON_BYTES: u64 = 16 << 20;

pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Fault::Read(error).at(path)
}

pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Fault::Write(error).at(path)
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = OsString::from(path);
    name.push(suffix);
    name.into()
}

/// Reads a file, unless it is longer than any that we write.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
    let too_long = || reading(path)(io::Error::other(format!("it is over {} MiB", limit >> 20)));
    let file = File::open(path).map_err(reading(path))?;
    let length = file.metadata().map_err(reading(path))?.len();
    if length > limit {
        return Err(too_long());
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(reading(path))?;
    if bytes.len() as u64 > limit { Err(too_long()) } else { Ok(bytes) }
}

/// Makes a file appear whole, or not at all: write, sync, rename, sync the folder.
pub(crate) fn replace(path: &Path, parts: &[&[u8]]) -> Result<(), Error> {
    let unfinished = with_suffix(path, UNFINISHED);
    let write = || {
        let mut file = File::create(&unfinished)?;
        parts.iter().try_for_each(|part| file.write_all(part))?;
        file.sync_all()?;
        fs::rename(&unfinished, path)?;
        sync_folder_of(path)
    };
    write().map_err(|error| {
        // On a full disk, the space is wanted back.
        let _ = fs::remove_file(&unfinished);
        writing(path)(error)
    })
}

pub(crate) fn sync_folder_of(path: &Path) -> io::Result<()> {
    // Windows cannot open a folder, and orders its renames itself.
    if cfg!(unix) {
        let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}

/// Opens a file to append to, after cutting it to `length` bytes.
pub(crate) fn append_from(path: &Path, length: u64) -> Result<File, Error> {
    let cut = OpenOptions::new().write(true).create(true).truncate(false).open(path);
    cut.and_then(|file| file.set_len(length)).map_err(writing(path))?;
    OpenOptions::new().append(true).open(path).map_err(writing(path))
}

/// Renames a damaged file to a name that nothing reads, overwrites or deletes.
pub(crate) fn set_aside(path: &Path) -> Result<(), Error> {
    let mut aside = with_suffix(path, DAMAGED);
    while aside.exists() {
        aside = with_suffix(&aside, DAMAGED);
    }
    fs::rename(path, aside).map_err(writing(path))
}

/// The files of a folder that are named `<number>.<extension>`, by rising number.
pub(crate) fn numbered(folder: &Path, extension: &str) -> Result<Vec<(u64, PathBuf)>, Error> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(reading(folder))?,
    };
    let mut files = Vec::new();
    for entry in entries {
        let path = entry.map_err(reading(folder))?.path();
        let number = path.file_stem().and_then(|stem| stem.to_str()?.parse().ok());
        if let Some(number) = number.filter(|_| path.extension().is_some_and(|e| e == extension)) {
            files.push((number, path));
        }
    }
    files.sort();
    Ok(files)
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format_version: u32,
    #[serde(flatten)]
    content: T,
}

pub(crate) fn check_version(version: u32) -> Result<(), Fault> {
    match version {
        FORMAT_VERSION => Ok(()),
        0 => Err(Fault::damaged("there is no format version 0")),
        newer => Err(Fault::Newer(newer)),
    }
}

pub(crate) fn write_json(path: &Path, content: &impl Serialize) -> Result<(), Error> {
    let json = serde_json::to_vec_pretty(&Versioned { format_version: FORMAT_VERSION, content });
    replace(path, &[&json.expect("plain data is valid JSON"), b"\n"])
}

pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, Error> {
    let bytes = read(path, MAX_JSON_BYTES)?;
    let parse = || {
        let header: Versioned<()> = serde_json::from_slice(&bytes).map_err(Fault::damaged)?;
        check_version(header.format_version)?;
        serde_json::from_slice(&bytes).map_err(Fault::damaged)
    };
    parse().map_err(|fault| fault.at(path))
}
