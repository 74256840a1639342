//! Series of runs, and pruning them.

use crate::{
    common::assert_says,
    rig::{CTRL_C, KILL, Rig, TINY, TRAIN, UNBROKEN, ended},
};

#[test]
fn each_seed_of_a_list_gets_the_run_that_it_would_by_itself_and_the_list_resumes() {
    let rig = Rig::new();
    ended(&rig.train_until("--seed 2,1,3", "write seed1/games 7", CTRL_C), 130);
    assert!(!rig.path("run/seed3").exists());
    let said = rig.said(&format!("{TRAIN} --seed 2,1"), 0);
    assert_says(&said, "has spent its budget");
    assert_says(&said, "Resuming at 16 games");
    assert_eq!(rig.export("run/seed1"), UNBROKEN.models[0]);
    assert_eq!(rig.json("info run/seed2")["config"]["seed"], 2);

    rig.ok(&format!("{TRAIN} --seed 3 --games 1"));
    assert_eq!(rig.json("info run/seed3")["config"]["seed"], 3);

    rig.refuses("train tiny.toml --seed 1,2,1", "1 twice");
    rig.refuses("train run/seed1 --seed 1,2", "it is one run");
    // The second seed's run cannot take this, so the first is not begun.
    rig.refuses(&format!("{TRAIN} --seed 4,1 --set replay.reuse=2"), "replay.reuse");
}

#[test]
fn a_sweep_stops_at_ctrl_c_and_resumes_as_a_whole() {
    let (rig, sweep) = (Rig::new(), "--sweep selfplay.simulations=2,4,6 --json");
    let stopped = rig.train_until(sweep, "write simulations=4/seed1/games 7", CTRL_C);
    ended(&stopped, 130);
    let runs = &serde_json::from_slice::<serde_json::Value>(&stopped.stdout).unwrap()["runs"];
    assert_eq!([&runs[0]["state"], &runs[1]["state"]], ["finished", "unfinished"]);
    assert!(!rig.path("run/selfplay.simulations=6").exists());
    assert_says(&rig.said(&format!("{TRAIN} {sweep}"), 0), "Resuming at 16 games");
    assert_eq!(rig.export("run/selfplay.simulations=4/seed1"), UNBROKEN.models[0]);
    assert_eq!(rig.json("info run/selfplay.simulations=6/seed1")["finished"], true);
}

#[test]
fn a_glob_tells_the_runs_of_a_variant_from_those_of_its_baseline() {
    let rig = Rig::new();
    let train = "train tiny.toml --games 1";
    rig.ok(&format!("{train} --seed 1,2"));
    rig.ok(&format!("{train} --seed 1,2 --set replay.lambda=1"));
    let said = rig.said(&format!("{train} --seed 2 --set replay.lambda=1"), 0);
    assert_says(&said, "spent its budget");
    let folders = rig.path("runs").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let mut folders = Vec::from_iter(folders);
    folders.sort();
    let variant = ["tiny-replay.lambda=1-seed1", "tiny-replay.lambda=1-seed2"];
    assert_eq!(folders, [variant, ["tiny-seed1", "tiny-seed2"]].concat());
}

#[test]
fn configs_of_one_name_each_get_a_run_and_find_it_again() {
    let rig = Rig::new();
    let configs = [("e1", "config", 0.25), ("e2", "e2_config", 0.5), ("old/e2", "", 0.75)];
    let write = |folder: &str, lambda: f64| {
        std::fs::create_dir_all(rig.path(folder)).unwrap();
        rig.write(&format!("{folder}/config.toml"), format!("replay.lambda = {lambda}\n{TINY}"));
    };
    for (folder, _, lambda) in configs {
        write(folder, lambda);
        let said = rig.said(&format!("train {folder}/config.toml --games 1"), 0);
        assert_eq!(said.contains("another config"), folder != "e1", "{said}");
    }
    for (folder, run, lambda) in &configs[..2] {
        assert_eq!(rig.json(&format!("info runs/{run}"))["config"]["replay"]["lambda"], *lambda);
        write(folder, 1.0);
        let said = rig.said(&format!("train ./{folder}/config.toml --games 2"), 0);
        assert_says(&said, &format!("replay.lambda: {lambda} -> 1.0"));
    }
    assert_eq!(rig.path("runs").read_dir().unwrap().count(), 3);
}

#[test]
fn pruning_says_what_goes_and_leaves_a_run_that_is_intact_but_cannot_be_extended() {
    let rig = Rig::stopped();
    rig.refuses("prune run --yes", "has not finished");
    rig.finish();
    let before = rig.contents();
    let said = rig.ok("prune run");
    for part in ["all its games", "2 snapshots", "cannot be extended", "Nothing was deleted"] {
        assert_says(&said, part);
    }
    assert_eq!(rig.contents(), before);

    assert_says(&rig.ok("prune run --yes"), "Freed ");
    assert!(rig.files("games", "").is_empty() && rig.files("snapshots", "").is_empty());
    assert!(rig.files("checkpoints", "").len() <= 2);
    let outcome = rig.outcome();
    assert_eq!((outcome.models, &outcome.metrics), (UNBROKEN.models, &UNBROKEN.metrics));
    assert_says(&rig.ok("prune run --yes"), "nothing to prune");
    assert_says(&rig.said(TRAIN, 0), "has spent its budget");
    rig.refuses("train run --games 200", "has been pruned, so it cannot be extended");
    rig.ok("report run --out report.html");
    rig.ok("train tiny.toml --run next --init run --games 1");
}

#[test]
fn pruning_needs_the_checkpoints_that_stay_and_survives_a_kill() {
    let rig = Rig::stopped();
    rig.finish();
    let last = rig.files("checkpoints", "").pop().unwrap();
    let intact = rig.read(&last);
    rig.flip(&last);
    rig.refuses("prune run --yes", &last);
    rig.write(&last, intact);

    // The status has been renamed into place, and no file has been deleted.
    let killed = rig.with_fault("prune run --yes", "sync run 5", KILL).output().unwrap().status;
    assert!(!killed.success() && rig.json("info run")["pruned"] == true);
    rig.ok("verify run");
    assert_says(&rig.ok("prune run --yes"), "2 snapshots");
    assert_eq!(rig.outcome().models, UNBROKEN.models);
}
