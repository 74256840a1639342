//! Random draws from a policy.

use outflank_search::softmax::{ln, softmax};
use rand::{Rng, RngExt};

/// Draws an index in proportion to its weight to the power 1 / `temperature`. Rounding may, very
/// rarely, leave none.
pub(crate) fn sample_index(
    weights: impl Iterator<Item = f32>,
    temperature: f32,
    rng: &mut impl Rng,
) -> Option<usize> {
    let mut shares: Vec<f32> = weights.map(|w| libm::logf(w) / temperature.max(1e-6)).collect();
    softmax(&mut shares);
    let mut rest = rng.random::<f32>();
    shares.into_iter().position(|share| {
        rest -= share;
        rest < 0.0
    })
}

/// With this noise on each logit, the largest is a draw from their softmax.
#[inline(always)]
pub(crate) fn gumbel_noise(rng: &mut impl Rng) -> f32 {
    -ln(-ln(rng.random::<f32>().max(f32::MIN_POSITIVE)))
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn an_index_is_drawn_by_its_weight_to_the_power_of_the_inverse_temperature() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for (temperature, expected) in [(1.0, 0.8), (2.0, 2.0 / 3.0), (0.5, 16.0 / 17.0)] {
            let mut counts = [0.0_f32; 3];
            for _ in 0..4000 {
                let weights = [10.0, 0.0, 40.0].into_iter();
                counts[sample_index(weights, temperature, &mut rng).unwrap()] += 1.0;
            }
            assert!(counts[1] == 0.0 && (counts[2] / 4000.0 - expected).abs() < 0.02, "{counts:?}");
        }
    }
}
