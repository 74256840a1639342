//! One position of training data, and its bytes while it waits to be written.

use std::io::{self, Read, Write};

use outflank_rules::{Bitboard, Board, Game, Margin};

/// A position whose mover has a move, with its targets. All are for the mover.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    /// The discs.
    pub board: Board,
    /// The probability of each legal move, by rising square.
    pub policy: Vec<f32>,
    /// The search's margin, if there was a search.
    pub value: Option<f32>,
    /// The final margin, if the game was finished.
    pub margin: Option<Margin>,
    /// The game's number.
    pub game: u64,
    /// The generation of self-play, if the game is of one.
    pub generation: Option<u64>,
}

impl Sample {
    /// The positions of a game that has no record of a search. The policy is the move played.
    pub fn from_game(game: &Game, number: u64) -> impl Iterator<Item = Self> {
        let end = game.is_over().then(|| game.position());
        game.turns().filter_map(move |(position, mv)| {
            let (board, played) = (position.board, mv.square()?);
            Some(Self {
                board,
                policy: board
                    .legal_moves()
                    .iter()
                    .map(|square| (square == played).into())
                    .collect(),
                value: None,
                margin: end.map(|end| end.final_margin(position.turn)),
                game: number,
                generation: None,
            })
        })
    }

    /// What is missing is written as a value that is out of its range.
    pub(super) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { board, policy, value, margin, game, generation } = self;
        assert_eq!(policy.len(), board.legal_moves().len(), "a share for each legal move");
        for word in [board.mover().0, board.opponent().0, *game, generation.unwrap_or(u64::MAX)] {
            out.write_all(&word.to_le_bytes())?;
        }
        out.write_all(&margin.map_or(i32::MAX, Margin::discs).to_le_bytes())?;
        out.write_all(&value.unwrap_or(f32::NAN).to_le_bytes())?;
        policy.iter().try_for_each(|share| out.write_all(&share.to_le_bytes()))
    }

    pub(super) fn read(source: &mut impl Read) -> io::Result<Self> {
        let mut word = || next(source).map(u64::from_le_bytes);
        let board = Board::new(Bitboard(word()?), Bitboard(word()?));
        let board = board.ok_or(io::ErrorKind::InvalidData)?;
        let (game, generation) = (word()?, Some(word()?).filter(|&number| number != u64::MAX));
        let margin = Margin::new(i32::from_le_bytes(next(source)?));
        let mut float = || next(source).map(f32::from_le_bytes);
        let value = Some(float()?).filter(|value| !value.is_nan());
        let policy = board.legal_moves().iter().map(|_| float()).collect::<io::Result<_>>()?;
        Ok(Self { board, policy, value, margin, game, generation })
    }
}

fn next<const N: usize>(source: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    source.read_exact(&mut bytes).map(|()| bytes)
}
