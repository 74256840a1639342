//! The options that say how a MODEL is searched.

use std::time::Duration;

use outflank_mcts::{Method, PlayerSettings};
use outflank_search::{AlphaBetaSettings, Effort};

use super::options::Options;

/// The most simulations a move that a network may be given.
pub const MAX_SIMULATIONS: u32 = 1_000_000_000;

/// The most MiB that a search may be given.
const MOST_HASH: usize = if usize::BITS < 64 { 1 << 10 } else { 1 << 16 };

/// Every option that [`read`] knows.
pub(super) const KEYS: [&str; 9] =
    ["search", "sims", "nodes", "depth", "ms", "exact", "threads", "temp", "hash"];
/// Those that say how long it searches.
pub(super) const EFFORTS: [&str; 4] = ["sims", "nodes", "depth", "ms"];

/// The search that the options ask for, by its name or by an option that only it has, or else the
/// `default`. A search that is asked for has its own default effort.
pub(super) fn read(options: &mut Options, default: Method) -> Result<Method, String> {
    if let [first, second, ..] = options.among(&EFFORTS)[..] {
        return Err(format!("give {first} or {second}, not both"));
    }
    let of_tree = options.among(&["sims"]).pop();
    let of_alpha_beta = options.among(&["nodes", "depth"]).pop();
    let mut method = match (options.text("search"), of_tree, of_alpha_beta) {
        (None, None, None) if options.has("temp") => Method::Tree(PlayerSettings::default()),
        (None, None, None) => default,
        (Some("alphabeta") | None, None, _) => Method::AlphaBeta(AlphaBetaSettings::default()),
        (Some("mcts") | None, _, None) => Method::Tree(PlayerSettings::default()),
        (Some("mcts"), _, Some(key)) => {
            return Err(format!("{key} is for search=alphabeta, not mcts"));
        }
        (Some("alphabeta") | None, Some(key), _) => {
            return Err(format!("{key} is for search=mcts: alphabeta takes nodes, depth or ms"));
        }
        (Some(name), ..) => return Err(format!("search must be alphabeta or mcts, not {name:?}")),
    };

    let time = |milliseconds| Effort::Time(Duration::from_millis(milliseconds));
    let efforts = [
        options.optional_number("sims", 0..=MAX_SIMULATIONS)?.map(Effort::Simulations),
        options.optional_number("nodes", 1..=1_000_000_000_000_000)?.map(Effort::Nodes),
        options.optional_number("depth", 1..=60)?.map(Effort::Depth),
        options.optional_number("ms", 1..=86_400_000)?.map(time),
    ];
    let effort = efforts.into_iter().flatten().next().unwrap_or(method.effort());
    let threads = options.number("threads", 1, 1..=1024)?;
    let shared = (effort, threads, options.number("temp", 0.0, 0.0..=100.0)?);
    match &mut method {
        Method::AlphaBeta(it) => (it.effort, it.threads, it.temperature) = shared,
        Method::Tree(it) => (it.effort, it.threads, it.temperature) = shared,
    }
    if let Some(mebibytes) = options.optional_number("hash", 1..=MOST_HASH)? {
        method = method.with_memory(mebibytes << 20);
    }
    Ok(method.with_exact(options.number("exact", 0, 0..=60)?))
}

/// The options that [`read`] as this method, with an `effort` if one limits it.
pub(super) fn spell(method: Method, effort: Option<Effort>, always_exact: bool) -> String {
    let effort = match effort {
        Some(Effort::Simulations(simulations)) => format!(",sims={simulations}"),
        Some(Effort::Nodes(nodes)) => format!(",nodes={nodes}"),
        Some(Effort::Depth(depth)) => format!(",depth={depth}"),
        Some(Effort::Time(time)) => format!(",ms={}", time.as_millis()),
        _ => String::new(),
    };
    let unless_usual =
        |is_usual: bool, option: String| if is_usual { String::new() } else { option };
    let hash = |bytes: usize, usual| unless_usual(bytes == usual, format!(",hash={}", bytes >> 20));
    match method {
        Method::AlphaBeta(AlphaBetaSettings {
            exact, threads, temperature, table_bytes, ..
        }) => {
            let exact = unless_usual(exact == 0 && !always_exact, format!(",exact={exact}"));
            let temp = unless_usual(temperature == 0.0, format!(",temp={temperature}"));
            let hash = hash(table_bytes, AlphaBetaSettings::default().table_bytes);
            format!(",search=alphabeta{effort}{exact},threads={threads}{temp}{hash}")
        }
        Method::Tree(PlayerSettings { exact, threads, temperature, tree_bytes, .. }) => {
            let hash = hash(tree_bytes, PlayerSettings::default().tree_bytes);
            format!("{effort},exact={exact},threads={threads},temp={temperature}{hash}")
        }
    }
}
