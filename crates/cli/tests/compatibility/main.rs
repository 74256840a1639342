//! What users stored with an earlier release still opens. Each release has a folder of files that
//! its own program wrote, and that are never made again.

#[path = "../common/mod.rs"]
mod common;
mod release_0_1;
mod release_0_2;
mod release_0_3;

use std::{fs::File, path::Path};

use common::{Sandbox, assert_says};
use outflank_rules::Board;
use outflank_store::read_network;
use xz4rust::XzReader;

/// A working folder with the files of these archives.
fn unpacked(archives: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compatibility");
    for archive in archives {
        let file = File::open(folder.join(format!("{archive}.tar.xz"))).unwrap();
        tar::Archive::new(XzReader::new(file)).unpack(sandbox.path("")).unwrap();
    }
    sandbox
}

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

/// A model's opinions once it has been exported. It must export as ONNX too.
fn exported_opinions(sandbox: &Sandbox, model: &str) -> Vec<f32> {
    sandbox.ok(&format!("export {model} --out exported.onnx"));
    sandbox.ok(&format!("export {model} --out exported.safetensors"));
    opinions(&sandbox.path("exported.safetensors"))
}

/// Trains without a warning, from where `resuming` says up to `games`, and leaves the run intact.
fn train_on(sandbox: &Sandbox, run: &str, arguments: &str, resuming: &str, games: u64) {
    let output = sandbox.run(&format!("train {arguments} --run {run} --games {games}"));
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && !said.contains("warning"), "{said}");
    assert_says(&said, resuming);
    assert_says(&sandbox.ok(&format!("verify {run}")), "all are intact");
    assert_eq!(sandbox.json(&format!("info {run}"))["games"], games);
}
