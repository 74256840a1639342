//! `outflank gtp`, and outside engines in matches.
#![cfg(unix)]

mod common;

use std::{
    io::Write,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use common::Sandbox;
use serde_json::Value;

const OUTFLANK: &str = env!("CARGO_BIN_EXE_outflank");

/// Writes `engine.sh`: a wrapper that forks, passes requests on to `outflank gtp`, and runs
/// `fault` in place of its fourth game's first move. All its processes are listed in `pids`.
fn with_engine(fault: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let script = format!(
        r#"sleep 600 >/dev/null 2>&1 &
        echo $$ $! >> pids
        exec 3>&1
        games=0
        while read -r line; do
            case $games,$line in
                *clear_board) games=$((games + 1));;
                4,genmove*) touch faulty; {fault};;
            esac
            echo "$line"
        done | '{OUTFLANK}' gtp greedy"#
    );
    sandbox.write("engine.sh", script);
    sandbox
}

fn wait_until(what: &str, happened: impl Fn() -> bool) {
    let poll = |_| {
        thread::sleep(Duration::from_millis(10));
        happened()
    };
    assert!((0..6000).any(poll), "waited in vain until {what}");
}

fn assert_three_games_kept_and_no_process(sandbox: &Sandbox) {
    assert_eq!(String::from_utf8(sandbox.read("games.txt")).unwrap().lines().count(), 3);
    for pid in String::from_utf8(sandbox.read("pids")).unwrap().split_whitespace() {
        wait_until("the engine's processes ended", || {
            let state =
                Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
            matches!(state.trim_ascii(), [] | [b'Z', ..])
        });
    }
}

const MATCH: &str = "eval random --games 20 --threads 1 --save games.txt --json --vs";

#[test]
fn gtp_answers_on_standard_output_and_ends_with_its_input() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("gtp alphabeta,depth=2");
    let mut engine = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    engine.stdin.take().unwrap().write_all(b"1 name\n\xff\nplay b f5\ngenmove w").unwrap();
    let output = engine.wait_with_output().unwrap();
    let replies = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success());
    assert!(replies.starts_with("=1 Outflank\n\n? unknown command\n\n= \n\n= "), "{replies}");
}

#[test]
fn a_network_plays_the_same_games_through_gtp() {
    let sandbox = Sandbox::new();
    sandbox.ok("train smoke --games 128 --run run");
    let games = |player: &str| {
        sandbox.ok(&format!("eval {player} --vs random --games 20 --save games.txt"));
        sandbox.take("games.txt")
    };
    let outside = format!("\"gtp,cwd=run:'{OUTFLANK}' gtp .,sims=16,exact=4\"");
    assert_eq!(games(&outside), games("run,sims=16,exact=4"));
}

#[test]
fn a_faulty_engine_is_named_and_the_finished_games_are_kept() {
    for (fault, options, cause) in [
        ("sleep 600", ",timeout=2", "it did not answer `genmove black` within 2s"),
        ("exit", "", "before answering `genmove black`"),
        (r"printf '= d4\n\n' >&3; continue", "", "it played an illegal move: d4 is taken"),
    ] {
        let sandbox = with_engine(fault);
        let output = sandbox.run(&format!("{MATCH} 'gtp{options}:sh engine.sh'"));
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{message}");
        assert!(
            ["sh engine.sh", cause, "the game so far: "].iter().all(|part| message.contains(part)),
            "{message}"
        );
        let document: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(document["matches"][0]["ending"], "failed");
        assert_three_games_kept_and_no_process(&sandbox);
    }
}

#[test]
fn time_suspended_is_charged_to_neither_a_time_out_nor_a_clock() {
    // The engine suspends the match for longer than it is allowed, and then answers.
    let suspend = "mkdir once && kill -s STOP $PPID && sleep 4 && kill -s CONT $PPID && sleep 0.1";
    for opponent in ["'gtp,timeout=3:sh engine.sh'", "'gtp:sh engine.sh' --clock 3+60"] {
        let sandbox = with_engine(suspend);
        let result = &sandbox.json(&format!("eval random --games 4 --threads 1 --vs {opponent}"));
        let result = &result["matches"][0];
        assert!(result["ending"] == "complete" && result["opponent_time_losses"] == 0, "{result}");
        assert!(sandbox.path("once").exists());
    }
}

#[test]
fn no_signal_leaves_a_process_behind() {
    for (signal, code) in [("INT", Some(130)), ("TERM", Some(130)), ("KILL", None)] {
        let sandbox = with_engine("sleep 600");
        let mut command = sandbox.command(&format!("{MATCH} 'gtp:sh engine.sh'"));
        let mut outflank = command.stdout(Stdio::null()).spawn().unwrap();
        wait_until("the engine hung", || {
            sandbox.path("faulty").exists()
                && sandbox.read("games.txt").split(|&b| b == b'\n').count() > 3
        });
        Command::new("sh")
            .args(["-c", &format!("kill -s {signal} {}", outflank.id())])
            .status()
            .unwrap();
        assert_eq!(outflank.wait().unwrap().code(), code);
        assert_three_games_kept_and_no_process(&sandbox);
    }
}

#[test]
fn positions_are_set_over_nboard_and_cannot_be_over_gtp() {
    let sandbox = Sandbox::new();
    let position = "---------------------------OX------XXX-------------------------- O";
    sandbox.write("p.obf", format!("{position}; D6:+0; F6:+0; F4:-6;"));
    sandbox.write(
        "nboard.sh",
        "while read -r verb rest; do case $verb in ping) echo pong $rest;; go) echo === F4//0;; esac; done",
    );
    assert_eq!(
        sandbox.json("eval 'nboard,depth=2:sh nboard.sh' --positions p.obf")["mean_disc_loss"],
        6.0
    );
    let arguments = format!("eval \"gtp:'{OUTFLANK}' gtp random\" --positions p.obf");
    sandbox.refuses(&arguments, "a GTP engine cannot be given a position");
}

#[test]
#[ignore = "needs /usr/games/gtp-rhino, from Debian's package grhino"]
fn grhino_beats_greedy() {
    let document =
        Sandbox::new().json("eval 'gtp:/usr/games/gtp-rhino -l 1 -b 0' --vs greedy --games 10");
    assert!(document["matches"][0]["score"].as_f64() > Some(0.7));
}
