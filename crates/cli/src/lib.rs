//! The `outflank` command, as a library for its `main` and for the Python package alone.

mod accuracy;
mod commands;
mod describe;
mod input;
mod nats;
mod output;
mod player;
pub mod progress;
pub mod screen;
mod signals;
mod standing;
mod table;
mod terms;
mod tidy;
mod worker_report;

use std::{ffi::OsString, sync::OnceLock};

use clap::{Parser, Subcommand};
use outflank_app::Error;
use outflank_rules::kernel::Simd;

pub use crate::output::harmless;

/// The word that the program was started by.
static PROGRAM: OnceLock<OsString> = OnceLock::new();

/// Teaches itself Reversi from the rules alone.
#[derive(Parser)]
#[command(version, after_help = "Start with: outflank train quick")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Use this instruction set, not the fastest: portable, avx2, avx512 or neon
    #[arg(long, global = true, value_name = "SET", value_parser = simd, display_order = 100, hide_short_help = true)]
    simd: Option<Simd>,
}

#[derive(Subcommand)]
enum Command {
    Train(commands::train::Args),
    Eval(commands::eval::Args),
    Export(commands::export::Args),
    Play(commands::play::Args),
    Analyze(commands::analyze::Args),
    Serve(commands::serve::Args),
    Info(commands::info::Args),
    Compare(commands::compare::Args),
    Rate(commands::rate::Args),
    Report(commands::report::Args),
    Games(commands::games::Args),
    Gtp(commands::gtp::Args),
    Nboard(commands::nboard::Args),
    Worker(commands::worker::Args),
    Verify(commands::verify::Args),
    Prune(commands::prune::Args),
    Solve(commands::solve::Args),
    Bench(commands::bench::Args),
    Completions(commands::completions::Args),
    Perft(commands::perft::Args),
}

fn simd(name: &str) -> Result<Simd, String> {
    Simd::available().find(|simd| simd.name() == name).ok_or_else(|| {
        let names: Vec<_> = Simd::available().map(Simd::name).collect();
        format!("this processor has {}", names.join(", "))
    })
}

fn run(cli: Cli) -> Result<(), Error> {
    if let Some(simd) = cli.simd {
        simd.activate();
    }
    match cli.command {
        Command::Train(args) => args.run(),
        Command::Worker(args) => args.run(),
        Command::Eval(args) => args.run(),
        Command::Rate(args) => args.run(),
        Command::Compare(args) => args.run(),
        Command::Play(args) => args.run(),
        Command::Analyze(args) => args.run(),
        Command::Gtp(args) => args.run(),
        Command::Nboard(args) => args.run(),
        Command::Serve(args) => args.run(),
        Command::Report(args) => args.run(),
        Command::Games(args) => args.run(),
        Command::Export(args) => args.run(),
        Command::Info(args) => args.run(),
        Command::Verify(args) => args.run(),
        Command::Prune(args) => args.run(),
        Command::Solve(args) => args.run(),
        Command::Perft(args) => args.run(),
        Command::Bench(args) => args.run(),
        Command::Completions(args) => args.run(),
    }
}

/// Does what a process with these arguments is asked to, and gives its exit code.
pub fn main(arguments: Vec<OsString>) -> u8 {
    let cli = Cli::parse_from(&arguments);
    PROGRAM.get_or_init(|| arguments[0].clone());
    signals::survive_file_size_limit().and_then(|()| run(cli)).map_or_else(report, |()| 0)
}

/// Prints an error, and gives its exit code.
fn report(error: Error) -> u8 {
    let code = match error {
        Error::OutputClosed => return 0,
        Error::Interrupted => return 130,
        Error::Input(_) => 2,
        Error::Other(_) => 1,
    };
    output::note!("error: {error}");
    code
}
