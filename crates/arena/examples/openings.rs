//! Prints random openings that a trained network's search finds balanced, one a line.
//!
//! `scripts/make_openings.sh` runs this to make the built-in set.

use std::{
    collections::HashSet,
    env,
    error::Error,
    fs,
    io::{self, Write},
};

use outflank_infer::Network;
use outflank_mcts::{Tree, TreeSettings};
use outflank_rules::{Board, Game};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

/// Enough for a match of 5,000 games without a repeat.
const OPENINGS: usize = 2500;
/// The fewest moves at which there are tens of thousands of boards to choose from.
const MOVES: usize = 8;
/// A search's simulations, and the largest margin in discs that it lets through. The quick one
/// only saves the other's time.
const SIEVES: [(u32, f32); 2] = [(200, 3.0), (5000, 2.0)];
/// A network that finds too few balanced boards among this many lines is of no use.
const MAX_LINES: usize = 200_000;

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("usage: openings MODEL.safetensors")?;
    let network = Network::from_safetensors(&fs::read(path)?)?;

    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let (mut seen, mut tree) = (HashSet::new(), Tree::new(TreeSettings::default()));
    let openings: Vec<Game> = (0..MAX_LINES)
        .filter_map(|_| random_line(&mut rng))
        .filter(|game| seen.insert(game.position().board.canonical()))
        .filter(|game| is_balanced(game.position().board, &network, &mut tree))
        .take(OPENINGS)
        .collect();
    if openings.len() < OPENINGS {
        return Err(format!("only {} openings are balanced", openings.len()).into());
    }
    eprintln!("kept {OPENINGS} of {} distinct boards", seen.len());
    for game in openings {
        writeln!(io::stdout(), "{}", game.transcript())?;
    }
    Ok(())
}

/// Random moves, unless they meet a pass.
fn random_line(rng: &mut Xoshiro256PlusPlus) -> Option<Game> {
    let mut game = Game::default();
    for _ in 0..MOVES {
        let square = game.position().board.legal_moves().iter().choose(rng)?;
        game.play(square.into()).ok()?;
    }
    (game.position().board.mobility() > 0).then_some(game)
}

fn is_balanced(board: Board, network: &Network, tree: &mut Tree) -> bool {
    tree.clear(board);
    SIEVES.iter().all(|&(simulations, limit)| {
        tree.search(network, simulations);
        tree.value().abs() <= limit
    })
}
