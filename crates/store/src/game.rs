use outflank_rules::{Board, Game, Margin, Square};
use serde::{Deserialize, Serialize};

use crate::{Fault, codec};

/// Values are stored in 256ths of a disc.
const VALUE_SCALE: f32 = 256.0;
/// No game's encoding is longer: a count and three lengths, then for each move its square, its
/// values and a weight for each empty square.
const MOST_BYTES: usize = 4 + 3 * 8 + 60 * (1 + 4) + 60 * 61 / 2;

/// A finished self-play game: its opening moves, then its searched moves with what the search
/// found. Passes are left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SelfPlayGame {
    simulations: u32,
    /// The squares of all moves. Those without values are the opening.
    #[serde(with = "serde_bytes")]
    moves: Vec<u8>,
    /// For each searched move, the value of its position and its own.
    values: Vec<[i16; 2]>,
    /// For each searched move, a weight for each legal move.
    #[serde(with = "serde_bytes")]
    policies: Vec<u8>,
}

/// A searched move of a [`SelfPlayGame`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn<'a> {
    /// The board before the move.
    pub board: Board,
    /// The move.
    pub square: Square,
    /// The search's margin for the mover, with best play.
    pub value: f32,
    /// The search's margin for the mover, after the move that was played.
    pub move_value: f32,
    /// The policy target: a weight for each legal move by rising square, the largest being 255.
    pub policy: &'a [u8],
    /// Whether the same side moves again, because the other has no move.
    pub moves_again: bool,
}

impl Turn<'_> {
    /// The policy target as probabilities, for each legal move by rising square.
    pub fn probabilities(&self) -> impl Iterator<Item = f32> {
        outflank_infer::policy_probabilities(self.policy)
    }
}

/// A stored game that breaks the rules, is unfinished, or whose targets do not fit its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is not a legal, finished game with a target for each searched move")]
pub struct InvalidGame;

impl SelfPlayGame {
    /// A game that begins with these moves, which have no targets.
    pub fn opening(moves: &[Square]) -> Self {
        Self { moves: moves.iter().map(|square| square.index() as u8).collect(), ..Self::default() }
    }

    /// Adds a searched move. The arguments are those of [`Turn`], with the policy as probabilities.
    pub fn push(
        &mut self,
        square: Square,
        value: f32,
        move_value: f32,
        policy: &[f32],
        simulations: u32,
    ) {
        let scale = 255.0 / policy.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        self.moves.push(square.index() as u8);
        self.values.push([value, move_value].map(|value| (value * VALUE_SCALE) as i16));
        self.policies.extend(policy.iter().map(|share| (share * scale + 0.5) as u8));
        self.simulations += simulations;
    }

    /// The simulations that its searches ran.
    pub fn simulations(&self) -> u32 {
        self.simulations
    }

    /// The same game for another run, which has not paid for its searches.
    #[must_use]
    pub fn without_simulations(self) -> Self {
        Self { simulations: 0, ..self }
    }

    /// How many searched moves it has.
    pub fn positions(&self) -> usize {
        self.values.len()
    }

    /// All its moves.
    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        self.moves.iter().map(|&index| Square::wrapping(index.into()))
    }

    /// Its moves as a game, with the passes put back.
    pub fn to_game(&self) -> Result<Game, InvalidGame> {
        let mut game = Game::default();
        self.squares().try_for_each(|square| game.place(square)).map_err(|_| InvalidGame)?;
        Ok(game)
    }

    /// Games as a list, in the bytes that a shard has.
    pub fn encode_list(games: &[Self]) -> Vec<u8> {
        codec::encode(&games)
    }

    /// Reads a list that must have `count` games. Only [`Self::replay`] checks their moves.
    pub fn decode_list(bytes: &[u8], count: usize) -> Result<Vec<Self>, Fault> {
        let Some((_, games)) = bytes
            .split_first_chunk()
            .filter(|(head, _)| u64::from_le_bytes(**head) == count as u64)
        else {
            return Err(Fault::damaged(format!("it is not a list of {count} games")));
        };
        if games.len() > count.saturating_mul(MOST_BYTES) {
            return Err(Fault::damaged(format!("it is too long for {count} games")));
        }
        codec::decode(bytes)
    }

    /// Replays the game, checking it. Returns its searched moves, and the final margin of the
    /// side that played the last.
    pub fn replay(&self) -> Result<(Vec<Turn<'_>>, Margin), InvalidGame> {
        let opening = self.moves.len().checked_sub(self.values.len()).ok_or(InvalidGame)?;
        let (mut board, mut policies) = (Board::START, &self.policies[..]);
        let mut legal = board.legal_moves();
        let mut turns = Vec::with_capacity(self.values.len());
        for (number, &index) in self.moves.iter().enumerate() {
            let square = Square::new(index.into()).filter(|&square| legal.contains(square));
            let square = square.ok_or(InvalidGame)?;
            let next = board.play_unchecked(square);
            let replies = next.legal_moves();
            let moves_again = replies.is_empty();
            if let Some(searched) = number.checked_sub(opening) {
                let [value, move_value] = self.values[searched].map(|v| f32::from(v) / VALUE_SCALE);
                let policy = policies.split_off(..legal.len()).ok_or(InvalidGame)?;
                turns.push(Turn { board, square, value, move_value, policy, moves_again });
            }
            board = if moves_again { next.swapped() } else { next };
            legal = if moves_again { board.legal_moves() } else { replies };
        }
        let complete = legal.is_empty() && policies.is_empty();
        if complete { Ok((turns, board.final_margin())) } else { Err(InvalidGame) }
    }
}
