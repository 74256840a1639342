//! Small runs, and a server with a client.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Stdio},
};

use outflank_store::{Metric, RunWriter};
use serde_json::{Value, json};

use crate::common::Sandbox;

/// Add `--games`. It writes a line every 32 games, and rates a checkpoint every 64.
pub const TRAIN: &str = "train smoke --run run --threads 1 --set selfplay.simulations=4 \
    --set generation.games=32 --set storage.metrics_games=32 --set rating.interval_games=64 \
    --set rating.simulations=2";

/// A folder with `run`, of 128 games.
pub fn trained() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{TRAIN} --games 128"));
    sandbox
}

/// Cuts a run's metrics back to `kept` lines, and adds one a second up to `lines`. It plays 100
/// games a second, and its margin error is the number of the line.
pub fn synthesize(sandbox: &Sandbox, run: &str, kept: u64, lines: u64) {
    let mut writer = RunWriter::open(&sandbox.path(run)).unwrap();
    let mut log = writer.rewind_metrics(kept).unwrap();
    for line in kept + 1..=lines {
        let metric = json!({
            "kind": "training", "generations": line, "games": 100 * line, "positions": 0,
            "simulations": 7_000 * line, "samples": 0, "seconds": line, "margin_error": line,
            "policy_loss": 1.5, "wdl_loss": 0.5, "rate_share": 0, "window_games": 9, "variety": 0.75,
        });
        log.append(&serde_json::from_value::<Metric>(metric).unwrap()).unwrap();
    }
}

pub fn metrics(sandbox: &Sandbox, kind: &str) -> Vec<Value> {
    let text = String::from_utf8(sandbox.read("run/metrics.jsonl")).unwrap();
    let lines = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    lines.filter(|line| line["kind"] == kind).collect()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// Ends with the test, even if that fails.
pub struct Server {
    process: Child,
    pub address: String,
}

pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Server {
    pub fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let mut command = sandbox.command(&format!("serve --port 0 {arguments}"));
        let process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (mut server, mut url) = (Self { process, address: String::new() }, String::new());
        BufReader::new(server.process.stdout.take().unwrap()).read_line(&mut url).unwrap();
        server.address = url.strip_prefix("http://").unwrap().trim_end_matches("/\n").to_owned();
        server
    }

    /// `request` is a method and a path, and each of `headers` ends in CRLF.
    pub fn ask(&self, request: &str, headers: &str, body: &str) -> Answer {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let fixed = format!("Connection: close\r\nContent-Length: {}\r\n", body.len());
        let text = format!("{request} HTTP/1.1\r\n{headers}{fixed}\r\n{body}");
        stream.write_all(text.as_bytes()).unwrap();
        let mut text = String::new();
        // A server that refuses a body may close without reading it, which is an error here.
        let _ = stream.read_to_string(&mut text);
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Answer { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    pub fn get(&self, path: &str) -> Answer {
        self.ask(&format!("GET {path}"), &format!("Host: {}\r\n", self.address), "")
    }

    pub fn post(&self, path: &str, body: Value) -> Answer {
        let headers = format!("Host: {}\r\nContent-Type: application/json\r\n", self.address);
        self.ask(&format!("POST {path}"), &headers, &body.to_string())
    }

    /// The first run's overview, once it is as wanted. The server rests between readings of a file.
    pub fn overview_when(&self, is_ready: impl Fn(&Value) -> bool) -> Value {
        let overviews = (0..6_000).map(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            self.get("/api/runs").json()["runs"][0].take()
        });
        overviews.into_iter().find(is_ready).expect("the server notices the change")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}

impl Answer {
    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub fn refused(&self, status: u16, cause: &str) {
        let body: Value = serde_json::from_str(&self.body).unwrap();
        let names_it = body["error"].as_str().unwrap().contains(cause);
        assert!(self.status == status && names_it, "{}: {body}", self.status);
    }
}
