//! The trained network that ships inside the program.

use crate::Network;

/// Made by `outflank train builtin`, and `outflank export --compact`.
const FILE: &[u8] = include_bytes!("../builtin-1.safetensors");

impl Network {
    /// What results call the [built-in network](Self::builtin). Other weights would get another
    /// number, so a rating against this name keeps its meaning.
    pub const BUILTIN_NAME: &str = "builtin@1";

    /// The built-in network, which has learnt from self-play alone. Each call unpacks it anew.
    ///
    /// ```
    /// use outflank_infer::Network;
    /// use outflank_mcts::Level;
    /// use outflank_rules::Board;
    ///
    /// let mv = Level::new(3).unwrap().choose(&Network::builtin(), Board::START, 1);
    /// assert!(Board::START.try_play(mv).is_ok());
    /// ```
    pub fn builtin() -> Self {
        Self::from_safetensors(FILE).expect("the built-in file is a model")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn its_name_stands_for_one_small_file() {
        assert_eq!((Network::BUILTIN_NAME, crc32fast::hash(FILE)), ("builtin@1", 0x8523_0d29));
        assert!(FILE.len() <= 4_000_000);
    }
}
