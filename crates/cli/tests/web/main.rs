//! `serve`, `report` and the TensorBoard files. The page itself is tested by `.ci/web`.

#[path = "../common/mod.rs"]
mod common;

mod guards;
mod report;
mod rig;
mod routes;
mod tensorboard;
