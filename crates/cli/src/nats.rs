//! The flags for a NATS server that `train` and `worker` share.

use std::{
    env,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use outflank_app::Error;
use outflank_cluster::{Login, Server, ServerEvent};

pub const HEADING: &str = "Cluster";

const TOKEN: &str = "OUTFLANK_NATS_TOKEN";
const USER: &str = "OUTFLANK_NATS_USER";
const PASSWORD: &str = "OUTFLANK_NATS_PASSWORD";
/// Room for a system's whole bundle of certificates.
const MAX_FILE_BYTES: u64 = 1 << 20;

/// The command must have an argument called `nats`.
#[derive(clap::Args)]
#[group(requires = "nats")]
pub struct Access {
    /// Log in with the token in this file. Or set OUTFLANK_NATS_TOKEN, or OUTFLANK_NATS_USER and
    /// OUTFLANK_NATS_PASSWORD
    #[arg(long, value_name = "FILE", help_heading = HEADING, conflicts_with = "nats_creds")]
    nats_token_file: Option<PathBuf>,
    /// Log in with this credentials file
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    nats_creds: Option<PathBuf>,
    /// Require TLS, and trust the authorities in this PEM file instead of the system's
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    nats_ca: Option<PathBuf>,
    /// Require TLS, and show the client certificate in this PEM file
    #[arg(long, value_name = "FILE", help_heading = HEADING, requires = "nats_key")]
    nats_cert: Option<PathBuf>,
    /// That certificate's key
    #[arg(long, value_name = "FILE", help_heading = HEADING, requires = "nats_cert")]
    nats_key: Option<PathBuf>,
    /// Require TLS, and begin with its handshake, for a server with handshake_first or behind a proxy
    #[arg(long, help_heading = HEADING)]
    nats_tls_first: bool,
    /// Let the login go to another machine without TLS, on a network that you trust
    #[arg(long, help_heading = HEADING)]
    nats_plaintext: bool,
}

impl Access {
    /// The URL is parsed here and not by clap, whose errors would quote it.
    pub fn server(&self, url: &str) -> Result<Server, Error> {
        let mut server = Server::parse(url)?;
        server.login = match (server.login.take(), self.login()?) {
            (Some(_), Some(_)) => {
                return Err(Error::input("log in by the NATS URL or by a file, not by both"));
            }
            (None, None) => login_of_environment()?,
            (url, file) => url.or(file),
        };
        for (flag, path) in
            [("ca", &self.nats_ca), ("cert", &self.nats_cert), ("key", &self.nats_key)]
        {
            if let Some(path) = path
                && !read(flag, path)?.contains("-----BEGIN ")
            {
                return Err(Error::input(format!("--nats-{flag}: it is not a PEM file")));
            }
        }
        server.authorities = self.nats_ca.clone();
        server.certificate = self.nats_cert.clone().zip(self.nats_key.clone());
        (server.tls_first, server.plaintext) = (self.nats_tls_first, self.nats_plaintext);
        Ok(server)
    }

    fn login(&self) -> Result<Option<Login>, Error> {
        Ok(match (&self.nats_token_file, &self.nats_creds) {
            (Some(path), _) => Some(Login::Token(read("token-file", path)?)),
            (_, Some(path)) => Some(Login::Credentials(read("creds", path)? + "\n")),
            _ => None,
        })
    }
}

fn login_of_environment() -> Result<Option<Login>, Error> {
    let get = |name| env::var(name).ok().filter(|value| !value.is_empty());
    match [TOKEN, USER, PASSWORD].map(get) {
        [None, None, None] => Ok(None),
        [Some(token), None, None] => Ok(Some(Login::Token(token))),
        [None, Some(user), Some(password)] => Ok(Some(Login::Password(user, password))),
        _ => Err(Error::input(format!("set either {TOKEN}, or both {USER} and {PASSWORD}"))),
    }
}

/// An error names the flag and not the path, which may be the secret itself, given by mistake.
fn read(flag: &str, path: &Path) -> Result<String, Error> {
    let fail = |problem: &str| Error::input(format!("--nats-{flag}: {problem}"));
    let mut text = String::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_string(&mut text))
        .map_err(|error| fail(&format!("cannot read its file: {error}")))?;
    match text.trim_start_matches('\u{feff}').trim() {
        _ if text.len() as u64 > MAX_FILE_BYTES => Err(fail("its file is over 1 MiB")),
        "" => Err(fail("its file is empty")),
        text => Ok(text.to_owned()),
    }
}

/// What to say of the connection.
pub fn line(event: &ServerEvent) -> String {
    match event {
        ServerEvent::Lost => "warning: lost the NATS server; waiting for it".to_owned(),
        ServerEvent::Back => "The NATS server is back".to_owned(),
        ServerEvent::Trouble(words) => format!("warning: {words}; trying again"),
        ServerEvent::Limited(jobs) => format!(
            "warning: the NATS server's max_ack_pending lets only {jobs} jobs be played at once; \
            raise it if the workers have more threads than that"
        ),
    }
}
