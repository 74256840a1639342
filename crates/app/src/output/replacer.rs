//! A result that is written piece by piece, and still appears whole or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use super::guard;
use crate::Error;

/// A new file, or standard output. Until [`Self::finish`], any old file is untouched. The new one
/// has the old one's owner and permissions, and a link to it stays a link.
pub struct OutputFile {
    name: String,
    writer: BufWriter<Box<dyn Write>>,
    /// The file being written, and the one that it will replace. A pipe or a device has neither.
    draft: Option<(NamedTempFile, PathBuf)>,
    /// The old file, which is locked meanwhile.
    old: Option<File>,
}

impl OutputFile {
    /// Standard output.
    pub fn stdout() -> Self {
        let writer = BufWriter::new(Box::new(io::stdout()) as _);
        Self { name: "standard output".to_owned(), writer, draft: None, old: None }
    }

    /// Begins a file for a job that reads `inputs`, unless something would be lost by it.
    pub fn create(path: &Path, inputs: &[&Path]) -> Result<Self, Error> {
        let cannot = |error| Error::file(path, format!("cannot create it: {error}"));
        let target = guard::target(path, inputs)?;
        guard::check_replaceable(path, inputs)?;
        let old = match File::options().write(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            old => Some(old.map_err(cannot)?),
        };
        let (file, draft, old) = match old {
            Some(device) if !path.is_file() => (device, None, None),
            old => {
                old.iter().try_for_each(|old| guard::lock(old, path))?;
                let draft = draft_for(&target).map_err(cannot)?;
                (draft.as_file().try_clone().map_err(cannot)?, Some((draft, target)), old)
            }
        };
        Ok(Self {
            name: path.display().to_string(),
            writer: BufWriter::new(Box::new(file)),
            draft,
            old,
        })
    }

    /// Adds to it.
    pub fn write(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        write(&mut self.writer).map_err(|error| Error::writing(&self.name, error))
    }

    /// Puts the file on the disk, and in its place.
    pub fn finish(mut self) -> Result<(), Error> {
        if let (Some((_, target)), None) = (&self.draft, self.old.take()) {
            // A match may have been saved there since.
            guard::check_replaceable(target, &[])?;
        }
        let finished = self.writer.flush().and_then(|()| {
            let Some((draft, target)) = self.draft else { return Ok(()) };
            draft.as_file().sync_all()?;
            Ok(draft.persist(target).map(drop)?)
        });
        finished.map_err(|error| Error::writing(&self.name, error))
    }
}

/// A file with a name of its own beside `target`.
fn draft_for(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(target);
    let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Ok(old) = target.metadata() {
        // Some file systems have neither owners nor permissions.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, chown};
            let _ = chown(&draft, Some(old.uid()), Some(old.gid()));
        }
        let _ = fs::set_permissions(&draft, old.permissions());
    }
    Ok(draft)
}

/// Writes a whole [`OutputFile`].
pub fn write_file(path: &Path, inputs: &[&Path], bytes: &[u8]) -> Result<(), Error> {
    let mut file = OutputFile::create(path, inputs)?;
    file.write(|out| out.write_all(bytes))?;
    file.finish()
}
