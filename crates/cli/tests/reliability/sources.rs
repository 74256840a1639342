//! `train --from`: a run that learns from games that exist.

use std::{collections::BTreeSet, fs};

use outflank_store::{IMPORT_FILE_GAMES, Run, SelfPlayGame};

use crate::{
    common::assert_says,
    growth::figure,
    rig::{DISK_FULL, FAULTS, FREEZE, Rig, TRAIN, ended, frozen, thaw},
};

/// The shortest game, which Black wins by 64.
const WIPE_OUT: &str = "d3c3b3d2e1d6d7e3f4\n";
const FROM: &str = "--from old --from games.txt";
const IMPORTS: &str = "run/imports/000000000000.shard";

/// With the run `old`, which has 40 stored games, and a file of 14 others.
pub fn with_sources() -> Rig {
    let rig = Rig::stopped();
    fs::rename(rig.path("run"), rig.path("old")).unwrap();
    rig.ok("eval random --vs random --games 14 --save match.ggf");
    rig.ok("games match.ggf --to transcript --out games.txt");
    rig
}

pub fn games(rig: &Rig, run: &str) -> Vec<SelfPlayGame> {
    let games = Run::open(&rig.path(run)).unwrap().games(0..u64::MAX).unwrap();
    games.map(|game| game.unwrap().1).collect()
}

#[test]
fn the_sources_games_come_first_mixed_and_with_their_targets_and_self_play_fills_the_budget() {
    let rig = with_sources();
    assert_says(&rig.said(&format!("{TRAIN} {FROM}"), 0), "began with 54 games of games.txt, old");
    let (stored, old) = (games(&rig, "run"), games(&rig, "old"));
    let (imported, own) = stored.split_at(54);
    assert!(own.len() == 42 && own.iter().all(|game| game.simulations() > 0));

    let old = Vec::from_iter(old.into_iter().map(SelfPlayGame::without_simulations));
    assert!(old.iter().all(|game| imported.contains(game)));
    assert!(
        imported.array_windows().filter(|[a, b]| old.contains(a) != old.contains(b)).count() > 8
    );
    let mut transcripts = BTreeSet::new();
    for game in imported.iter().filter(|game| !old.contains(game)) {
        let (played, (turns, _)) = (game.to_game().unwrap(), game.replay().unwrap());
        let positions = played.turns().filter(|(_, mv)| mv.square().is_some());
        assert_eq!(turns.len(), game.squares().count());
        for (turn, (position, _)) in turns.iter().zip(positions) {
            let result = f32::from(played.position().final_margin(position.turn));
            assert_eq!([turn.value, turn.move_value], [result; 2]);
            let weights =
                turn.board.legal_moves().iter().map(|it| 255 * u8::from(it == turn.square));
            assert_eq!(turn.policy, Vec::from_iter(weights));
        }
        transcripts.insert(played.transcript());
    }
    let file = String::from_utf8(rig.read("games.txt")).unwrap();
    assert_eq!(transcripts, file.lines().map(str::to_owned).collect());
    let names = rig.ok("games run --to ggf --range 53..55");
    assert_eq!(Vec::from_iter(names.lines().map(|it| it.contains("PB[Outflank]"))), [false, true]);
}

#[test]
fn info_names_the_sources_and_tells_of_outside_games_through_other_runs_and_models() {
    let rig = with_sources();
    let starts = [
        ("pure", "--from old", false),
        ("run", FROM, true),
        ("relearnt", "--from run", true),
        ("tuned", "--init relearnt", true),
        ("loaded", "--init tuned.safetensors", true),
        ("still-pure", "--init pure.safetensors", false),
    ];
    for (run, flags, is_outside) in starts {
        rig.ok(&format!("train tiny.toml --games 16 --run {run} {flags}"));
        assert_eq!(rig.json(&format!("info {run}"))["history"]["outside_games"], is_outside);
        rig.ok(&format!("export {run}@latest --compact --out {run}.safetensors"));
        for ending in ["", ".safetensors"] {
            let text = rig.ok(&format!("info {run}{ending}"));
            assert_eq!(text.contains("did not learn from the rules alone"), is_outside, "{text}");
        }
    }
    assert_says(&rig.ok("info run"), "14 games of games.txt");
    let source = &rig.json("info run")["history"]["sources"][0];
    assert!(source["name"] == "old" && source["games"] == 40);
    assert_says(&rig.ok("info run old"), "began with 54 games of games.txt, old; did not learn");
    assert_says(&rig.ok("compare run --vs pure --games 2"), "54 games of games.txt, old");

    rig.ok(&format!("train tiny.toml --games 1 --from {:?} old", rig.path("games.txt")));
    rig.ok("train tiny.toml --games 1 --from old");
    assert!(rig.path("runs/tiny-from=old").exists());
    let home = rig.path("").file_name().unwrap().to_str().unwrap().to_owned();
    let listing = rig.ok("info runs");
    assert!(listing.contains("54 games of games.txt, old") && !listing.contains(&home));
}

