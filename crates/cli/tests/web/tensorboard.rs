//! The event files.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
};

use serde_json::{Value, json};

use crate::{
    common::Sandbox,
    rig::{TRAIN, list, metrics, synthesize, trained},
};

fn events(run: &str, number: u32) -> String {
    format!("{run}/events.out.tfevents.{number:06}.outflank")
}

#[test]
fn after_stops_and_rewinds_the_events_are_those_of_an_unbroken_run() {
    let sandbox = Sandbox::new();
    synthesize(&sandbox, "unbroken", 0, 9);
    for (kept, lines) in [(0, 3), (3, 7), (4, 9)] {
        synthesize(&sandbox, "run", kept, lines);
    }
    assert_eq!(sandbox.read(&events("run", 1)), b"");
    assert_eq!(sandbox.read(&events("run", 2)), sandbox.read(&events("unbroken", 1)));
}

#[test]
fn verify_blames_damage_and_training_restores_a_file_that_is_damaged_or_gone() {
    let sandbox = trained();
    let intact = sandbox.read(&events("run", 1));
    let mut flipped = intact.clone();
    flipped[100] ^= 1;
    for damaged in [&intact[..intact.len() - 1], &flipped] {
        sandbox.write(&events("run", 1), damaged);
        let output = sandbox.run("verify run");
        let said = String::from_utf8_lossy(&output.stdout);
        assert!(!output.status.success() && said.contains(&events("run", 1)), "{said}");
    }
    sandbox.ok(&format!("{TRAIN} --games 128"));
    assert_eq!(sandbox.read(&events("run", 2)), intact);
    for number in [1, 2] {
        fs::remove_file(sandbox.path(&events("run", number))).unwrap();
    }
    sandbox.ok("verify run");
    sandbox.ok(&format!("{TRAIN} --games 128"));
    assert_eq!(sandbox.read(&events("run", 1)), intact);
}

/// Each line's games, seconds and value.
fn expected(lines: &[Value], pointer: &str) -> Value {
    let value = |line: &Value| f64::from(line.pointer(pointer).unwrap().as_f64().unwrap() as f32);
    lines.iter().map(|line| json!([line["games"], line["seconds"], value(line)])).collect()
}

#[test]
#[ignore = "needs OUTFLANK_TEST_PYTHON, with tensorboard"]
fn tensorboard_reads_the_metrics_and_follows_a_rewind_while_it_runs() {
    let sandbox = trained();
    let python = std::env::var_os("OUTFLANK_TEST_PYTHON").expect("OUTFLANK_TEST_PYTHON is set");
    let mut reader = Command::new(python)
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/web/read_events.py"))
        .arg(sandbox.path("run"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut answers = BufReader::new(reader.stdout.take().unwrap()).lines();
    let mut check = || {
        writeln!(reader.stdin.as_mut().unwrap()).unwrap();
        let read: Value = serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
        let (scalars, running) = (&read["fresh"], &read["running"]);
        assert_eq!(scalars, running);
        let [training, ratings] = ["training", "rating"].map(|kind| metrics(&sandbox, kind));
        let tags = [
            ("loss/margin_error", &training, "/margin_error"),
            ("loss/policy", &training, "/policy_loss"),
            ("loss/wdl", &training, "/wdl_loss"),
            ("selfplay/variety", &training, "/variety"),
            ("learning/rate_share", &training, "/rate_share"),
            ("learning/window_games", &training, "/window_games"),
            ("rating/elo", &ratings, "/elo"),
            ("rating/elo_low", &ratings, "/elo_low"),
            ("rating/elo_high", &ratings, "/elo_high"),
            ("rating/gain", &ratings, "/gain"),
            ("suite/disc_loss", &ratings, "/disc_loss"),
            ("suite/best_move_rate_low", &ratings, "/best_move_rate_low"),
            ("suite/value_error", &ratings, "/value_error"),
            ("baseline/positional", &ratings, "/baselines/positional"),
        ];
        for (tag, lines, pointer) in tags {
            assert_eq!(scalars[tag], expected(lines, pointer), "{tag}");
        }
        let speed = 32.0 / training[0]["seconds"].as_f64().unwrap();
        assert_eq!(scalars["speed/games_per_s"][0][2], f64::from(speed as f32));
        Vec::from_iter(list(&scalars["loss/wdl"]).iter().map(|point| point[0].as_u64().unwrap()))
    };
    assert_eq!(check(), [32, 64, 96, 128]);

    // Lines that no snapshot records, as a kill leaves them.
    let lines = sandbox.json("info run")["saved"]["metrics_lines"].as_u64().unwrap();
    synthesize(&sandbox, "run", lines, lines + 2);
    assert_eq!(check().len(), 6);
    sandbox.ok(&format!("{TRAIN} --games 192"));
    assert_eq!(check(), [32, 64, 96, 128, 160, 192]);
    drop(reader.stdin.take());
    assert!(reader.wait().unwrap().success());
}
