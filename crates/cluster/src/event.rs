/// What happens to a connection. It is tried again for as long as it takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ServerEvent {
    /// The connection has broken.
    Lost,
    /// It has been made again.
    Back,
    /// Something has failed, in these words, and will be tried again.
    Trouble(String),
    /// The server lets no more than this many jobs be played at once.
    Limited(i64),
}

/// What a trainer tells of its server and its workers.
#[derive(Clone, Debug, PartialEq)]
pub enum ClusterEvent {
    /// The run is open to workers, who know it by this name.
    Opened(String),
    /// News of the connection.
    Server(ServerEvent),
    /// A worker has joined.
    Joined(WorkerStatus),
    /// A worker has left, or fallen silent.
    Left(WorkerStatus),
    /// All the workers, which may be none. It comes about once a second while games are awaited.
    Workers(Vec<WorkerStatus>),
    /// A worker's games will not be used.
    Refused {
        /// Its name.
        worker: String,
        /// Why not.
        reason: String,
    },
    /// The server has lost this many jobs, which have been queued again.
    Requeued(usize),
}

/// A worker, as its trainer sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct WorkerStatus {
    /// What it calls itself.
    pub name: String,
    /// Its processor, instruction set and release.
    pub machine: String,
    /// The threads that it plays on.
    pub threads: u32,
    /// The games that it has given this run since it joined.
    pub games: u64,
    /// The time since it joined.
    pub seconds: f64,
}

/// What a worker tells its caller as it goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WorkerEvent {
    /// The server has been reached for the first time.
    Connected,
    /// News of the connection.
    Server(ServerEvent),
    /// It has begun to play for this run.
    Joined(String),
    /// This run's trainer has gone.
    Left(String),
    /// It will not play for a run.
    Refused {
        /// The run.
        run: String,
        /// Why not.
        reason: String,
    },
    /// It has fetched a set of weights.
    Fetched {
        /// The run.
        run: String,
        /// The set's number, counted from the trainer's start.
        weights: u64,
    },
    /// It has handed in a job of this many games.
    Played(u64),
}
