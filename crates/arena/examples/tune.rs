//! Tunes alpha-beta by games, and prints the numbers for `crates/search/src/alphabeta/tuning.rs`.
//!
//! ```text
//! cargo run --release -p outflank-arena --example tune -- --nodes 3000,30000 --minutes 20
//! cargo run --release -p outflank-arena --example tune -- --test --set leaf_blend=0 --minutes 1
//! ```
//!
//! It is Spall's SPSA. Each pair of games is between two players whose numbers are a random step to
//! either side of the present ones, and the numbers move towards the winner. A pair's result is
//! its disc margin, less what the winner's extra CPU time would have been worth to the loser.

use std::{error::Error, path::PathBuf, sync::Mutex, thread};

use clap::Parser;
use cpu_time::ThreadTime;
use outflank_arena::Openings;
use outflank_infer::Network;
use outflank_rules::Board;
use outflank_search::{AlphaBetaPlayer, AlphaBetaSettings, Effort, Search, Tuning};
use outflank_stats::{Confidence, Moments};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// The steps by which a number moves for a pair that is won by a disc.
const RATE: f32 = 0.003;

#[derive(Parser)]
struct Args {
    /// Budgets of nodes a move, which each get an equal share of the time
    #[arg(long, value_delimiter = ',', default_value = "3000,30000")]
    nodes: Vec<u64>,
    /// The CPU time to spend on each thread
    #[arg(long, default_value_t = 10.0)]
    minutes: f64,
    #[arg(long, default_value_t = 1)]
    threads: usize,
    /// A .safetensors file [default: the built-in model]
    #[arg(long)]
    model: Option<PathBuf>,
    /// Start from NAME=VALUE in place of a present number
    #[arg(long, value_delimiter = ',')]
    set: Vec<String>,
    /// Tune nothing, but measure --set against the present numbers
    #[arg(long)]
    test: bool,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

struct State {
    tuning: Tuning,
    /// The numbers after each pair.
    history: Vec<Tuning>,
    /// For each budget, the seconds that it has taken and its pairs' results.
    budgets: Vec<(f64, Vec<f64>)>,
    rng: Xoshiro256PlusPlus,
}

/// The discs a game that twice the time is worth: 5.0 from 1,000 nodes, and 2.2 from 8,000.
fn worth_of_a_doubling(nodes: u64) -> f64 {
    5.0 * (nodes as f64 / 1000.0).powf(-0.39)
}

/// The first player's mean margin over both colours, and each player's seconds.
fn play_pair(players: &mut [impl Search; 2], opening: Board) -> (f64, [f64; 2]) {
    let (mut margin, mut seconds) = (0.0, [0.0; 2]);
    for mut mover in 0..2 {
        let mut board = opening;
        players.iter_mut().for_each(|player| player.new_game(0));
        while !board.is_over() {
            let started = ThreadTime::now();
            board = board.try_play(players[mover].choose(board)).expect("it is legal");
            seconds[mover] += started.elapsed().as_secs_f64();
            mover = 1 - mover;
        }
        margin += f64::from(board.final_margin().discs()) * [0.5, -0.5][mover];
    }
    (margin, seconds)
}

fn work(args: &Args, network: &Network, openings: &Openings, state: &Mutex<State>) {
    let lock = || state.lock().expect("no thread panics");
    let mut players = [(); 2].map(|()| AlphaBetaPlayer::new(network, AlphaBetaSettings::default()));
    let started = ThreadTime::now();
    while started.elapsed().as_secs_f64() < 60.0 * args.minutes {
        let mut state = lock();
        let spent = |budget: &usize| state.budgets[*budget].0;
        let budget =
            (0..args.nodes.len()).min_by(|a, b| spent(a).total_cmp(&spent(b))).unwrap_or(0);
        let (mut tuning, nodes) = (state.tuning, args.nodes[budget]);
        let mut sign = |_| if args.test { 0.0 } else { [1.0, -1.0][state.rng.random_range(0..2)] };
        let signs = Vec::from_iter(tuning.numbers().into_iter().map(&mut sign));
        let opening = openings.get(state.rng.random_range(0..openings.count())).position().board;
        drop(state);

        let shift = |tuning: &mut Tuning, steps: f32| {
            let numbers = tuning.numbers().into_iter().zip(&signs);
            numbers.for_each(|((_, number, step), sign)| *number += steps * sign * step);
        };
        let sides = [(tuning, 1.0), (if args.test { Tuning::default() } else { tuning }, -1.0)];
        for (player, (tuning, steps)) in players.iter_mut().zip(sides) {
            *player.tuning() = tuning;
            shift(player.tuning(), steps);
            player.set_effort(Effort::Nodes(nodes));
        }
        let (margin, [own, other]) = play_pair(&mut players, opening);
        let result = margin - worth_of_a_doubling(nodes) * (own / other).log2();

        let State { tuning, history, budgets, .. } = &mut *lock();
        // A disc is harder to gain at a larger budget, and its result is less noisy.
        let weight = worth_of_a_doubling(3000) / worth_of_a_doubling(nodes);
        shift(tuning, RATE * (weight * result) as f32);
        history.push(*tuning);
        budgets[budget].0 += own + other;
        budgets[budget].1.push(result);
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    let network = match &args.model {
        Some(path) => Network::from_safetensors(&std::fs::read(path)?)?,
        None => Network::builtin(),
    };
    let mut tuning = Tuning::default();
    for setting in &args.set {
        let (name, value) = setting.split_once('=').ok_or("--set takes NAME=VALUE")?;
        let number = tuning.numbers().into_iter().find(|number| number.0 == name);
        *number.ok_or(format!("there is no number {name:?}"))?.1 = value.parse()?;
    }
    let (budgets, rng) =
        (vec![Default::default(); args.nodes.len()], SeedableRng::seed_from_u64(args.seed));
    let (state, openings) =
        (Mutex::new(State { tuning, history: Vec::new(), budgets, rng }), Openings::built_in());
    thread::scope(|scope| {
        (0..args.threads)
            .for_each(|_| _ = scope.spawn(|| work(&args, &network, &openings, &state)));
    });

    let State { mut history, budgets, .. } = state.into_inner()?;
    for (nodes, (_, results)) in args.nodes.iter().zip(budgets) {
        let (pairs, lead) =
            (results.len(), Moments::from_iter(results).estimate(Confidence::default()));
        println!(
            "{nodes} nodes: {pairs} pairs, {:+.2} ± {:.2} discs at equal time",
            lead.value,
            lead.radius()
        );
    }
    // The mean of the later half has less noise than the last numbers alone.
    let mut later = history.split_off(history.len() / 2);
    for (index, (name, ..)) in tuning.numbers().into_iter().enumerate().filter(|_| !args.test) {
        let values = later.iter_mut().map(|tuning| f64::from(*tuning.numbers()[index].1));
        println!("{name}={:.3}", Moments::from_iter(values).mean());
    }
    Ok(())
}
