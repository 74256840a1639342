//! `outflank rate`.

use serde_json::json;

use crate::{
    cells, column,
    common::{Sandbox, assert_says},
    csv_rows, train,
};

#[test]
fn players_are_rated_from_the_anchor() {
    let sandbox = Sandbox::new();
    let document = sandbox.json("rate random positional greedy --anchor greedy --games 400");
    let players = &document["players"];
    assert_eq!(column(players, "player"), ["random", "positional", "greedy"]);
    assert_eq!(column(players, "games"), [800; 3]);
    assert!(
        players[0]["elo_high"].as_f64() < Some(0.0) && players[1]["elo_low"].as_f64() > Some(0.0)
    );
    assert_eq!(players[2]["elo"], 0.0);

    let table = |threads| sandbox.ok(&format!("rate random positional greedy --threads {threads}"));
    assert_eq!(table(1), table(4));
    assert!(table(1).lines().nth(1).unwrap().ends_with("positional"));
}

#[test]
fn a_sweep_leaves_a_rating_open_above() {
    let document = Sandbox::new().json("rate random alphabeta --games 10");
    let winner = &document["players"][1];
    assert!(winner["elo"].as_f64() > Some(300.0) && winner["elo_high"].is_null());
}

#[test]
fn a_run_is_rated_by_its_checkpoints() {
    let sandbox = Sandbox::new();
    train(&sandbox, "run", 1, 256, "");
    let rate = |options| sandbox.json(&format!("rate run/ --games 4 --sims 2 {options}"));
    let names = [0, 1, 2].map(|n| format!("run@{n},sims=2,exact=0,threads=1,temp=0,seed=0"));
    assert_eq!(column(&rate("")["players"], "player"), names.each_ref().map(String::as_str));
    assert_eq!(rate("--anchor run@1")["anchor"], names[1]);
    assert_eq!(column(&rate("--anchor greedy")["players"], "games"), [12; 4]);

    sandbox.refuses("rate random", "one run, or two or more players");
    sandbox.refuses("rate .", "run");
    sandbox.refuses("rate run --anchor radnom --save games.txt", "did you mean random?");
    sandbox.refuses("rate run random --sims 5", "sims is for a run's checkpoints");
}

#[test]
fn the_crosstable_and_the_pairings_have_each_matchs_result() {
    let sandbox = Sandbox::new();
    let command = "rate random,name==dice alphabeta,name=AB greedy --games 10";
    let document = sandbox.json(command);
    let pairings = &document["pairings"];
    assert_eq!(column(pairings, "first"), ["AB", "greedy", "greedy"]);
    assert_eq!(column(pairings, "second"), ["=dice", "=dice", "AB"]);
    assert_eq!(
        (&pairings[0]["wins"], &pairings[0]["pairs"]),
        (&json!(10), &json!([0, 0, 0, 0, 5]))
    );
    assert_eq!(document["players"][1]["player"], "alphabeta,depth=4,exact=10,name=AB");

    let table = sandbox.ok(command);
    assert_says(&table, "\n1     -  100.0%  100.0%  AB\n");
    assert_says(&table, &format!(" {:.1}%", 100.0 * pairings[1]["score"].as_f64().unwrap()));
    let rows = csv_rows(&sandbox.ok(&format!("{command} --csv")));
    assert_eq!(cells(&rows, "name"), ["'=dice", "AB", "greedy"]);
    assert_eq!([&rows[1]["wins"], &rows[1]["elo_high"]], ["20", ""]);

    sandbox.refuses("rate random,name=A greedy,name=A", "both named \"A\"");
    sandbox.refuses("rate random,name= greedy", "name must be text");
}

