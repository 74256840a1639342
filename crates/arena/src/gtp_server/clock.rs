//! One side's time, under GTP's Canadian overtime.

/// Seconds that are set aside for each move, for the pipe and for a search's last steps.
const LAG: f64 = 0.02;
/// The share of the time that is planned with. The rest is for a busy machine.
const PLANNED_SHARE: f64 = 0.9;
/// Keeps an allowance above zero, so that it can be divided by.
const LEAST_ALLOWANCE: f64 = 1e-4;

/// Some time for some moves. No moves stands for the rest of the game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Period {
    pub(super) seconds: f64,
    pub(super) moves: u32,
}

impl Period {
    fn seconds_a_move(self, moves_left: usize) -> f64 {
        self.seconds.max(0.0) / if self.moves > 0 { self.moves.into() } else { moves_left as f64 }
    }
}

/// The default has no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Clock {
    /// What is left of the main time, or of a period of overtime.
    left: Option<Period>,
    overtime: Option<Period>,
}

impl Clock {
    /// The clock of `time_settings`, for which overtime without moves means no limit. So does no
    /// time at all.
    pub(super) fn new(main: f64, overtime: Period) -> Self {
        let main = (main > 0.0).then_some(Period { seconds: main, moves: 0 });
        match (overtime.seconds > 0.0, overtime.moves) {
            (true, 0) => Self::default(),
            (true, _) => Self { left: main.or(Some(overtime)), overtime: Some(overtime) },
            (false, _) => Self { left: main, overtime: None },
        }
    }

    /// Takes the controller's word for what is left.
    pub(super) fn set(&mut self, left: Period) {
        self.left = Some(left);
    }

    /// The seconds for a move: an even share of the time for the moves that are still to come.
    pub(super) fn allowance(&self, empties: usize) -> Option<f64> {
        // One move more than half, since the other side may have to pass.
        let (left, moves_left) = (self.left?, empties.div_ceil(2) + 1);
        let to_come = self.overtime.filter(|_| left.moves == 0).unwrap_or_default();
        let share = left.seconds_a_move(moves_left) + to_come.seconds_a_move(moves_left);
        Some((PLANNED_SHARE * share - LAG).max(LEAST_ALLOWANCE))
    }

    /// Counts a move, since not every controller sends `time_left`.
    pub(super) fn spend(&mut self, seconds: f64) {
        let Some(left) = &mut self.left else { return };
        left.seconds -= seconds;
        if let Some(overtime) = self.overtime.filter(|_| left.moves == 0 && left.seconds < 0.0) {
            *left = Period { seconds: overtime.seconds + left.seconds, ..overtime };
        }
        match left.moves {
            0 => {}
            1 => self.left = self.overtime.or(self.left),
            _ => left.moves -= 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(main: f64, seconds: f64, moves: u32) -> Clock {
        Clock::new(main, Period { seconds, moves })
    }

    #[test]
    fn some_settings_mean_no_limit() {
        for clock in [Clock::default(), clock(0.0, 0.0, 0), clock(60.0, 1.0, 0)] {
            assert_eq!(clock.allowance(60), None);
        }
    }

    #[test]
    fn a_game_uses_most_of_its_time_and_never_all() {
        for (main, seconds, moves) in [(60, 0, 0), (2, 0, 0), (0, 1, 1), (0, 10, 5), (10, 6, 3)] {
            let (mut clock, mut total) = (clock(main.into(), seconds.into(), moves), 0.0);
            for empties in (1..=60).rev().step_by(2) {
                let taken = clock.allowance(empties).unwrap() + LAG;
                let left = clock.left.unwrap();
                let reserve = if left.moves == 0 { seconds.into() } else { 0.0 };
                assert!(taken < left.seconds + reserve, "{clock:?}");
                clock.spend(taken);
                total += taken;
            }
            let available = f64::from(main) + 30.0 * f64::from(seconds) / f64::from(moves.max(1));
            assert!(0.75 * available < total && total < available, "{total} of {available}");
        }
    }
}
