//! Noticing that learning has ruined a network without overflowing, which Elo alone does not show:
//! even a ruined network can beat a random one.

use outflank_rules::Margin;
use outflank_stats::{Accuracy, Figure};
use outflank_store::Status;
use outflank_trainer::Config;

/// A figure that is this many times its lowest so far, beyond both intervals, is no mere wobble.
const COLLAPSE: f64 = 1.25;
/// The shipped configs' rates are all within this factor of the defaults.
const USUAL_RATES: f64 = 4.0;

/// Follows a run's figures.
#[derive(Debug, Default)]
pub struct Health {
    /// Those of the checkpoints so far.
    earlier: Vec<Accuracy>,
    /// That of the last line of metrics, in discs.
    pub margin_error: f64,
}

impl Health {
    /// After the checkpoints of `status`.
    pub fn after(status: &Status) -> Self {
        let earlier = status.checkpoints.iter().filter_map(|one| one.accuracy).collect();
        Self { earlier, ..Self::default() }
    }

    /// Takes the figures of the next checkpoint, if it has any.
    pub fn record(&mut self, checkpoint: Option<Accuracy>) {
        self.earlier.extend(checkpoint);
    }

    /// What shows that the newest network is ruined, if anything does.
    fn symptom(&self) -> Option<String> {
        if self.margin_error > f32::from(Margin::MAX).into() {
            let error = self.margin_error;
            return Some(format!("its margin error is {error:.0} discs, more than any margin"));
        }
        let (&newest, earlier) = self.earlier.split_last()?;
        let figures = [(Figure::ValueError, "value error"), (Figure::DiscLoss, "disc loss")];
        figures.into_iter().find_map(|(figure, name)| {
            let lowest = earlier.iter().map(|&one| figure.of(one));
            let (now, lowest) =
                (figure.of(newest), lowest.min_by(|a, b| a.value.total_cmp(&b.value))?);
            (now.low > COLLAPSE * lowest.high).then(|| {
                format!("its {name} has risen from {:.2} to {:.2} discs", lowest.value, now.value)
            })
        })
    }

    /// If the newest network is ruined: what shows it, and the settings that are the likeliest cause.
    pub fn warning(&self, config: &Config) -> Option<String> {
        let symptom = self.symptom()?;
        let (own, usual) = (&config.learning, Config::default().learning);
        let rates = [
            ("dense_rate", own.dense_rate, usual.dense_rate),
            ("table_rate", own.table_rate, usual.table_rate),
        ];
        let too_high = rates.into_iter().filter(|(_, own, usual)| *own > USUAL_RATES * usual);
        let named: Vec<_> = too_high
            .map(|(key, own, usual)| {
                format!("learning.{key} = {own}, where {usual} is the default")
            })
            .collect();
        let cause = match named.as_slice() {
            [] => "a learning.dense_rate or learning.table_rate that is too high for this config"
                .into(),
            named => named.join(", and "),
        };
        Some(format!("learning has ruined the network: {symptom}. The likely cause is {cause}."))
    }
}

#[cfg(test)]
mod tests {
    use outflank_stats::Estimate;

    use super::*;

    #[test]
    fn a_collapse_is_a_symptom_and_a_wobble_is_not() {
        let mut health = Health::default();
        let mut symptom_after = |disc_loss, value_error| {
            let [loss, rate, error] =
                [disc_loss, 0.5, value_error].map(|x| Estimate::around(x, 0.1));
            health.record(Some(Accuracy::new(loss, rate, error)));
            health.symptom()
        };
        assert_eq!(
            [(8.0, 22.0), (1.2, 5.0), (1.5, 5.9)].map(|(a, b)| symptom_after(a, b)),
            [None, None, None]
        );
        assert_eq!(
            symptom_after(2.5, 5.0).unwrap(),
            "its disc loss has risen from 1.20 to 2.50 discs"
        );
        assert_eq!(symptom_after(1.1, 5.0), None);
    }
}