#[test]
fn it_repeats_on_any_threads_in_any_order_of_sources_and_through_kills() {
    let [whole, broken] = [with_sources(), with_sources()];
    whole.ok(&format!("{TRAIN} --from games.txt old --threads 1"));
    let flags = format!("{FROM} --threads 3 --set storage.snapshot_seconds=0");
    // A false start with other games must leave none of them behind.
    broken.kill("--from games.txt", "write 0000.safetensors 1");
    broken.refuses("train run", "repeat its first command");
    ended(&broken.train_until(&flags, "write run/imports 1", DISK_FULL), 1);
    broken.stop(&flags, "sync /run 1");
    assert!(broken.files("imports", "").is_empty());
    for moment in ["write run/imports 2", "write run/games 4", "rename .snapshot 9"] {
        broken.kill(&flags, moment);
        broken.ok("verify run");
    }
    assert!((1..54).contains(&broken.stored_games()));
    fs::remove_file(broken.path("games.txt")).unwrap();
    broken.ok("train run");
    assert_eq!(broken.outcome(), whole.outcome());
    assert_eq!(games(&broken, "run"), games(&whole, "run"));
    assert_eq!(broken.json("info run")["run_id"], whole.json("info run")["run_id"]);
    assert_eq!(broken.json("info run")["repeatable"], true);
}

#[test]
fn a_resume_notices_sources_that_have_changed_or_gone_and_goes_on_without_them() {
    let (rig, train) = (with_sources(), format!("{TRAIN} {FROM}"));
    rig.ok(&format!("{train} --games 18"));
    assert!(games(&rig, "run").len() == 18 && rig.json("info run")["simulations"] == 0);
    fs::rename(rig.path("games.txt"), rig.path("moved.txt")).unwrap();
    rig.refuses(&train, "games.txt: there is no such file or run");
    rig.ok(&format!("{TRAIN} --from moved.txt old --games 20"));
    rig.write("games.txt", [rig.read("moved.txt"), WIPE_OUT.into()].concat());
    rig.refuses(&train, "games.txt has changed since this run took its games");
    rig.refuses(&format!("{TRAIN} --from old"), "began with the games of old, games.txt");
    rig.refuses("train old --from games.txt", "began with no source of games");
    rig.refuses("train run --from ./run", "cannot be its own source");
    rig.ok("train old --games 48");
    rig.refuses(&format!("{TRAIN} --from moved.txt old"), "old has changed");

    rig.ok("train run --games 64");
    let is_imported = Vec::from_iter(games(&rig, "run").iter().map(|it| it.simulations() == 0));
    assert_eq!(is_imported, [[true; 54].as_slice(), &[false; 10]].concat());
}

#[test]
fn a_source_that_changes_while_it_is_read_is_refused() {
    let rig = with_sources();
    let command = rig.with_fault(&format!("{TRAIN} {FROM}"), "write run.json 1", FREEZE);
    let trainer = frozen(command);
    rig.write("games.txt", WIPE_OUT);
    assert_says(&ended(&thaw(trainer), 2), "games.txt: it has changed since");
    rig.ok(&format!("{TRAIN} {FROM} --games 16"));
}

