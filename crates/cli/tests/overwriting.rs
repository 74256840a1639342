//! No command writes over what it was not asked to replace.

mod common;

use std::fs::File;

use common::Sandbox;

const MATCH: &str = "eval greedy --vs random --games 2";

/// Asserts that a command is refused, and leaves `file` as it was.
fn keeps(sandbox: &Sandbox, file: &str, command: &str, cause: &str) {
    let before = sandbox.read(file);
    sandbox.refuses(command, cause);
    assert!(sandbox.read(file) == before, "{command}");
}

#[test]
fn a_runs_own_files_are_not_written() {
    let sandbox = Sandbox::new();
    sandbox.ok("train smoke --run run --games 64");
    sandbox.write("game.txt", "f5d6\n");
    let shard = sandbox.path("run/games").read_dir().unwrap().next().unwrap().unwrap();
    let shard = format!("run/games/{}", shard.file_name().display());
    let checkpoint = "run/checkpoints/0000.safetensors";
    for (file, command) in [
        (checkpoint, "export builtin --out"),
        (&shard, "games game.txt --to ggf --out"),
        (&shard, &format!("{MATCH} --save")),
        ("run/metrics.jsonl", "games game.txt --to npz --out"),
        ("run/config.toml", "games game.txt --to npz --out"),
    ] {
        keeps(&sandbox, file, &format!("{command} {file}"), "belongs to the run");
    }
    sandbox.refuses("export builtin --out run/checkpoints/0007.safetensors", "belongs to the run");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(checkpoint, sandbox.path("link.safetensors")).unwrap();
        keeps(&sandbox, checkpoint, "export builtin --out link.safetensors", "belongs to the run");
    }
    sandbox.ok("export run --out run/model.safetensors");
}

#[test]
fn an_input_is_not_replaced() {
    let sandbox = Sandbox::with_model("m.safetensors");
    sandbox.write("game.pgn", "[Event \"A\"]\n1. f5 d6\n");
    for (file, command) in [
        ("m.safetensors", "export m.safetensors --compact --out ./m.safetensors"),
        ("game.pgn", "games game.pgn --to pgn --out game.pgn"),
        ("game.pgn", "analyze builtin,nodes=10 --file game.pgn --out game.pgn"),
    ] {
        keeps(&sandbox, file, command, "it is the input");
    }
}

#[test]
fn a_saved_match_is_not_replaced_but_a_copy_of_one_is() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "f5d6\n");
    for file in ["m.ggf", "m.pgn", "m.txt"] {
        sandbox.ok(&format!("{MATCH} --save {file}"));
        keeps(&sandbox, file, &format!("games game.txt --to ggf --out {file}"), "a saved match");
    }
    let review = "analyze builtin,nodes=10 --file game.txt --out m.ggf";
    keeps(&sandbox, "m.ggf", review, "a saved match");
    for _ in 0..2 {
        sandbox.ok("games m.ggf --to pgn --out copy.pgn");
    }
}

#[test]
fn games_are_added_only_to_games_in_utf_8() {
    let sandbox = Sandbox::new();
    for (file, content, cause) in [
        ("my.toml", &b"seed = 1\n"[..], "games are saved as"),
        ("config", b"[budget]\ngames = 1000\n", "games cannot be added"),
        ("notes.txt", b"Buy milk.\n", "games cannot be added"),
        ("latin.pgn", b"[Black \"Jos\xe9\"]\n1. f5\n\n", "not text in UTF-8"),
    ] {
        sandbox.write(file, content);
        keeps(&sandbox, file, &format!("{MATCH} --save {file}"), cause);
    }
}

#[test]
fn a_file_has_one_writer_at_a_time() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "f5d6\n");
    let writer = File::create(sandbox.path("m.ggf")).unwrap();
    writer.lock().unwrap();
    sandbox.refuses(&format!("{MATCH} --save m.ggf"), "another process");
    sandbox.refuses("games game.txt --to ggf --out m.ggf", "another process");
    drop(writer);
    sandbox.ok(&format!("{MATCH} --save m.ggf"));
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_links_its_permissions_and_its_neighbours() {
    use std::{
        fs::{self, Permissions},
        os::unix::fs::{PermissionsExt, symlink},
    };

    let sandbox = Sandbox::new();
    sandbox.ok("train smoke --run run --games 64");
    for (ending, command) in
        [("onnx", "export run"), ("html", "report run"), ("ggf", "games run --to ggf")]
    {
        let [file, link, new] = ["file", "link", "new"].map(|name| format!("{name}.{ending}"));
        let neighbours = [&file, &link].map(|name| format!("{name}.tmp"));
        neighbours.iter().chain([&file]).for_each(|name| sandbox.write(name, "old"));
        fs::set_permissions(sandbox.path(&file), Permissions::from_mode(0o600)).unwrap();
        for target in [&file, &new] {
            symlink(target, sandbox.path(&link)).unwrap();
            sandbox.ok(&format!("{command} --out {link}"));
            assert!(sandbox.path(&link).is_symlink() && sandbox.read(target).len() > 100);
            fs::remove_file(sandbox.path(&link)).unwrap();
        }
        assert_eq!(sandbox.path(&file).metadata().unwrap().permissions().mode() & 0o777, 0o600);
        assert_eq!(neighbours.map(|name| sandbox.read(&name)), [b"old"; 2]);
    }
}
