//! Reading the text files that arguments name.

use std::{fmt::Display, path::Path};

use outflank_records::text;

use crate::failure::Failure;

pub fn read_text(path: &Path) -> Result<String, Failure> {
    text::read(path).map_err(|error| bad_file(path, error))
}

pub fn bad_file(path: &Path, problem: impl Display) -> Failure {
    Failure::input(format!("{}: {problem}", path.display()))
}
