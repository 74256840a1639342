use std::{
    net::{IpAddr, Ipv4Addr},
    path::{Path, PathBuf},
};

use outflank_app::Error;
use outflank_app::runs;
use outflank_store::Run;
use outflank_web::{Runs, Server};

use crate::{
    model,
    output::{note, say},
};

/// Watch runs in a browser: live charts, their games, and a board to play on
#[derive(clap::Args)]
pub struct Args {
    /// Runs, or folders of runs. They are only read, and trainers may be using them. The page
    /// also plays the built-in model, which needs no run [default: any runs in ./runs]
    #[arg(value_name = "RUN|FOLDER")]
    runs: Vec<PathBuf>,
    /// The port to listen on. With 0, any that is free
    #[arg(long, default_value_t = 6464)]
    port: u16,
    /// The address to listen on. With 0.0.0.0, other machines can connect, and need no password
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// Also answer to this host name, not only to localhost and addresses
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
}

impl Args {
    pub fn run(self) -> Result<(), Error> {
        let mut server = Server::bind(self.runs()?, (self.host, self.port).into())?;
        self.allow_host.iter().try_for_each(|name| server.allow_host(name))?;
        if !self.host.is_loopback() {
            note!("warning: anyone who can reach this machine can see these runs and play them");
        }
        say!("{}", server.url())?;
        note!("Open that in a browser. Ctrl-C stops the server, and no trainer.");
        Ok(server.run()?)
    }

    fn runs(&self) -> Result<Runs, Error> {
        let mut paths = self.runs.clone();
        paths.retain(|path| !path.to_str().is_some_and(model::is_builtin));
        let runs = match self.runs.is_empty() {
            true => runs::below(Path::new("runs"), &mut crate::output::only_warnings),
            false => runs::all(&paths, &mut crate::output::only_warnings)?,
        };
        Ok(if runs.is_empty() {
            Runs::default()
        } else {
            Runs::open(runs.iter().map(Run::folder))?
        })
    }
}
