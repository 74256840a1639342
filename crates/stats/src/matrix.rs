//! Linear equations with a sparse, symmetric, positive definite matrix.

use std::collections::BTreeMap;

use rsparse::data::{Sprs, Trpl};

/// The most unknowns times entries of L. A table of ratings takes one solution for each unknown,
/// which at this limit is most of a minute. A dense matrix reaches it at 2,700 unknowns.
const MOST_WORK: f64 = 1e10;

/// A matrix as L·Lᵀ, with its unknowns in an order that keeps L sparse.
#[derive(Clone, Debug)]
pub(crate) struct Cholesky {
    lower: Sprs<f64>,
    /// Each unknown's place in that order.
    places: Vec<usize>,
}

impl Cholesky {
    /// Factors the matrix that is the sum of `terms`: each a value at (row, column), which also
    /// stands at (column, row). `None` if it is too large.
    pub(crate) fn new(
        size: usize,
        terms: impl Iterator<Item = ((usize, usize), f64)>,
    ) -> Option<Self> {
        let mut upper = BTreeMap::new();
        for ((row, column), value) in terms {
            *upper.entry((row.min(column), row.max(column))).or_insert(0.0) += value;
        }
        let mut matrix = Trpl::new();
        upper.into_iter().for_each(|((row, column), value)| matrix.append(row, column, value));
        let matrix = matrix.to_sprs();
        // rsparse's minimum degree ordering needs more than a few unknowns.
        let (as_given, by_minimum_degree) = (-1, 0);
        let mut plan =
            rsparse::schol(&matrix, if size < 64 { as_given } else { by_minimum_degree });
        if size as f64 * plan.lnz as f64 > MOST_WORK {
            return None;
        }
        let lower = rsparse::chol(&matrix, &mut plan).expect("the matrix is positive definite").l;
        let place = |unknown: usize| plan.pinv.as_ref().map_or(unknown, |it| it[unknown] as usize);
        Some(Self { lower, places: (0..size).map(place).collect() })
    }

    /// The x for which the matrix times x is `vector`.
    pub(crate) fn solve(&self, vector: Vec<f64>) -> Vec<f64> {
        let mut ordered = vec![0.0; vector.len()];
        self.places.iter().zip(vector).for_each(|(&place, value)| ordered[place] = value);
        rsparse::lsolve(&self.lower, &mut ordered);
        rsparse::ltsolve(&self.lower, &mut ordered);
        self.places.iter().map(|&place| ordered[place]).collect()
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
        let solution = Cholesky::new(3, terms).unwrap().solve(wanted.clone());
        for (row, wanted) in rows.iter().zip(wanted) {
            let product: f64 = row.iter().zip(&solution).map(|(a, x)| a * x).sum();
            assert!((product - wanted).abs() < 1e-12);
        }
    }
}
