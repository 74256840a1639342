//! Who is rated: players that are at hand, and those that are known only from saved games.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use crate::{
    Error, OnProgress, Progress,
    contest::{GameResult, Standings, Terms, fingerprint, fingerprint_of_name},
    game_file::GameSource,
    match_tag::MatchTag,
    player::PlayerSpec,
};

/// The players, by their numbers. Those at hand come first.
///
/// In Outflank's own games a player is known by its fingerprint, so that other weights or another
/// program are another player under the same name. Other programs' games have only names.
#[derive(Default)]
pub(super) struct Field {
    pub(super) at_hand: Vec<PlayerSpec>,
    /// Everyone's name, as it was given or saved.
    names: Vec<String>,
    fingerprints: Vec<Option<u64>>,
    by_fingerprint: HashMap<u64, usize>,
    by_name: HashMap<String, Vec<usize>>,
}

impl Field {
    pub(super) fn len(&self) -> usize {
        self.names.len()
    }

    /// Loads the PLAYERs among `subjects`, and returns the others, which are files of games.
    pub(super) fn enter_all<'a>(
        &mut self,
        subjects: &'a [String],
        terms: &Terms,
        on_progress: OnProgress,
    ) -> Result<Vec<&'a Path>, Error> {
        let mut files = Vec::<&Path>::new();
        let real = |file: &Path| file.canonicalize().unwrap_or_else(|_| PathBuf::from(file));
        for (subject, path) in subjects.iter().map(|subject| (subject, Path::new(subject))) {
            // A model's file may have any name, so it is told by its content.
            match terms.load(subject) {
                Err(_) if files.iter().any(|file| real(file) == real(path)) => {}
                Err(_) if may_hold_games(path) => files.push(path),
                player => self.enter(player?, terms, on_progress)?,
            }
        }
        Ok(files)
    }

    /// Adds a player. It must come before any saved game is read.
    pub(super) fn enter(
        &mut self,
        player: PlayerSpec,
        terms: &Terms,
        on_progress: OnProgress,
    ) -> Result<(), Error> {
        let name = player.short_name();
        if self.at_hand.iter().any(|other| other.short_name() == name && other.name != player.name)
        {
            return Err(Error::input(format!("two players are both named {name:?}")));
        }
        player.warnings.iter().for_each(|warning| on_progress(Progress::Warning(warning.clone())));
        self.add(name, Some(fingerprint(&player, terms.clock)));
        self.at_hand.push(player);
        Ok(())
    }

    /// The player that is to be at 0 Elo. One that is not in the field joins it, and meets
    /// everyone, since where it belongs is unknown.
    pub(super) fn anchor(
        &mut self,
        spec: &str,
        meetings: &mut Vec<(usize, usize)>,
        terms: &Terms,
        on_progress: OnProgress,
    ) -> Result<usize, Error> {
        let player = terms.load(spec);
        let spelt_out = player.as_ref().ok().and_then(|player| self.find(&player.name));
        if let Some(known) = spelt_out.or_else(|| self.find(spec)) {
            return Ok(known);
        }
        if self.len() > self.at_hand.len() {
            return Err(Error::input(format!("the anchor: no player is named {spec:?}")));
        }
        let newcomer = self.len();
        meetings.extend((0..newcomer).map(|other| (newcomer, other)));
        self.enter(player?, terms, on_progress).map(|()| newcomer)
    }

    /// The player with this name, which needs no options.
    fn find(&self, name: &str) -> Option<usize> {
        let (players, with_options) = (0..self.len(), format!("{name},"));
        (players.clone().find(|&it| self.name(it) == name || self.full_name(it) == name))
            .or_else(|| self.by_name.get(name).map(|namesakes| namesakes[0]))
            .or_else(|| players.clone().find(|&it| self.full_name(it).starts_with(&with_options)))
    }

    /// Its name in tables. Saved players that share one are numbered as the files have them.
    pub(super) fn name(&self, player: usize) -> String {
        let (name, at_hand) = (&self.names[player], self.at_hand.len());
        match &self.by_name[name] {
            namesakes if namesakes.len() == 1 || player < at_hand => name.clone(),
            namesakes => {
                let saved = namesakes.iter().filter(|other| (at_hand..=player).contains(other));
                format!("{name} #{}", saved.count())
            }
        }
    }

    /// The PLAYER with its options spelt out, or else its name.
    pub(super) fn full_name(&self, player: usize) -> String {
        self.at_hand.get(player).map_or_else(|| self.name(player), |player| player.name.clone())
    }

    /// A name that a saved player shares with another.
    pub(super) fn shared_name(&self) -> Option<&String> {
        self.names[self.at_hand.len()..].iter().find(|&name| self.by_name[name].len() > 1)
    }

    /// Counts the games of a file, and adds their players. The source tells if any game was bad.
    pub(super) fn read_games(
        &mut self,
        path: &Path,
        standings: &mut Standings,
        terms: &Terms,
        on_progress: OnProgress,
    ) -> Result<GameSource, Error> {
        let warn = &mut |warning| on_progress(Progress::Warning(warning));
        let mut source = GameSource::open(path, None, terms.encoding)?;
        source.stop = terms.stop.clone();
        let (mut next, mut unusable) = (Some(source.first(warn)?), 0);
        while let Some(entry) = next {
            let record = &entry.record;
            let tag = record.event.as_deref().and_then(MatchTag::parse);
            let names = record.black.as_deref().zip(record.white.as_deref()).map(<[_; 2]>::from);
            let usable = names.filter(|_| record.black_outcome().is_some());
            let result = usable.and_then(|names| {
                let saved = tag.map(|tag| tag.players.unwrap_or(names.map(fingerprint_of_name)));
                let [black, white] = [0, 1].map(|side| (names[side], saved.map(|it| it[side])));
                // A match between the first two of a field begins with the first as White.
                let sides = (black != white).then_some([white, black])?;
                let [white, black] = sides.map(|(name, saved)| self.number(name, saved));
                GameResult::new(record, [black, white])
            });
            match result {
                Some(result) => standings.add_saved(result, tag),
                None => unusable += 1,
            }
            next = source.next(warn)?;
        }
        let needs = "two different names and a result";
        if unusable == source.good() {
            return Err(Error::file(
                path,
                format!("no game has {needs}: save matches as GGF or PGN"),
            ));
        } else if unusable > 0 {
            warn(format!(
                "{}: left out {unusable} of its games, which lack {needs}",
                path.display()
            ));
        }
        Ok(source)
    }

    /// The number of a saved game's player, who may be new.
    fn number(&mut self, name: &str, fingerprint: Option<u64>) -> usize {
        let first_named = self.by_name.get(name).map(|namesakes| namesakes[0]);
        let Some(fingerprint) = fingerprint else {
            return first_named.unwrap_or_else(|| self.add(name, None));
        };
        match (self.by_fingerprint.get(&fingerprint), first_named) {
            (Some(&known), _) => known,
            (None, Some(named)) if self.fingerprints[named].is_none() => {
                self.fingerprints[named] = Some(fingerprint);
                *self.by_fingerprint.entry(fingerprint).or_insert(named)
            }
            _ => self.add(name, Some(fingerprint)),
        }
    }

    fn add(&mut self, name: &str, fingerprint: Option<u64>) -> usize {
        let number = self.len();
        self.names.push(name.to_owned());
        self.fingerprints.push(fingerprint);
        self.by_name.entry(name.to_owned()).or_default().push(number);
        if let Some(fingerprint) = fingerprint {
            self.by_fingerprint.entry(fingerprint).or_insert(number);
        }
        number
    }
}

/// Whether it is standard input, or a file that is not named as a model.
fn may_hold_games(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    path == "-" || path.is_file() && ending != "safetensors" && ending != "onnx"
}
