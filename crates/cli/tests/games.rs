//! `outflank games`.

mod common;

use std::{env, process::Command};

use common::{Sandbox, public_data};

const GAMES: &str = "d3c3b3d2e1d6d7e3f4\nd3c3b3b2f5a3a1c1e3\nf5d6\n";

#[test]
fn games_survive_every_format_whatever_their_file_is_called() {
    let sandbox = Sandbox::new();
    sandbox.write("a", GAMES.to_uppercase());
    sandbox.ok("games a --to pgn --out b.ggf");
    sandbox.ok("games b.ggf --to ggf --out c.txt");
    assert_eq!(sandbox.ok("games c.txt --to transcript"), GAMES);
    assert_eq!(sandbox.ok("games c.txt --to transcript --range 1..2"), "d3c3b3b2f5a3a1c1e3\n");
    assert_eq!(sandbox.converse("games - --to transcript --range 2..", GAMES), "f5d6\n");
}

#[test]
fn a_bad_game_is_named_and_the_others_are_written() {
    let sandbox = Sandbox::new();
    let other_start = "BO[8 ---------------------------O*------***-------------------------- O]";
    sandbox.write("a.ggf", format!("(;B[f5];)\n(;B[f5]W[a1];)\n(;{other_start};)\n(;B[d3];)"));
    let output = sandbox.run("games a.ggf --to transcript");
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &b"f5\nd3\n"[..]));
    for part in ["line 2, game 2, move 2: a1 flips no disc", "game 3: it does not", "2 of 4 games"]
    {
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn bad_input_is_refused_and_leaves_no_file() {
    let sandbox = Sandbox::new();
    sandbox.write("good", GAMES);
    sandbox.write("bad", "f5a1\n");
    sandbox.write("empty", "");
    sandbox.write("zipped", b"\x1f\x8b\x08\0\0\0");
    for (arguments, cause) in [
        ("missing --out x", "missing: No such file"),
        ("bad --out x", "no game could be read"),
        ("empty --out x", "it holds no game"),
        ("zipped --out x", "unpack it"),
        (". --out x", "not a training run"),
        ("good --out x --range 3..9", "no game in that range"),
        ("good --range 2..1", "A below B"),
        ("good --out ./good", "it is the input"),
        ("good --out nowhere/x", "cannot create it"),
    ] {
        sandbox.refuses(&format!("games {arguments} --to pgn"), cause);
    }
    assert_eq!(sandbox.read("good"), GAMES.as_bytes());
}

#[test]
fn an_encoding_may_be_named() {
    let sandbox = Sandbox::new();
    sandbox.write("a.pgn", b"[Black \"Dvo\xf8\xe1k\"]\n1. f5\n");
    assert!(sandbox.ok("games a.pgn --to ggf --encoding latin2").contains("PB[Dvořák]"));
    let said = String::from_utf8(sandbox.run("games a.pgn --to ggf").stderr).unwrap();
    assert!(said.contains("a guess") && said.contains("--encoding"), "{said}");
    sandbox.refuses("games a.pgn --to ggf --encoding latin0", "WHATWG label");
}

#[test]
#[cfg(unix)]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.write("many", GAMES.repeat(1000));
    sandbox.write("out", "precious");
    let mut limited = Command::new("sh");
    limited.args(["-c", "ulimit -f 8; exec \"$0\" games many --to pgn --out out"]);
    let output = limited.arg(env!("CARGO_BIN_EXE_outflank")).current_dir(sandbox.path("")).output();
    let output = output.unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("cannot write to out"));
    assert_eq!(sandbox.read("out"), b"precious");
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 2);
}

#[test]
#[cfg(unix)]
fn output_goes_through_links_and_into_devices() {
    let sandbox = Sandbox::new();
    sandbox.write("a", GAMES);
    sandbox.write("target", "old");
    std::os::unix::fs::symlink("target", sandbox.path("link")).unwrap();
    sandbox.ok("games a --to transcript --out link");
    assert_eq!(sandbox.read("target"), GAMES.as_bytes());
    assert_eq!(sandbox.ok("games a --to transcript --out /dev/stdout"), GAMES);
}

#[test]
fn a_run_gives_its_games_and_names_its_damage() {
    let sandbox = Sandbox::new();
    sandbox.ok("train smoke --games 128 --run run");
    let all = sandbox.ok("games run --to transcript");
    let games = outflank_records::transcript::parse_list(&all).unwrap();
    assert!(games.len() == 128 && games.iter().all(|game| game.is_over()));
    assert!(
        sandbox.ok("games run --to transcript --range 100..").lines().eq(all.lines().skip(100))
    );

    let shard = "run/games/000000000000.shard";
    let mut bytes = sandbox.read(shard);
    bytes[100] ^= 1;
    sandbox.write(shard, bytes);
    let output = sandbox.run("games run --to transcript");
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("it is damaged"));
    assert!(!output.stdout.is_empty() && all.as_bytes().ends_with(&output.stdout));
}

#[test]
#[ignore = "needs numpy in OUTFLANK_TEST_PYTHON"]
fn numpy_loads_the_training_data() {
    let sandbox = Sandbox::new();
    // Extended, so that its second generation is short.
    sandbox.ok("train smoke --games 100 --run run");
    sandbox.ok("train smoke --games 200 --run run");
    sandbox.ok("games run --to npz --out run.npz");
    sandbox.ok("games run --to transcript --out run.txt");
    sandbox.write("few.txt", GAMES);
    sandbox.write("few.npz", sandbox.run("games few.txt --to npz").stdout);
    let python = env::var_os("OUTFLANK_TEST_PYTHON").expect("OUTFLANK_TEST_PYTHON is set");
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/check_npz.py");
    let status = Command::new(python).arg(script).current_dir(sandbox.path("")).status();
    assert!(status.unwrap().success());
}

#[test]
#[ignore = "needs OUTFLANK_TEST_DATA"]
fn wthor_and_pgn_give_the_same_moves() {
    let convert = |name: &str, to: &str| {
        Sandbox::new().ok(&format!("games '{}' --to {to}", public_data(name).display()))
    };
    let moves = convert("wthor/wth_1980.wtb", "transcript");
    assert_eq!(moves.lines().count(), 160);
    assert_eq!(moves, convert("wthor/WTH_1980.pgn", "transcript"));
    assert!(!convert("wthor/wth_1980.wtb", "pgn").contains("[Event \"?\"]"));
}
