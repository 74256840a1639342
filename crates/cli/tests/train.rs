//! The main job on the real binary: train, look, export, play.

mod common;

use common::Sandbox;
use serde_json::Value;

fn score(sandbox: &Sandbox, player: &str, opponent: &str) -> f64 {
    let result = sandbox.json(&format!("eval {player},sims=50 --vs {opponent} --games 100"));
    result["matches"][0]["score"].as_f64().unwrap()
}

fn metrics(sandbox: &Sandbox, run: &str, kind: &str) -> Vec<Value> {
    let text = String::from_utf8(sandbox.read(&format!("{run}/metrics.jsonl"))).unwrap();
    let lines = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    lines.filter(|line| line["kind"] == kind).collect()
}

#[test]
fn a_short_run_learns_to_beat_a_baseline_that_it_lost_to() {
    let sandbox = Sandbox::new();
    let closing = sandbox.ok("train smoke --games 6000");
    let (before, after) = (
        score(&sandbox, "runs/smoke@0", "positional"),
        score(&sandbox, "runs/smoke", "positional"),
    );
    assert!(before < 0.3 && after > 0.7, "{before} untrained, {after} trained");

    let ratings = metrics(&sandbox, "runs/smoke", "rating");
    let last = ratings.last().unwrap();
    let baseline = |line: &Value| line["baselines"]["positional"].as_f64().unwrap();
    assert!(baseline(last) > 0.5 && baseline(last) > baseline(&ratings[0]), "{last}");
    assert!(last["elo_low"].as_f64().unwrap() > 0.0, "{last}");
    let info = sandbox.json("info runs/smoke");
    assert_eq!((&info["best"], &info["trend"]), (&last["best"], &"still_gaining".into()));
    assert!(
        closing.contains("still gaining")
            && sandbox.ok("info runs/smoke").contains("still gaining")
    );
    let [.., before, newest] = &info["checkpoints"].as_array().unwrap()[..] else { panic!() };
    let elo = |rating: &Value| rating["elo"].as_f64().unwrap();
    assert!((elo(&newest["rating"]) - elo(&before["rating"]) - elo(&newest["gain"])).abs() < 1e-6);
    assert_eq!(newest["gain"]["elo"], last["gain"]);
}

#[test]
fn the_bare_policy_of_a_minimal_config_is_not_wiped_out() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "budget.games = 6000");
    sandbox.ok("train mine.toml");
    let result = sandbox.json("eval runs/mine@latest,sims=0 --vs greedy --games 400");
    assert!(result["matches"][0]["score"].as_f64().unwrap() > 0.93, "{result}");
}

#[test]
fn the_commands_that_training_ends_with_work() {
    let sandbox = Sandbox::new();
    let output = sandbox.run("train smoke --games 100 --run \"my run's folder\"");
    assert!(output.status.success());
    assert!(!output.stderr.contains(&0x1b), "progress off a terminal is plain lines");
    let closing = String::from_utf8(output.stdout).unwrap();
    for verb in ["eval", "play", "export"] {
        let arguments =
            closing.lines().find_map(|line| Some(&line[line.find(&format!(" {verb} "))?..]));
        let brief = if verb == "eval" { "--games 2 --vs random" } else { "" };
        sandbox.ok(&format!("{} {brief}", arguments.expect(verb)));
    }
    assert_eq!(sandbox.json("info model.safetensors")["kind"], "model");
}

#[test]
fn info_metrics_and_the_export_tell_the_same_story() {
    let sandbox = Sandbox::new();
    sandbox.ok("train smoke --games 300 --seed 5 --set selfplay.simulations=8");
    let run = "runs/smoke-selfplay.simulations=8-seed5";
    let info = sandbox.json(&format!("info {run}"));
    let last = metrics(&sandbox, run, "training").pop().unwrap();
    assert_eq!((&info["games"], &info["finished"]), (&300.into(), &true.into()));
    for key in ["games", "positions", "simulations", "samples"] {
        assert_eq!(info[key], last[key], "{key}");
    }
    let per_move = info["simulations"].as_f64().unwrap() / info["positions"].as_f64().unwrap();
    assert!((6.0..=8.0).contains(&per_move), "{per_move}");

    sandbox.ok(&format!("export {run}@latest --out a.safetensors"));
    sandbox.ok("export a.safetensors --out b.safetensors");
    assert!(sandbox.read("a.safetensors") == sandbox.read("b.safetensors"));
    assert_eq!(sandbox.json("info b.safetensors")["games"], 300);
}

#[test]
fn a_budget_in_minutes_ends_the_run() {
    let sandbox = Sandbox::new();
    // So much rating that the time all but surely runs out in a match.
    let rating = "--set rating.interval_games=8 --set rating.work_share=10";
    let small = "--set generation.games=8 --set storage.metrics_games=100000";
    sandbox.ok(&format!("train smoke --minutes 0.01 --run runs/smoke {rating} {small}"));
    let info = sandbox.json("info runs/smoke");
    assert!(info["finished"] == true && info["seconds"].as_f64().unwrap() >= 0.6, "{info}");
    let last = metrics(&sandbox, "runs/smoke", "training").pop();
    assert_eq!(last.map_or(0.into(), |line| line["games"].clone()), info["games"]);
}

#[test]
fn bad_configs_paths_and_models_are_refused_and_leave_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.txt", "not a model");
    for (arguments, cause) in [
        ("train quik", "smoke, quick"),
        ("train notes.txt", "notes.txt:1"),
        ("train smoke --set selfplay.simulation=8", "selfplay.simulations"),
        ("train smoke --games 0", "budget.games"),
        ("train smoke --minutes nan", "budget.minutes"),
        ("train smoke --games 5 --minutes 1", "cannot be used with"),
        ("train smoke --run notes.txt/run", "notes.txt"),
        ("train smoke --run .", "not a training run"),
        ("train smoke --init notes.txt", "notes.txt"),
        ("export nowhere --out m.safetensors", "nowhere"),
        ("export notes.txt --out m.safetensors", ".safetensors"),
        ("export notes.txt --out m.bin", "m.bin"),
        ("info .", "not a training run"),
        ("bench --config nowhere", "nowhere"),
        ("perft 99", "99"),
        ("solve notes.txt", "notes.txt"),
    ] {
        sandbox.refuses(arguments, cause);
    }
}

#[cfg(unix)]
#[test]
fn a_name_can_neither_command_the_terminal_nor_spoil_a_hint() {
    let sandbox = Sandbox::new();
    let name = "a!\x1b[2J\u{9b}\r";
    for command in ["train smoke --games 1 --run", "prune", "info", "verify", "export --out m.bin"]
    {
        let output = sandbox.command(command).arg(name).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!text.contains(['\x1b', '\u{9b}', '\r']), "{text:?}");
        if command.starts_with("train") {
            assert!(text.contains(r" eval $'./a!\x1b[2J\xc2\x9b\r'"), "{text}");
        }
    }
}
