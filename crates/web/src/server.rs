use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};

use axum::serve::ListenerExt;
use outflank_app::Error;

use crate::{guard::Hosts, routes, runs::Runs};

/// Serves the page over HTTP. It has no passwords: whoever can reach its address can see the runs
/// and play them.
#[derive(Debug)]
pub struct Server {
    runs: Runs,
    hosts: Hosts,
    listener: TcpListener,
    address: SocketAddr,
}

impl Server {
    /// Starts to listen. With port 0 the system picks one, which [`Self::url`] tells.
    pub fn bind(runs: Runs, address: SocketAddr) -> Result<Self, Error> {
        let refused = |error| Error::other(format!("cannot listen on {address}: {error}"));
        let listener = TcpListener::bind(address).map_err(refused)?;
        let address = listener.local_addr().map_err(refused)?;
        Ok(Self { runs, hosts: Hosts::new(address.ip()), listener, address })
    }

    /// Also answers requests for this host name. At first it answers only to `localhost` and to
    /// addresses, since any site can point a name of its own at this machine.
    pub fn allow_host(&mut self, name: &str) -> Result<(), Error> {
        self.hosts.allow(name)
    }

    /// Where a browser on this machine finds the page.
    pub fn url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            let is_v4 = address.is_ipv4();
            address.set_ip(if is_v4 {
                Ipv4Addr::LOCALHOST.into()
            } else {
                Ipv6Addr::LOCALHOST.into()
            });
        }
        format!("http://{address}/")
    }

    /// Answers requests until the process ends. It blocks, so async code must give it a thread.
    pub fn run(self) -> Result<(), Error> {
        let serve = async {
            self.listener.set_nonblocking(true)?;
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
            axum::serve(listener, routes::router(self.runs, self.hosts)).await
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let served = runtime.and_then(|runtime| runtime.block_on(serve));
        served.map_err(|error| Error::other(format!("cannot serve: {error}")))
    }
}
