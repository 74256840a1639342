use std::{io, net::SocketAddr};

/// Why runs cannot be shown.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No folder was named.
    #[error("there is no run to show")]
    NoRuns,
    /// A folder is not a run, or cannot be read.
    #[error(transparent)]
    Store(#[from] outflank_store::Error),
    /// A name to answer to is not that of a host.
    #[error("{0:?} is not a host's name: give one such as trainer.example, without a port")]
    NotAHost(String),
    /// The system refused the address.
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    /// The system refused the server's threads or its socket.
    #[error("cannot serve: {0}")]
    Serve(io::Error),
}

impl From<Error> for outflank_app::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::Store(error) => error.into(),
            Error::Listen(..) => Self::other(format!("{error}; try another --port or --host")),
            Error::Serve(_) => Self::other(error),
            _ => Self::input(error),
        }
    }
}
