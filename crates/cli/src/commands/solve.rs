use std::{path::PathBuf, time::Instant};

use clap::ArgGroup;
use outflank_app::{Error, game_file, model};
use outflank_records::obf::Problem;
use outflank_rules::{Board, Margin, Move};
use outflank_search::{AlphaBetaPlayer, AlphaBetaSettings, Effort, Variation};
use outflank_solver::Solver;
use serde_json::json;

use crate::{
    input::{Decoding, GameSoFar},
    output::{count, note, say, warn},
    table::{Table, cells},
};

/// Find the exact score of positions, and a line of perfect play
#[derive(clap::Args)]
#[command(group = ArgGroup::new("input").args(["moves", "board", "file"]).multiple(true).required(true))]
pub struct Args {
    /// Positions in the OBF format, or - for standard input
    #[arg(value_name = "FILE.obf", conflicts_with_all = ["moves", "board"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    so_far: GameSoFar,
    #[command(flatten)]
    decoding: Decoding,
    /// A run or a .safetensors file whose network orders the moves. The scores stay exact
    #[arg(long, value_name = "MODEL")]
    model: Option<String>,
    /// Threads to use [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Give the first move alone, which saves the time that the rest of the line takes
    #[arg(long)]
    no_line: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

struct Solved {
    best: Option<Move>,
    margin: Margin,
    nodes: u64,
}

impl Args {
    /// Each result is printed as soon as it is found, and none is kept.
    pub fn run(self) -> Result<(), Error> {
        let problems = self.problems()?;
        let mut solve = self.solver()?;
        let heading = table_with([]).lines().next().unwrap_or_default();
        say!("{}", if self.json { "[" } else { &heading })?;
        for (number, problem) in (1..).zip(&problems) {
            let (board, started) = (problem.position.board, Instant::now());
            let Solved { best, margin: score, nodes } = solve(board);
            let seconds = started.elapsed().as_secs_f64();
            let line = match best {
                Some(first) if !self.no_line => perfect_line(board, first, &mut solve),
                _ => Vec::from_iter(best),
            };
            let line: Vec<_> = line.iter().map(Move::to_string).collect();
            if self.json {
                let row = json!({ "move": line.first(), "score": score.discs(), "nodes": nodes, "line": line });
                say!("  {row}{}", if number < problems.len() { "," } else { "\n]" })?;
            } else {
                let (best, seconds) =
                    (line.first().map_or("-", String::as_str), format!("{seconds:.3}"));
                let row = cells![
                    number,
                    board.empties(),
                    best,
                    score,
                    count(nodes),
                    seconds,
                    line.join(" ")
                ];
                say!("{}", table_with(row).lines().last().unwrap_or_default())?;
            }
            let listed = best.and_then(|mv| problem.score_of(mv));
            if let Some(listed) = listed.filter(|&listed| listed != score) {
                note!("warning: position {number} scores {score}, but the file says {listed}");
            }
        }
        Ok(())
    }

    /// All are read first, so that a bad line is found before hours of work.
    fn problems(&self) -> Result<Vec<Problem>, Error> {
        match &self.file {
            Some(file) => game_file::problems(file, self.decoding.encoding),
            None => Ok(vec![Problem::new(self.so_far.game()?.position(), Vec::new())]),
        }
    }

    fn solver(&self) -> Result<Box<dyn FnMut(Board) -> Solved>, Error> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.threads.map_or_else(cores, usize::from);
        let Some(model) = &self.model else {
            let mut solver = Solver::with_threads(threads);
            return Ok(Box::new(move |board| {
                let solution = solver.solve(board);
                Solved { best: solution.best, margin: solution.margin, nodes: solution.nodes }
            }));
        };
        let mut settings = AlphaBetaSettings::new(Effort::Depth(u32::MAX));
        settings.threads = threads;
        let mut player = AlphaBetaPlayer::new(model::load(model, &mut warn)?, settings);
        Ok(Box::new(move |board| {
            let verdict = player.search_until(board, || false);
            let margin = Margin::saturating(verdict.margin as i32);
            Solved { best: verdict.best, margin, nodes: verdict.nodes }
        }))
    }
}

/// A table whose last line is this row, in columns that are wide enough for any.
fn table_with(row: impl IntoIterator<Item = String>) -> Table {
    let mut table = Table::new([">#", ">Empties", ">Move", ">Score", ">Nodes", ">Seconds", "Line"]);
    table.row(["99999", "", "", "", "999,999,999,999", "99999.999"]);
    table.row(row);
    table
}

/// Perfect play to the end of the game, passes included, given its `first` move.
fn perfect_line(board: Board, first: Move, mut solve: impl FnMut(Board) -> Solved) -> Vec<Move> {
    let mut line = Variation::new(board, first);
    while let Some(best) = solve(line.board()).best {
        line.play(best);
    }
    line.played_out().line
}
