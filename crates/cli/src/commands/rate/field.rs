//! Who is rated: players that are at hand, and those that are known only from saved games.

use std::{collections::HashMap, path::Path};

use outflank_app::{Error, game_file::GameSource};
use outflank_arena::Stop;

use crate::{
    contest::{GameResult, Standings},
    input::Decoding,
    output::{count, note, warn},
    player::{self, PlayerSpec},
};

/// The players, by their numbers. Those at hand come first.
#[derive(Default)]
pub struct Field {
    pub at_hand: Vec<PlayerSpec>,
    /// Everyone's name in tables and in saved games.
    pub names: Vec<String>,
    numbers: HashMap<String, usize>,
}

impl Field {
    /// Loads the PLAYERs among `arguments`, and returns the others, which are files of games.
    pub fn enter_all<'a>(
        &mut self,
        arguments: &'a [String],
        stop: &Stop,
    ) -> Result<Vec<&'a Path>, Error> {
        let mut files = Vec::new();
        for argument in arguments {
            // A model's file may have any name, so it is told by its content.
            match player::load(argument, stop) {
                Err(_) if may_hold_games(Path::new(argument)) => files.push(Path::new(argument)),
                player => self.enter(player?)?,
            }
        }
        Ok(files)
    }

    /// Adds a player. It must come before any saved game is read.
    pub fn enter(&mut self, player: PlayerSpec) -> Result<(), Error> {
        let (name, number) = (player.short_name(), self.names.len());
        let namesake = self.at_hand.get(*self.numbers.entry(name.to_owned()).or_insert(number));
        if namesake.is_some_and(|other| other.name != player.name) {
            return Err(Error::input(format!("two players are both named {name:?}")));
        }
        self.names.push(name.to_owned());
        self.at_hand.push(player);
        Ok(())
    }

    /// The player that `--anchor` names. One that is not in the field joins it, and meets everyone,
    /// since where it belongs is unknown.
    pub fn anchor(
        &mut self,
        spec: &str,
        meetings: &mut Vec<(usize, usize)>,
        stop: &Stop,
    ) -> Result<usize, Error> {
        let player = player::load(spec, stop);
        let spelt_out = player.as_ref().ok().and_then(|player| self.find(&player.name));
        if let Some(known) = spelt_out.or_else(|| self.find(spec)) {
            return Ok(known);
        }
        if self.names.len() > self.at_hand.len() {
            return Err(Error::input(format!("--anchor: no player is named {spec:?}")));
        }
        let newcomer = self.names.len();
        meetings.extend((0..newcomer).map(|other| (newcomer, other)));
        self.enter(player?).map(|()| newcomer)
    }

    /// The player with this name, which needs no options.
    fn find(&self, name: &str) -> Option<usize> {
        let (players, with_options) = (0..self.names.len(), format!("{name},"));
        (self.numbers.get(name).copied())
            .or_else(|| players.clone().find(|&player| self.full_name(player) == name))
            .or_else(|| players.clone().find(|&it| self.full_name(it).starts_with(&with_options)))
    }

    /// The PLAYER with its options spelt out, or the name that saved games give.
    pub fn full_name(&self, player: usize) -> &str {
        self.at_hand.get(player).map_or(&self.names[player], |player| &player.name)
    }

    /// Counts the games of a file, and adds their players. The source tells if any game was bad.
    pub fn read_games(
        &mut self,
        path: &Path,
        decoding: Decoding,
        standings: &mut Standings,
        stop: &Stop,
    ) -> Result<GameSource, Error> {
        let mut source = GameSource::open(path, None, decoding.encoding)?;
        source.stop = stop.clone();
        let (mut next, mut unusable) = (Some(source.first(&mut warn)?), 0);
        while let Some(entry) = next {
            let record = &entry.record;
            let names = record.black.as_deref().zip(record.white.as_deref());
            let result =
                names.filter(|(black, white)| black != white).and_then(|(black, white)| {
                    record.black_outcome()?;
                    // A match between the first two of a field begins with the first as White.
                    let [white, black] = [white, black].map(|name| self.number(name));
                    GameResult::new(record, [black, white])
                });
            match result {
                Some(result) => standings.add_saved(result, record.event.as_deref()),
                None => unusable += 1,
            }
            next = source.next(&mut warn)?;
        }
        let needs = "two different names and a result";
        if unusable == source.good() {
            return Err(Error::file(
                path,
                format!("no game has {needs}: save matches as GGF or PGN"),
            ));
        } else if unusable > 0 {
            let (path, unusable) = (path.display(), count(unusable));
            note!("warning: {path}: left out {unusable} of its games, which lack {needs}");
        }
        Ok(source)
    }

    fn number(&mut self, name: &str) -> usize {
        *self.numbers.entry(name.to_owned()).or_insert_with(|| {
            self.names.push(name.to_owned());
            self.names.len() - 1
        })
    }
}

/// Whether it is standard input, or a file that is not named as a model.
fn may_hold_games(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    path == "-" || path.is_file() && ending != "safetensors" && ending != "onnx"
}
