//! What each move of a game cost.

use outflank_app::Error;
use outflank_infer::{Network, WinSlope};
use outflank_records::Record;
use outflank_rules::{Color, Move, Square};
use outflank_search::Search;
use serde_json::{Value, json};

use super::{figure::rounded, verdict::Verdict};
use crate::{
    describe,
    output::{print_styled, say},
};

/// How many mistakes are listed.
const WORST: usize = 5;

pub struct Review {
    number: u64,
    pub record: Record,
    pub verdicts: Vec<Verdict>,
}

impl Review {
    pub fn new(number: u64, record: Record, analyst: &mut dyn Search, network: &Network) -> Self {
        let turns = record.game.turns().enumerate().filter(|&(_, (_, mv))| mv != Move::Pass);
        let verdicts = (1..).zip(turns).map(|(number, (index, (position, mv)))| {
            // A position gets the scores that it would get alone, and on the page.
            analyst.new_game(0);
            let moves = analyst.analyze(position.board).moves;
            let slope = WinSlope::fit(network, position.board, &moves);
            let played = moves.iter().find(|scored| scored.mv == mv).expect("it was legal").clone();
            // Of equal moves, the one that was played is the best.
            let best = if played.margin < moves[0].margin { &moves[0] } else { &played }.clone();
            Verdict { number, index, position, played, best, slope }
        });
        Self { number, verdicts: verdicts.collect(), record }
    }

    fn discs_lost(&self, color: Color) -> f32 {
        let own = self.verdicts.iter().filter(|verdict| verdict.position.turn == color);
        own.fold(0.0, |sum, verdict| sum + verdict.loss())
    }

    /// The worst first.
    fn mistakes(&self) -> Vec<&Verdict> {
        let mut worst: Vec<_> = self.verdicts.iter().filter(|v| v.is_mistake()).collect();
        worst.sort_by(|a, b| a.worse_first(b));
        worst.truncate(WORST);
        worst
    }

    /// The loser's worst mistake since it last stood level or better. In a draw, it is the worst
    /// since either side last led.
    pub fn turning_point(&self) -> Option<&Verdict> {
        let last = self.verdicts.last()?;
        let result = last.played.margin;
        let has_won = |side| if side == last.position.turn { result > 0.0 } else { result < 0.0 };
        let own: Vec<_> = self.verdicts.iter().filter(|v| !has_won(v.position.turn)).collect();
        let had_more = |v: &&Verdict| v.best.margin > 0.0 || v.best.margin == 0.0 && result != 0.0;
        let since = &own[own.iter().rposition(had_more).unwrap_or(0)..];
        let mistakes = since.iter().copied().filter(|v| v.is_mistake() && v.chance_lost() > 0.0);
        mistakes.min_by(|a, b| a.worse_first(b))
    }

    pub fn print(&self) -> Result<(), Error> {
        let Record { game, black, white, .. } = &self.record;
        let [black, white] = [(black, "Black"), (white, "White")]
            .map(|(name, side)| name.as_deref().unwrap_or(side).replace(char::is_control, " "));
        let result =
            if game.is_over() { describe::result(game.position()) } else { "unfinished".into() };
        say!("Game {}: {black} against {white}, {result}", self.number)?;
        say!("  #  Side   Move  Margin  Best  Margin   Lost")?;
        self.verdicts.iter().try_for_each(print_row)?;

        let [black, white] = [Color::Black, Color::White].map(|color| self.discs_lost(color));
        say!("\nDiscs lost: Black {black:.1}, White {white:.1}")?;
        if let Some(before) = self.verdicts.iter().rposition(|verdict| !verdict.is_exact())
            && let Some(first) = self.verdicts.get(before + 1)
        {
            say!("The margins are exact from move {}.", first.number)?;
        }
        let mistakes = self.mistakes();
        let how = if mistakes.is_empty() { ": none" } else { ", by the chance to win:" };
        say!("Worst mistakes{how}")?;
        mistakes.into_iter().try_for_each(|verdict| say!("{:>3}  {verdict}", verdict.number))?;
        self.turning_point().map_or(Ok(()), print_turning_point)
    }

    pub fn json(&self) -> Value {
        let Record { game, black, white, .. } = &self.record;
        json!({
            "game": self.number,
            "black": black,
            "white": white,
            "black_margin": game.black_margin().map(|margin| margin.discs()),
            "moves": self.verdicts.iter().map(Verdict::json).collect::<Vec<_>>(),
            "discs_lost": {
                "black": rounded(self.discs_lost(Color::Black)),
                "white": rounded(self.discs_lost(Color::White)),
            },
            "mistakes": self.mistakes().into_iter().map(Verdict::json).collect::<Vec<_>>(),
            "turning_point": self.turning_point().map(Verdict::json),
        })
    }
}

fn print_row(verdict: &Verdict) -> Result<(), Error> {
    let Verdict { number, position, played, best, .. } = verdict;
    let (side, margin) = (position.turn, describe::margin(played));
    let start = format!("{number:>3}  {side:<6} {:<4} {margin:>7}", played.mv);
    if best.mv == played.mv {
        return say!("{start}");
    }
    say!("{start}  {:<4} {:>7} {:>6}", best.mv, describe::margin(best), verdict.loss_text())
}

fn print_turning_point(verdict: &Verdict) -> Result<(), Error> {
    let Verdict { number, position, played, best, .. } = verdict;
    let [before, after] = [best, played].map(describe::margin);
    say!("\nThe game turned at move {number}, from {before} to {after}.")?;
    say!(
        "{} played {} (?), and better was {} (!).",
        describe::side(position.turn),
        played.mv,
        best.mv
    )?;
    let signs = [(played.mv, " ? "), (best.mv, " ! ")];
    let sign = |square: Square| Some(signs.iter().find(|(mv, _)| *mv == square.into())?.1);
    print_styled(&describe::board(*position, None, sign))
}
