//! One side's clock, and the plan by which it spends its time.

use std::time::Duration;

use outflank_records::TimeControl;

use crate::Stopwatch;

/// Seconds that a move may take beyond its allowance: the pipe, and a search's last steps.
const LAG: f64 = 0.002;
/// What is never planned with, for the moments when the machine is busy: these seconds, and this
/// share of the whole time, up to a limit.
const RESERVE: (f64, f64, f64) = (0.04, 0.015, 2.0);
/// Keeps an allowance above zero, so that it can be divided by.
const LEAST_ALLOWANCE: f64 = 1e-4;

/// With a second a move, the time should be nearly gone at this many empty squares, since a search
/// then solves the game and needs no more.
const HORIZON_AT_A_SECOND: f64 = 24.0;
/// Each further empty square takes about this many times as long to solve.
const COST_OF_AN_EMPTY: f64 = 2.5;
/// From the horizon on, the time is planned as if for this many moves. So a player that solves
/// later than expected, or never, always has some left.
const MOVES_AT_THE_HORIZON: f64 = 2.0;
/// A move in the main time forgoes its share of overtime, so it takes at least this many times that
/// share. That gains the most if strength goes by the logarithm of time.
const WORTH_OF_MAIN_TIME: f64 = std::f64::consts::E;

/// An unstable move may take this many times its allowance, but no more than this share of the rest
/// of the main time on top of it.
const OVERRUN: (f64, f64) = (3.0, 0.25);

/// Some time for some moves. No moves stands for the rest of the game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Period {
    /// The time.
    pub seconds: f64,
    /// The moves.
    pub moves: u32,
}

/// One side's time: sudden death, perhaps with an increment or with GTP's Canadian overtime. The
/// default has no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clock {
    /// What is left of the main time, or of a period of overtime.
    left: Option<Period>,
    overtime: Option<Period>,
    /// The most seconds that it has shown.
    full: f64,
    increment: Duration,
    /// The seconds that are added, once, when the time runs out.
    grace: f64,
}

impl From<TimeControl> for Clock {
    fn from(control: TimeControl) -> Self {
        let seconds = control.main.as_secs_f64();
        let left = Some(Period { seconds, moves: 0 });
        Self { left, overtime: None, full: seconds, increment: control.increment, grace: 0.0 }
    }
}

impl Clock {
    /// The clock of `time_settings`, for which overtime without moves means no limit. So does no
    /// time at all.
    pub fn canadian(main: f64, overtime: Period) -> Self {
        let main = (main > 0.0).then_some(Period { seconds: main, moves: 0 });
        let (left, overtime) = match (overtime.seconds > 0.0, overtime.moves) {
            (true, 0) => (None, None),
            (true, _) => (main.or(Some(overtime)), Some(overtime)),
            (false, _) => (main, None),
        };
        Self { left, overtime, full: left.unwrap_or_default().seconds, ..Self::default() }
    }

    /// The same, with time to finish the game in once the flag has fallen. It is never planned with
    /// before, since the game is then lost, if by less.
    #[must_use]
    pub fn with_grace(self, grace: Duration) -> Self {
        Self { grace: grace.as_secs_f64(), ..self }
    }

    /// How many times its allowance a move may take, if what it saves can be spent later.
    pub fn overrun(&self, empties: usize) -> Option<f64> {
        let left = self.left.filter(|_| self.overtime.is_none())?.seconds;
        let allowance = self.allowance(empties)?;
        let spare = (left - allowance - reserve(self.full) - LAG * empties as f64).max(0.0);
        Some((1.0 + OVERRUN.1 * spare / allowance).min(OVERRUN.0))
    }

