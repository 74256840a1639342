//! The results of `eval`'s matches: a row as each one ends, or JSON after the last.

use outflank_app::Error;
use outflank_arena::{Ending, Report, Summary};
use outflank_records::TimeControl;
use outflank_stats::{Decision, Sprt};
use serde_json::{Value, json};

use crate::{
    output::{elo_text, interval_text, note, print_json, say},
    player::PlayerSpec,
};

pub struct Results<'a> {
    player: &'a PlayerSpec,
    sprt: Option<Sprt>,
    /// The matches so far, if JSON is wanted.
    json: Option<Vec<Value>>,
    name_width: usize,
}

impl<'a> Results<'a> {
    pub fn begin(
        player: &'a PlayerSpec,
        opponents: &[PlayerSpec],
        sprt: Option<Sprt>,
        json: bool,
    ) -> Result<Self, Error> {
        let names = opponents.iter().map(|opponent| opponent.short_name().chars().count());
        let name_width = names.fold("Opponent".len(), usize::max);
        if !json {
            say!("{}\n", player.name)?;
            say!(
                "{:name_width$}   Won Drawn  Lost   Score  Discs    Elo    95% interval  Distinct  ms a move",
                "Opponent"
            )?;
        }
        Ok(Self { player, sprt, json: json.then(Vec::new), name_width })
    }

    pub fn add(&mut self, opponent: &PlayerSpec, report: &Report) -> Result<(), Error> {
        let summary = &report.summary;
        if summary.games() == 0 {
            return Ok(());
        }
        match &mut self.json {
            Some(matches) => matches.push(describe(opponent, report, self.sprt)),
            None => self.print_row(opponent, report)?,
        }
        let (pairs, distinct) = (summary.pairs.pairs(), summary.distinct_pairs.pairs());
        if distinct < pairs {
            note!(
                "warning: the openings ran out, and only {distinct} of {pairs} pairs differ; \
                 the interval rests on those"
            );
        }
        Ok(())
    }

    pub fn finish(self, seed: u64, clock: Option<TimeControl>) -> Result<(), Error> {
        let clock = clock.map(|clock| {
            json!({ "seconds": clock.main.as_secs_f64(), "increment": clock.increment.as_secs_f64() })
        });
        self.json.map_or(Ok(()), |matches| {
            print_json(&json!({
                "player": self.player.name,
                "name": self.player.short_name(),
                "seed": seed,
                "clock": clock,
                "matches": matches,
            }))
        })
    }

    fn print_row(&self, opponent: &PlayerSpec, report: &Report) -> Result<(), Error> {
        let (summary, width) = (&report.summary, self.name_width);
        let (elo, [own_ms, other_ms]) = (summary.evidence().elo(), milliseconds(summary));
        say!(
            "{:width$} {:>5} {:>5} {:>5} {:>6.1}% {:>+6.1} {:>6} {:>15} {:>9}  {own_ms:.2} / {other_ms:.2}",
            opponent.short_name(),
            summary.wins,
            summary.draws,
            summary.losses,
            100.0 * summary.score(),
            summary.mean_margin(),
            elo_text(elo.elo),
            interval_text(elo),
            summary.distinct_games(),
        )?;
        print_forfeits(summary)?;
        let Some(sprt) = self.sprt else { return Ok(()) };
        let (low, high) = sprt.bounds();
        let verdict = match report.ending {
            Ending::Decided(Decision::High) => format!("H1, the lead is above {low} Elo"),
            Ending::Decided(Decision::Low) => format!("H0, the lead is below {high} Elo"),
            _ => "undecided".to_owned(),
        };
        let (games, ratio) = (summary.games(), sprt.log_likelihood_ratio(summary.evidence()));
        say!(
            "  SPRT after {games} games: {verdict} (LLR {ratio:+.2}, bounds ±{:.2})",
            Sprt::THRESHOLD
        )
    }
}

/// Each figure is the player's, then the opponent's.
fn print_forfeits(summary: &Summary) -> Result<(), Error> {
    let [own_losses, other_losses] = summary.time_losses;
    match summary.thinking.map(|thinking| Some(100.0 * thinking.share_of_clock()?)) {
        [None, None] if own_losses + other_losses == 0 => {}
        shares => {
            let [own, other] =
                shares.map(|share| share.map_or("-".into(), |it| format!("{it:.1}%")));
            say!("  Clock used: {own} / {other}   Lost on time: {own_losses} / {other_losses}")?;
        }
    }
    match summary.resignations {
        [0, 0] => Ok(()),
        [own, other] => say!("  Resigned: {own} / {other}"),
    }
}

fn milliseconds(summary: &Summary) -> [f64; 2] {
    summary.thinking.map(|thinking| 1e3 * thinking.per_move().as_secs_f64())
}

/// One match as JSON, in which an infinite number becomes null.
fn describe(opponent: &PlayerSpec, report: &Report, sprt: Option<Sprt>) -> Value {
    let summary = &report.summary;
    let (elo, [own_ms, other_ms]) = (summary.evidence().elo(), milliseconds(summary));
    let (ending, accepted) = match report.ending {
        Ending::Complete => ("complete", None),
        Ending::Decided(Decision::Low) => ("decided", Some("H0")),
        Ending::Decided(Decision::High) => ("decided", Some("H1")),
        Ending::Stopped => ("stopped", None),
        Ending::Failed(_) => ("failed", None),
    };
    let sprt = sprt.map(|sprt| {
        let ((low, high), llr) = (sprt.bounds(), sprt.log_likelihood_ratio(summary.evidence()));
        json!({ "low": low, "high": high, "llr": llr, "accepted": accepted })
    });
    json!({
        "opponent": opponent.name,
    "opponent_name": opponent.short_name(),
        "wins": summary.wins,
        "draws": summary.draws,
        "losses": summary.losses,
        "score": summary.score(),
        "elo": elo.elo,
        "elo_low": elo.low,
        "elo_high": elo.high,
        "mean_margin": summary.mean_margin(),
        "distinct_games": summary.distinct_games(),
        "pairs": summary.pairs,
        "ms_per_move": own_ms,
        "opponent_ms_per_move": other_ms,
        "seconds_used": summary.thinking[0].time.as_secs_f64(),
        "opponent_seconds_used": summary.thinking[1].time.as_secs_f64(),
        "clock_used": summary.thinking[0].share_of_clock(),
        "opponent_clock_used": summary.thinking[1].share_of_clock(),
        "time_losses": summary.time_losses[0],
        "opponent_time_losses": summary.time_losses[1],
        "resignations": summary.resignations[0],
        "opponent_resignations": summary.resignations[1],
        "ending": ending,
        "sprt": sprt,
    })
}
