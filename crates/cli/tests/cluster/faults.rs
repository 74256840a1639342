//! Whatever dies, no game is lost or counted twice: the shard has the bytes of a local run's.

use std::fs;

use crate::{
    common::assert_says,
    process::assert_silent_on,
    rig::{Rig, totals},
};

/// What a trainer says when it, and not JetStream, has had to send jobs again.
const REQUEUED: &str = "queued again";

#[test]
#[ignore = "needs nats-server"]
fn the_job_of_a_killed_worker_is_delivered_again() {
    let rig = Rig::new();
    let (mut trainer, run) = rig.trainer("run", "--worker-timeout 1");
    rig.frozen_worker("ann", &run).kill();
    trainer.says("Worker ann left");
    let _bob = rig.worker("bob");
    assert_silent_on(&rig.finish(&mut trainer), REQUEUED);
}

#[test]
#[ignore = "needs nats-server"]
fn the_job_of_a_stalled_worker_is_delivered_again_and_counted_once() {
    let rig = Rig::new();
    let (mut trainer, run) = rig.trainer("run", "--worker-timeout 1");
    let mut ann = rig.frozen_worker("ann", &run);
    let mut bob = rig.worker("bob");
    // The run gets this far only with the job that ann holds. She then wakes and hands it in too.
    trainer.says("Checkpoint  1");
    let [by_bob, _] = totals(&mut bob);
    ann.signal("CONT");
    assert_silent_on(&rig.finish(&mut trainer), REQUEUED);
    assert!(by_bob > 0 && totals(&mut ann)[0] > 0);
}

#[test]
#[ignore = "needs nats-server"]
fn a_worker_that_leaves_hands_its_job_back() {
    let rig = Rig::new();
    let (mut trainer, run) = rig.trainer("run", "--worker-timeout 3600");
    let mut ann = rig.frozen_worker("ann", &run);
    ann.signal("TERM");
    ann.signal("CONT");
    ann.ends(130);
    trainer.says("Worker ann left");
    let _bob = rig.worker("bob");
    assert_silent_on(&rig.finish(&mut trainer), REQUEUED);
}

#[test]
#[ignore = "needs nats-server"]
fn a_job_that_outlasts_the_timeout_stays_with_its_worker() {
    let rig = Rig::new();
    let flags = "--worker-timeout 1 --games 1 --set selfplay.simulations=50000 \
        --set selfplay.opening_moves=0 --set rating.work_share=0";
    let (mut trainer, _) = rig.trainer("run", flags);
    let mut workers = ["ann", "bob"].map(|name| rig.worker(name));
    trainer.ends(0);
    // One that was given the job as well would have fetched the weights.
    let mut totals = workers.each_mut().map(totals);
    totals.sort();
    assert_eq!(totals, [[0, 0], [1, 1]]);
}

fn restart_the_server(loses_its_disk: bool) -> String {
    let mut rig = Rig::new();
    let (mut trainer, run) = rig.trainer("run", "--worker-timeout 1");
    let mut worker = rig.frozen_worker("ann", &run);
    rig.server.kill();
    worker.signal("CONT");
    trainer.says("lost the NATS server");
    worker.says("lost the NATS server");
    if loses_its_disk {
        fs::remove_dir_all(rig.path("server")).unwrap();
    }
    rig.restart_server(true);
    let said = rig.finish(&mut trainer);
    assert!(rig.peer().streams().is_empty());
    said
}

#[test]
#[ignore = "needs nats-server"]
fn a_run_outlives_its_server() {
    assert_says(&restart_the_server(false), "The NATS server is back");
}

#[test]
#[ignore = "needs nats-server"]
fn a_run_outlives_its_servers_disk() {
    assert_says(&restart_the_server(true), REQUEUED);
}

#[test]
#[ignore = "needs nats-server"]
fn a_killed_trainer_resumes_with_the_same_worker_and_clears_up_after_itself() {
    let rig = Rig::new();
    rig.peer().add_stream("ORDERS");
    let (mut trainer, run) = rig.trainer("run", "");
    let worker = rig.worker("ann");
    trainer.says("Checkpoint  1");
    worker.signal("STOP");
    trainer.kill();
    let names = || rig.peer().streams().into_iter().map(|s| s.config.name).collect::<Vec<_>>();
    assert_eq!(names().iter().filter(|name| name.ends_with(&run)).count(), 3);

    let (mut trainer, _) = rig.trainer("run", "");
    worker.signal("CONT");
    assert_says(&rig.finish(&mut trainer), "Resuming at");
    assert_eq!(names(), ["ORDERS"]);
}

#[test]
#[ignore = "needs nats-server"]
fn ctrl_c_works_while_the_server_hangs_and_the_run_goes_on_without_it() {
    let rig = Rig::new();
    let (mut trainer, run) = rig.trainer("run", "");
    let mut worker = rig.frozen_worker("ann", &run);
    rig.server.signal("STOP");
    worker.signal("CONT");
    assert_says(&trainer.interrupt(), "The same command resumes");
    worker.interrupt();
    rig.finish(&mut rig.start("train tiny.toml --run run --threads 1"));
    // A finished run needs no server.
    assert_says(&rig.start("train tiny.toml --run run --nats SERVER").ends(0), "spent its budget");
}

#[test]
#[ignore = "needs nats-server"]
fn a_worker_waits_for_its_server_and_a_trainer_does_not() {
    let mut rig = Rig::new();
    rig.server.kill();
    let said = rig.start("train tiny.toml --run run --nats SERVER").ends(1);
    assert_says(&said, &format!("cannot reach the NATS server at nats://{}", rig.address));
    assert!(!rig.path("run").exists());

    let mut impatient = rig.start("worker --nats SERVER --max-idle 1");
    let mut workers = ["ann", "bob"].map(|name| rig.worker(name));
    workers.iter_mut().for_each(|worker| _ = worker.says("cannot reach"));
    workers[0].interrupt();
    assert_says(&impatient.ends(1), "error: cannot reach");
    rig.restart_server(true);
    let mut idle = rig.start("worker --nats SERVER --max-idle 1");
    workers[1].says("waits for runs");
    assert_says(&idle.ends(0), "Played 0 games");
}
