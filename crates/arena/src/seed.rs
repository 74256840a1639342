//! Seeds for the parts of a larger job.

/// The seed of part number `part` of a job seeded with `seed`. Different parts get unrelated
/// seeds, so that it does not matter in which order, or on which thread, they are done.
pub fn derive_seed(seed: u64, part: u64) -> u64 {
    scramble(scramble(seed).wrapping_add(part))
}

/// One step of SplitMix64: a bijection in which every input bit affects every output bit.
fn scramble(bits: u64) -> u64 {
    let bits = bits.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn nearby_seeds_share_no_parts() {
        let seeds: HashSet<u64> =
            (0..50).flat_map(|seed| (0..50).map(move |part| derive_seed(seed, part))).collect();
        assert_eq!(seeds.len(), 2500);
    }
}
