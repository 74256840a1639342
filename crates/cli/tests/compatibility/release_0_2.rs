//! Runs, a compact model and saved matches that 0.2.0 wrote.

use serde_json::Value;

use crate::{
    common::{Sandbox, assert_says},
    exported_opinions, train_on, unpacked,
};

fn stored() -> Sandbox {
    unpacked(&["0.2.0/stored"])
}

#[test]
fn runs_go_on_with_the_settings_that_they_had_and_lose_nothing() {
    let sandbox = stored();
    // `own.toml` left most keys to 0.2.0's defaults.
    for (run, config, games) in [("own", "own.toml", 8), ("stopped", "stopped", 12)] {
        let text = |name: &str| String::from_utf8(sandbox.read(name)).unwrap();
        let stored_games = || sandbox.ok(&format!("games {run} --to transcript"));
        assert_says(&sandbox.ok(&format!("verify {run}")), "all are intact");
        assert_eq!(stored_games(), text(&format!("{run}.txt")));
        let old_settings = text(&format!("{run}/config.toml"));
        let old_opinions = exported_opinions(&sandbox, &format!("{run}@1"));

        train_on(&sandbox, run, config, &format!("Resuming at {games} games"), 16);
        assert!(stored_games().starts_with(&text(&format!("{run}.txt"))));
        assert_eq!(exported_opinions(&sandbox, &format!("{run}@1")), old_opinions);
        let changes = sandbox.json(&format!("info {run}"))["history"]["changes"].take();
        assert!(
            changes.as_array().unwrap().iter().all(|it| it["key"] == "budget.games"),
            "{changes}"
        );
        let settings = text(&format!("{run}/config.toml"));
        for key in ["lambda", "table_rate", "greedy_share", "candidates", "focus"] {
            let line = old_settings.lines().find(|line| line.starts_with(key)).unwrap();
            assert_says(&settings, &format!("\n{line}\n"));
        }
    }
}

#[test]
fn a_compact_model_means_what_it_meant() {
    let sandbox = stored();
    let then: Vec<f32> = serde_json::from_str(include_str!("0.2.0/opinions.json")).unwrap();
    let now = exported_opinions(&sandbox, "compact.safetensors");
    assert_eq!(now.len(), then.len());
    assert!(now.iter().zip(&then).all(|(now, then)| (now - then).abs() < 1e-4), "{now:?}");
}

#[test]
fn saved_matches_are_rated_as_they_were_and_can_be_added_to() {
    let sandbox = stored();
    let results = |document: &Value| {
        let players = document["players"].as_array().unwrap().iter();
        let row = |it: &Value| {
            format!("{} {} {:.3}", it["name"], it["wins"], it["elo"].as_f64().unwrap())
        };
        Vec::from_iter(players.map(row))
    };
    let then = results(&serde_json::from_slice(&sandbox.read("rated.json")).unwrap());
    for file in ["match.ggf", "match.pgn", "match.txt.resume"] {
        assert_eq!(results(&sandbox.json(&format!("rate {file}"))), then);
        // A baseline is the same player in every release.
        assert_eq!(results(&sandbox.json(&format!("rate {file} greedy random --games 4"))), then);
    }
    for file in ["match.ggf", "match.pgn", "match.txt"] {
        let old = sandbox.read(file);
        sandbox.ok(&format!("eval greedy --vs random --games 2 --save {file}"));
        assert!(sandbox.read(file).starts_with(&old));
        assert_eq!(sandbox.ok(&format!("games {file} --to transcript")).lines().count(), 14);
    }
}
