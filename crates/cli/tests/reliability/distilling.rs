//! `train --init` with a model of another size or kind.

use std::fs;

use outflank_store::SelfPlayGame;

use crate::{
    common::assert_says,
    rig::{Rig, TRAIN},
    sources::{games, with_sources},
};

const INIT: &str = "--init builtin --set distillation.games=42";
const TEACHER: &str = "run/teacher.safetensors";

/// How many games in a row are imported, the teacher's, and searched.
fn parts(rig: &Rig, run: &str) -> [usize; 3] {
    let part =
        |game: &SelfPlayGame| (game.simulations() as usize).div_ceil(game.positions()).min(2);
    let parts = Vec::from_iter(games(rig, run).iter().map(part));
    assert!(parts.is_sorted(), "{parts:?}");
    [0, 1, 2].map(|wanted| parts.iter().filter(|&&part| part == wanted).count())
}

#[test]
fn a_model_of_another_shape_plays_half_its_games_after_any_imports_and_self_play_goes_on() {
    let rig = with_sources();
    let train = format!("{TRAIN} --set network.width=32 --init old@1 --from games.txt");
    assert_says(&rig.ok(&format!("{train} --dry-run")), "# Distils its model for up to 16 games");
    rig.ok(&format!("{train} --games 20"));
    assert_eq!(parts(&rig, "run"), [14, 6, 0]);
    assert_says(&rig.said(&format!("{train} --games 40"), 0), "is distilled for up to 16 games");
    assert_eq!(parts(&rig, "run"), [14, 16, 10]);
    let info = rig.json("info run");
    assert!(info["inherited_games"] == 0 && info["history"]["parent"]["games"] == 32);
    assert_eq!(rig.json("info run@latest")["architecture"]["width"], 32);
    rig.refuses("train run --init old@0", "started from another network");
    rig.refuses("train run --set distillation.games=5", "distillation.games: 0 -> 5");
    rig.refuses("train standard --init old@0", "has learnt from no games");
    rig.refuses("train smoke --set distillation.games=5", "a model to start from");

    rig.ok("train tiny.toml --run same --init old@1 --from games.txt --games 20");
    assert_eq!((parts(&rig, "same"), rig.export("same@0")), ([14, 0, 6], rig.export("old@1")));
    assert!(!rig.path("same/teacher.safetensors").exists());
    rig.ok("prune run --yes");
    assert!(!rig.path(TEACHER).exists() && rig.blamed().is_empty());
}

#[test]
fn distilling_repeats_on_any_threads_and_through_kills_and_a_lost_teacher() {
    let [whole, broken] = [Rig::new(), Rig::new()];
    whole.ok(&format!("{TRAIN} {INIT} --threads 1"));
    assert_eq!(parts(&whole, "run"), [0, 42, 54]);
    let flags = format!("{INIT} --threads 3 --set storage.snapshot_seconds=0");
    for moment in ["write teacher 1", "write .shard 4", "rename .snapshot 9"] {
        broken.kill(&flags, moment);
    }
    assert!((1..42).contains(&broken.stored_games()));
    broken.flip(TEACHER);
    assert_eq!(broken.blamed(), [TEACHER]);
    assert_says(&broken.said("train run", 2), "resume with the model that the run began from");
    fs::remove_file(broken.path(TEACHER)).unwrap();
    assert_eq!(broken.blamed(), [TEACHER]);
    broken.kill(&flags, "write .shard 1");
    broken.ok("train run");
    assert_eq!(broken.outcome(), whole.outcome());
    assert_eq!(games(&broken, "run"), games(&whole, "run"));
}

#[test]
fn a_strong_teacher_teaches_more_than_self_play_does_in_as_many_games() {
    let rig = Rig::new();
    let train = "train smoke --games 1000 --set rating.interval_games=1000";
    rig.ok(&format!("{train} --run alone"));
    rig.ok(&format!("{train} --run taught --init builtin"));
    let error = |run| rig.json(&format!("info {run}"))["checkpoints"][1]["value_error"].as_f64();
    let [alone, taught] = ["alone", "taught"].map(|run| error(run).unwrap());
    assert!(taught < alone - 1.0, "{taught} and {alone}");
}
