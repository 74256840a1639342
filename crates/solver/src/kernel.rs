//! Hints that make a large table quicker to reach.

#![allow(unsafe_code)]

/// Starts to bring `value` into the cache, on CPUs for which Rust has a way to ask.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// Asks for huge pages for the room that a table has yet to grow into, where the system has them.
/// With small ones, most lookups miss the CPU's cache of addresses.
pub(crate) fn prefer_huge_pages<T>(room: &mut [T]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = room.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        if let Some(length) = size_of_val(room).checked_sub(skipped) {
            // SAFETY: The range lies within `room`, and this advice changes none of its bytes.
            unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
        }
    }
    #[cfg(not(target_os = "linux"))]
    let _ = room;
}
