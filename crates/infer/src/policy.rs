/// A policy that is stored as a weight for each move, as probabilities. Weights of zero stay zero.
pub fn policy_probabilities(weights: &[u8]) -> impl Iterator<Item = f32> {
    let total = weights.iter().copied().map(f32::from).sum::<f32>().max(1.0);
    weights.iter().map(move |&weight| f32::from(weight) / total)
}