#[test]
fn saved_games_are_rated_as_they_were_and_a_newcomer_plays_only_its_own() {
    let sandbox = Sandbox::new();
    let [old, all] = ["", "rollout,sims=5,name=new"]
        .map(|newcomer| format!("random greedy,name=G positional {newcomer} --games 20"));
    let ratings = |arguments: &str| {
        let mut players = sandbox.json(&format!("rate {arguments} --anchor G"))["players"].take();
        let players = players.as_array_mut().unwrap();
        players.iter_mut().for_each(|player| player["player"] = json!(null));
        players.sort_by_key(|player| player["name"].to_string());
        players.clone()
    };
    for file in ["old.ggf", "old.pgn"] {
        let played = ratings(&format!("{old} --save {file}"));
        assert_eq!(ratings(file), played);
        assert_eq!(ratings(&format!("{file} {file}")), played);
    }
    assert_eq!(ratings(&format!("old.ggf {all} --save new.ggf")), ratings(&all));
    let added = String::from_utf8(sandbox.read("new.ggf")).unwrap();
    assert!(added.lines().count() == 60 && added.lines().all(|game| game.contains("[new]")));

    sandbox.write("cut.ggf", Vec::from_iter(added.lines().take(5)).join("\n"));
    assert_eq!(column(&sandbox.json("rate cut.ggf")["players"], "games"), [4, 4]);
    sandbox.refuses("rate old.ggf --anchor nobody", "no player is named");
    sandbox.refuses("rate old.ggf alphabeta --anchor alphabeta", "has no game to be rated by");
}

#[test]
fn other_programs_games_count_one_by_one() {
    let sandbox = Sandbox::new();
    let games = [
        ("Ann", "Bo", "1-0", "f5"),
        ("Bo", "Ann", "20-44", "d3"),
        ("Bo", "Cy", "1/2-1/2", "c4"),
        ("Bo", "Cy", "*", "e6"),
        ("Di", "Ed", "0-1", "f5"),
    ];
    let pgn = games.map(|(black, white, result, first)| {
        format!("[Black \"{black}\"]\n[White \"{white}\"]\n[Result \"{result}\"]\n1. {first}\n\n")
    });
    sandbox.write("club.pgn", pgn.concat());
    let document = sandbox.json("rate club.pgn");
    assert_eq!(document["anchor"], "Bo");
    assert_eq!(column(&document["players"], "name"), ["Bo", "Ann", "Cy"]);
    assert_eq!(column(&document["players"], "games"), [3, 2, 1]);
    assert_eq!(column(&document["players"], "score"), [0.5 / 3.0, 1.0, 0.5]);
    let warnings = String::from_utf8(sandbox.run("rate club.pgn").stderr).unwrap();
    assert_says(&warnings, "left out 1 of its games");
    assert_says(&warnings, "2 players that no chain of games links to Bo: Ed; Di");

    sandbox.write("moves.txt", "f5d6\n");
    sandbox.refuses("rate moves.txt", "no game has two different names and a result");
}

#[test]
fn other_weights_are_another_player_and_an_altered_name_is_not() {
    let sandbox = Sandbox::with_model("m[1].safetensors");
    let command = "rate positional m[1].safetensors,nodes=200 --games 10 --save g.ggf";
    let scores = |command: &str| {
        let players = sandbox.json(command)["players"].take();
        Vec::from_iter(column(&players, "score").into_iter().skip(1).map(|it| it.as_f64().unwrap()))
    };
    let untrained = scores(command)[0];
    let with_file = format!("{command} g.ggf");
    assert!(untrained < 0.5 && scores(&with_file) == [untrained]);
    assert_eq!(String::from_utf8(sandbox.read("g.ggf")).unwrap().lines().count(), 10);

    sandbox.ok("export builtin --out m[1].safetensors");
    assert_eq!(scores(&with_file), [1.0, untrained]);
    assert_eq!(scores("rate g.ggf"), [untrained, 1.0]);
    let players = sandbox.json("rate g.ggf")["players"].take();
    assert!(players[2]["name"].as_str().unwrap().ends_with(" #2"), "{players}");
}

#[test]
fn only_whole_games_can_be_repeats() {
    let sandbox = Sandbox::new();
    let game = |result, moves| {
        format!("[Black \"Ann\"]\n[White \"Bo\"]\n[Result \"{result}\"]\n{moves}\n\n")
    };
    sandbox.write("results.pgn", game("1-0", "").repeat(3) + &game("0-1", ""));
    let players = sandbox.json("rate results.pgn ./results.pgn --anchor Bo")["players"].take();
    assert_eq!(column(&players, "score"), [0.25, 0.75]);
    assert_eq!(column(&players, "games"), [4, 4]);

    sandbox.write("same.pgn", game("64-0", "d3 c3 b3 d2 e1 d6 d7 e3 f4").repeat(3));
    assert_eq!(column(&sandbox.json("rate same.pgn")["players"], "games"), [1, 1]);
    let warning = String::from_utf8(sandbox.run("rate same.pgn").stderr).unwrap();
    assert_says(&warning, "left out 2 of the games, which repeat");
}
