//! From logits to probabilities, with the same result on every CPU.

/// Turns logits into probabilities.
///
/// ```
/// let mut shares = [0.0, 3_f32.ln()];
/// outflank_search::softmax::softmax(&mut shares);
/// assert!((shares[1] - 0.75).abs() < 1e-5);
/// ```
#[inline]
pub fn softmax(logits: &mut [f32]) {
    let largest = logits.iter().copied().fold(f32::MIN, max);
    logits.iter_mut().for_each(|logit| *logit = exp_of_negative(*logit - largest));
    let scale = 1.0 / logits.iter().sum::<f32>();
    logits.iter_mut().for_each(|share| *share *= scale);
}

/// `f32::max` without its care for NaN, which costs three more instructions.
#[inline(always)]
pub fn max(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}

/// eˣ for x ≤ 0, to five digits and never zero. It has no branch or table, unlike `libm`'s, and
/// does not vary with the platform, unlike `f32::exp`.
#[inline(always)]
pub fn exp_of_negative(x: f32) -> f32 {
    /// Adding this leaves a float's nearest integer in its low bits.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    let x = max(-60.0, x);
    let shifted = x * std::f32::consts::LOG2_E + ROUNDER;
    let rest = x - (shifted - ROUNDER) * std::f32::consts::LN_2;
    let series = [1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0]
        .into_iter()
        .fold(1.0 / 120.0, |sum: f32, coefficient| sum * rest + coefficient);
    f32::from_bits(series.to_bits().wrapping_add(shifted.to_bits() << 23))
}

/// The natural logarithm of a positive number, to five digits. It too has no branch.
#[inline(always)]
pub fn ln(x: f32) -> f32 {
    // x is a power of two times something from √½ to √2.
    let power = x.to_bits().wrapping_sub(std::f32::consts::FRAC_1_SQRT_2.to_bits()) as i32 >> 23;
    let rest = f32::from_bits(x.to_bits().wrapping_sub((power << 23) as u32));
    let ratio = (rest - 1.0) / (rest + 1.0);
    let square = ratio * ratio;
    power as f32 * std::f32::consts::LN_2 + ratio * (2.0 + square * (2.0 / 3.0 + square * 0.4))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exp_is_right_to_five_digits() {
        for hundredths in 0..6000 {
            let x = hundredths as f32 / -100.0;
            assert!((exp_of_negative(x) / x.exp() - 1.0).abs() < 1e-5, "{x}");
        }
    }

    #[test]
    fn ln_is_right_to_five_digits_even_beside_one() {
        let powers = (-8000..2000).map(|hundredths| (hundredths as f32 / 100.0).exp());
        for x in powers.chain([1.0 - f32::EPSILON / 2.0, f32::MIN_POSITIVE]) {
            assert!((ln(x) - x.ln()).abs() <= 1e-5 * x.ln().abs(), "{x}");
        }
    }

    #[test]
    fn softmax_survives_extreme_logits() {
        let mut logits = [1e30, -1e30, 1e30];
        softmax(&mut logits);
        assert_eq!([logits[0], logits[2]], [0.5, 0.5]);
        assert!(logits[1] > 0.0 && logits[1] < 1e-20);
    }
}
