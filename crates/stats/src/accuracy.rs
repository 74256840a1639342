use serde::{Deserialize, Serialize};

/// A mean or a share, with its 95% interval. What the evidence does not bound is infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The estimate.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Estimate {
    /// An estimate with the same radius on both sides.
    pub fn around(value: f64, radius: f64) -> Self {
        Self { value, low: value - radius, high: value + radius }
    }

    /// Half the interval's width.
    pub fn radius(self) -> f64 {
        (self.high - self.low) / 2.0
    }
}

/// How far a player is from perfect play, in solved positions.
///
/// In JSON each figure is three keys, such as `disc_loss`, `disc_loss_low` and `disc_loss_high`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Keys", into = "Keys")]
pub struct Accuracy {
    /// The discs of final margin that its average move gives away.
    pub disc_loss: Estimate,
    /// The share of its moves that are as good as any, from 0 to 1.
    pub best_move_rate: Estimate,
    /// The mean distance in discs from its value to the exact score.
    pub value_error: Estimate,
}

impl Accuracy {
    /// These three figures.
    pub fn new(disc_loss: Estimate, best_move_rate: Estimate, value_error: Estimate) -> Self {
        Self { disc_loss, best_move_rate, value_error }
    }
}

/// One of the figures of an [`Accuracy`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// [`Accuracy::disc_loss`].
    DiscLoss,
    /// [`Accuracy::best_move_rate`].
    BestMoveRate,
    /// [`Accuracy::value_error`].
    ValueError,
}

impl Figure {
    /// All of them.
    pub const ALL: [Self; 3] = [Self::DiscLoss, Self::BestMoveRate, Self::ValueError];

    /// Its key in JSON.
    pub fn key(self) -> &'static str {
        match self {
            Self::DiscLoss => "disc_loss",
            Self::BestMoveRate => "best_move_rate",
            Self::ValueError => "value_error",
        }
    }

    /// This figure of a player.
    pub fn of(self, accuracy: Accuracy) -> Estimate {
        match self {
            Self::DiscLoss => accuracy.disc_loss,
            Self::BestMoveRate => accuracy.best_move_rate,
            Self::ValueError => accuracy.value_error,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Keys {
    disc_loss: f64,
    disc_loss_low: f64,
    disc_loss_high: f64,
    best_move_rate: f64,
    best_move_rate_low: f64,
    best_move_rate_high: f64,
    value_error: f64,
    value_error_low: f64,
    value_error_high: f64,
}

impl From<Accuracy> for Keys {
    fn from(Accuracy { disc_loss, best_move_rate, value_error }: Accuracy) -> Self {
        Self {
            disc_loss: disc_loss.value,
            disc_loss_low: disc_loss.low,
            disc_loss_high: disc_loss.high,
            best_move_rate: best_move_rate.value,
            best_move_rate_low: best_move_rate.low,
            best_move_rate_high: best_move_rate.high,
            value_error: value_error.value,
            value_error_low: value_error.low,
            value_error_high: value_error.high,
        }
    }
}

impl From<Keys> for Accuracy {
    fn from(keys: Keys) -> Self {
        let estimate = |value, low, high| Estimate { value, low, high };
        Self::new(
            estimate(keys.disc_loss, keys.disc_loss_low, keys.disc_loss_high),
            estimate(keys.best_move_rate, keys.best_move_rate_low, keys.best_move_rate_high),
            estimate(keys.value_error, keys.value_error_low, keys.value_error_high),
        )
    }
}
