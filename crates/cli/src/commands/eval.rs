use std::path::PathBuf;

use outflank_app::{
    Error,
    contest::{self, parse_clock},
    evaluate::{Evaluation, ExamResult, MatchResult, SprtResult, Unfinished, evaluate, examine},
    player::{self, brief},
};
use outflank_records::TimeControl;
use outflank_stats::{Figure, Sprt};

use crate::{
    accuracy,
    output::{elo_text, print_json, say, warn},
    screen::{StandardError, watch},
    table::{Table, cells},
    terms::TermsArgs,
};

/// Measure a player by matches, or by its moves in solved positions
#[derive(clap::Args)]
#[command(after_help = player::HELP)]
pub struct Args {
    /// The player to measure
    player: String,
    /// An opponent; give it again for more [default: those of a ladder that tell how strong it is]
    #[arg(long, value_name = "PLAYER")]
    vs: Vec<String>,
    #[command(flatten)]
    terms: TermsArgs,
    /// Stop as soon as the games tell a lead of LO Elo from one of HI; --games is then the limit
    /// [default: every opening]
    #[arg(long, value_name = "LO,HI", value_parser = parse_sprt, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Give each side a clock for each game, with INCREMENT seconds more after each move. A MODEL
    /// without an effort of its own uses all of it
    #[arg(long, value_name = "SECONDS[+INCREMENT]", value_parser = parse_clock)]
    clock: Option<TimeControl>,
    /// Play no matches, but one move in each of these solved positions; `builtin` is the suite
    /// that ships with the program
    #[arg(long, value_name = "FILE.obf|builtin")]
    #[arg(conflicts_with_all = ["vs", "games", "openings", "save", "sprt", "clock"])]
    positions: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn parse_sprt(bounds: &str) -> Result<Sprt, Error> {
    let (low, high) = bounds.split_once(',').unwrap_or_default();
    let [low, high] = [low, high].map(|lead| lead.trim().parse().unwrap_or(f64::NAN));
    contest::sprt(low, high)
}

impl Args {
    pub fn run(self) -> Result<(), Error> {
        let terms =
            contest::Terms { clock: self.clock, sprt: self.sprt, ..self.terms.into_terms()? };
        let load = |spec: &String| {
            terms.load(spec).inspect(|player| player.warnings.iter().cloned().for_each(warn))
        };
        let player = load(&self.player)?;
        if let Some(file) = &self.positions {
            let result = watch(&StandardError, |show| examine(&player, file, &terms, show))?;
            return if self.json { print_json(&result) } else { print_exam(&result) };
        }
        let opponents = self.vs.iter().map(load).collect::<Result<Vec<_>, _>>()?;
        let print = |it: &Evaluation| if self.json { print_json(it) } else { print_matches(it) };
        match watch(&StandardError, |show| evaluate(&player, &opponents, &terms, show)) {
            Ok(evaluation) => print(&evaluation),
            // What was played before a failure or a signal is still worth having.
            Err(Unfinished { error, so_far }) => {
                let _ = so_far.as_deref().map(print);
                Err(error)
            }
        }
    }
}

fn print_matches(evaluation: &Evaluation) -> Result<(), Error> {
    let headings =
        "Opponent,>Won,>Drawn,>Lost,>Score,>Discs,>Elo,>95% interval,>Distinct,>ms a move";
    let mut table = Table::new(headings.split(','));
    for it in &evaluation.matches {
        table.row(cells![
            brief(&it.opponent_name),
            it.wins,
            it.draws,
            it.losses,
            format!("{:.1}%", 100.0 * it.score),
            format!("{:+.1}", it.mean_margin),
            elo_text(it.lead.elo),
            it.lead.interval(),
            it.distinct_games,
            both([it.ms_per_move, it.opponent_ms_per_move], |ms| format!("{ms:.2}")),
        ]);
    }
    let mut lines = table.lines();
    say!("{}\n\n{}", brief(&evaluation.player), lines.next().unwrap_or_default())?;
    for (line, result) in lines.zip(&evaluation.matches) {
        say!("{line}")?;
        print_remarks(result)?;
    }
    evaluation
        .strength
        .iter()
        .try_for_each(|strength| say!("\n{} {strength}", brief(&evaluation.name)))
}

/// The player's figure, and then the opponent's.
fn both(figures: [Option<f64>; 2], text: fn(f64) -> String) -> String {
    figures.map(|figure| figure.map_or("-".to_owned(), text)).join(" / ")
}

fn print_remarks(it: &MatchResult) -> Result<(), Error> {
    let (used, lost) =
        ([it.clock_used, it.opponent_clock_used], [it.time_losses, it.opponent_time_losses]);
    if used != [None; 2] || lost != [0; 2] {
        let used = both(used, |share| format!("{:.1}%", 100.0 * share));
        say!("  Clock used: {used}   Lost on time: {} / {}", lost[0], lost[1])?;
    }
    if it.resignations + it.opponent_resignations > 0 {
        say!("  Resigned: {} / {}", it.resignations, it.opponent_resignations)?;
    }
    let Some(SprtResult { low, high, llr, accepted }) = it.sprt else { return Ok(()) };
    let verdict = match accepted {
        Some("H1") => format!("H1, the lead is above {low} Elo"),
        Some(_) => format!("H0, the lead is below {high} Elo"),
        None => "undecided".to_owned(),
    };
    let (games, bound) = (it.wins + it.draws + it.losses, Sprt::THRESHOLD);
    say!("  SPRT after {games} games: {verdict} (LLR {llr:+.2}, bounds ±{bound:.2})")
}

fn print_exam(ExamResult { player, suite, quality, seconds }: &ExamResult) -> Result<(), Error> {
    let of_suite = suite.map(|name| format!(" of {name}")).unwrap_or_default();
    let share = accuracy::text(Figure::BestMoveRate, quality.best_move_share());
    let error = match quality.value_error().map(|it| accuracy::text(Figure::ValueError, it)) {
        None => "none: this player gives no values".to_owned(),
        Some(error) if quality.valued == quality.positions => error,
        Some(error) => format!("{error}, in the {} with a value", quality.valued),
    };
    let mut table = Table::new(["", ""]);
    table.row(cells!["Positions", format!("{}{of_suite}", quality.positions)]);
    table.row(cells!["Best moves", format!("{} ({share})", quality.best_moves)]);
    table.row(cells!["Mean disc loss", accuracy::text(Figure::DiscLoss, quality.disc_loss())]);
    table.row(cells!["Value error", error]);
    table.row(cells!["Time", format!("{seconds:.2} s")]);
    say!("{}\n", brief(player))?;
    table.print()
}
