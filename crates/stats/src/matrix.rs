//! Linear equations with a sparse, symmetric, positive definite matrix.

use std::collections::BTreeMap;

use rsparse::data::{Sprs, Trpl};

/// A matrix as L·Lᵀ.
///
/// Unknowns are eliminated from the last to the first. A run's checkpoint meets only the one before
/// it and a few that many others meet too, so L then has a few entries a row, however many there
/// are.
#[derive(Clone, Debug)]
pub(crate) struct Cholesky(Sprs<f64>);

impl Cholesky {
    /// Factors the matrix that is the sum of `terms`: each a value at (row, column), which also
    /// stands at (column, row).
    pub(crate) fn new(size: usize, terms: impl Iterator<Item = ((usize, usize), f64)>) -> Self {
        let mut upper = BTreeMap::new();
        for ((row, column), value) in terms {
            let [row, column] = [row.max(column), row.min(column)].map(|index| size - 1 - index);
            *upper.entry((row, column)).or_insert(0.0) += value;
        }
        let mut matrix = Trpl::new();
        upper.into_iter().for_each(|((row, column), value)| matrix.append(row, column, value));
        let matrix = matrix.to_sprs();
        const AS_ORDERED: i8 = -1;
        let factors = rsparse::chol(&matrix, &mut rsparse::schol(&matrix, AS_ORDERED));
        Self(factors.expect("the matrix is positive definite").l)
    }

    /// The x for which the matrix times x is `vector`.
    pub(crate) fn solve(&self, mut vector: Vec<f64>) -> Vec<f64> {
        vector.reverse();
        rsparse::lsolve(&self.0, &mut vector);
        rsparse::ltsolve(&self.0, &mut vector);
        vector.reverse();
        vector
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solution_satisfies_its_equations() {
        let rows = [[4.0, -1.0, -2.0], [-1.0, 3.0, 0.0], [-2.0, 0.0, 6.0]];
        let terms =
            [(0, 0, 1.0), (1, 1, 3.0), (2, 2, 6.0), (0, 1, -1.0), (2, 0, -2.0), (0, 0, 3.0)];
        let terms = terms.into_iter().map(|(row, column, value)| ((row, column), value));
        let wanted = vec![1.0, -2.0, 3.0];
        let solution = Cholesky::new(3, terms).solve(wanted.clone());
        for (row, wanted) in rows.iter().zip(wanted) {
            let product: f64 = row.iter().zip(&solution).map(|(a, x)| a * x).sum();
            assert!((product - wanted).abs() < 1e-12);
        }
    }
}
