//! Choosing and scoring moves.

#[cfg(not(target_family = "wasm"))]
use std::time::Instant;
use std::{
    mem::MaybeUninit,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use outflank_mcts::{Level, Method};
use outflank_search::ScoredMove;

#[cfg(target_family = "wasm")]
use crate::wasm::Instant;
use crate::{
    OUTFLANK_CAPACITY, OutflankGame, OutflankModel, OutflankMove, OutflankStatus,
    OutflankStatus::{BadArgument, NoMove},
    Result,
    arguments::{answer, create, required, write_array},
    guard,
    moves::encode,
};

/// What the `amount` of a search counts: OUTFLANK_QUICK, _LEVEL, _NODES or _MILLISECONDS.
pub type OutflankLimit = u32;

/// A strong search without a felt pause, exact from 16 empty squares. It ignores the amount.
pub const OUTFLANK_QUICK: OutflankLimit = 0;
/// A level from 1 to 10, such as 2.5, which has a person's faults. It cannot score moves.
pub const OUTFLANK_LEVEL: OutflankLimit = 1;
/// Nodes of alpha-beta, or simulations for a ResNet, at full strength.
pub const OUTFLANK_NODES: OutflankLimit = 2;
/// Milliseconds at full strength, up to a day's. Only this limit makes results vary.
pub const OUTFLANK_MILLISECONDS: OutflankLimit = 3;

const QUICK_NODES: u64 = 30_000;
const QUICK_SIMULATIONS: u32 = 200;
const QUICK_EXACT_EMPTIES: usize = 16;
const MAX_NODES: f64 = 1e15;
const MAX_MILLISECONDS: f64 = 86_400_000.0;
/// The most that a search's tables or tree grow to, which a phone or a web page can spare.
const MEMORY_BYTES: usize = 64 << 20;

/// A limit with its amount, which is in range.
#[derive(Clone, Copy)]
enum Limit {
    Quick,
    Level(Level),
    Nodes(u64),
    Seconds(f32),
}

impl Limit {
    fn new(limit: OutflankLimit, amount: f64) -> Result<Self> {
        let up_to = |most: f64| (1.0..=most).contains(&amount).then_some(amount);
        let (checked, rule) = match limit {
            OUTFLANK_QUICK => return Ok(Self::Quick),
            OUTFLANK_LEVEL => {
                (Level::between(amount as f32).map(Self::Level), "a level is from 1 to 10")
            }
            OUTFLANK_NODES => {
                (up_to(MAX_NODES).map(|n| Self::Nodes(n as u64)), "nodes are from 1 to 10^15")
            }
            OUTFLANK_MILLISECONDS => (
                up_to(MAX_MILLISECONDS).map(|ms| Self::Seconds(ms as f32 / 1000.0)),
                "milliseconds are from 1 to 86,400,000",
            ),
            _ => return Err(BadArgument.because(format!("there is no limit {limit}"))),
        };
        checked.ok_or_else(|| BadArgument.because(format!("{rule}, not {amount}")))
    }

    /// The search at full strength. A tree search that scores moves makes its simulations for each
    /// of them, so the nodes are divided into as many `shares`.
    fn method(self, model: &OutflankModel, shares: usize) -> Method {
        let (nodes, simulations, exact) = match self {
            Self::Quick | Self::Level(_) => (QUICK_NODES, QUICK_SIMULATIONS, QUICK_EXACT_EMPTIES),
            Self::Nodes(nodes) => {
                (nodes, (nodes / shares.max(1) as u64).try_into().unwrap_or(u32::MAX), 0)
            }
            Self::Seconds(_) => (u64::MAX, u32::MAX, QUICK_EXACT_EMPTIES),
        };
        Method::strongest(&model.0, nodes, simulations).with_exact(exact).with_memory(MEMORY_BYTES)
    }

    /// Starts the clock, and returns what gives the share of the time that has gone.
    fn start(self, stop: Option<&OutflankStop>) -> impl Fn() -> f32 {
        let started = Instant::now();
        move || match self {
            _ if stop.is_some_and(|stop| stop.0.load(Relaxed)) => f32::INFINITY,
            Self::Seconds(seconds) => started.elapsed().as_secs_f32() / seconds,
            _ => 0.0,
        }
    }
}

/// Chooses a move, and does not play it. It is OUTFLANK_PASS if there is no other.
///
/// A level's move depends on `seed`: keep one for a game, and take another for a different game.
/// `stop` may be NULL. Once it is raised, the search succeeds at once with its best move so far.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_choose(
    model: Option<&OutflankModel>,
    game: Option<&OutflankGame>,
    limit: OutflankLimit,
    amount: f64,
    seed: u64,
    stop: Option<&OutflankStop>,
    out: Option<&mut MaybeUninit<OutflankMove>>,
) -> OutflankStatus {
    answer(out, || {
        let (model, limit) = (required(model, "model")?, Limit::new(limit, amount)?);
        let (board, spent) = (required(game, "game")?.0.position().board, limit.start(stop));
        if board.is_over() {
            return Err(NoMove.because("the game is over"));
        }
        Ok(encode(match limit {
            Limit::Level(level) => level.choose_within(&model.0, board, seed, spent),
            _ => limit.method(model, 1).search(&model.0).choose_within(board, &spent).mv,
        }))
    })
}

