//! Where a server is, and how to log in to it.

use std::{fmt, net::IpAddr, path::PathBuf};

use async_nats::{ConnectOptions, ServerAddr};
use percent_encoding::percent_decode_str;

use crate::ClusterError;

/// A NATS server. It is shown without its secrets.
#[derive(Clone, Debug)]
pub struct Server {
    /// Without a login.
    pub(crate) address: ServerAddr,
    /// How to log in, if the server asks.
    pub login: Option<Login>,
    /// A PEM file of the authorities to trust instead of the system's. With it, TLS is required.
    pub authorities: Option<PathBuf>,
    /// The PEM files of a client certificate and its key. With them, TLS is required.
    pub certificate: Option<(PathBuf, PathBuf)>,
    /// Whether TLS begins before the server has said anything, as `handshake_first` makes it want.
    pub tls_first: bool,
    /// Whether the login may go to another machine without TLS.
    pub plaintext: bool,
}

/// A way to log in. Its `Debug` form leaves the secret out.
#[derive(Clone, PartialEq, Eq)]
pub enum Login {
    /// A token.
    Token(String),
    /// A user and a password.
    Password(String, String),
    /// The text of a `.creds` file.
    Credentials(String),
}

impl Server {
    /// Reads `[nats://|tls://][TOKEN@|USER:PASSWORD@]HOST[:PORT]`.
    pub fn parse(url: &str) -> Result<Self, ClusterError> {
        let invalid = |problem: &str| ClusterError::Url(problem.to_owned());
        if url.split_once("://").is_some_and(|(scheme, _)| !["nats", "tls"].contains(&scheme)) {
            return Err(invalid("it has another scheme"));
        }
        let given: ServerAddr = url.parse().map_err(|_| invalid("its host or port is wrong"))?;
        let mut url = given.clone().into_inner();
        // After a stray `/`, `?` or `#` in a secret, its first part would pass for the host.
        if !["", "/"].contains(&url.path()) || url.query().is_some() || url.fragment().is_some() {
            return Err(invalid("it has a / ? or #, which in a secret must be %-encoded"));
        }
        if given.host().is_empty() || given.host().contains(',') {
            return Err(invalid("it must name one host"));
        }
        let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let login = match (given.username().map(decode), given.password().map(decode)) {
            (user, Some(password)) => Some(Login::Password(user.unwrap_or_default(), password)),
            (token, None) => token.map(Login::Token),
        };
        let cleared = url.set_username("").and_then(|()| url.set_password(None));
        let address = cleared.ok().and_then(|()| ServerAddr::from_url(url).ok());
        let address = address.ok_or_else(|| invalid("it must name one host"))?;
        Ok(Self {
            address,
            login,
            authorities: None,
            certificate: None,
            tls_first: false,
            plaintext: false,
        })
    }

    /// Refuses a login that would leave this machine unencrypted. A server that offers TLS at a
    /// `nats://` URL is not enough, since anyone on the way could strip that offer.
    pub fn check(&self) -> Result<(), ClusterError> {
        let host = self.address.host();
        let is_loopback = host.eq_ignore_ascii_case("localhost")
            || host.parse().is_ok_and(|address: IpAddr| address.to_canonical().is_loopback());
        match self.must_stay_local() && !is_loopback {
            true => Err(ClusterError::Plaintext(self.to_string())),
            false => Ok(()),
        }
    }

    fn must_stay_local(&self) -> bool {
        let requires_tls = self.address.tls_required()
            || self.tls_first
            || self.authorities.is_some()
            || self.certificate.is_some();
        self.login.is_some() && !requires_tls && !self.plaintext
    }

    pub(crate) fn options(&self) -> Result<ConnectOptions, ClusterError> {
        self.check()?;
        let mut options = match self.login.clone() {
            None => ConnectOptions::new(),
            Some(Login::Token(token)) => ConnectOptions::with_token(token),
            Some(Login::Password(user, password)) => {
                ConnectOptions::with_user_and_password(user, password)
            }
            // The parser's own error might quote the seed.
            Some(Login::Credentials(text)) => {
                ConnectOptions::with_credentials(&text).map_err(|_| ClusterError::Credentials)?
            }
        };
        // A reconnection would take the login to the other servers that this one lists.
        if self.must_stay_local() {
            options = options.ignore_discovered_servers();
        }
        if let Some(authorities) = self.authorities.clone() {
            options = options.add_root_certificates(authorities).require_tls(true);
        }
        if let Some((certificate, key)) = self.certificate.clone() {
            options = options.add_client_certificate(certificate, key).require_tls(true);
        }
        Ok(if self.tls_first { options.tls_first() } else { options })
    }
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.address.as_url_str())
    }
}

impl fmt::Debug for Login {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Token(_) => "Token(..)",
            Self::Password(..) => "Password(..)",
            Self::Credentials(_) => "Credentials(..)",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_login_is_taken_out_of_the_url() {
        let password = Login::Password("ann".into(), "hush/@".into());
        for (url, shown, login) in [
            ("example.org", "nats://example.org", None),
            ("hush@example.org:1", "nats://example.org:1", Some(Login::Token("hush".into()))),
            ("tls://ann:hush%2F%40@[::1]:2", "tls://[::1]:2", Some(password)),
        ] {
            let server = Server::parse(url).unwrap();
            assert_eq!((server.to_string().as_str(), &server.login), (shown, &login));
            assert!(!format!("{server:?}").contains("hush"));
        }
    }

    #[test]
    fn a_login_leaves_the_machine_only_under_tls_or_if_the_user_asks() {
        let is_refused = |url: &str, change: fn(&mut Server)| {
            let mut server = Server::parse(url).unwrap();
            change(&mut server);
            matches!(server.options(), Err(ClusterError::Plaintext(_)))
        };
        for host in ["nats.invalid", "192.0.2.1:1", "[2001:db8::1]", "127.0.0.1.invalid"] {
            let url = format!("hush@{host}");
            assert!(is_refused(&url, |_| {}) && is_refused(&format!("ann:{url}"), |_| {}));
            assert!(is_refused(host, |it| it.login = Some(Login::Credentials(String::new()))));
            assert!(!is_refused(host, |_| {}) && !is_refused(&format!("tls://{url}"), |_| {}));
            assert!(!is_refused(&url, |it| it.plaintext = true));
            assert!(!is_refused(&url, |it| it.tls_first = true));
            assert!(!is_refused(&url, |it| it.authorities = Some("ca.pem".into())));
        }
        for host in ["localhost", "127.0.0.1", "127.1.2.3:1", "[::1]", "[::ffff:127.0.0.1]"] {
            assert!(!is_refused(&format!("hush@{host}"), |_| {}), "{host}");
        }
    }

    #[test]
    fn a_bad_url_is_not_quoted() {
        for url in [
            "",
            "hush://example.org",
            "nats://hush@",
            "nats://hush/x@example.org",
            "nats://hush#x@example.org",
            "nats://ann:hush?x@example.org",
            "nats://hush@example.org:99999",
            "nats://hush@a,b",
        ] {
            assert!(!Server::parse(url).unwrap_err().to_string().contains("hush"), "{url}");
        }
    }
}
