//! The JSON in which Othello Quest keeps a game.

use outflank_rules::Move;
use serde::Deserialize;

use crate::{Error, Fault, Forfeit, Note, Record, error::excerpt, transcript};

#[derive(Deserialize)]
pub(super) struct Game {
    /// Black, then White.
    players: Option<Vec<Player>>,
    position: Play,
    created: Option<serde_json::Value>,
    /// The server has Go and shogi too.
    gtype: Option<String>,
}

#[derive(Deserialize)]
struct Player {
    name: Option<String>,
}

#[derive(Deserialize)]
struct Play {
    moves: Vec<Step>,
    #[serde(rename = "startPos")]
    start: Option<String>,
}

#[derive(Deserialize)]
struct Step {
    /// A square, or `-` for a pass.
    #[serde(rename = "m")]
    mv: Option<String>,
    #[serde(rename = "t")]
    milliseconds: Option<f32>,
    /// How the game ended for the side to move: `LOSE:RESIGN`, `WIN:TIMEUP`, `DRAW`.
    #[serde(rename = "s")]
    status: Option<String>,
}

impl Game {
    pub(super) fn record(self) -> Result<Record, Error> {
        let is_reversi = |kind: &String| kind.starts_with("reversi") || kind.starts_with("othello");
        if let Some(kind) = self.gtype.filter(|kind| !is_reversi(kind)) {
            return Err(Fault::Variant(excerpt(&kind)).into());
        }
        let start = self.position.start.unwrap_or_default();
        let start = transcript::parse_with_board(&start).or_else(|_| transcript::parse(&start))?;
        let mut names = self.players.into_iter().flatten().map(|player| player.name);
        let mut record = Record::new(start);
        (record.black, record.white) = (names.next().flatten(), names.next().flatten());
        record.date = self.created.and_then(|date| date.as_str().map(str::to_owned));
        record.notes = vec![Note::default(); record.game.moves().len()];
        for (number, step) in (1..).zip(&self.position.moves) {
            step.enter(&mut record).map_err(|fault| Error::from(fault).at_move(number))?;
        }
        Ok(record)
    }
}

impl Step {
    fn enter(&self, record: &mut Record) -> Result<(), Fault> {
        if let Some(name) = self.mv.as_deref().map(str::trim).filter(|name| !name.is_empty()) {
            let mv = if name == "-" { Ok(Move::Pass) } else { name.parse() };
            let mv = mv.map_err(|_| Fault::NotAMove(excerpt(name)))?;
            let color = if mv == Move::Pass { record.game.position().turn } else { record.mover() };
            let seconds = self.milliseconds.map(|milliseconds| milliseconds / 1000.0);
            record.play(color, mv, Note { eval: None, seconds })?;
        }
        if let Some(status) = self.status.as_ref().filter(|_| !record.game.is_over()) {
            let how = if status.contains("TIME") { Forfeit::Time } else { Forfeit::Resignation };
            match status.split(':').next() {
                Some("LOSE") => record.set_forfeit(record.mover(), how),
                Some("WIN") => record.set_forfeit(!record.mover(), how),
                Some("DRAW") => record.set_agreed_draw(),
                _ => {}
            }
        }
        Ok(())
    }
}
