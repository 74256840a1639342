//! Tiny runs, and what becomes of them and of their files.

mod best;
mod damage;
mod rig;
