//! The names and the messages on the server. `docs/cluster.md` describes the streams.

use std::{
    collections::BTreeMap,
    fmt,
    hash::{BuildHasher, RandomState},
    time::{Duration, SystemTime},
};

use outflank_store::SelfPlayGame;
use outflank_trainer::{Config, Job};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

/// Raised with any change to a name or a message, or to what a job means.
pub(crate) const VERSION: u32 = 1;

/// Where workers call, and every trainer listens. No version may change it.
pub(crate) const CALLS: &str = "outflank.workers";
/// The name of each stream's one consumer.
pub(crate) const CONSUMER: &str = "outflank";
/// The time between a worker's calls.
pub(crate) const BEAT: Duration = Duration::from_secs(1);
/// Room for any JSON message, or for a receipt and the longest game.
pub(crate) const LEAST_PAYLOAD: usize = 8 << 10;

/// The most characters of outside text that are kept.
const LONGEST_TEXT: usize = 300;
const STREAM_PREFIXES: [&str; 3] = ["OUTFLANK_JOBS_", "OUTFLANK_GAMES_", "OBJ_OUTFLANK_WEIGHTS_"];

/// Names one start of a trainer or of a worker. A resumed run has a new one, so nothing that was
/// meant for another config, or for a copy of the folder, can reach it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Id(u64);

impl Id {
    pub(crate) fn random() -> Self {
        Self(RandomState::new().hash_one((std::process::id(), SystemTime::now())))
    }

    /// The run that a stream belongs to, if it is one of Outflank's.
    pub(crate) fn of_stream(name: &str) -> Option<Self> {
        let id = STREAM_PREFIXES.iter().find_map(|prefix| name.strip_prefix(prefix))?;
        Self::try_from(id.to_owned()).ok()
    }

    /// The streams of a run's jobs, games and weights.
    pub(crate) fn streams(self) -> [String; 3] {
        STREAM_PREFIXES.map(|prefix| format!("{prefix}{self}"))
    }

    pub(crate) fn bucket(self) -> String {
        format!("OUTFLANK_WEIGHTS_{self}")
    }

    pub(crate) fn jobs_subject(self) -> String {
        format!("outflank.{self}.jobs")
    }

    pub(crate) fn games_subject(self) -> String {
        format!("outflank.{self}.games")
    }

    /// A run's trainer answers here for as long as it lives.
    pub(crate) fn alive_subject(self) -> String {
        format!("outflank.{self}.alive")
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        id.to_string()
    }
}

impl TryFrom<String> for Id {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let id = u64::from_str_radix(&text, 16).ok().map(Self);
        id.filter(|id| id.to_string() == text).ok_or("an id is 16 hexadecimal digits")
    }
}

/// Who a message of a worker is from. Every version has these fields, so that any trainer can
/// refuse any worker by name.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Sender {
    pub(crate) version: u32,
    pub(crate) id: Id,
    pub(crate) name: String,
}

/// A worker's sign of life, which each trainer answers with an [`Offer`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Call {
    #[serde(flatten)]
    pub(crate) sender: Sender,
    pub(crate) machine: String,
    pub(crate) threads: u32,
    /// Runs that it cannot play for, and why.
    #[serde(default)]
    pub(crate) declined: BTreeMap<Id, String>,
    /// Whether this is its last call.
    #[serde(default)]
    pub(crate) leaving: bool,
}

/// Every version has `version` and `run`.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Offer {
    pub(crate) version: u32,
    pub(crate) run: Id,
    /// Why this worker must not play for the run.
    #[serde(default)]
    pub(crate) refusal: Option<String>,
}

/// A job on the queue.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Order {
    seed: u64,
    first: u64,
    count: u64,
    selfplay: Map<String, Value>,
    /// The number of the weights that play it.
    pub(crate) weights: u64,
    /// No job needs weights with a lower number any more.
    pub(crate) oldest_weights: u64,
}

impl Order {
    pub(crate) fn new(job: &Job, weights: u64, oldest_weights: u64) -> Self {
        let (first, count) = (job.games.start, job.games.end - job.games.start);
        Self { seed: job.seed, first, count, selfplay: settings(job), weights, oldest_weights }
    }

    /// The job, if its settings are this release's, and within the limits of a config.
    pub(crate) fn job(&self) -> Result<Job, String> {
        let given = self.selfplay.iter().map(|(key, value)| format!("selfplay.{key}={value}"));
        let mut given = given.chain([format!("generation.job_games={}", self.count)]);
        let mut config = Config::default();
        given.try_for_each(|setting| config.set(&setting)).map_err(|error| error.problem)?;
        let end = self.first.checked_add(self.count).ok_or("its game numbers are too high")?;
        let job = Job { seed: self.seed, games: self.first..end, config: config.selfplay };
        // A default in its place would silently play other games than the trainer means.
        match settings(&job).keys().find(|key| !self.selfplay.contains_key(*key)) {
            Some(key) => Err(format!("selfplay.{key} is missing")),
            None => Ok(job),
        }
    }
}

fn settings(job: &Job) -> Map<String, Value> {
    match serde_json::to_value(job.config) {
        Ok(Value::Object(settings)) => settings,
        _ => unreachable!("a table of plain data is a JSON object"),
    }
}

