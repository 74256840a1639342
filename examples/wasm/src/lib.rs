//! A game of Reversi for JavaScript, with an Outflank network to suggest moves.

use outflank_infer::Network;
use outflank_mcts::Level;
use wasm_bindgen::prelude::*;

/// A trained network.
#[wasm_bindgen]
pub struct Player(Network);

#[wasm_bindgen]
impl Player {
    /// Loads the bytes of an exported `.safetensors` file.
    #[wasm_bindgen(constructor)]
    pub fn new(model: &[u8]) -> Result<Self, JsError> {
        let refuse = |error| JsError::new(&format!("cannot load the model: {error}"));
        Network::from_safetensors(model).map(Self).map_err(refuse)
    }

    /// The move of a level from 1 to 10: a square such as `f5`, or `pass`. Keep one seed for a
    /// game, and take another for a different game.
    pub fn choose(&self, game: &Game, level: u32, seed: u32) -> Result<String, JsError> {
        let level = u8::try_from(level).ok().and_then(Level::new);
        let level = level.ok_or_else(|| JsError::new("a level is from 1 to 10"))?;
        Ok(level.choose(&self.0, game.0.position().board, seed.into()).to_string())
    }
}

/// The moves played so far.
#[wasm_bindgen]
#[derive(Default)]
pub struct Game(outflank_rules::Game);

#[wasm_bindgen]
impl Game {
    /// A game at the standard start.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Plays a square or `pass`. An illegal move throws an error that says why.
    pub fn play(&mut self, mv: &str) -> Result<(), JsError> {
        Ok(self.0.play(mv.parse()?)?)
    }

    /// The 64 cells from a1 to h8 (`X` black, `O` white, `-` empty), a space and the side to move.
    #[wasm_bindgen(getter)]
    pub fn position(&self) -> String {
        self.0.position().to_string()
    }

    /// Black's final margin, which is undefined until the game is over.
    #[wasm_bindgen(getter)]
    pub fn result(&self) -> Option<i32> {
        self.0.black_margin().map(|margin| margin.discs())
    }

    /// The squares played, run together.
    #[wasm_bindgen(getter)]
    pub fn transcript(&self) -> String {
        self.0.transcript()
    }
}
