//! The file that matches are saved in, and resumed from.

use std::{
    collections::{BTreeMap, HashMap},
    path::Path,
};

use outflank_arena::Openings;
use outflank_records::{Format, Record};
use outflank_rules::Position;

use crate::{
    Error, OnProgress, Progress,
    match_tag::MatchTag,
    output::{GameAppender, check_name_for_games, resume_file},
};

/// The games of each match, by their numbers.
type Matches = HashMap<u64, BTreeMap<usize, Record>>;

/// Games as they end, after those that the file had.
pub(super) struct SavedMatches {
    games: GameAppender,
    /// A transcript has no room to name its match, so its game is kept as GGF beside it too.
    details: Option<GameAppender>,
    earlier: Matches,
}

impl SavedMatches {
    pub(super) fn open(
        path: &Path,
        openings: &Openings,
        inputs: &[&Path],
        on_progress: OnProgress,
    ) -> Result<Self, Error> {
        check_name_for_games(path)?;
        let format = Format::of_name(path).unwrap_or(Format::Transcript);
        let mut earlier = Matches::new();
        if format != Format::Transcript {
            let keep = |record| _ = file_away(&mut earlier, record);
            let games = GameAppender::open(path, format, inputs, keep, on_progress)?;
            return Ok(Self { games, details: None, earlier });
        }
        if (0..openings.count()).any(|index| openings.get(index).start() != Position::START) {
            return Err(Error::file(path, "games from set-up positions need a .ggf or .pgn file"));
        }

        let mut unclaimed = HashMap::<String, usize>::new();
        let count = |record: Record| *unclaimed.entry(record.game.transcript()).or_default() += 1;
        let games = GameAppender::open(path, format, inputs, count, on_progress)?;
        // A game that was deleted from the file is gone, whatever is kept beside it.
        let keep_if_saved = |record: Record| {
            if let Some(left @ 1..) = unclaimed.get_mut(&record.game.transcript()) {
                *left -= usize::from(file_away(&mut earlier, record));
            }
        };
        let open = || {
            GameAppender::open(&resume_file(path), Format::Ggf, inputs, keep_if_saved, on_progress)
        };
        Ok(Self { games, details: path.is_file().then(open).transpose()?, earlier })
    }

    /// The games of a match that the file had.
    pub(super) fn take(&mut self, id: u64, on_progress: OnProgress) -> BTreeMap<usize, Record> {
        let games = self.earlier.remove(&id).unwrap_or_default();
        if let found @ 1.. = games.len() {
            let path = self.games.path.display();
            on_progress(Progress::Note(format!(
                "Going on from the {found} games of this match in {path}"
            )));
        }
        games
    }

    pub(super) fn append(&mut self, record: &Record) -> Result<(), Error> {
        self.details.iter_mut().chain([&mut self.games]).try_for_each(|file| file.append(record))
    }
}

/// Keeps a game under the match that it names, and says whether it is one more.
fn file_away(matches: &mut Matches, record: Record) -> bool {
    let tag = record.event.as_deref().and_then(MatchTag::parse);
    tag.is_some_and(|tag| matches.entry(tag.id).or_default().insert(tag.number, record).is_none())
}
