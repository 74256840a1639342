//! A result that is written piece by piece, and still appears whole or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use crate::Error;

/// The file of an `--out`, or standard output. Until [`Self::finish`], any old file is untouched.
pub struct OutputFile {
    name: String,
    writer: BufWriter<Box<dyn Write>>,
    /// The file being written, and the one that it will replace. A pipe or a device has neither.
    draft: Option<(NamedTempFile, PathBuf)>,
}

impl OutputFile {
    /// Standard output.
    pub fn stdout() -> Self {
        let writer = BufWriter::new(Box::new(io::stdout()) as _);
        Self { name: "standard output".to_owned(), writer, draft: None }
    }

    /// Begins a file, unless that would lose one of the job's `inputs`.
    pub fn create(path: &Path, inputs: &[&Path]) -> Result<Self, Error> {
        if inputs.iter().any(|input| same_file::is_same_file(input, path).unwrap_or(false)) {
            return Err(Error::file(path, "it is also the input: choose another name"));
        }
        Self::open(path).map_err(|error| Error::file(path, format!("cannot create it: {error}")))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let (file, draft) = match File::options().write(true).open(path) {
            Ok(old) if !old.metadata()?.is_file() => (old, None),
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            old => {
                // Through a link, it is the file at the far end that is replaced.
                let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
                let folder = target.parent().unwrap_or(&target);
                let draft = tempfile::Builder::new().make_in(folder, |p| File::create_new(p))?;
                if let Ok(old) = old {
                    // Some file systems have no permissions.
                    let _ = fs::set_permissions(&draft, old.metadata()?.permissions());
                }
                (draft.as_file().try_clone()?, Some((draft, target)))
            }
        };
        Ok(Self { name: path.display().to_string(), writer: BufWriter::new(Box::new(file)), draft })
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
        let finished = self.writer.flush().and_then(|()| {
            let Some((draft, target)) = self.draft else { return Ok(()) };
            draft.as_file().sync_all()?;
            Ok(draft.persist(target).map(drop)?)
        });
        finished.map_err(|error| Error::writing(&self.name, error))
    }
}

/// Writes a whole [`OutputFile`].
pub fn write_file(path: &Path, inputs: &[&Path], bytes: &[u8]) -> Result<(), Error> {
    let mut file = OutputFile::create(path, inputs)?;
    file.write(|out| out.write_all(bytes))?;
    file.finish()
}
