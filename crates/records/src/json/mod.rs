//! Games in JSON: one game, an array of them, or one after another.

mod egaroucid;
mod quest;

use std::io::Read;

use serde::de::DeserializeOwned;

use crate::{Error, FileError, Record, text};

pub(crate) type Games = Box<dyn Iterator<Item = Result<Record, Error>>>;

pub(crate) fn read(source: impl Read) -> Result<Games, FileError> {
    let json = text::read(source, "utf-8".parse().ok())?;
    Ok(match json.contains("\"board_player\"") {
        true => Box::new(parse(&json)?.into_iter().map(egaroucid::Game::record)),
        false => Box::new(parse(&json)?.into_iter().map(quest::Game::record)),
    })
}

fn parse<Game: DeserializeOwned>(json: &str) -> Result<Vec<Game>, FileError> {
    let games = match json.trim_start().starts_with('[') {
        true => serde_json::from_str(json),
        false => serde_json::Deserializer::from_str(json).into_iter().collect(),
    };
    games.map_err(|error| FileError::Json(error.to_string().chars().take(200).collect()))
}