    /// The time until the flag falls, if there is a limit.
    pub fn left(&self) -> Option<Duration> {
        let seconds = self.left?.seconds + self.overtime_to_come().map_or(0.0, |it| it.seconds);
        Some(Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX))
    }

    /// What is added after each move.
    pub fn increment(&self) -> Duration {
        self.increment
    }

    /// Takes a controller's word for what is left. GTP counts in whole seconds, so this clock's own
    /// count stands if it agrees that far. Some controllers send 0 in a game without a limit.
    pub fn correct(&mut self, told: Period) {
        let seconds = match self.left {
            None if told.seconds <= 0.0 => return,
            Some(own) if own.seconds.floor() == told.seconds => own.seconds,
            _ => told.seconds,
        };
        (self.left, self.full) = (Some(Period { seconds, ..told }), self.full.max(seconds));
    }

    /// Counts a move.
    pub fn spend(&mut self, seconds: f64) {
        let to_come = self.overtime_to_come();
        let Some(left) = &mut self.left else { return };
        if seconds > left.seconds {
            left.seconds += std::mem::take(&mut self.grace);
        }
        left.seconds += self.increment.as_secs_f64() - seconds;
        if let Some(overtime) = to_come.filter(|_| left.seconds < 0.0) {
            *left = Period { seconds: overtime.seconds + left.seconds, ..overtime };
        }
        match left.moves {
            0 => {}
            1 => self.left = self.overtime.or(self.left),
            _ => left.moves -= 1,
        }
    }

    /// Starts a move. What it returns gives the share of that move's time that has gone, as
    /// [`Player::choose_within`](crate::Player::choose_within) wants it: all, once it is
    /// `cancelled`.
    pub(crate) fn start_move<'a>(
        &self,
        empties: usize,
        stopwatch: &'a Stopwatch,
        cancelled: &'a dyn Fn() -> bool,
    ) -> impl Fn() -> f32 + use<'a> {
        let (allowance, started) = (self.allowance(empties), stopwatch.elapsed());
        let share = move |most: f64| (stopwatch.elapsed() - started).as_secs_f64() / most;
        move || if cancelled() { f32::INFINITY } else { allowance.map_or(0.0, share) as f32 }
    }

    /// The seconds for a move with this many empty squares, if there is a limit.
    pub fn allowance(&self, empties: usize) -> Option<f64> {
        let left = self.left?;
        let seconds = match (left.moves, self.overtime) {
            (0, None) => self.share_of_main_time(left.seconds, empties),
            (0, Some(next)) => {
                let (main, overtime) = (left.seconds, share_of(next));
                let even = self.share_of_main_time(main, empties) + overtime;
                even.max(WORTH_OF_MAIN_TIME * overtime).min(main + overtime)
            }
            _ => share_of(left),
        };
        Some(seconds.max(LEAST_ALLOWANCE))
    }

    /// An even share for the moves up to the horizon, which will bring their increments.
    fn share_of_main_time(&self, left: f64, empties: usize) -> f64 {
        let (empties, increment) = (empties as f64, self.increment.as_secs_f64());
        let lag_to_come = (LAG - increment).max(0.0) * empties / 2.0 + LAG;
        let usable = (left - reserve(self.full) - lag_to_come).max(0.0);

        let usual_move = self.full / (60.0 - HORIZON_AT_A_SECOND) * 2.0 + increment;
        let horizon = (HORIZON_AT_A_SECOND + usual_move.log(COST_OF_AN_EMPTY)).clamp(0.0, 30.0);
        let moves = (empties - horizon).max(0.0) / 2.0 + MOVES_AT_THE_HORIZON;
        ((usable + (moves - 1.0) * increment) / moves).min(usable)
    }

    fn overtime_to_come(&self) -> Option<Period> {
        self.overtime.filter(|_| self.left.is_some_and(|left| left.moves == 0))
    }
}

/// The seconds for one move of a period of overtime, which cannot be saved for later.
fn share_of(period: Period) -> f64 {
    (period.seconds - reserve(period.seconds)) / f64::from(period.moves) - LAG
}

