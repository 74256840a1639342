use std::io;

/// Why a trainer or a worker cannot use a server. No message holds a secret.
#[derive(Debug, thiserror::Error)]
pub enum ClusterError {
    /// The URL is not valid. It is not quoted, since it may hold a secret.
    #[error("the NATS URL is not valid: {0}; write nats://HOST:PORT or tls://HOST:PORT")]
    Url(String),
    /// The credentials are not those of a NATS user.
    #[error("the NATS credentials do not hold a user's JWT and seed")]
    Credentials,
    /// The login would cross a network without TLS.
    #[error(
        "the login would go to {0} unencrypted: write tls://HOST, or on a network that you trust \
        add the option nats-plaintext"
    )]
    Plaintext(String),
    /// The server does not answer.
    #[error("cannot reach the NATS server at {server}: {cause}")]
    Unreachable {
        /// Its address.
        server: String,
        /// What happened.
        cause: String,
    },
    /// The server does not accept the login, or wants one.
    #[error("the NATS server at {0} refuses the login: check the token, password or credentials")]
    Login(String),
    /// The connection could not be secured.
    #[error("cannot use TLS with the NATS server at {server}: {cause}")]
    Tls {
        /// Its address.
        server: String,
        /// What happened.
        cause: String,
    },
    /// The server's settings do not allow a run.
    #[error("the NATS server at {server} cannot carry a run: {cause}")]
    Unfit {
        /// Its address.
        server: String,
        /// What it lacks.
        cause: String,
    },
    /// A worker can play for none of the runs on its server.
    #[error("worker {worker} cannot play for run {run}: {reason}")]
    Refused {
        /// The worker's name.
        worker: String,
        /// One of those runs.
        run: String,
        /// Why not.
        reason: String,
    },
    /// The system would not start the thread that talks to the server.
    #[error("cannot start the thread for NATS: {0}")]
    Thread(#[source] io::Error),
}
