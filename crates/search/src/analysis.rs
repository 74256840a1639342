//! A score and a line for every move, as hints and reviews need.

use std::iter;

use outflank_rules::{Board, Move, Square, Symmetry};

/// A move, and what comes of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScoredMove {
    /// The move.
    pub mv: Move,
    /// The final margin of the side that plays it.
    pub margin: f32,
    /// Whether that is the result of perfect play, and not an estimate.
    pub exact: bool,
    /// The play that is expected, starting with the move itself. Passes are included.
    pub line: Vec<Move>,
}

/// All the moves of a board.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// Best first. A forced pass is a move, and a finished game has none.
    pub moves: Vec<ScoredMove>,
    /// The simulations that each estimate rests on, if a tree search made them.
    pub simulations: u32,
    /// How many moves ahead the estimates look, if alpha-beta made them.
    pub depth: u32,
    /// The positions that were visited, for all the moves.
    pub nodes: u64,
}

impl Analysis {
    /// Sorts the moves. Of equal ones, the earlier stays first.
    #[doc(hidden)]
    pub fn new(mut moves: Vec<ScoredMove>, simulations: u32, depth: u32) -> Self {
        moves.sort_by(|a, b| b.margin.total_cmp(&a.margin));
        Self { nodes: u64::from(simulations) * moves.len() as u64, moves, simulations, depth }
    }

    /// How many discs worse than the best move `mv` is, if it is legal.
    pub fn loss(&self, mv: Move) -> Option<f32> {
        let played = self.moves.iter().find(|scored| scored.mv == mv)?;
        Some(self.moves[0].margin - played.margin)
    }

    /// Whether every score is the result of perfect play.
    pub fn is_exact(&self) -> bool {
        self.moves.iter().all(|scored| scored.exact)
    }

    /// The analysis of `board`, given this one of its image `analysed`. Moves that lead to the same
    /// board, but for a symmetry, all get the score of one of them.
    fn turned(&self, analysed: Board, board: Board) -> Self {
        let mut by_square = Vec::from_iter(&self.moves);
        by_square.sort_by_key(|scored| scored.mv.square().map(Square::index));
        let score = |mv: Move, twin: &ScoredMove| {
            let (from, to) = (analysed.try_play(twin.mv).ok()?, board.try_play(mv).ok()?);
            let symmetry = Symmetry::ALL.into_iter().find(|it| it.board(from) == to)?;
            let turn = |mv: &Move| mv.square().map_or(Move::Pass, |at| symmetry.square(at).into());
            let line = iter::once(mv).chain(twin.line[1..].iter().map(turn)).collect();
            Some(ScoredMove { mv, line, ..*twin })
        };
        let moves = Variation::all(board)
            .filter_map(|first| by_square.iter().find_map(|twin| score(first.moves[0], twin)));
        Self { nodes: self.nodes, ..Self::new(moves.collect(), self.simulations, self.depth) }
    }
}

/// Runs a search's `analyze` so that symmetric moves score alike, whether on one board or on its
/// rotations and reflections. By itself a search would score them apart, since what it finds
/// depends on the order in which it meets the moves.
pub fn analyze_symmetrically(
    board: Board,
    on_round: &mut dyn FnMut(&Analysis),
    analyze: impl FnOnce(Board, &mut dyn FnMut(&Analysis)) -> Analysis,
) -> Analysis {
    let canonical = board.canonical();
    analyze(canonical, &mut |round| on_round(&round.turned(canonical, board)))
        .turned(canonical, board)
}

/// Legal moves, and the board that they lead to.
pub struct Variation {
    moves: Vec<Move>,
    board: Board,
}

impl Variation {
    /// One for each move of a board: a forced pass too.
    pub fn all(board: Board) -> impl Iterator<Item = Self> {
        let pass = board.must_pass().then_some(Move::Pass);
        board.legal_moves().iter().map(Move::Place).chain(pass).map(move |mv| Self::new(board, mv))
    }

    /// One that begins with a legal move.
    pub fn new(board: Board, first: Move) -> Self {
        let mut line = Self { moves: Vec::new(), board };
        line.play(first);
        line
    }

    /// The board at its end, on which the mover has a move unless the game is over.
    pub fn board(&self) -> Board {
        self.board
    }

    /// Plays a move, and the pass that it may force.
    pub fn play(&mut self, mv: Move) {
        self.moves.push(mv);
        self.board = mv.square().map_or(self.board.swapped(), |at| self.board.play_unchecked(at));
        if self.board.must_pass() {
            self.play(Move::Pass);
        }
    }

    /// Converts between the margins of the sides that move at its start and at its end.
    pub fn across(&self, margin: f32) -> f32 {
        // Unlike negation, subtraction never gives a negative zero.
        if self.moves.len().is_multiple_of(2) { margin + 0.0 } else { 0.0 - margin }
    }

    /// Its first move, with this margin for the side that plays that.
    pub fn scored(self, margin: f32, exact: bool) -> ScoredMove {
        ScoredMove { mv: self.moves[0], margin, exact, line: self.moves }
    }

    /// The score of a line of perfect play that reaches the end of the game.
    pub fn played_out(self) -> ScoredMove {
        let margin = self.across(self.board.final_margin().into());
        self.scored(margin, true)
    }
}
