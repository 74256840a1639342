use std::fmt;

use serde::{Deserialize, Serialize};

/// A difference in Elo with its 95% interval. What the games do not bound is infinite.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Elo {
    /// The estimate.
    pub elo: f64,
    /// The interval's lower end.
    #[serde(rename = "elo_low")]
    pub low: f64,
    /// The interval's upper end.
    #[serde(rename = "elo_high")]
    pub high: f64,
}

impl Elo {
    /// An estimate with the same radius on both sides.
    pub fn around(elo: f64, radius: f64) -> Self {
        Self { elo, low: elo - radius, high: elo + radius }
    }

    /// Whether the interval holds `elo`.
    pub fn covers(self, elo: f64) -> bool {
        self.low <= elo && elo <= self.high
    }

    /// The interval in words: `-12 to +85`, or the one bound that is known, as in `at least +240`.
    pub fn interval(self) -> String {
        let [low, high] = [self.low, self.high].map(whole);
        match (low.is_finite(), high.is_finite()) {
            (true, true) => format!("{low:+} to {high:+}"),
            (true, false) => format!("at least {low:+}"),
            (false, true) => format!("at most {high:+}"),
            (false, false) => "unknown".to_owned(),
        }
    }
}

/// `+36 Elo (-12 to +85)`, or only what the games bound: `at least +240 Elo`.
impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.low.is_finite(), self.high.is_finite()) {
            (true, true) => write!(f, "{:+} Elo ({})", whole(self.elo), self.interval()),
            (false, false) => f.write_str("an unknown Elo"),
            _ => write!(f, "{} Elo", self.interval()),
        }
    }
}

/// Adding zero turns the -0 that a small deficit rounds to into 0.
fn whole(elo: f64) -> f64 {
    elo.round() + 0.0
}
