//! `--save`: nothing is erased, and a match goes on from its file.

mod common;

use common::{Sandbox, assert_says};
use outflank_infer::{Architecture, Network, Weights};
use serde_json::Value;

const MATCH: &str = "eval greedy --vs random";

/// A match's results, without its times.
fn results(sandbox: &Sandbox, arguments: &str) -> Value {
    let mut result = sandbox.json(arguments)["matches"][0].take();
    result
        .as_object_mut()
        .unwrap()
        .retain(|key, _| !key.contains("ms_") && !key.contains("seconds"));
    result
}

fn games_in(sandbox: &Sandbox, file: &str) -> usize {
    let output = sandbox.run(&format!("games {file} --to ggf"));
    String::from_utf8(output.stdout).unwrap().lines().count()
}

#[test]
fn a_match_goes_on_from_its_file_as_if_unbroken() {
    for kind in ["ggf", "pgn", "txt"] {
        let sandbox = Sandbox::new();
        let unbroken = results(&sandbox, &format!("{MATCH} --games 12 --save whole.{kind}"));
        sandbox.ok(&format!("{MATCH} --games 4 --save parts.{kind}"));
        for _ in 0..2 {
            assert_eq!(
                results(&sandbox, &format!("{MATCH} --games 12 --save parts.{kind}")),
                unbroken
            );
            assert_eq!(
                sandbox.read(&format!("parts.{kind}")),
                sandbox.read(&format!("whole.{kind}"))
            );
        }
    }
}

#[test]
fn a_game_that_was_cut_off_is_played_again() {
    for file in ["a.ggf", "a.pgn", "a.txt"] {
        let sandbox = Sandbox::new();
        let command = format!("{MATCH} --games 6 --save {file}");
        let (unbroken, whole) = (results(&sandbox, &command), sandbox.read(file));
        let torn = &whole[..whole.len() - 25];
        sandbox.write(file, torn);
        assert_eq!(results(&sandbox, &command), unbroken);
        let mended = sandbox.read(file);
        assert!(mended.starts_with(torn) && mended.ends_with(&whole[whole.len() - 60..]), "{file}");
        assert_eq!((results(&sandbox, &command), sandbox.read(file)), (unbroken, mended));
    }
}

#[test]
fn a_test_goes_on_to_the_same_decision() {
    let sandbox = Sandbox::new();
    let command = "eval positional --vs greedy --sprt 0,50";
    sandbox.ok(&format!("{command} --games 4 --save a.ggf"));
    let resumed = results(&sandbox, &format!("{command} --save a.ggf"));
    assert_eq!(resumed, results(&sandbox, command));
    let games = ["wins", "draws", "losses"].map(|key| resumed[key].as_u64().unwrap());
    assert_eq!(games_in(&sandbox, "a.ggf") as u64, games.iter().sum::<u64>());
}

#[test]
fn games_of_another_match_are_kept_and_not_counted() {
    for (file, own) in
        [("a.ggf", "(;B[f5];)"), ("a.pgn", "[Event \"A\"]\n1. f5"), ("a", "Mine\nf5")]
    {
        let sandbox = Sandbox::new();
        sandbox.write(file, own);
        sandbox.write("openings", "f5d6\nf5f6\n");
        let model = "m.safetensors,sims=2 --vs random";
        let others = ["--seed 2", "--openings openings", "--clock 9999"];
        let others = others.map(|terms| format!("greedy --vs random {terms}"));
        let plain = ["greedy --vs random", "random --vs greedy", model, model];
        for (seed, players) in (0..).zip(plain.into_iter().chain(others.iter().map(|it| &**it))) {
            let weights = Weights::random(Architecture::default(), seed);
            sandbox.write("m.safetensors", Network::new(&weights).to_safetensors());
            let output = sandbox.run(&format!("eval {players} --games 2 --save {file}"));
            assert!(output.status.success() && output.stderr.is_empty(), "{players}: {output:?}");
        }
        assert!(sandbox.read(file).starts_with(own.as_bytes()));
        assert_eq!(games_in(&sandbox, file), 1 + 2 * 7, "{file}");
    }
}

#[test]
fn a_file_that_more_games_would_spoil_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("board.obf", format!("{}", outflank_rules::Position::START).replace("X-", "XX"));
    for (file, content) in [
        ("a.ggf", &b"[Event \"A\"]\n1. f5\n"[..]),
        ("a.txt", b"\xff\xfef\x005\x00\n\x00"),
        ("a.gz", b"\x1f\x8b\x08\x01\x02\x03"),
    ] {
        sandbox.write(file, content);
        sandbox.refuses(&format!("{MATCH} --save {file}"), "games cannot be added to it");
        assert_eq!(sandbox.read(file), content);
    }
    sandbox.refuses(&format!("{MATCH} --openings board.obf --save b.txt"), "need a .ggf or .pgn");
}

#[test]
fn losses_on_time_are_counted_shown_and_saved() {
    for (file, mark) in [("a.ggf", "64:t]"), ("a.pgn", "[Termination \"time forfeit\"]")] {
        let sandbox = Sandbox::new();
        sandbox.write(
            "engine.sh",
            r"while read -r line; do case $line in gen*) sleep 600;; esac; printf '=\n\n'; done",
        );
        let engine = "'gtp:sh engine.sh'";
        let command = format!("eval {engine} --vs {engine} --games 2 --clock 0.05 --save {file}");
        assert_says(&sandbox.ok(&command), "Lost on time: 1 / 1");
        assert_says(&String::from_utf8(sandbox.read(file)).unwrap(), mark);
        let again = results(&sandbox, &command);
        assert_eq!([&again["time_losses"], &again["opponent_time_losses"], &again["wins"]], [1; 3]);
        assert_eq!(games_in(&sandbox, file), 2);
    }
}

#[test]
fn a_resumed_match_reports_no_time_that_it_did_not_measure() {
    let sandbox = Sandbox::new();
    let times = |games| {
        let result =
            sandbox.json(&format!("{MATCH} --games {games} --save a.ggf"))["matches"][0].take();
        ["ms_per_move", "seconds_used"].map(|key| result[key].as_f64().map(|time| time > 0.0))
    };
    assert_eq!([times(2), times(2), times(4)], [[Some(true); 2], [None; 2], [Some(true), None]]);
}

#[cfg(unix)]
#[test]
fn a_program_that_was_rebuilt_plays_its_games_again() {
    let sandbox = Sandbox::new();
    let wins_of = |player: &str| {
        sandbox
            .write("engine.sh", format!("exec '{}' gtp {player}", env!("CARGO_BIN_EXE_outflank")));
        results(&sandbox, "eval 'gtp:sh engine.sh' --vs positional --games 6 --save a.ggf")["wins"]
            .take()
    };
    assert_eq!(["random", "builtin,nodes=200", "random"].map(wins_of), [0, 6, 0]);
    assert_eq!(games_in(&sandbox, "a.ggf"), 12);
}

#[test]
fn a_file_that_was_cut_within_a_letter_stays_utf_8() {
    let (sandbox, command) =
        (Sandbox::new(), "eval greedy,name=Zoë --vs random --games 2 --save a.ggf");
    let (unbroken, whole) = (results(&sandbox, command), sandbox.read("a.ggf"));
    sandbox.write("a.ggf", &whole[..=whole.iter().rposition(|&byte| byte == 0xc3).unwrap()]);
    assert_eq!(
        [results(&sandbox, command), results(&sandbox, command)],
        [unbroken.clone(), unbroken]
    );
    assert!(String::from_utf8(sandbox.read("a.ggf")).is_ok());
}
