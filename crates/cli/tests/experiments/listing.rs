//! `outflank info` and `outflank report` of many runs.

use crate::{
    cells, column,
    common::{Sandbox, assert_says, native},
    csv_rows, train,
};

#[test]
fn a_folder_stands_for_its_runs_and_a_damaged_one_hides_no_other() {
    let sandbox = Sandbox::new();
    train(&sandbox, "runs/a", 1, 64, "");
    train(&sandbox, "runs/more/tuned", 2, 64, "--init runs/a@1");
    sandbox.ok("prune runs/a --yes");
    sandbox.write("runs/notes.txt", "");
    #[cfg(unix)]
    std::os::unix::fs::symlink("a", sandbox.path("runs/0-latest")).unwrap();

    let rows = &sandbox.json("info runs runs/a")["runs"];
    assert_eq!(column(rows, "run"), [&native("runs/a"), &native("runs/more/tuned")]);
    assert_eq!(column(rows, "state"), ["pruned", "finished"]);
    assert!(rows[0]["bytes"].as_u64() < rows[1]["bytes"].as_u64());
    let one = sandbox.json("info runs/more/tuned");
    let best = &one["checkpoints"][one["best"].as_u64().unwrap() as usize];
    assert!(rows[1]["disc_loss"] == best["disc_loss"] && rows[1]["parent_games"] == 64);
    assert_says(&sandbox.ok("info runs"), "began from runs/a@1, which had learnt from 64 games");

    sandbox.ok("report runs --out runs.html");
    assert_says(&String::from_utf8(sandbox.read("runs.html")).unwrap(), "\"tuned\"");

    sandbox.write("runs/a/status.json", "{");
    let output = sandbox.run("info runs --csv");
    assert_eq!(output.status.code(), Some(2));
    let rows = csv_rows(&String::from_utf8(output.stdout).unwrap());
    assert_eq!(cells(&rows, "state"), ["unreadable", "finished"]);
    sandbox.refuses("info runs/a/checkpoints", "not a training run");
}

#[test]
fn curves_have_a_row_for_each_figure_and_a_name_stays_text() {
    let sandbox = Sandbox::new();
    train(&sandbox, "'=1+1,\"a\"'", 7, 256, "");
    let rows = csv_rows(&sandbox.ok("info '=1+1,\"a\"' --curves"));
    assert!(rows.iter().all(|row| row["run"] == "'=1+1,\"a\"" && row["seed"] == "7"));
    let curve =
        |metric: &str| Vec::from_iter(rows.iter().filter(|row| row["metric"] == metric).cloned());
    assert_eq!(cells(&curve("margin_error"), "games"), ["128", "256"]);

    let checkpoints = &sandbox.json("info '=1+1,\"a\"'")["checkpoints"];
    let stored =
        Vec::from_iter(column(checkpoints, "disc_loss_low").iter().map(|it| it.to_string()));
    assert_eq!(cells(&curve("disc_loss"), "low"), stored);
    assert_eq!(curve("elo")[2]["value"], checkpoints[2]["rating"]["elo"].to_string());
}
