/// A policy that is stored as a weight for each move, as probabilities. Weights of zero stay zero.
#[inline]
pub fn policy_probabilities(weights: &[u8]) -> impl Iterator<Item = f32> {
    let total = weights.iter().copied().map(u32::from).sum::<u32>().max(1) as f32;
    weights.iter().map(move |&weight| f32::from(weight) / total)
}
