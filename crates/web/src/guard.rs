//! Keeps other sites, open in the same browser, from using the server.

use std::{net::IpAddr, sync::Arc};

use axum::{
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, header, uri::Authority},
    middleware::Next,
    response::{IntoResponse, Response},
};

use outflank_app::Error;

use crate::refusal::Refusal;

const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const HEADERS: [(&str, &str); 4] = [
    ("content-security-policy", POLICY),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-cache"),
];

/// The hosts that a request may name. Any site can make a name of its own resolve to this machine,
/// so names must be listed. It cannot do that with an address. Ports are free, for tunnels.
#[derive(Debug)]
pub(crate) struct Hosts {
    names: Vec<String>,
    loopback_only: bool,
}

impl Hosts {
    pub(crate) fn new(listening_on: IpAddr) -> Self {
        Self { names: vec!["localhost".to_owned()], loopback_only: listening_on.is_loopback() }
    }

    pub(crate) fn allow(&mut self, name: &str) -> Result<(), Error> {
        if !name.parse().is_ok_and(|whole: Authority| whole.host() == name && !name.contains('*')) {
            let advice = "give one such as trainer.example, without a port";
            return Err(Error::input(format!("{name:?} is not a host's name: {advice}")));
        }
        self.names.push(name.to_owned());
        Ok(())
    }

    fn include(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else { return false };
        let name = authority.host();
        let address = name.trim_matches(['[', ']']).parse::<IpAddr>();
        address.is_ok_and(|address| address.is_loopback() || !self.loopback_only)
            || self.names.iter().any(|allowed| allowed.eq_ignore_ascii_case(name))
    }

    fn check(&self, headers: &HeaderMap, path: &str) -> Result<(), Refusal> {
        let text = |name| headers.get(name).map(|value| String::from_utf8_lossy(value.as_bytes()));
        let host = text(header::HOST.as_str()).unwrap_or_default();
        if host.contains('@') || !self.include(&host) {
            return Err(Refusal::Host(host.into_owned()));
        }
        let is_own = |origin: &str| {
            let rest = origin.strip_prefix("http://").or(origin.strip_prefix("https://"));
            rest.is_some_and(|rest| rest.eq_ignore_ascii_case(&host))
        };
        // A browser sends no Origin when a site embeds a URL. A link to the page itself is welcome.
        let is_embedded = path != "/"
            && text("sec-fetch-site").is_some_and(|site| site != "same-origin" && site != "none");
        if is_embedded || text(header::ORIGIN.as_str()).is_some_and(|origin| !is_own(&origin)) {
            return Err(Refusal::Origin);
        }
        Ok(())
    }
}

pub(crate) async fn guard(
    State(hosts): State<Arc<Hosts>>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match hosts.check(request.headers(), request.uri().path()) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    #[test]
    fn addresses_pass_where_the_server_may_have_them_and_names_only_if_listed() {
        let [local, mut open] =
            [Ipv4Addr::LOCALHOST, Ipv4Addr::UNSPECIFIED].map(|ip| Hosts::new(ip.into()));
        open.allow("trainer.example").unwrap();
        let cases = [
            ("LocalHost:9", true, true),
            ("127.0.0.1", true, true),
            ("[::1]:6464", true, true),
            ("192.0.2.1:6464", false, true),
            ("trainer.example:6464", false, true),
            ("localhost.other.example", false, false),
            ("127.0.0.1.other.example", false, false),
            ("", false, false),
        ];
        for (host, on_loopback, on_all) in cases {
            assert_eq!((local.include(host), open.include(host)), (on_loopback, on_all), "{host}");
        }
        for name in ["", "a:1", "http://a", "a b", "*"] {
            assert!(open.allow(name).is_err(), "{name}");
        }
    }
}
