//! Linear equations with a symmetric, positive definite matrix.

/// The lower triangular L of a matrix L·Lᵀ, by rows.
#[derive(Clone, Debug)]
pub(super) struct Cholesky(Vec<Vec<f64>>);

impl Cholesky {
    /// Factors the matrix with these rows, of which only the lower triangle is read.
    pub(super) fn new(mut rows: Vec<Vec<f64>>) -> Self {
        for i in 0..rows.len() {
            let (above, rest) = rows.split_at_mut(i);
            let row = &mut rest[0];
            forward_substitute(above, row);
            row[i] = (row[i] - dot(&row[..i], &row[..i])).sqrt();
        }
        Self(rows)
    }

    /// The x for which L·Lᵀ·x is `vector`.
    pub(super) fn solve(&self, mut vector: Vec<f64>) -> Vec<f64> {
        forward_substitute(&self.0, &mut vector);
        for (i, row) in self.0.iter().enumerate().rev() {
            vector[i] /= row[i];
            let solved = vector[i];
            vector[..i].iter_mut().zip(row).for_each(|(x, factor)| *x -= factor * solved);
        }
        vector
    }
}

/// Replaces the start of `vector` by the x for which the triangle `rows` times x equals it.
fn forward_substitute(rows: &[Vec<f64>], vector: &mut [f64]) {
    for (i, row) in rows.iter().enumerate() {
        vector[i] = (vector[i] - dot(&row[..i], &vector[..i])) / row[i];
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solution_satisfies_its_equations() {
        let rows = vec![vec![4.0, -1.0, -2.0], vec![-1.0, 3.0, 0.5], vec![-2.0, 0.5, 6.0]];
        let wanted = vec![1.0, -2.0, 3.0];
        let solution = Cholesky::new(rows.clone()).solve(wanted.clone());
        for (row, wanted) in rows.iter().zip(wanted) {
            assert!((dot(row, &solution) - wanted).abs() < 1e-12);
        }
    }
}
