//! Files of version 1, which every release must open. `docs/formats.md` says how they are made.

use std::{path::Path, process::Command};

use outflank_infer::{Architecture, Network, Weights};
use outflank_rules::Board;
use outflank_store::{Metric, Run, read_network, write_network};

use crate::{
    common::assert_says,
    rig::{Rig, succeed},
};

const ARCHIVE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reliability/version1.tar.xz");
/// Each has its exported model beside it, and that model's opinions.
const RUNS: [&str; 2] = ["pattern", "resnet"];

/// What the model thinks of a few boards. It holds the weights to their meaning.
fn opinions(model: &Path) -> Vec<f32> {
    let (network, mut board) = (read_network(model).unwrap(), Board::START);
    let mut opinions = Vec::new();
    for _ in 0..8 {
        let square = board.legal_moves().iter().next().unwrap();
        let prediction = network.predict(board);
        opinions.extend([prediction.margin, prediction.wdl[0], prediction.policy[square.index()]]);
        board = board.play_unchecked(square);
    }
    opinions
}

/// Real runs. The pattern network's table repeats and does not learn, so that its megabytes pack
/// into kilobytes.
fn regenerate() {
    let rig = Rig::new();
    let mut weights = Weights::random(Architecture::default(), 1);
    for (index, weight) in weights.table.iter_mut().enumerate() {
        *weight = ((index % 61) as f32 - 30.0) / 256.0;
    }
    write_network(&rig.path("first.safetensors"), &Network::new(&weights)).unwrap();
    let flags = [
        "--init first.safetensors --set learning.table_rate=0",
        "--set network.kind=resnet --set network.blocks=1 --set network.channels=16",
    ];
    let mut files = Vec::new();
    for (run, flags) in RUNS.into_iter().zip(flags) {
        let (model, recorded) = (format!("{run}.safetensors"), format!("{run}.json"));
        rig.ok(&format!("train tiny.toml --run {run} --games 2 --set generation.games=2 {flags}"));
        rig.ok(&format!("export {run}@1 --out {model}"));
        rig.write(&recorded, serde_json::to_string(&opinions(&rig.path(&model))).unwrap());
        files.extend([run.to_owned(), model, recorded]);
    }
    let options = ["--owner=0", "--group=0", "-cJf", ARCHIVE];
    succeed(Command::new("tar").args(options).args(files).current_dir(rig.path("")));
}

#[test]
fn runs_and_models_of_version_1_open_mean_the_same_and_train_on() {
    if std::env::var_os("OUTFLANK_REGENERATE_FIXTURES").is_some() {
        regenerate();
    }
    let rig = Rig::new();
    succeed(Command::new("tar").args(["-xJf", ARCHIVE]).current_dir(rig.path("")));

    for run in RUNS {
        let model = format!("{run}.safetensors");
        assert_says(&rig.ok(&format!("verify {run}")), "all are intact");
        assert_eq!(rig.json(&format!("info {run}"))["games"], 2);
        assert_eq!(rig.export(&format!("{run}@latest")), rig.export(&model));
        let metrics = Run::open(&rig.path(run)).unwrap().metrics().unwrap();
        assert!(matches!(metrics[..], [Metric::Training(_), Metric::Rating(_)]));

        let recorded: Vec<f32> = serde_json::from_slice(&rig.read(&format!("{run}.json"))).unwrap();
        for (now, then) in opinions(&rig.path(&model)).into_iter().zip(recorded) {
            assert!((now - then).abs() < 0.01, "{now} was {then}");
        }

        let said = rig.said(&format!("train {run}/config.toml --run {run} --games 4"), 0);
        assert_says(&said, "Resuming at 2 games, with 2 stored");
        assert!(!said.contains("warning"), "{said}");
        rig.ok(&format!("verify {run}"));
    }
}
