//! Workers change nothing but who does the work.

use outflank_mcts::Uniform;
use outflank_store::SelfPlayGame;
use outflank_trainer::{Config, Job};

use crate::{
    common::assert_says,
    guards::{parcel, sender},
    process::assert_silent_on,
    rig::{LOCAL, Rig, local, totals},
};

#[test]
#[ignore = "needs nats-server"]
fn a_worker_gives_the_bytes_of_a_local_run_and_fetches_each_set_of_weights_once() {
    let rig = Rig::new();
    let (mut trainer, _) = rig.trainer("run", "");
    trainer.says("There are no workers");
    let mut worker = rig.start("worker --nats nats://SERVER --threads 3 --name ann");
    let said = rig.finish(&mut trainer);
    assert_eq!(totals(&mut worker), [96, 5]);

    assert_says(&said, "Worker ann joined with 3 threads");
    assert_silent_on(&said, "warning");
    let row: Vec<_> = trainer.says("\nann ").split_whitespace().map(str::to_owned).collect();
    assert_eq!(row[..2], ["3", "96"]);
    assert!(row[2].parse::<f64>().unwrap() > 0.0);
    assert_eq!(rig.json("info run")["repeatable"], true);
    assert!(rig.peer().streams().is_empty());
}

#[test]
#[ignore = "needs nats-server"]
fn several_workers_keep_to_the_configs_lag_and_publications() {
    let (rig, flags) = (Rig::new(), "--set generation.lag=2 --set generation.publish_every=2");
    let (mut trainer, _) = rig.trainer("run", flags);
    let mut workers = ["ann", "bob", "cy"].map(|name| rig.worker(name));
    trainer.ends(0);
    let totals = workers.each_mut().map(totals);
    assert_eq!(totals.iter().map(|[games, _]| games).sum::<u64>(), 96);
    assert!(totals.iter().all(|&[_, sets]| sets <= 2), "{totals:?}");
    assert_eq!(rig.outcome("run"), local(flags));
    assert_ne!(rig.outcome("run"), *LOCAL);
}

#[test]
#[ignore = "needs nats-server"]
fn imports_and_a_teacher_stay_with_the_trainer_and_workers_play_the_rest() {
    let rig = Rig::new();
    rig.write("games.txt", "d3c3b3d2e1d6d7e3f4\n".repeat(3));
    let source = rig.path("games.txt");
    let flags = format!("--from {source:?} --init builtin --set distillation.games=35");
    let (mut trainer, _) = rig.trainer("run", &flags);
    let mut worker = rig.worker("ann");
    trainer.ends(0);
    assert_eq!(totals(&mut worker)[0], 96 - 3 - 35);
    assert_eq!(rig.outcome("run"), local(&flags));
}

#[test]
#[ignore = "needs nats-server"]
fn two_runs_share_a_server_and_a_worker() {
    let rig = Rig::new();
    let (mut first, _) = rig.trainer("run", "");
    let (mut second, _) = rig.trainer("other", "--seed 2 --games 48");
    let mut worker = rig.worker("ann");
    assert_silent_on(&(rig.finish(&mut first) + &second.ends(0)), "warning");
    assert_eq!(rig.outcome("other"), local("--seed 2 --games 48"));
    assert_eq!(totals(&mut worker), [96 + 48, 5 + 2]);
}

#[test]
#[ignore = "needs nats-server"]
fn another_type_of_machine_marks_the_run_for_good() {
    let rig = Rig::new();
    let (peer, (mut trainer, run)) = (rig.peer(), rig.trainer("run", "--games 8"));
    let job = peer.take_job(&run);
    let games = Job { seed: 1, games: 0..4, config: Config::default().selfplay };
    let games = SelfPlayGame::encode_list(&games.play(&Uniform, || false).unwrap());
    peer.publish(&run, "games", parcel(sender(1, 1, "bob"), &job, &games));
    let _worker = rig.worker("ann");
    assert_says(&trainer.ends(0), "(abacus), so the run is marked as not repeatable");
    rig.ok("train tiny.toml --run run --games 12");
    let info = rig.json("info run");
    assert_eq!(info["repeatable"], false);
    assert_eq!(info["machines"].as_array().unwrap().len(), 2);
    assert_says(&rig.ok("info run"), "Not repeatable");
}
