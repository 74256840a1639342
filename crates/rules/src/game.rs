use crate::{Color, IllegalMove, Margin, Move, Position, Square};

/// A starting position and the legal moves played from it, passes included.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    /// One longer than `moves`.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl Default for Game {
    /// A game at the standard start.
    fn default() -> Self {
        Self::new(Position::START)
    }
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Self {
        Self { positions: vec![start], moves: Vec::new() }
    }

    /// The position before the first move.
    pub fn start(&self) -> Position {
        self.positions[0]
    }

    /// The position now.
    pub fn position(&self) -> Position {
        self.positions[self.moves.len()]
    }

    /// The moves so far, passes included.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Each move with the position in which it was played.
    pub fn turns(&self) -> impl ExactSizeIterator<Item = (Position, Move)> + '_ {
        self.positions.iter().copied().zip(self.moves.iter().copied())
    }

    /// Plays a move. An illegal one changes nothing.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.positions.push(self.position().try_play(mv)?);
        self.moves.push(mv);
        Ok(())
    }

    /// Places a disc, after a pass if one is forced: for notations that leave passes out. An
    /// illegal move changes nothing.
    pub fn place(&mut self, square: Square) -> Result<(), IllegalMove> {
        let passed = self.pass_if_forced();
        self.play(square.into()).inspect_err(|_| {
            if passed {
                self.undo();
            }
        })
    }

    /// Passes if the mover must, and says whether it did.
    pub fn pass_if_forced(&mut self) -> bool {
        self.position().board.must_pass() && self.play(Move::Pass).is_ok()
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.moves.pop()?;
        self.positions.pop();
        Some(mv)
    }

    /// Whether neither side can move.
    pub fn is_over(&self) -> bool {
        self.position().board.is_over()
    }

    /// Black's tournament score, once the game is over.
    pub fn black_margin(&self) -> Option<Margin> {
        self.is_over().then(|| self.position().final_margin(Color::Black))
    }

    /// The squares played, run together in lower case, without passes: `f5d6c3`.
    pub fn transcript(&self) -> String {
        self.moves.iter().filter_map(|mv| mv.square()).map(|square| square.to_string()).collect()
    }
}
