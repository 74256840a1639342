//! The `export` command, and what other programs make of its files.

#[path = "../common/mod.rs"]
mod common;
mod onnx;

use std::{env, path::Path, process::Command, sync::LazyLock};

use common::Sandbox;
use outflank_infer::{Architecture, Network, Weights};
use serde_json::{Value, json};

/// A network from a short real run.
static TRAINED: LazyLock<Network> = LazyLock::new(|| trained("smoke"));
static RESNET: LazyLock<Network> = LazyLock::new(|| trained("resnet --games 128"));

fn trained(config: &str) -> Network {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("train {config} --run run"));
    sandbox.ok("export run@latest --out model.safetensors");
    Network::from_safetensors(&sandbox.read("model.safetensors")).unwrap()
}

fn untrained() -> Network {
    Network::new(&Weights::random(Architecture::default(), 1))
}

/// A folder that holds `model.safetensors` and its export, `model.onnx`.
fn exported(network: &Network) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("model.safetensors", network.to_safetensors());
    sandbox.ok("export model.safetensors --out model.onnx");
    sandbox
}

/// The output of a Python script that must succeed. Its path is taken from this crate's folder.
fn python(sandbox: &Sandbox, script: &str, arguments: &[&str]) -> String {
    let python = env::var_os("OUTFLANK_TEST_PYTHON").expect("OUTFLANK_TEST_PYTHON is set");
    let output = Command::new(python)
        .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join(script))
        .args(arguments)
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_extension_chooses_the_format_and_exports_repeat_exactly() {
    let network = untrained();
    let sandbox = exported(&network);
    sandbox.ok("export model.safetensors --out AGAIN.ONNX");
    sandbox.ok("export model.safetensors --out again.safetensors");
    assert!(sandbox.read("model.onnx") == network.to_onnx());
    assert!(sandbox.read("AGAIN.ONNX") == sandbox.read("model.onnx"));
    assert!(sandbox.read("again.safetensors") == sandbox.read("model.safetensors"));
}

#[test]
fn a_compact_export_plays_as_its_model_does() {
    let sandbox = exported(&TRAINED);
    sandbox.ok("export model.safetensors --compact --out small.safetensors");
    assert!(3 * sandbox.read("small.safetensors").len() < sandbox.read("model.safetensors").len());
    let error = |model: &str| {
        let exam = sandbox.json(&format!("eval {model}.safetensors,sims=1 --positions builtin"));
        exam["value_error"].as_f64().unwrap()
    };
    assert!((error("small") - error("model")).abs() < 0.1);
}

#[test]
fn bad_arguments_are_refused() {
    let sandbox = exported(&untrained());
    sandbox.write("cut.safetensors", &sandbox.read("model.safetensors")[..100_000]);
    for (arguments, cause) in [
        ("model.safetensors --out model.pt", "must end in .safetensors or .onnx"),
        ("model.safetensors --out onnx", "must end in .safetensors or .onnx"),
        ("model.safetensors --out nowhere/model.onnx", "nowhere/model.onnx"),
        ("model.safetensors --compact --out model.onnx", "compact model must end in .safetensors"),
        ("missing --out other.onnx", "no such run"),
        ("cut.safetensors --out other.onnx", "not a whole .safetensors file"),
        ("model.onnx --out other.safetensors", "for other runtimes"),
    ] {
        sandbox.refuses(&format!("export {arguments}"), cause);
    }
}

#[test]
#[ignore = "needs OUTFLANK_TEST_PYTHON, with numpy and safetensors"]
fn python_opens_the_safetensors_file_and_reads_what_it_is() {
    let pattern = json!(Architecture::default());
    let resnet = json!({"kind": "resnet", "blocks": 4, "channels": 32});
    for (network, described) in [(&*TRAINED, pattern), (&*RESNET, resnet)] {
        let file =
            python(&exported(network), "tests/export/open_safetensors.py", &["model.safetensors"]);
        let file: Value = serde_json::from_str(&file).unwrap();
        let (metadata, tensors) = (&file["metadata"], &file["tensors"]);

        let Weights { architecture, table, dense } = network.weights();
        assert_eq!(metadata["format_version"], 3);
        assert_eq!(metadata["program_version"], env!("CARGO_PKG_VERSION"));
        assert_eq!(metadata["architecture"], described);
        assert_eq!(metadata["games"], network.provenance.games);
        assert!(network.provenance.games > 0);

        if let Some(&first) = table.first() {
            let first = f64::from(first) * metadata["table_scale"].as_f64().unwrap();
            assert_eq!(tensors["table"], json!(["int16", architecture.table_dims(), first]));
        }
        let mut start = 0;
        for (name, dims) in architecture.dense_tensors() {
            assert_eq!(tensors[name], json!(["float32", dims, f64::from(dense[start])]));
            start += dims.iter().product::<usize>();
        }
    }
}
