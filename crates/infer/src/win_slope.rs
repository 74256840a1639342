//! From a search's margins to chances of winning.

use outflank_rules::Board;
use outflank_search::ScoredMove;

use crate::Network;

/// How much a disc of margin adds to the log-odds of winning.
///
/// The search backs up margins only, and a lead is safer the later it comes. So the slope is fitted
/// to the network's own margins and chances in the positions just ahead, and a better estimate
/// never shows a worse chance.
#[derive(Clone, Copy, Debug)]
pub struct WinSlope(f32);

impl WinSlope {
    /// How many moves of each line are looked at.
    const HORIZON: usize = 4;

    /// The slope for the scored moves of a board.
    pub fn fit(network: &Network, board: Board, moves: &[ScoredMove]) -> Self {
        let ahead = moves.iter().flat_map(|scored| {
            scored.line.iter().take(Self::HORIZON).scan(board, |board, &mv| {
                *board = board.try_play(mv).ok()?;
                Some(*board)
            })
        });
        // Least squares through the origin, each point weighted as logistic regression would, so
        // that positions that are all but won say little.
        let (mut covariance, mut variance) = (0.0, f32::MIN_POSITIVE);
        for prediction in ahead.map(|board| network.predict(board)) {
            let [win, draw, _] = prediction.wdl;
            let chance = (win + draw / 2.0).clamp(1e-4, 1.0 - 1e-4);
            let weight = chance * (1.0 - chance) * prediction.margin;
            covariance += weight * (chance / (1.0 - chance)).ln();
            variance += weight * prediction.margin;
        }
        Self((covariance / variance).clamp(0.0, f32::MAX))
    }

    /// The chance of winning after a move, a draw counting half.
    pub fn chance(self, scored: &ScoredMove) -> f32 {
        match scored.exact {
            true => 0.5 + scored.margin.clamp(-0.5, 0.5),
            false => 1.0 / (1.0 + (-self.0 * scored.margin).exp()),
        }
    }
}
