//! The built-in model is a MODEL like any other.

mod common;

use common::{Sandbox, assert_says};
use outflank_infer::Network;

#[test]
fn results_name_it_in_a_form_that_can_be_given_again() {
    let sandbox = Sandbox::new();
    let document = sandbox.json("eval builtin,sims=16 --vs builtin@1,sims=0 --vs positional");
    assert_eq!(document["player"], "builtin@1,sims=16,exact=0,threads=1,temp=0,seed=0");
    let score = |index: usize| document["matches"][index]["score"].as_f64().unwrap();
    assert!(score(0) > 0.6 && score(1) > 0.98, "{document}");
    assert_eq!(sandbox.json("info builtin")["model"], "builtin@1");
    assert_says(&sandbox.json("analyze builtin --moves f5d6")["player"].to_string(), "builtin@1,");
    sandbox.refuses("eval builtin@2", "this release is builtin@1; for a run, write ./builtin@2");
    sandbox.refuses("eval biultin", "did you mean builtin?");
}

#[test]
fn it_is_an_engine() {
    let sandbox = Sandbox::new();
    let moves = "d3 c3 b3 d2 e1 d6 d7 e3".split(' ').zip(["b", "w"].iter().cycle());
    let plays = String::from_iter(moves.map(|(square, side)| format!("play {side} {square}\n")));
    let answers = sandbox.converse("gtp builtin", plays + "genmove b\n");
    assert!(answers.trim_end().to_lowercase().ends_with("= f4"), "{answers}");
    assert_says(&sandbox.converse("nboard builtin", "nboard 2\nset depth 2\ngo\n"), "=== ");
}

#[test]
fn it_can_be_exported_and_trained_on() {
    let sandbox = Sandbox::new();
    sandbox.ok("export builtin --out model.safetensors");
    assert!(sandbox.read("model.safetensors") == Network::builtin().to_safetensors());
    sandbox.ok("train builtin --init builtin --games 16 --run run");
    assert_says(&sandbox.ok("info run"), "builtin@1, which had learnt from");
}

#[test]
fn a_run_of_its_name_needs_a_path_and_ends_by_meeting_it() {
    let sandbox = Sandbox::new();
    let ending = sandbox.ok("train smoke --games 64 --run builtin");
    assert_says(&ending, "Against builtin@1, in ");
    assert_says(&ending, " eval ./builtin");
    assert_eq!(sandbox.json("info ./builtin")["games"], 64);
    assert_eq!(sandbox.json("info builtin")["games"], Network::builtin().provenance.games);
}
