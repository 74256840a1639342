mod positions;
mod results;

use std::path::PathBuf;

use outflank_app::Error;
use outflank_arena::Stop;
use outflank_records::TimeControl;
use outflank_stats::Sprt;
use results::Results;

use crate::{
    contest::{Meter, Terms, check_ending, parse_clock},
    player::{self, PlayerSpec},
    signals::impatient_stop,
};

/// The opponents without `--vs`, weakest first.
const LADDER: [&str; 10] = [
    "random",
    "greedy",
    "rollout",
    "positional",
    "alphabeta,depth=2,exact=6",
    "alphabeta,depth=4,exact=10",
    "alphabeta,depth=6,exact=14",
    "builtin,nodes=100",
    "builtin,nodes=500",
    "builtin,nodes=2500",
];

/// Measure a player by matches, or by its moves in solved positions
#[derive(clap::Args)]
#[command(after_help = player::HELP)]
pub struct Args {
    /// The player to measure
    player: String,
    /// An opponent; give it again for more [default: a ladder of baselines, and then of builtin]
    #[arg(long, value_name = "PLAYER")]
    vs: Vec<String>,
    #[command(flatten)]
    terms: Terms,
    /// Stop as soon as the games tell a lead of LO Elo from one of HI; --games is then the limit
    /// [default: every opening]
    #[arg(long, value_name = "LO,HI", value_parser = sprt, allow_hyphen_values = true)]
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

fn sprt(bounds: &str) -> Result<Sprt, String> {
    let test =
        |(low, high): (&str, &str)| Sprt::new(low.trim().parse().ok()?, high.trim().parse().ok()?);
    bounds.split_once(',').and_then(test).ok_or_else(|| {
        format!("give two leads in Elo within ±{}, the lower first, such as 0,20", Sprt::MAX_ELO)
    })
}

impl Args {
    pub fn run(self) -> Result<(), Error> {
        let stop = impatient_stop()?;
        let player = self.load(&self.player, &stop)?;
        match &self.positions {
            Some(file) => positions::examine(&player, file, &self.terms, stop, self.json),
            None => self.play_matches(&player, stop),
        }
    }

    fn load(&self, spec: &str, stop: &Stop) -> Result<PlayerSpec, Error> {
        let player = player::load(spec, stop)?;
        Ok(if self.clock.is_some() { player.under_clock() } else { player })
    }

    fn play_matches(&self, player: &PlayerSpec, stop: Stop) -> Result<(), Error> {
        let specs = match self.vs.as_slice() {
            [] => LADDER.to_vec(),
            given => given.iter().map(String::as_str).collect(),
        };
        let load = |spec| self.load(spec, &stop);
        let opponents = specs.into_iter().map(load).collect::<Result<Vec<_>, _>>()?;
        let mut contest = self.terms.begin(stop)?;
        contest.clock = self.clock;

        let mut results = Results::begin(player, &opponents, self.sprt, self.json)?;
        let outcome = opponents.iter().try_for_each(|opponent| {
            let mut meter = Meter::new(2 * u64::from(contest.pairs(self.sprt)), "games");
            let report =
                contest.play([player, opponent], self.terms.seed, self.sprt, &mut meter, |_| {})?;
            drop(meter);
            results.add(opponent, &report)?;
            check_ending(&report, [player, opponent])
        });
        // What was played before a failure or a signal is still worth having.
        outcome.and(results.finish(self.terms.seed, self.clock))
    }
}
