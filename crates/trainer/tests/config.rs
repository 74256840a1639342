//! From files and settings to a config, for a new run and for one that goes on.

use std::{fs, path::Path};

use outflank_store::{ConfigSource, Origin, Run, RunId, RunWriter, Start};
use outflank_trainer::{
    Config, ConfigBuilder, ConfigError, Error, TrainOptions, config::SHIPPED, plan, train,
};

fn with(builder: ConfigBuilder, settings: &[&str]) -> Result<ConfigBuilder, ConfigError> {
    settings.iter().try_fold(builder, |builder, setting| builder.set(setting))
}

fn own(text: &str, settings: &[&str]) -> Result<Config, ConfigError> {
    with(ConfigBuilder::parse(text, "own.toml")?, settings)?.build()
}

fn shipped(name: &str) -> ConfigBuilder {
    ConfigBuilder::load(name).unwrap()
}

/// A run that has recorded its start, and nothing else.
fn begun(folder: &Path, config: &str, source: Option<&ConfigSource>) -> Run {
    let (mut writer, mut origin) = (RunWriter::open(folder).unwrap(), Origin::default());
    origin.config = source.cloned();
    writer.set_identity(RunId(1), origin);
    writer.record_start(Start::default(), config).unwrap();
    Run::open(folder).unwrap()
}

#[test]
fn every_way_to_save_or_spell_a_config_gives_the_same_one() {
    const PLAIN: &str = "seed = 7\n[budget]\nminutes = 2.0\n[selfplay]\nsimulations = 1000\n";
    let file = tempfile::NamedTempFile::new().unwrap();
    let resolve = |bytes: &[u8]| {
        fs::write(&file, bytes).unwrap();
        ConfigBuilder::load(&file).unwrap().build().unwrap()
    };
    let resolved = resolve(PLAIN.as_bytes());
    assert_eq!((resolved.seed, resolved.selfplay.simulations), (7, 1000));
    let windows = format!("\u{feff}{}", PLAIN.replace('\n', "\r\n"));
    let texts = [
        &windows,
        &PLAIN.replace('\n', "\r"),
        &PLAIN.replace(' ', "\u{a0}"),
        &PLAIN.replace("2.0", "2"),
        &PLAIN.replace("1000", "1e3"),
        &PLAIN.replace("1000", "1_000 # Zoë's choice"),
        &format!("{PLAIN}[storage]"),
        "selfplay = { simulations = 1000 }\n\tbudget.minutes=2\nseed=7",
        &resolved.to_toml(),
    ];
    for text in texts {
        assert_eq!(resolve(text.as_bytes()), resolved, "{text:?}");
    }
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(resolve(&utf16), resolved);
    assert_eq!(resolve(&[b"# Zo\xeb\n", PLAIN.as_bytes()].concat()), resolved);
}

