//! The alpha-beta search as a PLAYER, and as the solver's guide.

mod common;

use common::{Sandbox, assert_says};
use serde_json::Value;

const OUTFLANK: &str = env!("CARGO_BIN_EXE_outflank");

fn games(sandbox: &Sandbox, player: &str, options: &str) -> Vec<u8> {
    sandbox.ok(&format!("eval {player} --vs random --games 8 --save games.txt {options}"));
    sandbox.take("games.txt")
}

#[test]
fn nodes_and_depth_imply_the_search_and_a_name_can_be_given_again() {
    let sandbox = Sandbox::with_model("m.safetensors");
    let name = |player: &str| {
        let document = sandbox.json(&format!("eval {player} --vs random --games 2"));
        document["player"].as_str().unwrap().to_owned()
    };
    for effort in ["nodes=50", "depth=2", "ms=1"] {
        let spelt = name(&format!("m.safetensors,{effort}"));
        assert!(spelt.contains("search=alphabeta") && spelt.contains(effort), "{spelt}");
        assert_eq!(name(&spelt), spelt);
    }
}

#[test]
fn options_of_the_other_search_are_refused() {
    let sandbox = Sandbox::with_model("m.safetensors");
    for (options, cause) in [
        ("search=minimax", "search must be alphabeta or mcts"),
        ("search=mcts,nodes=10", "nodes is for search=alphabeta"),
        ("search=alphabeta,sims=10", "sims is for search=mcts"),
        ("search=alphabeta,sims=1", "sims is for search=mcts"),
        ("hash=0", "hash must be a whole number from 1"),
        ("nodes=10,depth=3", "give nodes or depth, not both"),
        ("nodes=0", "nodes"),
        ("depth=61", "depth"),
        ("level=3,depth=2", "give level or depth, not both"),
    ] {
        sandbox.refuses(&format!("eval m.safetensors,{options}"), cause);
    }
}

#[test]
fn its_games_are_the_same_on_any_number_of_threads_and_over_gtp() {
    let sandbox = Sandbox::with_model("m.safetensors");
    let own = games(&sandbox, "m.safetensors,nodes=300", "--threads 1");
    assert_eq!(games(&sandbox, "m.safetensors,nodes=300", "--threads 3"), own);
    let outside = format!("'gtp:\"{OUTFLANK}\" gtp m.safetensors,nodes=300'");
    assert_eq!(games(&sandbox, &outside, ""), own);
}

#[test]
fn nboards_depth_is_a_true_depth() {
    let sandbox = Sandbox::with_model("m.safetensors");
    let outside = format!("'nboard,depth=3:\"{OUTFLANK}\" nboard m.safetensors,search=alphabeta'");
    assert_eq!(games(&sandbox, &outside, ""), games(&sandbox, "m.safetensors,depth=3", ""));
    let hints = sandbox.converse("nboard m.safetensors,search=alphabeta", "set depth 5\nhint 4\n");
    assert_eq!(hints.lines().filter(|line| line.ends_with(" 0 5")).count(), 4, "{hints}");
}

#[test]
fn a_model_changes_the_solvers_work_but_not_its_scores() {
    let sandbox = Sandbox::with_model("m.safetensors");
    let transcripts = String::from_utf8(games(&sandbox, "random", "")).unwrap();
    let late = transcripts.lines().flat_map(|line| {
        let game = outflank_records::transcript::parse(line).unwrap();
        let positions: Vec<_> = game.turns().map(|(position, _)| position).collect();
        positions.into_iter().filter(|position| [2, 9, 15].contains(&position.board.empties()))
    });
    sandbox.write("late.obf", late.map(|position| format!("{position};\n")).collect::<String>());
    let column = |solved: &Value, key: &str| -> Vec<i64> {
        solved.as_array().unwrap().iter().map(|row| row[key].as_i64().unwrap()).collect()
    };
    let plain = sandbox.json("solve late.obf --threads 1");
    for threads in [1, 2] {
        let guided =
            sandbox.json(&format!("solve late.obf --model m.safetensors --threads {threads}"));
        assert_eq!(column(&guided, "score"), column(&plain, "score"));
        assert_ne!(column(&guided, "nodes"), column(&plain, "nodes"));
    }
    sandbox.refuses("solve late.obf --model missing.safetensors", "missing.safetensors");
}

#[test]
fn seeds_vary_the_games_only_with_a_temperature_and_the_table_has_a_size() {
    let sandbox = Sandbox::new();
    let games = |options: &str| {
        let game = |seed| {
            let engine = format!("gtp builtin,nodes=200,seed={seed}{options}");
            sandbox.converse(&engine, "genmove b\ngenmove w\n".repeat(4))
        };
        std::collections::HashSet::<_>::from_iter((0..6).map(game)).len()
    };
    assert!(games("") == 1 && games(",temp=1") > 2);
    let name =
        sandbox.json("eval builtin,nodes=9,temp=1,hash=2 --vs random --games 2")["player"].take();
    assert_eq!(name, "builtin@1,search=alphabeta,nodes=9,threads=1,temp=1,hash=2,seed=0");
}

#[test]
fn an_analysis_needs_no_player_takes_positions_and_says_how_far_it_got() {
    let sandbox = Sandbox::new();
    let start = outflank_rules::Position::START;
    sandbox.write("two.obf", format!("{start}; C4:+0;\n{start}\n"));
    let (alone, of_file) =
        (sandbox.json("analyze --moves ''"), sandbox.json("analyze --file two.obf"));
    assert!(
        alone["depth"].as_u64() > Some(5)
            && (5_000..=30_000).contains(&alone["nodes"].as_u64().unwrap())
    );
    for key in ["moves", "depth", "nodes"] {
        assert_eq!(of_file["positions"][1][key], alone[key]);
    }
    assert_says(&sandbox.ok("analyze builtin,depth=3 --file two.obf --range 1.."), "(depth 3, ");
}

#[test]
fn a_review_of_many_games_totals_each_players_losses() {
    let sandbox = Sandbox::new();
    let game = |black, white| {
        format!("[Black \"{black}\"]\n[White \"{white}\"]\nd3 c3 b3 d2 e1 d6 d7 e3 f4\n\n")
    };
    sandbox.write("games.pgn", game("Ann", "Bo") + &game("Cy", "Bo"));
    let command = "analyze builtin,nodes=500 --file games.pgn";
    let document = sandbox.json(command);
    let (bo, one_game) = (&document["players"][1], &document["games"][0]["discs_lost"]["white"]);
    assert!(bo["name"] == "Bo" && bo["games"] == 2 && bo["moves"] == 8, "{bo}");
    assert!((bo["discs_lost"].as_f64().unwrap() - 2.0 * one_game.as_f64().unwrap()).abs() < 0.01);
    assert!(sandbox.ok(command).lines().last().unwrap().starts_with("Cy "));
}
