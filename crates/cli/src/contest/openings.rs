//! The file of `--openings`.

use std::path::Path;

use outflank_app::Error;
use outflank_arena::Openings;

use crate::{
    input::Decoding,
    output::{count, note},
};

/// They are all kept in memory, at a few hundred bytes each.
const MAX_OPENINGS: usize = 5_000_000;

/// Reads games or positions. Unlike `games`, it stops at a bad one: a match without it would be
/// another match.
pub fn read(path: &Path, decoding: Decoding) -> Result<Openings, Error> {
    let mut options = decoding.games();
    options.takes_positions = true;
    let mut games = Vec::new();
    for record in options.open(path).map_err(|error| Error::file(path, error))? {
        let record = record.map_err(|error| Error::file(path, error))?;
        games.push(record.map_err(|error| Error::file(path, error))?.game);
        if games.len() > MAX_OPENINGS {
            let most = count(MAX_OPENINGS as u64);
            return Err(Error::file(
                path,
                format!("it has more than the limit of {most} openings"),
            ));
        }
    }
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
