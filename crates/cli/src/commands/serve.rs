use std::{
    net::{IpAddr, Ipv4Addr},
    path::PathBuf,
};

use outflank_app::{Error, model::is_builtin, runs};
use outflank_store::{Fault, Run};
use outflank_web::{Runs, Server};

use crate::output::{note, only_warnings, say};

/// Watch runs in a browser: live charts, their games, and a board to play on
#[derive(clap::Args)]
pub struct Args {
    /// Runs, or folders in which runs are or will be. They are only read, and trainers may be using them. The page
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
        note!("Open that in a browser. Ctrl-C stops the server; training continues.");
        server.run()
    }

    fn runs(&self) -> Result<Runs, Error> {
        let mut folders = self.runs.clone();
        folders.retain(|path| !path.to_str().is_some_and(is_builtin));
        let mut found = Vec::new();
        if self.runs.is_empty() {
            folders.push("runs".into());
        }
        for folder in &folders {
            match Run::open(folder) {
                Ok(run) => found.push(run),
                Err(error) if matches!(error.fault, Fault::NotARun) || self.runs.is_empty() => {
                    found.extend(runs::below(folder, &mut only_warnings));
                }
                Err(error) => return Err(error.into()),
            }
        }
        if let ([], [folder, ..]) = (&found[..], &folders[..]) {
            note!("There is no run in {} yet. Each appears when it begins.", folder.display());
        }
        Ok(Runs::open(found.iter().map(Run::folder))?.watching(folders))
    }
}
