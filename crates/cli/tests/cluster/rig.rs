//! A server of one's own, a tiny run, and what it should come to.

use std::{
    env,
    hash::{DefaultHasher, Hasher},
    ops::Deref,
    process::Command,
    sync::LazyLock,
};

use crate::{
    common::Sandbox,
    peer::Peer,
    process::{Process, wait_for},
};

/// Six generations, played by five sets of weights. Most of its time goes to self-play.
const TINY: &str = "\
[budget]
games = 96
[network]
width = 16
[selfplay]
simulations = 100
[generation]
games = 16
job_games = 4
publish_every = 1
lag = 1
[learning]
batch_size = 256
[rating]
interval_games = 48
simulations = 2
work_share = 0.001
[storage]
snapshot_seconds = 1e6
";

/// What the tiny run comes to without a server.
pub static LOCAL: LazyLock<Outcome> = LazyLock::new(|| local(""));

/// Hashes of the exported `best` and `latest`, and of the shard with all the games.
pub type Outcome = [u64; 3];

pub fn local(flags: &str) -> Outcome {
    let sandbox = Sandbox::new();
    sandbox.write("tiny.toml", TINY);
    sandbox.ok(&format!("train tiny.toml --run run --threads 1 {flags}"));
    outcome(&sandbox, "run")
}

fn outcome(sandbox: &Sandbox, run: &str) -> Outcome {
    sandbox.ok(&format!("verify {run}"));
    sandbox.ok(&format!("export {run} --out best.safetensors"));
    sandbox.ok(&format!("export {run}@latest --out latest.safetensors"));
    let games = format!("{run}/games/000000000000.shard");
    ["best.safetensors", "latest.safetensors", &games].map(|file| {
        let mut hasher = DefaultHasher::new();
        hasher.write(&sandbox.read(file));
        hasher.finish()
    })
}

/// A working folder with the tiny config, and a server that keeps its data there.
pub struct Rig {
    pub server: Process,
    pub address: String,
    sandbox: Sandbox,
}

impl Deref for Rig {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.sandbox
    }
}

impl Rig {
    pub fn new() -> Self {
        Self::with("")
    }

    /// With this in the server's config file.
    pub fn with(settings: &str) -> Self {
        Self::in_sandbox(Sandbox::new(), settings)
    }

    pub fn in_sandbox(sandbox: Sandbox, settings: &str) -> Self {
        sandbox.write("tiny.toml", TINY);
        sandbox.write("server.conf", settings);
        // -1 is any free port.
        let (server, address) = start_server(&sandbox, "-1", true);
        Self { server, address, sandbox }
    }

    /// Kills the server if it runs, and starts it again on the same port.
    pub fn restart_server(&mut self, jetstream: bool) {
        self.server.kill();
        let (_, port) = self.address.split_once(':').unwrap();
        self.server = start_server(&self.sandbox, port, jetstream).0;
    }

    /// `outflank` in the background, with `SERVER` standing for the server's address.
    pub fn start(&self, arguments: &str) -> Process {
        self.start_with(arguments, &[])
    }

    pub fn start_with(&self, arguments: &str, variables: &[(&str, &str)]) -> Process {
        let mut command = self.command(&arguments.replace("SERVER", &self.address));
        for name in ["TOKEN", "USER", "PASSWORD"] {
            command.env_remove(format!("OUTFLANK_NATS_{name}"));
        }
        Process::start(command.envs(variables.iter().copied()))
    }

    /// A trainer that is open to workers, and the name that they know its run by.
    pub fn trainer(&self, run: &str, flags: &str) -> (Process, String) {
        let arguments = format!("train tiny.toml --run {run} --threads 1 --nats SERVER {flags}");
        let mut trainer = self.start(&arguments);
        let id = trainer.says("Open to workers as run ");
        (trainer, id)
    }

    pub fn worker(&self, name: &str) -> Process {
        self.start(&format!("worker --nats SERVER --threads 1 --name {name}"))
    }

    /// A worker that has been frozen while it holds a job of the run.
    pub fn frozen_worker(&self, name: &str, run: &str) -> Process {
        let (peer, worker) = (self.peer(), self.worker(name));
        let frozen = wait_for(|| {
            peer.is_playing(run).then(|| worker.signal("STOP"))?;
            // Asking once gives an acknowledgement that is on its way the time to arrive.
            let holds_one = (0..2).all(|_| peer.is_playing(run));
            holds_one.then_some(()).or_else(|| {
                worker.signal("CONT");
                None
            })
        });
        frozen.expect("the worker takes a job");
        worker
    }

    pub fn peer(&self) -> Peer {
        Peer::connect(&self.address)
    }

    pub fn outcome(&self, run: &str) -> Outcome {
        outcome(self, run)
    }

    /// Waits for the trainer of `run` to end as a local one does, and returns what it said.
    #[track_caller]
    pub fn finish(&self, trainer: &mut Process) -> String {
        let said = trainer.ends(0);
        assert_eq!(self.outcome("run"), *LOCAL, "{said}");
        said
    }
}

fn start_server(sandbox: &Sandbox, port: &str, jetstream: bool) -> (Process, String) {
    let mut command = Command::new("nats-server");
    // Debian puts it where only root's path looks.
    command.env("PATH", env::var("PATH").unwrap_or_default() + ":/usr/sbin");
    command.args(["-a", "127.0.0.1", "-p", port, "-c", "server.conf"]);
    if jetstream {
        command.args(["-js", "-sd", "server"]);
    }
    let mut server = Process::start(command.current_dir(sandbox.path("")));
    let address = server.says("Listening for client connections on ");
    server.says("Server is ready");
    (server, address)
}

/// Stops a worker, and returns the games that it has played and the sets of weights it has fetched.
pub fn totals(worker: &mut Process) -> [u64; 2] {
    let said = worker.interrupt();
    let words: Vec<_> = said.lines().last().unwrap().split(' ').collect();
    assert_eq!([words[0], words[5]], ["Played", "with"], "{said}");
    [words[1], words[6]].map(|number| number.parse().unwrap())
}
