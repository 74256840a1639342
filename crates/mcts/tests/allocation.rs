//! A warm tree simulates without allocating.

#![allow(unsafe_code)]

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

use outflank_mcts::{Tree, TreeSettings, Uniform};
use outflank_rules::Board;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: as above.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_warm_tree_allocates_nothing() {
    let mut tree = Tree::new(TreeSettings::default());
    tree.search(&Uniform, 5000);
    let warm = ALLOCATIONS.get();
    assert!(warm > 0);
    tree.clear(Board::START);
    tree.search(&Uniform, 2000);
    tree.set_root(Board::START.play_unchecked("f5".parse().unwrap()));
    tree.search(&Uniform, 2000);
    assert_eq!(ALLOCATIONS.get(), warm);
}
