//! A hint that makes a large table quicker to reach.

#![allow(unsafe_code)]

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
