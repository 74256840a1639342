//! `--dry-run`, and runs that are refused before they start.

use crate::{
    common::assert_says,
    rig::{FAULTS, Rig, ended},
};

#[test]
fn a_dry_run_prints_a_config_that_gives_the_same_again_and_writes_nothing() {
    let rig = Rig::new();
    for config in ["tiny.toml", "alphazero", "standard --set network.kind=resnet"] {
        let settings = |text: &str| text.split("\n# ").next().unwrap().to_owned();
        let resolved = rig.ok(&format!("train {config} --dry-run"));
        rig.write("mine.toml", &resolved);
        assert_eq!(settings(&rig.ok("train mine.toml --dry-run")), settings(&resolved));
    }
    assert!(!rig.path("runs").exists());
}

#[test]
fn a_mistake_in_a_config_or_a_flag_is_bad_input() {
    let rig = Rig::new();
    rig.write("bad.toml", "[network]\nblocks = 10");
    rig.refuses("train bad.toml", "bad.toml:2: network.blocks has no effect");
    rig.refuses("bench --set selfplay.temperature=0.5", "selfplay.search = \"classic\"");
    rig.refuses("train smoke --set learning.table_rate=1e3", "learning.table_rate must be");
    rig.refuses("train smoke --seed 9223372036854775808", "seed must be");
}

#[test]
fn the_memory_limit_of_a_control_group_above_the_process_counts() {
    let versions = [
        ("0::/job/step", "", ["memory.max", "memory.current", "anon"], "max"),
        (
            "4:memory:/job/step",
            "memory/",
            ["memory.limit_in_bytes", "memory.usage_in_bytes", "total_rss"],
            "9223372036854771712",
        ),
    ];
    for (own, root, [limit, usage, resident], unlimited) in versions {
        let rig = Rig::new();
        std::fs::create_dir_all(rig.path(&format!("groups/{root}job/step"))).unwrap();
        rig.write("groups/own", own);
        for (group, bytes) in [("", unlimited), ("job/", "60000000"), ("job/step/", unlimited)] {
            let write = |file, text: &str| rig.write(&format!("groups/{root}{group}{file}"), text);
            write(limit, bytes);
            write(usage, "0");
            write("memory.stat", &format!("{resident} 0"));
        }
        let mut train = rig.command("train tiny.toml --dry-run");
        train.env("LD_PRELOAD", &*FAULTS).env("CGROUPS", rig.path("groups"));
        assert_says(&ended(&train.output().unwrap(), 2), "the machine has 60 MB");
    }
}
