//! Who is answered, and what is not served.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use crate::{
    common::Sandbox,
    rig::{Server, synthesize},
};

fn empty_run() -> Sandbox {
    let sandbox = Sandbox::new();
    synthesize(&sandbox, "run", 0, 0);
    sandbox
}

#[test]
fn it_listens_on_loopback_and_answers_only_its_own_hosts_and_pages() {
    let sandbox = empty_run();
    let server = Server::start(&sandbox, "run --allow-host trainer.example");
    assert!(server.address.starts_with("127.0.0.1:"), "{}", server.address);
    let ask = |path: &str, headers: &str| {
        server.ask(&format!("GET {path}"), &format!("{}\r\n", headers.replace("; ", "\r\n")), "")
    };
    let welcome = [
        ("/api/runs", "Host: localhost:9000"),
        ("/api/runs", "Host: localhost:9000; Origin: http://localhost:9000"),
        ("/api/runs", "Host: trainer.example; Origin: https://trainer.example"),
        ("/", "Host: localhost; Sec-Fetch-Site: cross-site"),
    ];
    for (path, headers) in welcome {
        let answer = ask(path, headers);
        assert_eq!(answer.status, 200, "{headers}");
        assert!(answer.head.contains("content-security-policy: default-src 'self'"));
    }
    for path in ["/", "/api/runs", "/nothing"] {
        ask(path, "Host: other.example").refused(403, "--allow-host");
        ask(path, "Accept: */*").refused(403, "--allow-host");
    }
    for header in [
        "Origin: http://other.example",
        "Origin: http://localhost:9001",
        "Origin: null",
        "Sec-Fetch-Site: cross-site",
        "Sec-Fetch-Site: same-site",
    ] {
        ask("/api/runs", &format!("Host: localhost:9000; {header}")).refused(403, "other sites");
    }
    let form = "Host: localhost\r\nContent-Type: text/plain\r\n";
    server.ask("POST /api/game", form, r#"{"moves": ""}"#).refused(415, "application/json");
}

#[test]
fn no_path_reaches_a_file() {
    let sandbox = empty_run();
    sandbox.write("notes.txt", "not for the page");
    let server = Server::start(&sandbox, "run");
    assert_eq!(server.get("/main.js").status, 200);
    for path in ["/notes.txt", "/../notes.txt", "/%2e%2e/notes.txt", "/run.json", "/run/run.json"] {
        server.get(path).refused(404, "no such page");
    }
    server.get("/api/runs/..%2fnotes.txt/games").refused(404, "notes.txt");
}

#[test]
fn stalled_uploads_are_few_and_time_out_and_stop_no_other_request() {
    let sandbox = empty_run();
    let server = Server::start(&sandbox, "run");
    let stall = |path: &str, length: u32| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        let head = format!("POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}");
        write!(stream, "{head}\r\n\r\n").unwrap();
        stream
    };
    let status = |mut stream: TcpStream| {
        let mut line = [0; 12];
        stream.read_exact(&mut line).unwrap();
        String::from_utf8_lossy(&line[9..]).into_owned()
    };
    let (files, game) = ([(); 6].map(|()| stall("/api/file", 4_000_000)), stall("/api/game", 9));
    assert_eq!(server.ask("POST /api/file", "Host: localhost\r\n", "f5d6").status, 200);
    let mut statuses = files.map(status);
    statuses.sort();
    assert_eq!(statuses, ["408", "408", "408", "408", "503", "503"]);
    assert_eq!(status(game), "408");
    let large = "f5d6\n".repeat(5_000);
    assert_eq!(server.ask("POST /api/file", "Host: localhost\r\n", &large).status, 200);
}

#[test]
fn bad_arguments_and_a_port_in_use_are_named() {
    let sandbox = empty_run();
    sandbox.refuses("serve run nowhere", "nowhere");
    sandbox.write("notes.txt", "");
    sandbox.refuses("serve notes.txt", "notes.txt");
    sandbox.refuses("serve run --host nowhere", "--host");
    sandbox.refuses("serve run --port 0 --allow-host a:1", "not a host's name");

    let server = Server::start(&sandbox, "run");
    let output = sandbox.run(&server.address.replace("127.0.0.1:", "serve run --port "));
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && said.contains(&server.address), "{said}");
}