#[test]
fn a_mistake_gets_its_line_and_its_cause() {
    for (text, line, cause) in [
        ("[selfplay]\r\n\r\nsimulatons = 8", 3, "did you mean \"selfplay.simulations\"?"),
        ("[self_play]\nsimulations = 8", 2, "did you mean \"selfplay.simulations\"?"),
        ("[storage]\nseed = 3", 2, "did you mean \"seed\"?"),
        ("\n[zzz]", 2, "unknown key \"zzz\""),
        ("budget = 100", 1, "\"budget\" is a table"),
        ("[selfplay]\nsimulations = 0", 2, "must be a whole number from 2 to"),
        ("[selfplay]\nsimulations = 2.5", 2, "must be a whole number"),
        ("[selfplay]\nsimulations = \"8\"", 2, "must be a whole number"),
        ("[learning]\ndense_rate = nan", 2, "must be a number from"),
        ("[learning]\ntable_rate = 16", 2, "must be a number from 0.0 to 15.0"),
        ("[replay]\navoid_wipeouts = 1", 2, "true or false"),
        ("[network]\nsize = 64", 2, r#"one of ["small", "medium", "large", "huge"]"#),
        ("[network]\npatterns = ['a1 i9']", 2, r#"has "i9", which is no square"#),
        ("[network]\npatterns = 'a1 b2'", 2, "must be a list of patterns"),
        ("[budget]\ngames = 10\nminutes = 1", 3, "either games or minutes"),
        ("seed = 1\nseed = 2", 2, "duplicate key"),
        ("\nseed: 1", 2, "expected `=`"),
    ] {
        let ConfigError { place, problem } = own(text, &[]).unwrap_err();
        assert!(
            place == format!("own.toml:{line}") && problem.contains(cause),
            "{place}: {problem}"
        );
    }
    assert!(own("", &["seed"]).unwrap_err().problem.contains("KEY=VALUE"));
}

#[test]
fn a_key_that_would_have_no_effect_is_refused_with_what_it_needs() {
    let (resnet, classic) = ("network.kind=resnet", "selfplay.search=classic");
    let of_patterns = "network.size=huge network.width=32 network.patterns=['a1'] \
        network.move_patterns=[] network.phases=2 network.hidden=64 learning.table_rate=0.1";
    let of_gumbel = "selfplay.candidates=2 selfplay.noise=2 selfplay.value_scale=1 \
        selfplay.prior_weight=1";
    let of_classic = "selfplay.dirichlet_alpha=2 selfplay.dirichlet_share=1 \
        selfplay.temperature=0.5 selfplay.temperature_moves=2";
    for (others, idle, need) in [
        (&[][..], "network.blocks=10 network.blocks=4 network.channels=16", r#"kind = "resnet""#),
        (&[resnet], of_patterns, r#"network.kind = "pattern""#),
        (&[], of_classic, r#"selfplay.search = "classic""#),
        (&[classic], of_gumbel, r#"selfplay.search = "gumbel""#),
        (&[classic, "selfplay.dirichlet_share=0"], "selfplay.dirichlet_alpha=2", "share > 0"),
        (&[classic, "selfplay.temperature=0"], "selfplay.temperature_moves=2", "temperature > 0"),
        (&["replay.window_share=0"], "replay.window_games=1", "window_share > 0"),
        (&[], "learning.continue_schedule=false", "a model to start from"),
    ] {
        assert!(own("", others).is_ok(), "{others:?}");
        for setting in idle.split_whitespace() {
            let error = own("", &[others, &[setting]].concat()).unwrap_err();
            assert!(error.place.contains(setting) && error.problem.ends_with(need), "{error}");
        }
    }
    assert_eq!(own("\nnetwork.blocks = 4", &[]).unwrap_err().place, "own.toml:2");
    let edited = Config::default().to_toml().replace("blocks = 4", "blocks = 10");
    assert!(own(&edited, &[]).unwrap_err().problem.contains("network.blocks"));
    // A setting may give a file's key its effect, or take it away.
    assert_eq!(own("network.blocks = 10", &[resnet]).unwrap().network.blocks, 10);
    assert_eq!(own("network.size = 'huge'", &[resnet]), own("", &[resnet]));
}

#[test]
fn only_keys_that_apply_count_as_changes() {
    let changes =
        |a: &Config, b: &Config| Vec::from_iter(a.changes_from(b).iter().map(|it| it.key));
    let (plain, mut other) = (Config::default(), Config::default());
    (other.network.blocks, other.selfplay.temperature) = (10, 0.5);
    assert!(changes(&other, &plain).is_empty() && !other.applies("network.blocks"));
    other.set("selfplay.search=classic").unwrap();
    assert_eq!(changes(&other, &plain), ["selfplay.search"]);
    (other.replay.window_games, other.replay.window_share) = (0, 0.5);
    assert_eq!(changes(&other, &plain)[1..], ["replay.window_share", "replay.window_games"]);
}

#[test]
fn a_size_is_a_shape_that_a_files_own_keys_refine() {
    let shape = |text: &str, settings: &[&str]| {
        let network = own(&format!("[network]\n{text}"), settings).unwrap().network;
        (network.width, network.hidden, network.patterns.len())
    };
    let shapes =
        ["small", "medium", "large", "huge"].map(|it| shape(&format!("size = {it:?}"), &[]));
    assert_eq!(shapes, [(16, 32, 11), (32, 32, 11), (64, 32, 13), (128, 64, 13)]);
    for text in ["width = 32\nsize = 'huge'", "size = 'huge'\nwidth = 32"] {
        assert_eq!(shape(text, &[]), (32, 64, 13));
        assert_eq!(shape(text, &["network.size=small"]), shapes[0]);
    }
    let tidied = own("network.patterns = ['B2, a1', 'h8']", &[]).unwrap().network.patterns;
    assert_eq!(tidied, ["a1 b2", "h8"]);
}

#[test]
fn a_budget_and_a_network_are_all_that_the_tuned_configs_need() {
    assert_eq!(shipped("quick").build(), own("network.size = 'medium'", &[]));
    assert_eq!(shipped("standard").build(), own("network.width = 32", &["budget.minutes=10"]));
    assert_eq!(shipped("resnet").build(), own("budget.minutes = 20", &["network.kind=resnet"]));
    assert_eq!(
        shipped("builtin").build(),
        shipped("long").set("budget.games=25e5").unwrap().build()
    );
    for (name, _) in SHIPPED {
        let config = shipped(name).build().unwrap();
        assert_eq!(own(&config.to_toml(), &[]).as_ref(), Ok(&config));
        // A kill must lose less than half a minute.
        assert!(config.storage.snapshot_seconds <= 25.0, "{name}");
    }
}

#[test]
fn a_config_that_was_changed_in_code_is_held_to_the_same_limits() {
    let refusal = |change: fn(&mut Config)| {
        let mut config = Config::default();
        change(&mut config);
        plan(&config, Path::new("nowhere"), &TrainOptions::default()).unwrap_err().to_string()
    };
    assert!(refusal(|config| config.network.channels = 50).contains("network.channels must"));
    assert!(refusal(|config| config.generation.job_games = 0).contains("job_games must"));
    assert!(refusal(|config| config.seed = u64::MAX).contains("the config"));
    let mut huge = Config::default();
    huge.network.patterns = vec!["a1 b1 c1 d1 e1 f1 g1 h1 a2 b2 c2 d2 e2 f2 g2".into()];
    assert!(huge.architecture().unwrap_err().problem.contains("438 MiB"));
}

#[test]
fn a_run_that_cannot_fit_is_refused_before_it_starts() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |settings: &str| {
        let config = own("budget.games = 1e11", &Vec::from_iter(settings.split(' '))).unwrap();
        train(&config, &folder.path().join("run"), TrainOptions::default(), |_| {}).unwrap_err()
    };
    let error = refusal("storage.keep_games=0 storage.keep_checkpoints=0 rating.interval_share=0");
    assert!(matches!(error, Error::Disk { needed, .. } if needed.0 > 1 << 40), "{error}");
    let error = refusal(
        "threads=1024 selfplay.simulations=1e5 selfplay.batch_games=1024 generation.job_games=1024",
    );
    assert!(matches!(error, Error::Memory { needed, .. } if needed.0 > 1 << 40), "{error}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_key_that_is_deleted_from_a_runs_config_goes_back_to_its_default() {
    let (folder, path) = (tempfile::tempdir().unwrap(), tempfile::NamedTempFile::new().unwrap());
    let file = |text| fs::write(&path, text).map(|()| ConfigBuilder::load(&path).unwrap()).unwrap();
    let first = with(file("replay.lambda = 0.5"), &["learning.focus=1"]).unwrap();
    let run = begun(folder.path(), &first.build().unwrap().to_toml(), Some(first.source()));
    let resumed = |text| file(text).resume(&run).map(|it| (it.replay.lambda, it.learning.focus));
    assert_eq!(resumed("replay.lambda = 0.25\nbudget.games = 9"), Ok((0.25, 1.0)));
    assert_eq!(resumed("budget.games = 9"), Ok((0.7, 20.0)));
}

#[test]
fn a_run_of_an_earlier_release_keeps_its_settings_and_those_that_had_no_key() {
    // `smoke` has the defaults of 0.2.0.
    let mut then = shipped("smoke").build().unwrap();
    (then.learning.continue_schedule, then.network.blocks) = (false, 10);
    let without = |config: &Config, keys: &str| {
        let is_kept =
            |line: &&str| !keys.split(' ').any(|key| line.starts_with(&format!("{key} =")));
        Vec::from_iter(config.to_toml().lines().filter(is_kept)).join("\n")
    };
    let after_0_2_0 = "avoid_wipeouts continue_schedule";
    let after_0_1_0 = "patterns move_patterns phases hidden exact_empties greedy_share focus";
    let mut greedy = then.clone();
    (greedy.selfplay.greedy_share, greedy.replay.avoid_wipeouts) = (0.5, true);
    for (config, stored) in [
        (&then, without(&then, &format!("{after_0_1_0} {after_0_2_0}"))),
        (&then, without(&then, after_0_2_0)),
        (&greedy, without(&greedy, after_0_2_0)),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let run = begun(folder.path(), &stored, None);
        let files = ["budget.games = 2000\nnetwork.blocks = 10", &stored];
        let files = files.map(|text| ConfigBuilder::parse(text, "own.toml").unwrap());
        let retuned = shipped("long").set("budget.games=2000").unwrap();
        for builder in [ConfigBuilder::default(), retuned].into_iter().chain(files) {
            assert_eq!(builder.resume(&run).as_ref(), Ok(config));
        }
    }
}

#[test]
fn a_removed_key_is_dropped_from_a_stored_config_and_refused_in_ones_own_with_the_step() {
    let (folder, config) = (tempfile::tempdir().unwrap(), own("learning.focus = 1", &[]).unwrap());
    let stored = config.to_toml().replace("[learning]", "[learning]\nchunks = 4");
    assert_eq!(own(&stored, &[]).as_ref(), Ok(&config));
    let problem = own("learning.chunks = 4", &[]).unwrap_err().problem;
    assert!(problem.contains("no longer a key") && problem.ends_with("delete it"), "{problem}");

    // The file is still the run's own once the line is deleted, so what was set beside it stays.
    let path = tempfile::NamedTempFile::new().unwrap();
    let builder = ConfigBuilder::load(&path).unwrap();
    let mut source = builder.source().clone();
    source.keys.insert("learning.chunks".into());
    assert_eq!(builder.resume(&begun(folder.path(), &stored, Some(&source))), Ok(config));
}

#[test]
fn another_config_replaces_a_runs_settings_but_no_config_makes_it_keep_less() {
    let keep = ["storage.keep_games=0", "storage.keep_checkpoints=99", "replay.lambda=0.5"];
    let (folder, quick) = (tempfile::tempdir().unwrap(), with(shipped("quick"), &keep).unwrap());
    let run = begun(folder.path(), &quick.build().unwrap().to_toml(), Some(quick.source()));
    let resumed = |builder: ConfigBuilder| {
        let Config { storage, replay, .. } = builder.resume(&run).unwrap();
        (storage.keep_games, storage.keep_checkpoints, replay.lambda)
    };
    let file = |text| ConfigBuilder::parse(text, "own.toml").unwrap();
    assert_eq!(resumed(shipped("quick")), (0, 99, 0.5));
    assert_eq!(resumed(file("[storage]\nkeep_games = 5\nkeep_checkpoints = 5")), (0, 99, 0.7));
    assert_eq!(resumed(file("storage.keep_checkpoints = 0")), (0, 0, 0.7));
    let less = ["storage.keep_games=5", "storage.keep_checkpoints=5"];
    assert_eq!(resumed(with(shipped("quick"), &less).unwrap()), (5, 5, 0.5));
}
