//! What each move of a game cost.

use std::{cmp::Ordering, fmt};

use outflank_records::Record;
use outflank_rules::{Color, Move, Position};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::position::{MoveScore, Scores, analysis_search, line_text, rounded};
use crate::{Error, player::PlayerSpec};

/// How many mistakes are listed.
const WORST: usize = 5;

/// A game, with each of its moves beside the best one.
#[derive(Clone, Debug)]
pub struct Review {
    /// The game.
    pub record: Record,
    /// Its moves, without the passes.
    pub moves: Vec<ReviewedMove>,
}

/// A disc that was placed. It is displayed as what it lost, and what was better.
#[derive(Clone, Debug)]
pub struct ReviewedMove {
    /// From 1, without passes, as players count.
    pub number: usize,
    /// Among the game's moves, passes included.
    pub index: usize,
    /// The position before it.
    pub position: Position,
    /// Its score.
    pub played: MoveScore,
    /// The best move's, which is its own if none is better.
    pub best: MoveScore,
}

/// Scores each position of a game, as [`analyze`](super::analyze) would.
pub fn review(player: &PlayerSpec, record: Record) -> Result<Review, Error> {
    let (mut search, network) = analysis_search(player)?;
    let turns = record.game.turns().enumerate().filter(|&(_, (_, mv))| mv != Move::Pass);
    let moves = (1..).zip(turns).map(|(number, (index, (position, mv)))| {
        let moves = Scores::new(&mut *search, network, position.board, &|| false).moves;
        let played = moves.iter().find(|scored| scored.mv == mv).expect("it was legal").clone();
        let best = if played.margin < moves[0].margin { &moves[0] } else { &played }.clone();
        ReviewedMove { number, index, position, played, best }
    });
    Ok(Review { moves: moves.collect(), record })
}

impl Review {
    /// What all of a side's moves lost.
    pub fn discs_lost(&self, color: Color) -> f32 {
        let own = self.moves.iter().filter(|mv| mv.position.turn == color);
        own.fold(0.0, |sum, mv| sum + mv.loss())
    }

    /// The few worst mistakes, the worst first.
    pub fn mistakes(&self) -> Vec<&ReviewedMove> {
        let mut worst: Vec<_> = self.moves.iter().filter(|mv| mv.played.is_mistake).collect();
        worst.sort_by(|a, b| a.worse_first(b));
        worst.truncate(WORST);
        worst
    }

    /// The loser's worst mistake since it last stood level or better. In a draw, it is the worst
    /// since either side last led.
    pub fn turning_point(&self) -> Option<&ReviewedMove> {
        let last = self.moves.last()?;
        let result = last.played.margin;
        let has_won = |side| if side == last.position.turn { result > 0.0 } else { result < 0.0 };
        let own: Vec<_> = self.moves.iter().filter(|mv| !has_won(mv.position.turn)).collect();
        let had_more =
            |mv: &&ReviewedMove| mv.best.margin > 0.0 || mv.best.margin == 0.0 && result != 0.0;
        let since = &own[own.iter().rposition(had_more).unwrap_or(0)..];
        let mistakes =
            since.iter().copied().filter(|mv| mv.played.is_mistake && mv.chance_lost() > 0.0);
        mistakes.min_by(|a, b| a.worse_first(b))
    }
}

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Record { game, black, white, .. } = &self.record;
        json!({
            "black": black,
            "white": white,
            "black_margin": game.black_margin().map(|margin| margin.discs()),
            "moves": self.moves,
            "discs_lost": {
                "black": rounded(self.discs_lost(Color::Black)),
                "white": rounded(self.discs_lost(Color::White)),
            },
            "mistakes": self.mistakes(),
            "turning_point": self.turning_point(),
        })
        .serialize(serializer)
    }
}

impl ReviewedMove {
    /// The discs by which it is behind the best move.
    pub fn loss(&self) -> f32 {
        self.best.margin - self.played.margin
    }

    /// That as a whole number if it is exact, and else with a decimal.
    pub fn loss_text(&self) -> String {
        format!("{:.*}", usize::from(!self.is_exact()), self.loss())
    }

    /// Whether both margins are those of perfect play.
    pub fn is_exact(&self) -> bool {
        self.best.exact && self.played.exact
    }

    /// How much of its side's chance to win it lost.
    pub fn chance_lost(&self) -> f32 {
        self.best.win_chance - self.played.win_chance
    }

    /// The worse mistake comes first: that which lost more of its chance to win, or else more discs.
    fn worse_first(&self, other: &Self) -> Ordering {
        let by_chance = other.chance_lost().total_cmp(&self.chance_lost());
        by_chance.then(other.loss().total_cmp(&self.loss()))
    }
}

impl Serialize for ReviewedMove {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json!({
            "number": self.number,
            "turn": self.position.turn.to_string(),
            "move": self.played.mv.to_string(),
            "margin": rounded(self.played.margin),
            "win_chance": rounded(self.played.win_chance),
            "best": self.best.mv.to_string(),
            "best_margin": rounded(self.best.margin),
            "best_win_chance": rounded(self.best.win_chance),
            "loss": rounded(self.loss()),
            "chance_lost": rounded(self.chance_lost()),
            "exact": self.is_exact(),
            "mistake": self.played.is_mistake,
        })
        .serialize(serializer)
    }
}

impl fmt::Display for ReviewedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { position, played, best, .. } = self;
        let [before, after] = [best, played].map(|scored| 100.0 * scored.win_chance);
        let exactly = if self.is_exact() { "exactly " } else { "" };
        write!(f, "{}'s {} lost {exactly}{} discs", position.turn, played.mv, self.loss_text())?;
        write!(f, " ({before:.0}% to {after:.0}%); better was {}", line_text(&best.line))
    }
}
