//! Many players and many runs: sweeps, `rate`, `compare` and `info`.

#[path = "../common/mod.rs"]
mod common;
mod compare;
mod listing;
mod rate;
mod sweep;

use std::collections::HashMap;

use common::Sandbox;
use serde_json::Value;

fn column<'a>(rows: &'a Value, key: &str) -> Vec<&'a Value> {
    rows.as_array().unwrap().iter().map(|row| &row[key]).collect()
}

fn csv_rows(text: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn cells<'a>(rows: &'a [HashMap<String, String>], key: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[key].as_str()).collect()
}

fn train(sandbox: &Sandbox, run: &str, seed: u64, games: u64, options: &str) {
    let checkpoints = "--set rating.interval_games=128 --set rating.interval_share=0";
    sandbox.ok(&format!(
        "train smoke --run {run} --seed {seed} --games {games} {checkpoints} {options}"
    ));
}
