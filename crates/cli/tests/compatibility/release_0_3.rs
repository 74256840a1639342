//! A run with imports and a teacher, its model and a saved match that 0.3.0 wrote.

use crate::{common::assert_says, exported_opinions, train_on, unpacked};

#[test]
fn a_run_goes_on_with_its_own_copies_of_its_source_and_its_teacher() {
    let sandbox = unpacked(&["0.3.0/stored"]);
    assert_says(&sandbox.ok("verify taught"), "all are intact");
    train_on(&sandbox, "taught", "taught", "Resuming at 4 games", 16);

    let source = String::from_utf8(sandbox.read("games.txt")).unwrap();
    let first = sandbox.ok("games taught --range 0..8 --to transcript");
    assert!(source.lines().all(|game| first.contains(game)), "{first}");
    let old = exported_opinions(&sandbox, "taught.safetensors");
    assert_eq!(exported_opinions(&sandbox, "taught@1"), old);
}

#[test]
fn a_model_means_what_it_meant_and_says_what_is_behind_it() {
    let sandbox = unpacked(&["0.3.0/stored"]);
    let best = sandbox.json("analyze taught.safetensors,sims=0 --moves f5")["moves"][0].take();
    assert!(best["move"] == "f6" && (best["margin"].as_f64().unwrap() - 1.674).abs() < 0.002);
    assert_eq!(sandbox.json("info taught.safetensors")["outside_games"], true);
}

#[test]
fn a_saved_match_is_rated_as_it_was() {
    let sandbox = unpacked(&["0.3.0/stored"]);
    let then: serde_json::Value = serde_json::from_slice(&sandbox.read("rated.json")).unwrap();
    assert_eq!(sandbox.json("rate match.ggf")["pairings"], then["pairings"]);
}
