//! Which search a MODEL gets, and how long it lasts.

use std::{cell::Cell, sync::Arc, time::Duration};

use outflank_app::{
    Error,
    player::{PlayerSpec, brief},
};
use outflank_arena::Entrant;
use outflank_infer::{Architecture, Network, Weights};
use outflank_records::{TimeControl, transcript};
use outflank_rules::Board;
use outflank_search::Uniform;

fn model(architecture: Architecture) -> impl Fn(&str) -> Result<PlayerSpec, Error> {
    let network = Arc::new(Network::new(&Weights::random(architecture, 1)));
    move |options| PlayerSpec::search("m", network.clone(), options)
}

#[test]
fn a_pattern_network_plays_and_analyses_by_alpha_beta_unless_the_tree_search_is_asked_for() {
    let model = model(Architecture::default());
    for (options, spelt) in [
        ("", "search=alphabeta,nodes=3000,threads=1"),
        (",ms=5", "search=alphabeta,ms=5,threads=1"),
        (",threads=2", "search=alphabeta,nodes=3000,threads=2"),
        (",exact=20", "search=alphabeta,nodes=3000,exact=20,threads=1"),
        (",search=alphabeta", "search=alphabeta,nodes=100000,threads=1"),
        (",sims=8", "sims=8,exact=0,threads=1,temp=0"),
        (",temp=0", "sims=1000,exact=0,threads=1,temp=0"),
        (",search=mcts,ms=5", "ms=5,exact=0,threads=1,temp=0"),
    ] {
        let player = model(options).unwrap();
        assert_eq!(player.name, format!("m,{spelt},seed=0"));
        assert_eq!(model(&player.name[1..]).unwrap().name, player.name);
        assert_eq!(model(&brief(&player.name)[1..]).unwrap().name, player.name);
        let analysis = player.session(0).analyze_until(Board::START, &|| true, &mut |_| {});
        assert_eq!(analysis.unwrap().depth > 0, spelt.contains("alphabeta"), "{options}");
    }
    let analyst = model(",threads=2").unwrap().analysis_name().unwrap();
    assert_eq!(analyst, "m,search=alphabeta,nodes=30000,exact=18,threads=2,seed=0");
    assert_eq!(model("").unwrap().under_clock().name, "m,search=alphabeta,threads=1,seed=0");
}

#[test]
fn a_brief_name_leaves_out_the_defaults_and_nothing_of_a_path_or_a_command() {
    let model = model(Architecture::default());
    for options in [",nodes=9", ",sims=8,temp=0.5,seed=3", ",depth=2,exact=4,threads=2", ",level=2"]
    {
        assert_eq!(brief(&model(options).unwrap().name), format!("m{options}"));
    }
    let timeout = outflank_protocols::Program::DEFAULT_TIMEOUT.as_secs();
    for (name, expected) in [
        ("a,seed=0,b,sims=4,exact=0,threads=1,temp=0,seed=0 #2", "a,seed=0,b,sims=4 #2"),
        (&format!("gtp,timeout={timeout}:outflank gtp m,seed=0"), "gtp:outflank gtp m,seed=0"),
        ("alphabeta,depth=4,exact=0", "alphabeta,depth=4,exact=0"),
    ] {
        assert_eq!(brief(name), expected);
    }
}

#[test]
fn a_resnet_and_a_callers_evaluator_get_the_tree_search() {
    let resnet = model(Architecture::resnet(1, 16).unwrap());
    for player in [resnet(""), PlayerSpec::guided("m", Arc::new(Uniform), "")] {
        assert_eq!(player.unwrap().name, "m,sims=1000,exact=0,threads=1,temp=0,seed=0");
    }
    assert!(resnet(",nodes=9").unwrap().name.contains("alphabeta"));
}

#[test]
fn an_unknown_option_is_refused_with_all_that_are_known() {
    for options in [",plies=3", ",sims=1,plies=3", ",level=1,plies=3"] {
        let Err(Error::Input(why)) = model(Architecture::default())(options) else { panic!() };
        let keys = ["\"plies\"", "nodes", "depth", "sims", "temp", "level", "device", "name"];
        assert!(keys.iter().all(|key| why.contains(key)), "{why}");
    }
}

#[test]
fn only_a_search_without_an_effort_of_its_own_follows_a_clock_or_a_depth() {
    let (model, game) = (model(Architecture::default()), transcript::parse("f5d6c3").unwrap());
    // The time is up once it has been looked at far more often than any of these efforts needs.
    let uses_all_its_time = |options: &str, depth: Option<u32>, seconds: Option<u64>| {
        let (mut player, looks) = (model(options).unwrap().player(), Cell::new(0_u16));
        let has_effort = options.contains("nodes") || options.contains("sims");
        assert!(depth.is_none_or(|depth| player.set_depth(depth) != has_effort));
        let control = |seconds| TimeControl::new(Duration::from_secs(seconds), Duration::ZERO);
        player.set_clock(&control(1).into());
        player.set_clock(&seconds.map(|seconds| control(seconds).into()).unwrap_or_default());
        let spent = || f32::from(looks.replace(looks.get() + 1) >= 300);
        player.choose_within(&game, &spent).unwrap();
        looks.get() > 300
    };
    for open_ended in ["", ",search=mcts"] {
        assert!(uses_all_its_time(open_ended, None, Some(60)));
        assert!(!uses_all_its_time(open_ended, None, None));
        assert!(!uses_all_its_time(open_ended, Some(2), Some(60)));
    }
    assert!(!uses_all_its_time(",nodes=100", Some(60), Some(60)));
    assert!(!uses_all_its_time(",sims=100", None, Some(60)));
}