fn reserve(whole: f64) -> f64 {
    let (seconds, share, limit) = RESERVE;
    (seconds + share * whole).min(limit)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn canadian(main: f64, seconds: f64, moves: u32) -> Clock {
        Clock::canadian(main, Period { seconds, moves })
    }

    fn fischer(main: f64, increment: f64) -> Clock {
        TimeControl::new(Duration::from_secs_f64(main), Duration::from_secs_f64(increment)).into()
    }

    /// The seconds that a side takes over its moves down to `solved` empty squares, if each runs
    /// over by the lag. It has a move for every `step` squares.
    fn spent(mut clock: Clock, step: usize, solved: usize) -> f64 {
        let taken = (1..=60).rev().step_by(step).map(|empties| {
            let seconds =
                LAG + if empties > solved { clock.allowance(empties).unwrap() } else { 0.0 };
            assert!(seconds < clock.left().unwrap().as_secs_f64(), "{empties}: {clock:?}");
            clock.spend(seconds);
            seconds
        });
        taken.sum()
    }

    #[test]
    fn some_settings_mean_no_limit() {
        for mut clock in [Clock::default(), canadian(0.0, 0.0, 0), canadian(60.0, 1.0, 0)] {
            clock.correct(Period::default());
            assert_eq!(clock.allowance(60), None);
        }
    }

    #[test]
    fn a_player_that_solves_the_endgame_has_used_nearly_all_its_time() {
        for (main, solved) in [(2.0, 18), (10.0, 20), (60.0, 22), (900.0, 24)] {
            assert!(spent(fischer(main, 0.0), 2, solved) > 0.9 * main, "{main}");
        }
        assert!(spent(fischer(5.0, 0.5), 2, 20) > 0.9 * (5.0 + 20.0 * 0.5));
    }

    #[test]
    fn no_clock_runs_out_even_if_the_other_side_always_passes() {
        for clock in [fischer(2.0, 0.0), fischer(0.1, 0.01), fischer(0.1, 5.0), fischer(1e6, 0.0)] {
            assert!(spent(clock, 1, 0) > spent(clock, 2, 20));
        }
    }

    #[test]
    fn no_clock_runs_out_even_if_every_move_overruns() {
        for mut clock in
            [fischer(2.0, 0.0), fischer(0.1, 0.01), fischer(0.1, 5.0), fischer(900.0, 0.0)]
        {
            for empties in (1..=60).rev() {
                let seconds =
                    LAG + clock.allowance(empties).unwrap() * clock.overrun(empties).unwrap();
                assert!(seconds < clock.left().unwrap().as_secs_f64(), "{empties}: {clock:?}");
                clock.spend(seconds);
            }
        }
    }

    #[test]
    fn grace_is_used_once_and_only_when_the_time_has_run_out() {
        let mut clock = fischer(10.0, 0.0).with_grace(Duration::from_secs(120));
        assert_eq!(clock.allowance(40), fischer(10.0, 0.0).allowance(40));
        let left = [11.0, 200.0].map(|seconds| {
            clock.spend(seconds);
            clock.left().unwrap().as_secs()
        });
        assert_eq!(left, [119, 0]);
    }

    #[test]
    fn overtime_is_used_too() {
        for (main, seconds, moves) in [(0.0, 1.0, 1), (0.0, 10.0, 5), (10.0, 6.0, 3)] {
            let available = main + 30.0 * seconds / f64::from(moves);
            let total = spent(canadian(main, seconds, moves), 2, 0);
            assert!(0.9 * available < total && total < available, "{total} of {available}");
        }
    }

    #[test]
    fn whole_seconds_from_a_controller_do_not_throw_a_fraction_away() {
        let mut clock = canadian(2.0, 0.0, 0);
        clock.spend(1.25);
        clock.correct(Period::default());
        assert_eq!(clock.left(), Some(Duration::from_millis(750)));
        clock.correct(Period { seconds: 5.0, moves: 0 });
        assert_eq!(clock.left(), Some(Duration::from_secs(5)));
    }
}
