//! Who meets whom when several players are rated.

/// Up to this many players all meet each other: 28 matches.
const ROUND_ROBIN_LIMIT: usize = 8;

/// The matches that rate players `0..players`, as (later, earlier) numbers.
///
/// A small field plays a round robin. In a larger one, each player meets those 1, 2, 4, 8, …
/// places before it, so that the matches grow as *n* log *n*. For a run's checkpoints, the near
/// ones are the most informative, and the far ones keep errors from adding up along the run.
///
/// ```
/// assert_eq!(outflank_arena::schedule(3), [(1, 0), (2, 0), (2, 1)]);
/// assert_eq!(outflank_arena::schedule(100).len(), 573);
/// ```
pub fn schedule(players: usize) -> Vec<(usize, usize)> {
    let mut meetings = round_robin(players);
    if players > ROUND_ROBIN_LIMIT {
        meetings.retain(|(later, earlier)| (later - earlier).is_power_of_two());
    }
    meetings
}

/// Every match among players `0..players`, as (later, earlier) numbers.
pub fn round_robin(players: usize) -> Vec<(usize, usize)> {
    (0..players).flat_map(|later| (0..later).map(move |earlier| (later, earlier))).collect()
}
