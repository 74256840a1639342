//! Runs and models that 0.1.0 wrote.

use std::collections::BTreeSet;

use outflank_store::{Metric, Run};

use crate::{common::assert_says, exported_opinions, opinions, train_on, unpacked};

/// The commands that began the runs of `stopped.tar.xz`, but for the flags that they share.
const STOPPED: [(&str, &str); 2] = [
    ("stopped-pattern", "standard --init first.safetensors --set learning.table_rate=0"),
    ("stopped-resnet", "resnet --set network.blocks=1 --set network.channels=16"),
];
const SHARED_FLAGS: &str = "--threads 1 --set generation.games=2 --set generation.job_games=1 \
    --set selfplay.simulations=4 --set rating.interval_games=2 --set rating.simulations=2 \
    --set storage.metrics_games=2";

#[test]
fn finished_runs_open_mean_the_same_and_are_extended() {
    let sandbox = unpacked(&["0.1.0/version1"]);
    for run in ["pattern", "resnet"] {
        assert_says(&sandbox.ok(&format!("verify {run}")), "all are intact");
        assert_eq!(sandbox.json(&format!("info {run}"))["games"], 2);
        let metrics = Run::open(&sandbox.path(run)).unwrap().metrics().unwrap();
        assert!(matches!(metrics[..], [Metric::Training(_), Metric::Rating(_)]));

        let now = opinions(&sandbox.path(&format!("{run}.safetensors")));
        let then: Vec<f32> = serde_json::from_slice(&sandbox.read(&format!("{run}.json"))).unwrap();
        assert_eq!(now.len(), then.len());
        for (now, then) in now.iter().zip(then) {
            assert!((now - then).abs() < 1e-4, "{now} was {then}");
        }
        assert_eq!(exported_opinions(&sandbox, &format!("{run}@latest")), now);

        let config = format!("{run}/config.toml");
        train_on(&sandbox, run, &config, "Resuming at 2 games, with 2 stored", 4);
        assert_eq!(exported_opinions(&sandbox, &format!("{run}@1")), now);
    }
}

#[test]
fn stopped_runs_resume_by_the_command_that_began_them_and_lose_nothing() {
    let sandbox = unpacked(&["0.1.0/stopped"]);
    for (run, arguments) in STOPPED {
        assert_says(&sandbox.ok(&format!("verify {run}")), "all are intact");
        let games = || sandbox.ok(&format!("games {run} --to transcript"));
        let metrics = || Run::open(&sandbox.path(run)).unwrap().metrics().unwrap();
        let settings = || sandbox.read(&format!("{run}/config.toml"));
        let (old_games, old_metrics, old_settings) = (games(), metrics(), settings());
        let old_opinions = exported_opinions(&sandbox, &format!("{run}@latest"));

        let arguments = format!("{arguments} {SHARED_FLAGS}");
        train_on(&sandbox, run, &arguments, "Resuming at 4 games, with 5 stored", 8);
        let new_settings = String::from_utf8(settings()).unwrap();
        // `learning.chunks` is no longer a key.
        let is_setting = |line: &&str| {
            line.contains(" = ") && !line.starts_with('#') && !line.starts_with("chunks ")
        };
        for line in String::from_utf8(old_settings).unwrap().lines().filter(is_setting) {
            assert!(new_settings.lines().any(|now| now == line), "{line} in {new_settings}");
        }
        train_on(&sandbox, run, &arguments, "Resuming at 8 games, with 8 stored", 10);

        assert!(games().starts_with(&old_games) && metrics().starts_with(&old_metrics));
        assert_eq!(exported_opinions(&sandbox, &format!("{run}@2")), old_opinions);
        assert_ne!(exported_opinions(&sandbox, &format!("{run}@latest")), old_opinions);
    }
}

#[test]
fn stored_games_read_as_they_did() {
    let sandbox = unpacked(&["0.1.0/version1", "0.1.0/stopped"]);
    // Each call is on a line that starts with `$ `, above what 0.1.0 printed.
    for section in include_str!("0.1.0/games.txt").split("\n$ ").skip(1) {
        let (call, recorded) = section.split_once('\n').unwrap();
        let printed = sandbox.ok(call);
        let now = BTreeSet::from_iter(printed.lines());
        assert_eq!(now, recorded.lines().filter(|line| !line.is_empty()).collect(), "{call}");
    }
}

#[test]
fn rate_gives_a_run_the_figures_of_the_suite_and_they_outlast_a_resume() {
    let sandbox = unpacked(&["0.1.0/version1"]);
    let figures = || sandbox.json("info pattern")["checkpoints"][1]["disc_loss"].as_f64();
    let rate = "rate pattern --games 2 --sims 0";
    let trainer = outflank_store::RunWriter::open(&sandbox.path("pattern")).unwrap();
    assert_says(&String::from_utf8(sandbox.run(rate).stderr).unwrap(), "are not stored");
    drop(trainer);
    assert_eq!(figures(), None);

    let rated = sandbox.json(rate)["players"][1]["disc_loss"].as_f64();
    assert!(rated.is_some() && figures() == rated);
    assert_says(&sandbox.ok("verify pattern"), "all are intact");
    train_on(&sandbox, "pattern", "pattern/config.toml", "Resuming at 2 games", 4);
    let metrics = Run::open(&sandbox.path("pattern")).unwrap().metrics().unwrap();
    let Metric::Rating(line) = &metrics[1] else { panic!("{metrics:?}") };
    assert_eq!([figures(), line.accuracy.map(|all| all.disc_loss.value)], [rated; 2]);
}
