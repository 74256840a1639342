//! `kill -9` at any moment, then the same command.

use outflank_arena::derive_seed;

use crate::{
    common::assert_says,
    rig::{KILL, Rig, TRAIN},
};

/// Checks what a kill has left, and returns how the next start must report it.
fn inspect(rig: &Rig) -> String {
    rig.ok("verify run");
    format!("Resuming at {} games, with {} stored", rig.snapshot_games(), rig.stored_games())
}

#[test]
fn a_kill_inside_any_write_loses_no_stored_game() {
    let moments = [
        "write .shard 3",
        "write metrics.jsonl 2",
        "write 0002.safetensors 1",
        "rename 0002.safetensors 1",
        "write status.json 2",
        "write .snapshot 5",
        // The last snapshot is in place, but the status does not say so yet.
        "sync run/snapshots 2",
    ];
    for moment in moments {
        let rig = Rig::stopped();
        rig.kill("", moment);
        assert!(rig.snapshot_games() >= 32 && rig.stored_games() >= 48, "{moment}");
        let resuming = inspect(&rig);
        let finished = rig.snapshot_games() == 96;
        let said = rig.finish();
        assert_says(&said, if finished { "has spent its budget" } else { &resuming });
        assert!(!said.contains("warning"), "{moment}: {said}");
        assert_eq!(rig.files("snapshots", "").len(), 2, "{moment}");
    }
}

#[test]
fn kills_while_a_run_is_being_made_leave_one_that_can_start() {
    let rig = Rig::new();
    for file in ["run.json", "0000.safetensors", "config.toml", "status.json", ".shard"] {
        rig.kill("", &format!("write {file} 1"));
    }
    // No snapshot has been taken yet, so the stored games are learnt from again.
    rig.kill("", "write 0002.safetensors 1");
    assert_eq!(inspect(&rig), "Resuming at 0 games, with 64 stored");
    assert_says(&rig.finish(), "Resuming at 0 games, with 64 stored");
}

#[test]
fn each_resume_after_kills_at_seeded_moments_starts_from_the_saved_progress() {
    let rig = Rig::stopped();
    let mut resuming = inspect(&rig);
    for kill in 0..8 {
        // Opening a run takes about a dozen calls, and a snapshot two dozen.
        let moment = format!("any run/ {}", 20 + derive_seed(1, kill) % 80);
        // A snapshot after every job, batch and slice of a match.
        let said = rig.kill("--set storage.snapshot_seconds=0", &moment);
        assert_says(&said, &resuming);
        resuming = inspect(&rig);
    }
    assert!(rig.snapshot_games() > 32);
    assert_says(&rig.finish(), &resuming);
}

#[test]
fn kills_within_the_closing_matches_change_no_rating() {
    let [whole, broken] = [Rig::new(), Rig::new()];
    let flags = "--set rating.work_share=0.3";
    whole.ok(&format!("{TRAIN} {flags} --threads 1"));
    broken.stop(flags, "rename 0003.safetensors 1");
    // A resume takes about ten snapshots to get back to them, and then one for each round.
    let flags = format!("{flags} --threads 3 --set storage.snapshot_seconds=0");
    let kill = |nth| broken.train_until(&flags, &format!("rename .snapshot {nth}"), KILL);
    assert!((11..).map(kill).take_while(|output| output.status.code().is_none()).count() >= 2);
    assert_eq!(broken.outcome(), whole.outcome());
}
