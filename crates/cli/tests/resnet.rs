//! The ResNet and AlphaZero's self-play, on the real binary.

mod common;

use common::Sandbox;

/// A 1×16 network, in small generations.
const SMALL: &str = "--set network.blocks=1 --set network.channels=16 --set generation.games=16 \
    --set selfplay.simulations=8 --set rating.simulations=2";

fn score(sandbox: &Sandbox, player: &str) -> f64 {
    let result = sandbox.json(&format!("eval {player},sims=20 --vs greedy --games 60"));
    result["matches"][0]["score"].as_f64().unwrap()
}

fn export(sandbox: &Sandbox, run: &str) -> Vec<u8> {
    sandbox.ok(&format!("export {run}@latest --out model.safetensors"));
    sandbox.read("model.safetensors")
}

#[test]
fn a_resnet_learns_and_then_does_all_that_a_model_does() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("train resnet --run run --games 800 {SMALL}"));
    let (before, after) = (score(&sandbox, "./run@0"), score(&sandbox, "./run"));
    assert!(before < 0.7 && after > 0.85, "{before} untrained, {after} trained");

    sandbox.ok("verify run");
    export(&sandbox, "run");
    sandbox.ok("export run --out model.onnx");
    assert_eq!(sandbox.json("info model.safetensors")["architecture"]["channels"], 16);
    assert!(sandbox.ok("info run").contains("1×16 ResNet"));
    let player = "model.safetensors,sims=50,threads=2,device=cpu";
    let reply = sandbox.converse(&format!("gtp {player}"), "genmove black\n");
    assert!(["c4", "d3", "e6", "f5"].iter().any(|mv| reply.to_lowercase().contains(mv)), "{reply}");
    sandbox.ok(&format!("analyze {player} --moves f5d6"));

    sandbox.ok(&format!("train resnet --run next --games 16 --init run {SMALL}"));
    assert!(score(&sandbox, "./next") > 0.8);

    // Each kind can be distilled into the other.
    for config in ["smoke --run pattern --init run", &format!("resnet --init builtin {SMALL}")] {
        let said = sandbox.run(&format!("train {config} --games 16"));
        assert!(
            said.status.success() && String::from_utf8_lossy(&said.stderr).contains("distilled")
        );
    }
}

#[test]
fn both_kinds_of_self_play_repeat_exactly_on_any_threads_and_in_any_batches() {
    for config in ["resnet", "alphazero"] {
        let sandbox = Sandbox::new();
        let train = format!("train {config} --games 48 {SMALL}");
        sandbox.ok(&format!("{train} --run a --threads 1"));
        let batches = "--set selfplay.batch_games=3 --set generation.job_games=16";
        sandbox.ok(&format!("{train} --run b --threads 3 {batches}"));
        assert!(export(&sandbox, "a") == export(&sandbox, "b"), "{config}");
    }
}

#[test]
fn a_pattern_network_learns_by_alphazeros_self_play_too() {
    let sandbox = Sandbox::new();
    sandbox.ok("train smoke --run run --set selfplay.search=classic");
    assert!(score(&sandbox, "./run") > 0.85);
}

#[test]
fn sizes_and_devices_that_cannot_be_had_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("train resnet --set network.channels=20", "a multiple of 16, up to 256");
    sandbox.refuses("train resnet --set network.blocks=0", "from 1 to 40");
    sandbox.refuses("train resnet --device tpu", "cpu, cuda and wgpu");
    for (feature, built_in) in [("cuda", cfg!(feature = "cuda")), ("wgpu", cfg!(feature = "wgpu"))]
    {
        let cause = if built_in { feature.to_owned() } else { format!("--features {feature}") };
        sandbox.refuses(&format!("train resnet --device {feature}:999"), &cause);
    }
}

#[cfg(any(feature = "cuda", feature = "wgpu"))]
#[test]
#[ignore = "needs a GPU, or for wgpu Mesa's software Vulkan"]
fn gpu_runs_move_to_the_cpu_and_back() {
    let gpu = if cfg!(feature = "cuda") { "cuda" } else { "wgpu" };
    let sandbox = Sandbox::new();
    let small = "--set replay.reuse=0.5 --set selfplay.simulations=2 --set rating.simulations=0 \
        --set selfplay.opening_moves=50 --set selfplay.batch_games=16 --set generation.job_games=16";
    for (device, games) in [(gpu, 16), ("cpu", 32), (gpu, 48)] {
        sandbox.ok(&format!(
            "train resnet --run run --games {games} --device {device} {SMALL} {small}"
        ));
    }
    let info = sandbox.json("info run");
    assert_eq!((&info["games"], &info["repeatable"]), (&48.into(), &false.into()));
    sandbox.ok("verify run");
    let [there, here] = [gpu, "cpu"].map(|device| {
        sandbox.converse(
            &format!("gtp ./run,sims=0,device={device}"),
            "play b f5\ngenmove w\ngenmove b\n",
        )
    });
    assert_eq!(there, here);
    sandbox.refuses(&format!("train smoke --device {gpu}"), "network.kind");
}