/// The line of JSON that comes before some games of one job.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Receipt {
    #[serde(flatten)]
    pub(crate) sender: Sender,
    pub(crate) machine: String,
    pub(crate) first: u64,
    pub(crate) count: u64,
}

/// A job's games, as messages of at most `limit` bytes.
pub(crate) fn parcels(
    from: &Call,
    first: u64,
    games: &[SelfPlayGame],
    limit: usize,
) -> Vec<Vec<u8>> {
    let (sender, machine) = (from.sender.clone(), from.machine.clone());
    let mut parcel = encode(&Receipt { sender, machine, first, count: games.len() as u64 });
    parcel.push(b'\n');
    parcel.extend(SelfPlayGame::encode_list(games));
    if parcel.len() <= limit || games.len() < 2 {
        return vec![parcel];
    }
    let (front, back) = games.split_at(games.len() / 2);
    let mut all = parcels(from, first, front, limit);
    all.extend(parcels(from, first + front.len() as u64, back, limit));
    all
}

/// A parcel's receipt and games, still encoded.
pub(crate) fn unwrap(parcel: &[u8]) -> (&[u8], &[u8]) {
    let mut parts = parcel.splitn(2, |&byte| byte == b'\n');
    (parts.next().unwrap_or_default(), parts.next().unwrap_or_default())
}

pub(crate) fn encode(message: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(message).expect("plain data is valid JSON")
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    if bytes.len() > LEAST_PAYLOAD {
        return Err(format!("it is {} bytes long, and the most is {LEAST_PAYLOAD}", bytes.len()));
    }
    serde_json::from_slice(bytes).map_err(|error| error.to_string())
}

/// Why a worker and a trainer of these versions cannot work together.
pub(crate) fn mismatch(worker: u32, trainer: u32) -> String {
    format!("the worker has format version {worker} and the trainer {trainer}; use one release")
}

/// Outside text, made fit for one line of a log.
pub(crate) fn printable(text: &str) -> String {
    text.chars().take(LONGEST_TEXT).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

#[cfg(test)]
mod tests {
    use outflank_mcts::Uniform;
    use serde_json::json;

    use super::*;

    fn job() -> Job {
        let mut job = Job { seed: 7, games: 10..50, config: Config::default().selfplay };
        (job.config.simulations, job.config.noise) = (2, 1e-7 / 3.0);
        job
    }

    #[test]
    fn an_order_gives_its_job_again_to_the_bit() {
        let order: Order = decode(&encode(&Order::new(&job(), 0, 0))).unwrap();
        let (sent, got) = (job(), order.job().unwrap());
        assert_eq!((got.seed, got.games, got.config), (sent.seed, sent.games, sent.config));
    }

    #[test]
    fn an_order_outside_the_limits_of_a_config_is_refused() {
        let refusal = |change: &dyn Fn(&mut Order)| {
            let mut order = Order::new(&job(), 0, 0);
            change(&mut order);
            order.job().unwrap_err()
        };
        for value in [json!(0), json!(u64::MAX), json!(null), json!("1"), json!({"a": [1]})] {
            let said = refusal(&|order| order.selfplay["batch_games"] = value.clone());
            assert!(said.contains("selfplay.batch_games must be"), "{said}");
        }
        assert!(refusal(&|order| order.count = 1 << 40).contains("job_games must be"));
        assert!(refusal(&|order| order.first = u64::MAX).contains("too high"));
        assert!(refusal(&|order| _ = order.selfplay.remove("noise")).contains("noise is missing"));
        let unknown = refusal(&|order| _ = order.selfplay.insert("colour".into(), json!(1)));
        assert!(unknown.contains("unknown key"));
    }

    #[test]
    fn parcels_keep_to_the_limit_and_hold_every_game_once() {
        let games = job().play(&Uniform, || false).unwrap();
        let longest = "\u{10000}".repeat(LONGEST_TEXT);
        let sender = Sender { version: VERSION, id: Id::random(), name: longest.clone() };
        let declined = BTreeMap::new();
        let call = Call { sender, machine: longest, threads: 1, declined, leaving: false };
        let mut unpacked = Vec::new();
        for parcel in parcels(&call, 10, &games, LEAST_PAYLOAD) {
            assert!(parcel.len() <= LEAST_PAYLOAD);
            let (receipt, bytes) = unwrap(&parcel);
            let Receipt { first, count, .. } = decode(receipt).unwrap();
            assert_eq!(first, 10 + unpacked.len() as u64);
            unpacked.extend(SelfPlayGame::decode_list(bytes, count as usize).unwrap());
        }
        assert_eq!(unpacked, games);
    }

    #[test]
    fn only_outflanks_own_streams_belong_to_a_run() {
        let run = Id::random();
        assert_eq!(run.streams().map(|name| Id::of_stream(&name)), [Some(run); 3]);
        for name in ["ORDERS", "OUTFLANK_JOBS_1", "OUTFLANK_JOBS_+000000000000001"] {
            assert_eq!(Id::of_stream(name), None);
        }
    }
}
