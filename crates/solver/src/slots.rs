//! The memory of a hash table that grows with the work.

use outflank_rules::Board;

use outflank_rules::kernel::prefetch;

use crate::kernel::prefer_huge_pages;

/// The bytes that are filled between two calls of `stop`: a millisecond's work or two.
const PIECE_BYTES: usize = 2 << 20;

/// A power of two of slots, addressed by board.
///
/// It doubles by repeating itself, so that whatever it holds is still found. Each slot must
/// therefore say which board it is about.
pub struct Slots<T> {
    /// Those past `mask` are a doubling that was stopped.
    slots: Vec<T>,
    mask: usize,
}

impl<T: Clone + Default> Slots<T> {
    /// Grows to at most `bytes`. If that takes new memory, it forgets all and asks for `room`
    /// bytes, which cost nothing until they are used. It does not grow once `stop` returns true.
    pub fn grow(&mut self, bytes: usize, room: usize, stop: &dyn Fn() -> bool) {
        let count = |bytes: usize| 1 << (bytes / size_of::<T>()).max(1).ilog2();
        if self.slots.capacity() < count(bytes) {
            // The old memory goes first, so that the two are never held together.
            *self = Self::default();
            self.slots.reserve_exact(count(room.max(bytes)) - 1);
            prefer_huge_pages(self.slots.spare_capacity_mut());
        }
        while self.mask + 1 < count(bytes) {
            let (size, copied) = (self.mask + 1, self.slots.len() - (self.mask + 1));
            let piece = count(PIECE_BYTES).min(size - copied);
            if piece * size_of::<T>() >= PIECE_BYTES && stop() {
                return;
            }
            self.slots.extend_from_within(copied..copied + piece);
            if self.slots.len() == 2 * size {
                self.mask = 2 * size - 1;
            }
        }
    }

    /// Makes it as good as new, but keeps its memory.
    pub fn clear(&mut self) {
        self.slots.clear();
        self.slots.push(T::default());
        self.mask = 0;
    }

    /// The slot for a board's [`hash`].
    #[inline(always)]
    pub fn at(&self, hash: u64) -> &T {
        &self.slots[hash as usize & self.mask]
    }

    /// Starts to load that slot.
    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(self.at(hash));
    }
}

impl<T: Default> Default for Slots<T> {
    fn default() -> Self {
        Self { slots: vec![T::default()], mask: 0 }
    }
}

/// Mixes both sides' discs into every bit, by one wide product.
#[inline(always)]
pub fn hash(board: Board) -> u64 {
    // The fractional parts of the golden ratio and of the square root of 3.
    let product = u128::from(board.mover().0 ^ 0x9e37_79b9_7f4a_7c15)
        * u128::from(board.opponent().0 ^ 0xbb67_ae85_84ca_a73b);
    (product >> 64) as u64 ^ product as u64
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn what_is_stored_is_found_after_any_growth_even_a_stopped_one() {
        let mut slots = Slots::<Cell<u64>>::default();
        slots.grow(64, 16 << 20, &|| false);
        slots.at(0x1234_5675).set(7);
        for pieces in [0, 2, u32::MAX] {
            let left = Cell::new(pieces);
            slots.grow(16 << 20, 0, &|| left.replace(left.get().saturating_sub(1)) == 0);
            assert_eq!((slots.at(0x1234_5675).get(), slots.at(0x1234_5674).get()), (7, 0));
            assert_eq!(slots.mask + 1 == 2 << 20, pieces == u32::MAX);
        }
    }
}
