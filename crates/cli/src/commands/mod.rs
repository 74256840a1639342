//! One module for each command: its arguments, and what it prints.

pub mod bench;
pub mod export;
pub mod info;
pub mod perft;
pub mod solve;
pub mod train;
