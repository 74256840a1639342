use outflank_app::{
    Error,
    contest::Score,
    player::{self, MAX_SIMULATIONS, brief},
    rate::{RateRequest, RatingTable, rate},
};

use crate::{
    accuracy,
    output::{elo_text, note, print_json, say},
    screen::{StandardError, watch},
    table::{Table, cells},
    terms::TermsArgs,
    tidy,
};

/// A crosstable of more players would not fit a wide terminal.
const CROSSTABLE_LIMIT: usize = 24;
const COLUMNS: &str = "name player elo elo_low elo_high games wins draws losses score";

/// Put several players, those of saved games, or a run's checkpoints on one Elo scale
///
/// A run's checkpoints are also measured on the solved suite, and it is given the figures that it lacks.
#[derive(clap::Args)]
#[command(after_help = player::HELP)]
pub struct Args {
    /// Players, and files of games that count too; or one run
    #[arg(value_name = "PLAYER|GAMES_FILE|RUN", required = true)]
    subjects: Vec<String>,
    /// The player at 0 Elo, which joins the field if it is not in it [default: the first, or with
    /// saved games the one that has played most]
    #[arg(long, value_name = "PLAYER")]
    anchor: Option<String>,
    /// Simulations a move for a run's checkpoints [default: 100]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_SIMULATIONS)))]
    sims: Option<u32>,
    #[command(flatten)]
    terms: TermsArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print CSV, with a row for each player
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

impl Args {
    pub fn run(self) -> Result<(), Error> {
        let Self { subjects, anchor, sims: simulations, terms, json, csv } = self;
        let (request, terms) = (RateRequest { subjects, anchor, simulations }, terms.into_terms()?);
        let ratings = watch(&StandardError, |show| rate(&request, &terms, show))?;
        let has_figures = ratings.players.iter().any(|player| player.accuracy.is_some());
        if json {
            print_json(&ratings)?;
        } else if csv {
            tidy::print(
                &[COLUMNS, if has_figures { accuracy::COLUMNS } else { "" }],
                &ratings.players,
            )?;
        } else {
            print(&ratings, has_figures)?;
        }
        ratings.bad_games.map_or(Ok(()), Err)
    }
}

fn print(ratings: &RatingTable, has_figures: bool) -> Result<(), Error> {
    let players = &ratings.players;
    let mut order = Vec::from_iter(0..players.len());
    // Checkpoints stay in order, and so draw the learning curve.
    if !ratings.is_of_run {
        order.sort_by(|&a, &b| players[b].rating.elo.total_cmp(&players[a].rating.elo));
    }
    let with_figures = |first: [String; 4], figures: [String; 3], last: &str| {
        first
            .into_iter()
            .chain(figures.into_iter().filter(move |_| has_figures))
            .chain([last.to_owned()])
    };
    let headings = cells![">Elo", ">95% interval", ">Games", ">Score"];
    let mut table = Table::new(with_figures(headings, accuracy::headings(), "Player"));
    for it in order.iter().map(|&place| &players[place]) {
        let interval =
            if it.rating.low == it.rating.high { "anchor".into() } else { it.rating.interval() };
        let first = cells![elo_text(it.rating.elo), interval, it.total.games, percent(it.total)];
        table.row(with_figures(first, accuracy::columns(it.accuracy), &brief(&it.name)));
    }
    table.print()?;
    if players.len() > CROSSTABLE_LIMIT {
        note!("There are too many players for a crosstable: --json has every pairing.");
        return Ok(());
    }

    let mut scores = vec![vec![Score::default(); players.len()]; players.len()];
    for meeting in &ratings.pairings {
        let [first, second] = meeting.places;
        (scores[first][second], scores[second][first]) = (meeting.score, meeting.score.reversed());
    }
    let places = (1..=players.len()).map(|place| format!(">{place}"));
    let mut table = Table::new(cells![">"].into_iter().chain(places).chain(cells!["Player"]));
    for (place, &row) in (1..).zip(&order) {
        let scores = order.iter().map(|&column| percent(scores[row][column]));
        table.row(cells![place].into_iter().chain(scores).chain([brief(&players[row].name)]));
    }
    say!("")?;
    table.print()
}

fn percent(score: Score) -> String {
    score.score.map_or("-".to_owned(), |share| format!("{:.1}%", 100.0 * share))
}
