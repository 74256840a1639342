//! Every move of one position.

use outflank_infer::{Network, WinSlope};
use outflank_rules::{Board, Move};
use outflank_search::{ScoredMove, Search};
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::{Error, player::PlayerSpec};

/// The noise, in discs, of an estimated gap between two moves: 95% of the gaps change by no more
/// than this from a search's last round but one to its last. It is much the same for either search,
/// for a weak network, and from 3,000 nodes to 300,000.
const NOISE: f32 = 3.5;

/// The moves of a board.
#[derive(Clone, Debug, Serialize)]
pub struct Scores {
    /// Best first. A forced pass is a move, and a finished game has none.
    pub moves: Vec<MoveScore>,
    /// The simulations that each estimate rests on, if the tree search made them.
    pub simulations: u32,
    /// How many moves ahead the estimates look, if alpha-beta made them.
    pub depth: u32,
    /// The positions that were visited.
    pub nodes: u64,
}

/// A move, and what comes of it for the side that plays it.
#[derive(Clone, Debug)]
pub struct MoveScore {
    /// The move.
    pub mv: Move,
    /// The final margin, in discs.
    pub margin: f32,
    /// Whether that is the result of perfect play, and not an estimate.
    pub exact: bool,
    /// The play that is expected, starting with the move itself.
    pub line: Vec<Move>,
    /// The chance to win, a draw counting half.
    pub win_chance: f32,
    /// Whether it is behind a better move: exactly, or by more than the search's noise.
    pub is_mistake: bool,
}

/// Scores every move of a board. If `stop` returns true, the search's last whole round is the result.
pub fn analyze(
    player: &PlayerSpec,
    board: Board,
    stop: &dyn Fn() -> bool,
) -> Result<Scores, Error> {
    let (mut search, network) = analysis_search(player)?;
    Ok(Scores::new(&mut *search, network, board, stop))
}

pub(super) fn analysis_search(player: &PlayerSpec) -> Result<(Box<dyn Search>, &Network), Error> {
    let found = player.model().zip(player.network());
    found.map(|(model, network)| (model.analysis_search(), network)).ok_or_else(|| {
        let why = "only a trained model scores moves: name builtin, a run or a .safetensors file";
        Error::input(format!("player {:?}: {why}", player.name))
    })
}

impl Scores {
    pub(super) fn new(
        search: &mut dyn Search,
        network: &Network,
        board: Board,
        stop: &dyn Fn() -> bool,
    ) -> Self {
        // A position gets the same scores alone as in a review.
        search.new_game(0);
        let analysis = search.analyze_until(board, stop, &mut |_| {});
        let slope = WinSlope::fit(network, board, &analysis.moves);
        let score = |scored: &ScoredMove| MoveScore {
            mv: scored.mv,
            margin: scored.margin,
            exact: scored.exact,
            line: scored.line.clone(),
            win_chance: slope.chance(scored),
            is_mistake: is_mistake(scored, &analysis.moves),
        };
        let moves = analysis.moves.iter().map(score).collect();
        Self {
            moves,
            simulations: analysis.simulations,
            depth: analysis.depth,
            nodes: analysis.nodes,
        }
    }
}

/// Whether another move is known to be better: exactly, or by more than the noise.
fn is_mistake(played: &ScoredMove, moves: &[ScoredMove]) -> bool {
    let noise = |other: &ScoredMove| if other.exact && played.exact { 0.0 } else { NOISE };
    moves.iter().any(|other| other.margin - played.margin > noise(other))
}

impl Serialize for MoveScore {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json!({
            "move": self.mv.to_string(),
            "margin": rounded(self.margin),
            "exact": self.exact,
            "win_chance": rounded(self.win_chance),
            "line": Vec::from_iter(self.line.iter().map(Move::to_string)),
            "mistake": self.is_mistake,
        })
        .serialize(serializer)
    }
}

/// A figure for JSON, without the digits that widening a float makes up.
pub(super) fn rounded(figure: f32) -> f64 {
    (f64::from(figure) * 1000.0).round() / 1000.0
}

/// A margin as people read it: a whole number if it is exact, and else with a decimal.
pub fn margin_text(margin: f32, exact: bool) -> String {
    // Adding zero turns a negative zero positive.
    let tenths = (margin * 10.0).round() + 0.0;
    format!("{:+.*}", usize::from(!exact), tenths / 10.0)
}

/// The first moves of a line.
pub fn line_text(moves: &[Move]) -> String {
    const SHOWN: usize = 12;
    moves.iter().take(SHOWN).map(Move::to_string).collect::<Vec<_>>().join(" ")
}

impl MoveScore {
    /// Its [`margin_text`].
    pub fn margin_text(&self) -> String {
        margin_text(self.margin, self.exact)
    }
}
