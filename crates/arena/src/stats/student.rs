//! Student's t distribution.

use std::f64::consts::FRAC_PI_2;

/// Slices of the integral: enough for three decimal places from 1 to 1,000 degrees of freedom.
const SLICES: u32 = 2000;

/// How many standard errors either side of a mean hold 95%, at `freedom` degrees (1 or more, and
/// not necessarily whole).
pub(super) fn t_95(freedom: f64) -> f64 {
    // With t = √freedom · tan θ, the density of θ is proportional to cos^(freedom − 1) θ.
    let width = FRAC_PI_2 / f64::from(SLICES);
    let density = |slice| libm::pow(libm::cos((f64::from(slice) + 0.5) * width), freedom - 1.0);
    let masses: Vec<f64> = (0..SLICES).map(density).collect();

    let mut wanted = 0.95 * masses.iter().sum::<f64>();
    let mut angle = 0.0;
    for mass in masses {
        angle += width * (wanted / mass).min(1.0);
        wanted -= mass;
        if wanted <= 0.0 {
            break;
        }
    }
    freedom.sqrt() * libm::tan(angle)
}

#[cfg(test)]
mod tests {
    #[test]
    fn agrees_with_the_tables() {
        for (freedom, t) in [(1.0, 12.706), (2.0, 4.303), (4.0, 2.776), (30.0, 2.042), (1e3, 1.962)]
        {
            assert!((super::t_95(freedom) - t).abs() < 1e-3, "{freedom}");
        }
    }
}
