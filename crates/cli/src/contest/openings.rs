//! The file of `--openings`.

use std::path::Path;

use outflank_app::{Error, game_file};
use outflank_arena::Openings;

use crate::{
    input::Decoding,
    output::{note, warn},
};

pub fn read(path: &Path, decoding: Decoding) -> Result<Openings, Error> {
    let games = game_file::openings(path, decoding.encoding, &mut warn)?;
    let listed = games.len();
    let openings = Openings::new(games).map_err(|error| Error::file(path, error))?;
    if openings.count() < listed {
        let repeats = listed - openings.count();
        note!(
            "warning: {}: left out {repeats} of {listed} openings as repeats up to symmetry",
            path.display()
        );
    }
    Ok(openings)
}
