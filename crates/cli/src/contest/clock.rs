//! `--clock`.

use std::time::Duration;

use outflank_records::TimeControl;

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
