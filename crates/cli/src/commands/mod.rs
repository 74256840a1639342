//! One module for each command: its arguments, and what it prints.

pub mod bench;
pub mod compare;
pub mod eval;
pub mod export;
pub mod gtp;
pub mod info;
pub mod perft;
pub mod rate;
pub mod solve;
pub mod train;
pub mod verify;
