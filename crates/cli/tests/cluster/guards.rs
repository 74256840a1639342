//! Workers and trainers that are of another version, or at fault.

use outflank_rules::Square;
use outflank_store::SelfPlayGame;
use serde_json::{Value, json};

use crate::{common::assert_says, process::assert_silent_on, rig::Rig};

/// What every message of a worker begins with.
pub fn sender(version: u32, number: u32, name: &str) -> Value {
    json!({"version": version, "id": format!("{number:016x}"), "name": name})
}

pub fn parcel(mut receipt: Value, job: &Value, games: &[u8]) -> Vec<u8> {
    receipt["machine"] = json!("abacus");
    (receipt["first"], receipt["count"]) = (job["first"].clone(), job["count"].clone());
    [format!("{receipt}\n").as_bytes(), games].concat()
}

#[test]
#[ignore = "needs nats-server"]
fn a_trainer_refuses_a_worker_of_another_version_by_name() {
    let rig = Rig::new();
    let (mut trainer, run) = rig.trainer("run", "");
    let offer = rig.peer().call(&sender(2, 1, "future\u{1b}[2J"));
    let reason = "the worker has format version 2 and the trainer 1";
    assert_eq!(offer["run"], run);
    assert_says(offer["refusal"].as_str().unwrap(), reason);
    assert_says(&trainer.says("refused worker future [2J: "), reason);
    trainer.says("There are no workers");
}

#[test]
#[ignore = "needs nats-server"]
fn a_worker_refuses_a_trainer_of_another_version() {
    let rig = Rig::new();
    let peer = rig.peer();
    peer.offer(json!({"version": 2, "run": "00000000000000ab", "more": []}));
    let said = rig.worker("ann").ends(2);
    assert_says(&said, "error: worker ann cannot play for run 00000000000000ab");
    assert_says(&said, "the worker has format version 1 and the trainer 2");
}

#[test]
#[ignore = "needs nats-server"]
fn bad_games_are_never_stored_and_their_jobs_are_played_again() {
    let rig = Rig::new();
    let (peer, (mut trainer, run)) = (rig.peer(), rig.trainer("run", ""));
    let illegal = SelfPlayGame::opening(&[Square::wrapping(0)]);
    let illegal = SelfPlayGame::encode_list(&vec![illegal; 4]);
    let faults = [
        ("illegal", illegal.clone(), "not a legal, finished game"),
        ("few", SelfPlayGame::encode_list(&[]), "not a list of 4 games"),
        ("long", [illegal.clone(), vec![0; 100_000]].concat(), "too long for 4 games"),
        ("cut", illegal[..20].to_vec(), "unreadable"),
    ];
    for (number, (name, games, cause)) in (0..).zip(faults) {
        let mut sender = sender(1, number, name);
        peer.publish(&run, "games", parcel(sender.clone(), &peer.take_job(&run), &games));
        assert_says(&trainer.says(&format!("refused worker {name}: ")), cause);
        (sender["machine"], sender["threads"]) = (json!("abacus"), json!(1));
        assert_says(peer.call(&sender)["refusal"].as_str().unwrap(), cause);
    }
    peer.publish(&run, "games", vec![0xff; 100]);
    trainer.says("dropped games that name no worker");

    let _worker = rig.worker("ann");
    assert_silent_on(&rig.finish(&mut trainer), "abacus");
}

#[test]
#[ignore = "needs nats-server"]
fn a_job_that_is_taken_and_never_played_is_queued_again() {
    let rig = Rig::new();
    let (mut trainer, run) = rig.trainer("run", "");
    rig.peer().take_job(&run);
    let _worker = rig.worker("ann");
    assert_says(&rig.finish(&mut trainer), "1 job went missing");
}

#[test]
#[ignore = "needs nats-server"]
fn a_worker_refuses_a_job_outside_the_limits_of_a_config_and_tells_the_trainer() {
    let rig = Rig::new();
    let (peer, (mut trainer, run)) = (rig.peer(), rig.trainer("run", "--games 4"));
    let mut job = peer.take_job(&run);
    job["selfplay"]["batch_games"] = json!(0);
    peer.publish(&run, "jobs", job.to_string().into());
    let cause = "selfplay.batch_games must be a whole number";
    assert_says(&rig.worker("ann").ends(2), cause);
    assert_says(&trainer.says("refused worker ann: "), cause);
}
