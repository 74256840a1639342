//! The file of `--save`.

use std::{
    collections::{BTreeMap, HashMap},
    path::Path,
};

use outflank_app::Error;
use outflank_arena::{Openings, PlayedGame};
use outflank_records::{Format, Record};
use outflank_rules::{Color, Position};

use super::{identity::MatchId, journal::Journal};
use crate::{
    output::{count, note},
    player::PlayerSpec,
};

/// The games of each match, by their numbers.
type Matches = HashMap<MatchId, BTreeMap<usize, Record>>;

/// Games as they end, after those that the file had.
pub struct GameFile {
    games: Journal,
    /// A transcript has no room to name its match, so its game is kept as GGF beside it too.
    details: Option<Journal>,
    earlier: Matches,
}

impl GameFile {
    pub fn open(path: &Path, openings: &Openings) -> Result<Self, Error> {
        let format = format_of(path)?;
        let mut earlier = Matches::new();
        if format != Format::Transcript {
            let games = Journal::open(path, format, |record| _ = file_away(&mut earlier, record))?;
            return Ok(Self { games, details: None, earlier });
        }
        if (0..openings.count()).any(|index| openings.get(index).start() != Position::START) {
            return Err(Error::file(path, "games from set-up positions need a .ggf or .pgn file"));
        }

        let mut unclaimed = HashMap::<String, usize>::new();
        let games = Journal::open(path, format, |record| {
            *unclaimed.entry(record.game.transcript()).or_default() += 1;
        })?;
        // A game that was deleted from the file is gone, whatever is kept beside it.
        let keep_if_saved = |record: Record| {
            if let Some(left @ 1..) = unclaimed.get_mut(&record.game.transcript()) {
                *left -= usize::from(file_away(&mut earlier, record));
            }
        };
        let beside = path.canonicalize().ok().filter(|path| path.is_file());
        let beside = beside.map(|path| path.with_added_extension("resume"));
        let details = beside.map(|path| Journal::open(&path, Format::Ggf, keep_if_saved));
        Ok(Self { games, details: details.transpose()?, earlier })
    }

    /// The games of a match that the file had.
    pub fn take_earlier(&mut self, id: MatchId) -> BTreeMap<usize, Record> {
        let games = self.earlier.remove(&id).unwrap_or_default();
        if !games.is_empty() {
            let (path, found) = (self.games.path.display(), count(games.len() as u64));
            note!("Going on from the {found} games of this match in {path}");
        }
        games
    }

    pub fn append(
        &mut self,
        id: MatchId,
        played: &PlayedGame,
        players: [&PlayerSpec; 2],
    ) -> Result<(), Error> {
        let name = |color| Some(players[played.seat_of(color) as usize].short_name().to_owned());
        let mut record = played.record();
        (record.black, record.white) = (name(Color::Black), name(Color::White));
        record.event = Some(id.event(played.number));
        self.details.iter_mut().chain([&mut self.games]).try_for_each(|file| file.append(&record))
    }
}

/// Keeps a game under the match that it names, and says whether it is one more.
fn file_away(matches: &mut Matches, record: Record) -> bool {
    let place = record.event.as_deref().and_then(MatchId::parse_event);
    place
        .is_some_and(|(id, number)| matches.entry(id).or_default().insert(number, record).is_none())
}

fn format_of(path: &Path) -> Result<Format, Error> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    match extension.to_str() {
        Some("ggf") => Ok(Format::Ggf),
        Some("pgn") => Ok(Format::Pgn),
        Some("npz" | "wtb" | "json" | "safetensors") => Err(Error::file(
            path,
            "games are saved as .ggf, .pgn, or as transcripts in a text file",
        )),
        _ => Ok(Format::Transcript),
    }
}
