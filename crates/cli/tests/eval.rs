//! `outflank eval`, and the PLAYER arguments that every command shares.

mod common;

use common::{Sandbox, public_data};
use outflank_records::{ggf, transcript};
use serde_json::{Value, json};

const ENDGAME: &str = "OOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOXOOOOOOOXO-XOO-- X";

fn first_match(sandbox: &Sandbox, arguments: &str) -> Value {
    sandbox.json(&format!("eval {arguments}"))["matches"][0].take()
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

#[test]
fn the_figures_agree_with_the_saved_games() {
    let sandbox = Sandbox::new();
    let result = first_match(&sandbox, "greedy --vs random --games 60 --save games.ggf");
    let records: Vec<_> =
        ggf::parse_all(&text(&sandbox, "games.ggf")).map(Result::unwrap).collect();
    let margins = records.iter().map(|record| {
        let side = if record.black.as_deref() == Some("greedy") { 1 } else { -1 };
        side * record.game.black_margin().unwrap().discs()
    });
    let count = |sign| margins.clone().filter(|margin| margin.signum() == sign).count();
    assert_eq!(
        [&result["wins"], &result["draws"], &result["losses"]],
        [count(1), count(0), count(-1)]
    );
    assert_eq!(result["score"], (2 * count(1) + count(0)) as f64 / 120.0);
    assert_eq!(result["mean_margin"], f64::from(margins.sum::<i32>()) / 60.0);
    assert_eq!(result["distinct_games"], 60);
    assert!(["elo_low", "elo", "elo_high"].map(|key| result[key].as_f64().unwrap()).is_sorted());
}

#[test]
fn a_sweep_has_a_lower_bound_only() {
    let result = first_match(&Sandbox::new(), "alphabeta --vs random --games 10");
    assert_eq!(
        (&result["score"], &result["elo"], &result["elo_high"]),
        (&json!(1.0), &json!(null), &json!(null))
    );
    assert!(result["elo_low"].as_f64().unwrap() < 100.0);
}

#[test]
fn without_an_opponent_only_the_rungs_that_tell_are_played() {
    let sandbox = Sandbox::new();
    let document = sandbox.json("eval rollout,sims=20");
    let games = |it: &Value| {
        (it["opponent"].as_str().unwrap().to_owned(), it["distinct_games"].as_u64().unwrap())
    };
    let played = Vec::from_iter(document["matches"].as_array().unwrap().iter().map(games));
    let names = Vec::from_iter(played.iter().map(|(name, _)| name));
    assert_eq!(names, ["greedy", "rollout,sims=100", "alphabeta,depth=4,exact=10"]);
    assert!(played[2].1 < 40, "{played:?}");
    let strength = &document["strength"];
    assert_eq!([&strength["stronger_than"], &strength["weaker_than"]], ["greedy", "rollout"]);

    let text = sandbox.ok("eval random --games 20");
    assert!(text.contains("lost every game") && !text.contains("inf"), "{text}");
    assert!(text.lines().last().unwrap().starts_with("random is weaker than "), "{text}");
}

#[test]
fn players_are_spelt_out_in_a_form_that_can_be_given_again() {
    let sandbox = Sandbox::with_model("a,b=1.safetensors");
    let document = sandbox
        .json("eval a,b=1.safetensors,temp=0.5,sims=4 --vs a,b=1.safetensors,ms=1 --games 2");
    let name = "a,b=1.safetensors,sims=4,exact=0,threads=1,temp=0.5,seed=0";
    assert_eq!(document["player"], name);
    assert_eq!(
        document["matches"][0]["opponent"],
        "a,b=1.safetensors,search=alphabeta,ms=1,threads=1,seed=0"
    );
    assert_eq!(sandbox.json(&format!("eval {name} --vs random --games 2"))["player"], name);
}

#[test]
fn games_depend_on_the_seed_and_not_on_the_threads() {
    let sandbox = Sandbox::with_model("m.safetensors");
    let games = |options: &str| {
        sandbox.ok(&format!(
            "eval m.safetensors,sims=8,temp=1,exact=6 --vs greedy --games 12 --save g.txt {options}"
        ));
        String::from_utf8(sandbox.take("g.txt")).unwrap()
    };
    assert_eq!(games("--threads 1"), games("--threads 5"));
    assert_ne!(games("--seed 2"), games("--seed 3"));
    assert!(transcript::parse_list(&games("")).unwrap().iter().all(|game| game.is_over()));
}

#[test]
fn repeated_games_are_counted_and_warned_of() {
    let sandbox = Sandbox::with_model("m.safetensors");
    sandbox.write("one.txt", "F5 D6\r\n");
    let arguments = "m.safetensors,sims=0 --vs m.safetensors,sims=8 --games 40 --openings one.txt";
    assert_eq!(first_match(&sandbox, arguments)["distinct_games"], 2);
    let warning = String::from_utf8(sandbox.run(&format!("eval {arguments}")).stderr).unwrap();
    assert!(warning.contains("only 1 of 20 pairs differ"), "{warning}");
}

#[test]
fn openings_come_in_any_format_of_games_or_as_positions() {
    let sandbox = Sandbox::new();
    let positions = ["f5f6", "f5d6c5"].map(|moves| transcript::parse(moves).unwrap().position());
    for (number, file) in (0..).zip([
        "Openings of round 2\nf5f6\nf5d6c5\n".to_owned(),
        "[Event \"A\"]\n1. f5 f6 *\n[Event \"B\"]\n1. f5 d6 2. c5 *\n".to_owned(),
        format!("{}; E6:+0;\n{}\n", positions[0], positions[1]),
    ]) {
        sandbox.write("openings", file);
        sandbox.ok(&format!(
            "eval greedy --vs random --games 4 --openings openings --save {number}.ggf"
        ));
        let saved = text(&sandbox, &format!("{number}.ggf"));
        let games: Vec<_> = ggf::parse_all(&saved).map(|record| record.unwrap().game).collect();
        for position in positions {
            let reached = games.iter().filter(|game| game.turns().any(|(at, _)| at == position));
            assert_eq!(reached.count(), 2, "{saved}");
        }
    }
}

#[test]
fn a_test_stops_early_either_way_or_stays_undecided() {
    let sandbox = Sandbox::new();
    let accepted = |arguments| first_match(&sandbox, arguments)["sprt"]["accepted"].take();
    assert_eq!(accepted("positional --vs random --sprt -10,50"), "H1");
    assert_eq!(accepted("random --vs positional --sprt 0,50"), "H0");
    assert_eq!(accepted("random --vs random --sprt 0,5 --games 10"), json!(null));
}

#[test]
fn positions_give_the_best_move_rate_and_the_loss() {
    let sandbox = Sandbox::new();
    let start = outflank_rules::Position::START;
    sandbox.write("p.obf", format!("{start}; C4:+0; D3:+0; E6:+0; F5:+0;\n{ENDGAME};\n"));
    let document = sandbox.json("eval alphabeta,depth=1 --positions p.obf");
    assert_eq!(
        [&document["positions"], &document["best_move_rate"], &document["mean_disc_loss"]],
        [&json!(2), &json!(1.0), &json!(0.0)]
    );
    sandbox.write("p.obf", format!("{start};"));
    sandbox.refuses("eval random --positions p.obf", "p.obf: position 1 does not list every score");
}

#[test]
#[ignore = "needs the public data in OUTFLANK_TEST_DATA"]
fn public_openings_and_positions_are_read() {
    let sandbox = Sandbox::new();
    let (openings, positions) =
        (public_data("openings-xot.txt"), public_data("obf/fforum-1-19.obf"));
    let result = first_match(&sandbox, &format!("greedy --vs random --openings {openings:?}"));
    assert_eq!(result["distinct_games"], 200);
    let rate = |player| {
        sandbox.json(&format!("eval {player} --positions {positions:?}"))["best_move_rate"].as_f64()
    };
    assert_eq!(rate("alphabeta,exact=16"), Some(1.0));
    assert!(rate("random") < Some(0.5));
}

#[test]
fn bad_players_are_refused() {
    let sandbox = Sandbox::with_model("m.safetensors");
    for (player, cause) in [
        ("radnom", "did you mean random?"),
        ("champion", "no such run, .safetensors file or baseline"),
        ("''", "no such run"),
        ("runs/none,sims=5", "\"runs/none\": there is no such run"),
        ("random,sims=5", "no option \"sims\", only name"),
        ("alphabeta,dept=3", "no option \"dept\", only depth, exact"),
        ("alphabeta,depth=0", "depth must be a whole number from 1 to 60, not \"0\""),
        ("alphabeta,4", "an option is KEY=VALUE"),
        ("rollout,sims=1,sims=2", "sims is given twice"),
        ("m.safetensors,sims=1,ms=1", "sims or ms, not both"),
        ("m.safetensors,sims=-1", "sims must be a whole number"),
        ("m.safetensors,temp=nan", "temp must be a number"),
        ("m.safetensors,plies=3", "no option \"plies\""),
        ("gtp", "a colon and a command line must follow"),
        ("gtp:", "the command line is empty"),
        ("gtp:./missing", "cannot start ./missing"),
        ("gtp,depth=3:cat", "no option \"depth\""),
        ("nboard,cwd=nowhere:cat", "there is no folder \"nowhere\""),
    ] {
        sandbox.refuses(&format!("eval random --vs greedy --vs {player} --save games.txt"), cause);
    }
    sandbox.refuses("gtp radnom", "did you mean random?");
}

#[test]
fn bad_terms_are_refused() {
    let sandbox = Sandbox::new();
    for (name, content) in
        [("good", "f5\n"), ("illegal", "f5\nf5a1\n"), ("empty", ""), ("over", "d3c3b3d2e1d6d7e3f4")]
    {
        sandbox.write(name, content);
    }
    for (terms, cause) in [
        ("--games 7", "an even number"),
        ("--games 0", "an even number"),
        ("--threads 0", "threads must be from 1"),
        ("--clock 0", "such as 10 or 2+0.1"),
        ("--clock 5+nan", "such as 10 or 2+0.1"),
        ("--sprt 5,0", "the lower first"),
        ("--sprt nan,5", "the lower first"),
        ("--openings missing --save games.txt", "missing: "),
        ("--openings illegal", "illegal: line 2, game 2, move 2: a1 flips no disc"),
        ("--openings empty", "empty: it holds no game"),
        ("--openings over", "opening 1 is a finished game"),
        ("--openings good --save ./good", "it is the input"),
        ("--save nowhere/games.txt", "nowhere/games.txt: cannot create it"),
        ("--save games.wtb", "saved as .ggf"),
        ("--positions empty", "no position with a move"),
        ("--positions good", "good: line 1"),
        ("--positions good --games 2", "cannot be used with"),
    ] {
        sandbox.refuses(&format!("eval random {terms}"), cause);
    }
}
