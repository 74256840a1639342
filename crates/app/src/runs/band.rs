//! The mean of a group's curves, with the band that its runs span.

use std::collections::BTreeMap;

use serde::Serialize;

/// How far beyond its ends a curve is read, as a share of the training so far. Timed runs end
/// neither at the same second nor at the same game.
const REACH: f64 = 0.1;

/// One value of a curve.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Reading {
    /// The games learnt from.
    pub games: f64,
    /// The running time.
    pub seconds: f64,
    /// The figure.
    pub value: f64,
}

/// A run's curves by their names, each in the order of training.
pub type Curves = BTreeMap<String, Vec<Reading>>;

/// A group's figure at one point of its training.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Band {
    /// The mean of its runs.
    #[serde(flatten)]
    pub mean: Reading,
    /// The lowest of their values.
    pub low: f64,
    /// The highest.
    pub high: f64,
}

/// The curves of a group's runs, which are read at equal games or, if they are timed, equal times.
pub struct GroupCurves {
    /// One for each run.
    pub runs: Vec<Curves>,
    /// Whether their budget is in minutes.
    pub is_timed: bool,
}

impl GroupCurves {
    /// The band of each curve, at the points of the first run.
    pub fn bands(&self) -> BTreeMap<String, Vec<Band>> {
        let band = |(name, curve): (&String, &Vec<Reading>)| {
            (name.clone(), curve.iter().filter_map(|&point| self.at(name, point)).collect())
        };
        self.runs.first().into_iter().flatten().map(band).collect()
    }

    /// A curve's band at the training of `point`, if every run has a value there.
    pub fn at(&self, name: &str, point: Reading) -> Option<Band> {
        let read = |run: &Curves| self.interpolate(run.get(name)?, self.place(&point));
        let readings = self.runs.iter().map(read).collect::<Option<Vec<_>>>()?;
        let mean =
            |of: fn(&Reading) -> f64| readings.iter().map(of).sum::<f64>() / readings.len() as f64;
        let values = || readings.iter().map(|reading| reading.value);
        let (low, high) = (values().reduce(f64::min)?, values().reduce(f64::max)?);
        let (games, seconds) = (mean(|it| it.games), mean(|it| it.seconds));
        let mean = Reading { games, seconds, value: mean(|it| it.value) };
        mean.value.is_finite().then_some(Band { mean, low, high })
    }

    fn place(&self, reading: &Reading) -> f64 {
        if self.is_timed { reading.seconds } else { reading.games }
    }

    fn interpolate(&self, curve: &[Reading], place: f64) -> Option<Reading> {
        let next = curve.partition_point(|reading| self.place(reading) < place);
        match (curve[..next].last(), curve.get(next)) {
            (Some(before), Some(after)) if self.place(after) > place => {
                let share = (place - self.place(before)) / (self.place(after) - self.place(before));
                let between =
                    |of: fn(&Reading) -> f64| of(before) + share * (of(after) - of(before));
                let (games, seconds) = (between(|it| it.games), between(|it| it.seconds));
                Some(Reading { games, seconds, value: between(|it| it.value) })
            }
            (before, after) => after
                .or(before)
                .copied()
                .filter(|end| (self.place(end) - place).abs() <= REACH * place),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bands(is_timed: bool, runs: [&[[f64; 3]]; 2]) -> Vec<[f64; 5]> {
        let reading = |&[games, seconds, value]: &[f64; 3]| Reading { games, seconds, value };
        let curves = |run: &[_]| Curves::from([("loss".into(), run.iter().map(reading).collect())]);
        let bands = GroupCurves { runs: runs.map(curves).into(), is_timed }.bands();
        let row =
            |&Band { mean, low, high }: &Band| [mean.games, mean.seconds, mean.value, low, high];
        bands["loss"].iter().map(row).collect()
    }

    #[test]
    fn runs_are_read_at_equal_games_and_only_where_all_have_a_value() {
        let first = [[0.0, 0.0, 9.0], [100.0, 1.0, 6.0], [200.0, 2.0, 4.0], [400.0, 4.0, 1.0]];
        let second = [[0.0, 0.0, 7.0], [200.0, 6.0, 3.0]];
        let expected =
            [[0.0, 0.0, 8.0, 7.0, 9.0], [100.0, 2.0, 5.5, 5.0, 6.0], [200.0, 4.0, 3.5, 3.0, 4.0]];
        assert_eq!(bands(false, [&first, &second]), expected);
    }

    #[test]
    fn timed_runs_are_read_at_equal_times_up_to_their_last_points() {
        let first = [[100.0, 30.0, 6.0], [200.0, 61.0, 4.0]];
        let second = [[100.0, 20.0, 6.0], [200.0, 40.0, 4.0], [300.0, 59.0, 2.0]];
        let expected = [[125.0, 30.0, 5.5, 5.0, 6.0], [250.0, 60.0, 3.0, 2.0, 4.0]];
        assert_eq!(bands(true, [&first, &second]), expected);
    }
}