/// A move, and what comes of it.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OutflankScore {
    /// The final margin of the side that plays it, in discs.
    pub margin: f32,
    /// The move.
    pub r#move: OutflankMove,
    /// Whether the margin is the result of perfect play, and not an estimate.
    pub exact: bool,
    /// How many moves `line` holds.
    pub line_length: u8,
    /// The play that is expected, starting with the move itself. Passes are included.
    pub line: [OutflankMove; OUTFLANK_CAPACITY],
}

impl OutflankScore {
    fn new(scored: &ScoredMove) -> Self {
        Self {
            margin: scored.margin,
            r#move: encode(scored.mv),
            exact: scored.exact,
            line_length: scored.line.len() as u8,
            line: std::array::from_fn(|at| scored.line.get(at).copied().map_or(0, encode)),
        }
    }
}

/// Scores every legal move, and writes the best `capacity` of them, best first, and their number.
///
/// A forced pass is a move, and a finished game has none. The moves share the nodes or the time.
/// `stop` may be NULL. Once it is raised, the search succeeds at once with its last whole round.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_score_moves(
    model: Option<&OutflankModel>,
    game: Option<&OutflankGame>,
    limit: OutflankLimit,
    amount: f64,
    stop: Option<&OutflankStop>,
    out: *mut OutflankScore,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> OutflankStatus {
    guard(|| {
        let (model, limit) = (required(model, "model")?, Limit::new(limit, amount)?);
        let (board, spent) = (required(game, "game")?.0.position().board, limit.start(stop));
        let (count, _) =
            (required(count, "count")?, required((!out.is_null()).then_some(()), "out")?);
        if let Limit::Level(_) = limit {
            return Err(BadArgument.because("a level cannot score moves: give nodes or a time"));
        }
        let mut search = limit.method(model, board.legal_moves().len()).search(&model.0);
        let moves = search.analyze_until(board, &|| spent() >= 1.0, &mut |_| {}).moves;
        let scores: Vec<_> = moves.iter().take(capacity).map(OutflankScore::new).collect();
        count.write(scores.len());
        // SAFETY: The header's rule for pointers.
        unsafe { write_array(&scores, out, capacity) }
    })
}

/// A flag that ends the searches that were given it. It stays raised, so make one for each search.
pub struct OutflankStop(AtomicBool);

/// Makes a stop flag.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_stop_new(
    out: Option<&mut MaybeUninit<Option<Box<OutflankStop>>>>,
) -> OutflankStatus {
    create(out, || Ok(OutflankStop(AtomicBool::new(false))))
}

/// Raises a stop flag, from any thread, before or during a search.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_stop_raise(stop: Option<&OutflankStop>) -> OutflankStatus {
    guard(|| required(stop, "stop").map(|stop| stop.0.store(true, Relaxed)))
}

/// Frees a stop flag, once the searches that were given it have returned.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_stop_free(stop: Option<Box<OutflankStop>>) {
    drop(stop);
}
