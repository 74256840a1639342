//! `--clock`, and what it does to the players.

use std::time::Duration;

use outflank_app::Error;
use outflank_arena::Stop;
use outflank_records::TimeControl;

use crate::player::Contender;

const MAX_SECONDS: f64 = 86_400.0;

/// Reads `SECONDS[+INCREMENT]`.
pub fn parse_clock(text: &str) -> Result<TimeControl, String> {
    let time = |text: &str, least: f64| {
        let seconds = text.trim().parse().ok().filter(|it| (least..=MAX_SECONDS).contains(it));
        seconds.map(Duration::from_secs_f64)
    };
    let (main, increment) = text.split_once('+').unwrap_or((text, "0"));
    let clock = time(main, 0.001).zip(time(increment, 0.0));
    clock.map(|(main, increment)| TimeControl::new(main, increment)).ok_or_else(|| {
        format!("give seconds up to {MAX_SECONDS}, and perhaps an increment, such as 10 or 2+0.1")
    })
}

/// Loads a PLAYER that only the clock limits, unless it is given an effort of its own.
pub fn load_for_clock(spec: &str, stop: &Stop) -> Result<Contender, Error> {
    let nboard = spec.strip_prefix("nboard").filter(|rest| rest.starts_with([',', ':']));
    let has_depth = |rest: &&str| rest.split(':').next().is_some_and(|it| it.contains(",depth"));
    if let Some(rest) = nboard.filter(|rest| !has_depth(rest)) {
        return Contender::load(&format!("nboard,depth=60{rest}"), stop);
    }
    let mut player = Contender::load(spec, stop)?;
    if player.searcher.as_ref().is_some_and(|model| !model.has_effort) {
        let is_effort = |option: &str| option.starts_with("sims=") || option.starts_with("nodes=");
        let others: Vec<_> = player.name.split(',').filter(|option| !is_effort(option)).collect();
        player.name = others.join(",");
    }
    Ok(player)
}