#[test]
fn bad_games_are_reported_and_left_out_and_a_source_without_a_good_one_is_refused() {
    let rig = Rig::new();
    let board = |middle: &str| format!("{0}{middle}{0} X ", "-".repeat(27));
    let crossed = board("XO------OX") + "e3f3g3e2d1e6e7d3c4\n";
    let set_up = board("XO--------") + "f4\n";
    rig.write("games.txt", [WIPE_OUT, "f5a1\n", "f5d6\n", "f5f6\n", &crossed, &set_up].concat());
    let said = rig.said(&format!("{TRAIN} --from games.txt --games 2"), 0);
    assert_says(&said, "games.txt: line 2, game 2, move 2: a1 flips no disc");
    assert_says(&said, "left out 2 games that are unfinished");
    assert_says(&said, "left out 1 game that is from a set-up position");
    assert!(games(&rig, "run").iter().all(|game| game.positions() == 9));

    rig.write("empty.txt", "");
    rig.write("bad.txt", "f5a1\n");
    rig.write("short.txt", "f5d6\n");
    rig.write("noise", [0, 1, 2, 3].repeat(99));
    fs::create_dir(rig.path("folder")).unwrap();
    rig.ok("prune run --yes");
    for (source, cause) in [
        ("empty.txt", "empty.txt"),
        ("bad.txt", "a1 flips no disc"),
        ("short.txt", "no game to learn from (short.txt: left out 1 game that is unfinished)"),
        ("noise", "noise: "),
        ("folder", "not a training run"),
        ("run", "run: it has no game to learn from"),
        ("nothing.pgn", "no such file or run"),
        ("-", "must be a file or a run"),
        ("/dev/null", "must be a file or a run"),
    ] {
        rig.refuses(&format!("train tiny.toml --from games.txt --from {source}"), cause);
    }
    let plan = rig.ok("train tiny.toml --from games.txt --dry-run");
    assert_says(&plan, "# Imports the games of [\"games.txt\"]");
    assert!(!rig.path("runs").exists());
}

#[test]
fn lost_imports_are_noticed_and_made_again_from_the_sources() {
    let whole = with_sources();
    whole.ok(&format!("{TRAIN} {FROM}"));
    for is_deleted in [false, true] {
        let rig = with_sources();
        rig.stop(FROM, "write run/games 7");
        if is_deleted {
            fs::remove_file(rig.path(IMPORTS)).unwrap()
        } else {
            drop(rig.flip(IMPORTS))
        }
        assert_eq!(rig.blamed(), [IMPORTS]);
        assert_says(&rig.said("train run", 2), "resume with the sources that the run began from");
        assert_says(&rig.said(&format!("{TRAIN} {FROM}"), 0), IMPORTS);
        assert_eq!(rig.outcome(), whole.outcome());
        assert_eq!(rig.files("imports", ".damaged").len(), usize::from(!is_deleted));
    }
}

#[test]
fn imports_are_deleted_once_they_are_learnt_or_pruned() {
    let rig = Rig::new();
    rig.write("games.txt", WIPE_OUT.repeat(2 * IMPORT_FILE_GAMES as usize + 1));
    // There is nothing to learn from one game over and over.
    let hurry = "--set generation.games=1000 --set replay.reuse=0.1 --set learning.table_rate=0 \
        --set rating.interval_games=99999";
    for (games, files) in [(IMPORT_FILE_GAMES - 1, 3), (IMPORT_FILE_GAMES, 3), (9000, 2)] {
        rig.ok(&format!("{TRAIN} --from games.txt {hurry} --games {games}"));
        assert_eq!(rig.files("imports", "").len(), files, "{games}");
    }
    rig.ok("verify run");
    rig.ok("prune run --yes");
    assert!(rig.files("imports", "").is_empty() && rig.blamed().is_empty());
}

#[test]
fn memory_is_flat_with_a_source_four_times_as_large() {
    let game = String::from_utf8(with_sources().read("games.txt")).unwrap();
    let kilobytes = |count| {
        let rig = Rig::new();
        rig.write("games.txt", format!("{}\n", game.lines().next().unwrap()).repeat(count));
        let mut command = rig.command(&format!("{TRAIN} --from games.txt --games 1"));
        let output = command.env("LD_PRELOAD", &*FAULTS).env("REPORT_MEMORY", "1").output();
        figure(&ended(&output.unwrap(), 0), "VmHWM:")
    };
    // The further games would take 100 MB.
    let [small, large] = [35_000, 140_000].map(kilobytes);
    assert!(large < small + 20_000.0, "{small} and {large} kB");
}
