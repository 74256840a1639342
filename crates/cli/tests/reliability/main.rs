//! The promises of `docs/reliability.md`, each tested on the real binary.

#![cfg(target_os = "linux")]

#[path = "../common/mod.rs"]
mod common;
mod rig;

mod changes;
mod config;
mod damage;
mod disk;
mod distilling;
mod growth;
mod history;
mod identity;
mod kill;
mod many;
mod repeat;
mod sharing;
mod sources;
