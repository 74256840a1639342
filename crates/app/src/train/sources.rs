//! The files of games and the runs that a run learns from first.

use std::path::{Path, PathBuf};

use indicatif::HumanCount;
use outflank_arena::Stop;
use outflank_rules::{Board, Game, Symmetry};
use outflank_store::{SelfPlayGame, Source};

use super::Event;
use crate::{
    Error,
    game_file::{Encoding, GameSource, Warn},
};

/// Reading tells how far it has got after every so many games.
const GAMES_PER_EVENT: u64 = 1_000_000;

/// Sources, as they were when training began.
pub(super) struct Sources {
    paths: Vec<PathBuf>,
    list: Vec<Source>,
    encoding: Option<Encoding>,
    stop: Stop,
}

impl Sources {
    pub(super) fn find(
        paths: &[PathBuf],
        encoding: Option<Encoding>,
        stop: &Stop,
    ) -> Result<Self, Error> {
        let list = paths.iter().map(|path| describe(path, stop)).collect::<Result<_, _>>()?;
        Ok(Self { paths: paths.to_vec(), list, encoding, stop: stop.clone() })
    }

    /// Fails if one of them is the run in `folder`, or if that `is_new` and one has no game for it.
    pub(super) fn check(&self, folder: &Path, is_new: bool) -> Result<(), Error> {
        for path in &self.paths {
            if same_file::is_same_file(path, folder).unwrap_or(false) {
                let problem = "a run cannot be its own source: train in a new folder";
                return Err(Error::file(path, problem));
            }
            let mut first_warning = None;
            let mut remember = |warning| _ = first_warning.get_or_insert(warning);
            if is_new && Reader::open(path, self)?.next(&mut remember)?.is_none() {
                let cause = first_warning.map_or(String::new(), |it| format!(" ({it})"));
                return Err(Error::file(path, format!("it has no game to learn from{cause}")));
            }
        }
        Ok(())
    }

    /// For the trainer to read, unless there are none.
    pub(super) fn telling<'a>(&'a self, tell: &'a (dyn Fn(Event) + Sync)) -> Option<Told<'a>> {
        (!self.paths.is_empty()).then_some(Told { sources: self, tell })
    }
}

fn describe(path: &Path, stop: &Stop) -> Result<Source, Error> {
    let is_special = path.metadata().map(|it| !it.is_file() && !it.is_dir());
    let problem = match is_special {
        _ if path == "-" || matches!(is_special, Ok(true)) => {
            "a source is read more than once, so it must be a file or a run: save the games first"
        }
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
            "there is no such file or run; a run that has started resumes without its sources"
        }
        _ => return Source::at(path, || stop.is_raised())?.ok_or(Error::Interrupted),
    };
    Err(Error::file(path, problem))
}

/// Sources, and whom to tell of their reading.
pub(super) struct Told<'a> {
    sources: &'a Sources,
    tell: &'a (dyn Fn(Event) + Sync),
}

type Take<'a> = &'a mut dyn FnMut(SelfPlayGame) -> Result<(), outflank_trainer::Error>;

impl Told<'_> {
    fn read_all(&self, index: usize, take: Take) -> Result<(), Error> {
        let Self { sources, tell } = *self;
        let (source, mut games) = (&*sources.paths[index], 0);
        let warn = &mut |warning: String| tell(Event::Warning(&warning));
        tell(Event::Reading { source, games });
        let mut reader = Reader::open(source, sources)?;
        reader.games.warn_of_dropped_games(warn);
        while let Some(game) = reader.next(warn)? {
            take(game)?;
            games += 1;
            if games % GAMES_PER_EVENT == 0 {
                tell(Event::Reading { source, games });
            }
        }
        if describe(source, &sources.stop)? != sources.list[index] {
            let problem = "it has changed since training began: stop whatever writes to it";
            return Err(Error::file(source, problem));
        }
        Ok(())
    }
}

impl outflank_trainer::Sources for Told<'_> {
    fn list(&self) -> &[Source] {
        &self.sources.list
    }

    fn read(&self, index: usize, take: Take) -> Result<(), outflank_trainer::Error> {
        match self.read_all(index, take) {
            Ok(()) | Err(Error::Interrupted) => Ok(()),
            Err(error) => Err(outflank_trainer::Error::Source(error.into())),
        }
    }
}

/// The usable games of one source.
struct Reader<'a> {
    path: &'a Path,
    games: GameSource,
    unfinished: u64,
    set_up: u64,
}

impl<'a> Reader<'a> {
    fn open(path: &'a Path, sources: &Sources) -> Result<Self, Error> {
        let mut games = GameSource::open(path, None, sources.encoding)?;
        games.stop = sources.stop.clone();
        Ok(Self { path, games, unfinished: 0, set_up: 0 })
    }

    /// A game that cannot be read gets a warning of its own. Those that are only of no use can be
    /// a large share of a file, and are counted at its end.
    fn next(&mut self, warn: Warn) -> Result<Option<SelfPlayGame>, Error> {
        while let Some(entry) = self.games.next(warn)? {
            let game = &entry.record.game;
            match (entry.self_play, to_start(game.start().board)) {
                (Some(searched), _) => return Ok(Some(searched.without_simulations())),
                (None, None) => self.set_up += 1,
                (None, Some(_)) if !game.is_over() => self.unfinished += 1,
                (None, Some(symmetry)) => return Ok(Some(as_played(game, symmetry))),
            }
        }
        let kinds = [(self.unfinished, "unfinished"), (self.set_up, "from a set-up position")];
        for (count, kind) in kinds.into_iter().filter(|(count, _)| *count > 0) {
            let games = if count == 1 { "game that is" } else { "games that are" };
            warn(format!("{}: left out {} {games} {kind}", self.path.display(), HumanCount(count)));
        }
        Ok(None)
    }
}

/// Some programs cross the first four discs the other way, or have White begin.
fn to_start(board: Board) -> Option<Symmetry> {
    Symmetry::ALL.into_iter().find(|symmetry| symmetry.board(board) == Board::START)
}

/// A finished game with the move played as each policy, and the result on the board as each value.
/// TD(λ) then gives the result at any λ.
fn as_played(game: &Game, symmetry: Symmetry) -> SelfPlayGame {
    let (mut record, mut policy) = (SelfPlayGame::default(), Vec::new());
    for (position, mv) in game.turns() {
        let Some(played) = mv.square().map(|square| symmetry.square(square)) else { continue };
        let moves = symmetry.squares(position.board.legal_moves());
        policy.clear();
        policy.extend(moves.iter().map(|square| f32::from(square == played)));
        let result = game.position().final_margin(position.turn).into();
        record.push(played, result, result, &policy, 0);
    }
    record
}
