//! Every config key, declared once: its meaning, type, default and limits, and then any of
//! [`Key`]'s further marks. The structs, the checks and `docs/config.md` all follow from this.
//!
//! The defaults are tuned on the config `quick`, and the `resnet` ones on `resnet`.

use outflank_infer::{
    pattern::{Description, Shape},
    resnet,
};
use serde::{Deserialize, Serialize};

use super::{
    key::{
        Condition::{self, AboveZero, Init, Is},
        Key,
        Limits::{Multiples, OneOf, Patterns, Real, Switch, Whole, Words},
    },
    sizes,
};

const MOST_GAMES: i64 = 100_000_000_000;
/// Far beyond any that learns.
const MOST_TABLE_RATE: f64 = 15.0;

const PATTERN: Condition = Is("network.kind", r#""pattern""#);
const RESNET: Condition = Is("network.kind", r#""resnet""#);
const GUMBEL: Condition = Is("selfplay.search", r#""gumbel""#);
const CLASSIC: Condition = Is("selfplay.search", r#""classic""#);

/// The keys that are no field of a table's struct.
const RUN_KEYS: &[Key] = &[
    Key::new("seed", "Seeds everything that is random.", Whole(0, i64::MAX)).fixed(),
    Key::new("threads", "0 is one a core. It does not change the result.", Whole(0, 1024)),
    Key::new("budget.minutes", "Running time, over all resumes.", Real(0.001, 1e6)),
    Key::new(
        "budget.games",
        "Games, in place of minutes. Such a run [repeats exactly](reliability.md#repeating-a-run).",
        Whole(1, MOST_GAMES),
    ),
    Key::new(
        sizes::KEY,
        "[Short for](settings.md#network-sizes) a `width`, `patterns` and `hidden`. A file's own \
        values for those win.",
        Words(&sizes::NAMES),
    )
    .needs(&[PATTERN])
    .fixed(),
];

/// Keys that stored configs may have, and why they are gone.
pub(super) const REMOVED: [(&str, &str); 5] = [
    ("selfplay.keep_untried", "a move that was not searched always keeps its logit"),
    ("replay.caution_lead", "only a side that is far ahead learns to keep discs in reserve"),
    ("learning.chunks", "batches are split for any number of threads"),
    ("learning.table_epsilon", "each row's learning rate follows from how often it is used"),
    ("learning.table_decay", "the embedding table learns as well without it"),
];

/// All keys, under their headings in the reference.
pub(super) const SECTIONS: [(&str, &[Key]); 9] = [
    ("The run", RUN_KEYS),
    ("The network", NetworkConfig::KEYS),
    ("Self-play", SelfPlayConfig::KEYS),
    ("Generations", GenerationConfig::KEYS),
    ("The replay buffer", ReplayConfig::KEYS),
    ("Learning", LearningConfig::KEYS),
    ("Distillation", DistillationConfig::KEYS),
    ("Checkpoints and ratings", RatingConfig::KEYS),
    ("Storage", StorageConfig::KEYS),
];

macro_rules! table {
    ($table:literal, $name:ident $(: $derive:ident)? {$(
        $(#[doc = $meaning:literal])+
        $field:ident: $type:ty = $default:expr, $limits:expr $(, $mark:ident $(($value:expr))?)*;
    )*}) => {
        #[doc = concat!("The `[", $table, "]` table.")]
        #[derive(Clone, $($derive,)? Debug, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $($(#[doc = $meaning])+ pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $name {
            const KEYS: &[Key] = &[$(
                Key::new(concat!($table, ".", stringify!($field)), concat!($($meaning),+), $limits)
                    $(.$mark($($value)?))*,
            )*];
        }
    };
}

/// A kind of network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NetworkKind {
    /// Sums of embedding rows, looked up by lines and blocks of the board.
    Pattern,
    /// Residual blocks of convolutions, as in AlphaZero.
    ResNet,
}

/// The rule at the root of self-play's searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RootRule {
    /// Sequential halving with Gumbel noise, which needs few simulations.
    Gumbel,
    /// AlphaZero's: PUCT with Dirichlet noise and a temperature.
    Classic,
}

table!("network", NetworkConfig {
    /// The [pattern network](method.md#the-pattern-network) or the [ResNet](resnet.md).
    kind: NetworkKind = NetworkKind::Pattern, Words(&["pattern", "resnet"]), fixed;
    /// Numbers in a row of the embedding table.
    width: usize = 16, OneOf(&Shape::WIDTHS), fixed, needs(&[PATTERN]);
    /// Squares whose discs are looked up together, in all eight symmetries, as in `["a1 b1 c1"]`.
    /// A pattern of *n* squares has 3ⁿ rows, and the embedding table may take 252 MiB.
    patterns: Vec<String> = Description::default().patterns, Patterns, fixed, needs(&[PATTERN]);
    /// Up to 20 squares on which each side's legal moves are looked up. Each counts as two of the
    /// 46 patterns allowed.
    move_patterns: Vec<String> = Description::default().move_patterns, Patterns, fixed,
        needs(&[PATTERN]);
    /// Stages of the game, each with its own output layer.
    phases: usize = 16, Whole(1, Shape::MOST_PHASES as i64), fixed, needs(&[PATTERN]);
    /// Hidden units of the value heads.
    hidden: usize = 32, Multiples(Shape::HIDDEN_BLOCK, Shape::MOST_HIDDEN), fixed,
        needs(&[PATTERN]);
    /// Residual blocks.
    blocks: usize = 4, Whole(1, *resnet::Shape::BLOCKS.end() as i64), fixed, needs(&[RESNET]);
    /// Channels of each block.
    channels: usize = 32, Multiples(resnet::LANE, resnet::Shape::MOST_CHANNELS), fixed,
        needs(&[RESNET]);
});

table!("selfplay", SelfPlayConfig: Copy {
    /// The rule at the root. `"classic"` is AlphaZero's PUCT, with Dirichlet noise and visit counts
    /// as the policy target.
    search: RootRule = RootRule::Gumbel, Words(&["gumbel", "classic"]);
    /// Simulations a move. More give better targets, and fewer games.
    simulations: u32 = 10, Whole(2, 100_000), resnet("16");
    /// The moves that are searched, sampled from the policy. Fewer are each searched deeper.
    candidates: usize = 3, Whole(2, 64), resnet("8"), was("8"), needs(&[GUMBEL]);
    /// A game opens with up to this many random moves, which are not learnt from.
    opening_moves: usize = 16, Whole(0, 50);
    /// The scale of the Gumbel noise. It varies the games, and never enters a target.
    noise: f64 = 1.0, Real(0.0, 10.0), needs(&[GUMBEL]);
    /// Gumbel AlphaZero's c_scale, for Q in discs. Higher gives sharper policy targets.
    value_scale: f64 = 0.01, Real(0.0001, 10.0), needs(&[GUMBEL]);
    /// The weight of the network's own logit in the policy target of a searched move. Gumbel
    /// AlphaZero has 1, at which the policy grows ever sharper and the search narrower.
    prior_weight: f64 = 0.3, Real(0.0, 1.0), resnet("0.4"), was("0.4"), needs(&[GUMBEL]);
    /// The α of the Dirichlet noise. Smaller concentrates it on fewer moves.
    dirichlet_alpha: f64 = 1.0, Real(0.01, 100.0),
        needs(&[CLASSIC, AboveZero("selfplay.dirichlet_share")]);
    /// The share of the root's priors that is noise.
    dirichlet_share: f64 = 0.25, Real(0.0, 1.0), needs(&[CLASSIC]);
    /// Moves are drawn in proportion to their visits to the power 1 / this.
    temperature: f64 = 1.0, Real(0.0, 10.0),
        needs(&[CLASSIC, AboveZero("selfplay.temperature_moves")]);
    /// After this many moves of a game, its opening's included, the most visited move is played.
    temperature_moves: usize = 20, Whole(0, 60),
        needs(&[CLASSIC, AboveZero("selfplay.temperature")]);
    /// PUCT's weight of the prior, in discs.
    exploration: f64 = 8.0, Real(0.1, 1000.0);
    /// Leaves with this many empty squares or fewer are solved, not evaluated.
    solve_empties: usize = 3, Whole(0, 10), resnet("6");
    /// From this many empty squares, every move is solved. Each further square doubles that cost.
    exact_empties: usize = 7, Whole(0, 12), resnet("0"), was("0");
    /// The share of games in which one side plays for the most flips, as beginners do.
    greedy_share: f64 = 0.03, Real(0.0, 1.0), resnet("0.0"), was("0.0");
    /// Games whose leaves a thread evaluates together. `generation.job_games` caps it. It does not
    /// change the result.
    batch_games: usize = 1, Whole(1, 4096), resnet("8");
});

table!("generation", GenerationConfig: Copy {
    /// Games between two rounds of learning.
    games: u64 = 256, Whole(1, 100_000), wide("512"), resnet("64"), fixed;
    /// Games that a thread takes at a time. It does not change the result.
    job_games: u64 = 8, Whole(1, 4096);
    /// Generations between two publications of the weights to self-play.
    publish_every: u64 = 1, Whole(1, 1000), fixed;
    /// Generations that are played ahead while one is learnt. At 0, threads wait for the learner.
    lag: u64 = 1, Whole(0, 8), fixed;
});

table!("replay", ReplayConfig: Copy {
    /// The buffer holds the newest games: this share of all so far.
    window_share: f64 = 0.05, Real(0.0, 0.9), resnet("0.3"), fixed,
        needs(&[AboveZero("replay.window_games")]);
    /// The most games in the buffer. A game takes about 2.5 kB of memory.
    window_games: u64 = 100_000, Whole(0, 100_000_000), fixed,
        needs(&[AboveZero("replay.window_share")]);
    /// How often each position has been learnt from when it leaves the buffer.
    reuse: f64 = 1.0, Real(0.1, 32.0), resnet("2.0"), fixed;
    /// TD(λ). At 0 the value target is the position's own search, and at 1 the game's end.
    lambda: f64 = 0.7, Real(0.0, 1.0);
    /// Whether the policy is taught to [avoid wipe-outs](method.md#wipe-outs).
    avoid_wipeouts: bool = true, Switch, resnet("false");
});

table!("learning", LearningConfig: Copy {
    /// Positions a step, about. Larger batches learn less from a short run.
    batch_size: usize = 1024, Whole(1, 1 << 18), resnet("256"), fixed;
    /// The SGD learning rate of the embedding table, from which [each row's](method.md#the-pattern-network) follows.
    table_rate: f64 = 0.005, Real(0.0, MOST_TABLE_RATE), needs(&[PATTERN]);
    /// The AdamW learning rate of the dense layers: a pattern network's heads, or a whole ResNet.
    dense_rate: f64 = 0.003, Real(0.0, 1e30);
    /// The weight decay of the dense layers, as a share of their learning rate.
    weight_decay: f64 = 0.0, Real(0.0, 10.0), resnet("0.01"),
        needs(&[AboveZero("learning.dense_rate")]);
    /// After this share of the budget, both learning rates fall linearly to zero.
    decay_from: f64 = 0.5, Real(0.0, 1.0);
    /// Whether the [starting model's games](starting.md#from-a-model) count towards that share.
    continue_schedule: bool = true, Switch, was("false"), needs(&[Init]);
    /// The margin's squared error is divided by 1 + (the predicted margin / this)², so close
    /// positions count for more. 0 is off.
    focus: f64 = 20.0, Real(0.0, 1000.0), resnet("0.0"), was("0.0");
    /// The weight of the policy's cross-entropy, beside the margin's (error / 16 discs)².
    policy_weight: f64 = 0.12, Real(0.0, 100.0), resnet("0.3");
    /// The weight of the cross-entropy of win, draw and loss.
    wdl_weight: f64 = 0.014, Real(0.0, 100.0), resnet("0.02");
});

table!("distillation", DistillationConfig: Copy {
    /// The games that a model of another size or kind [plays](starting.md#from-a-model) before
    /// self-play begins. 0 is half of those that it has learnt from.
    games: u64 = 0, Whole(0, MOST_GAMES), fixed, needs(&[Init]);
});

table!("rating", RatingConfig: Copy {
    /// A checkpoint is made and [rated](training.md#checkpoints-and-best) after this many games.
    interval_games: u64 = 4000, Whole(1, MOST_GAMES), wide("8000"), resnet("500");
    /// The interval is at least this share of the games so far. Keep it above 0 in a long run.
    interval_share: f64 = 0.3, Real(0.0, 10.0), resnet("0.5");
    /// The simulations of rating games, as a share of self-play's.
    work_share: f64 = 0.05, Real(0.0, 10.0);
    /// Simulations a move in rating games.
    simulations: u32 = 32, Whole(0, 100_000), resnet("16"), fixed;
});

table!("storage", StorageConfig: Copy {
    /// The time between the snapshots from which a run resumes.
    snapshot_seconds: f64 = 20.0, Real(0.0, 1e6);
    /// Games between lines of `metrics.jsonl`.
    metrics_games: u64 = 1000, Whole(1, MOST_GAMES), wide("2000"), resnet("256");
    /// The newest games to [keep](reliability.md#retention), at about 0.7 kB each. 0 keeps all.
    keep_games: u64 = 1_000_000, Whole(0, MOST_GAMES);
    /// The newest checkpoints to keep. 0 keeps all.
    keep_checkpoints: u32 = 16, Whole(0, 1_000_000);
});

pub(super) fn keys() -> impl Iterator<Item = &'static Key> {
    SECTIONS.into_iter().flat_map(|(_, keys)| keys)
}

pub(super) fn is_removed(name: &str) -> bool {
    REMOVED.iter().any(|(removed, _)| *removed == name)
}

/// The key of this name, or else what is wrong with the name.
pub(super) fn find(name: &str) -> Result<&'static Key, String> {
    if let Some(key) = keys().find(|key| key.name == name) {
        return Ok(key);
    }
    if let Some((_, reason)) = REMOVED.iter().find(|(removed, _)| *removed == name) {
        return Err(format!("{name} is no longer a key, since {reason}: delete it"));
    }
    if let Some(key) = keys().find(|key| key.name.starts_with(&format!("{name}."))) {
        return Err(format!("{name:?} is a table: set a key in it, such as {:?}", key.name));
    }
    let last = |name: &'_ str| name.rsplit('.').next().unwrap_or_default().to_owned();
    // The mean of both likenesses also finds a right name under the wrong table.
    let likeness = |key: &Key| {
        let of_last = strsim::jaro_winkler(&last(key.name), &last(name));
        (strsim::jaro_winkler(key.name, name) + 3.0 * of_last) / 4.0
    };
    Err(match keys().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(key) if likeness(key) > 0.7 => {
            format!("unknown key {name:?}; did you mean {:?}?", key.name)
        }
        _ => format!("unknown key {name:?}; docs/config.md lists all keys"),
    })
}
