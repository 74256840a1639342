//! Logins and TLS. No secret may show in any output, or in the run folder.

use std::process::Command;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use nkeys::KeyPair;
use serde_json::{Value, json};

use crate::{
    common::{Sandbox, assert_says},
    process::assert_silent_on,
    proxy::Proxy,
    rig::Rig,
};

const SECRET: &str = "hush4711";
const TRAIN: &str = "train tiny.toml --run run --threads 1 --games 4";

/// Trains with these flags, while the worker has flags and variables of its own.
fn train(rig: &Rig, trainer: &str, worker: &str, variables: &[(&str, &str)], secret: &str) {
    let mut trainer = rig.start(&format!("{TRAIN} {trainer}"));
    trainer.says("Open to workers");
    let mut worker = rig.start_with(&format!("worker --threads 1 {worker}"), variables);
    let said = trainer.ends(0) + &worker.interrupt();
    assert_says(&said, "Played 4 games");
    assert_silent_on(&said, secret);
    let grep = Command::new("grep").args(["-rqF", secret]).arg(rig.path("run")).status();
    assert_eq!(grep.unwrap().code(), Some(1));
}

/// Both commands must refuse these flags.
#[track_caller]
fn refused(rig: &Rig, flags: &str, cause: &str) {
    for command in [TRAIN, "worker"] {
        let said = rig.start(&format!("{command} {flags}")).ends(2);
        assert_says(&said, cause);
        assert_silent_on(&said, SECRET);
    }
    assert!(!rig.path("run").exists());
}

#[test]
#[ignore = "needs nats-server"]
fn a_token_comes_from_the_url_a_file_or_the_environment() {
    let rig = Rig::with(&format!("authorization {{ token: {SECRET} }}"));
    rig.write("token", format!("\u{feff}{SECRET}\r\n"));
    rig.write("empty", "\n");
    for (flags, cause) in [
        ("SERVER".to_owned(), "refuses the login"),
        (format!("nats://{SECRET}x@SERVER"), "refuses the login"),
        (format!("nats://{SECRET}/x@SERVER"), "must be %-encoded"),
        (format!("http://{SECRET}@SERVER"), "another scheme"),
        (format!("{SECRET}@SERVER --nats-token-file token"), "not by both"),
        (format!("SERVER --nats-token-file {SECRET}"), "--nats-token-file: cannot read"),
        ("SERVER --nats-token-file empty".to_owned(), "its file is empty"),
        ("SERVER --nats-creds token".to_owned(), "do not hold a user's JWT and seed"),
        ("SERVER --nats-ca token".to_owned(), "not a PEM file"),
    ] {
        refused(&rig, &format!("--nats {flags}"), cause);
    }
    rig.start("worker --nats SERVER --nats-token-file token").says("waits for runs");
    let url = format!("--nats nats://{SECRET}@SERVER");
    train(&rig, &url, "--nats SERVER", &[("OUTFLANK_NATS_TOKEN", SECRET)], SECRET);
}

#[test]
#[ignore = "needs nats-server"]
fn a_password_comes_from_the_url_or_the_environment() {
    let rig = Rig::with(&format!("authorization {{ user: ann, password: \"{SECRET}/\" }}"));
    refused(&rig, &format!("--nats ann:{SECRET}@SERVER"), "refuses the login");
    let password = format!("{SECRET}/");
    let variables = [("OUTFLANK_NATS_USER", "ann"), ("OUTFLANK_NATS_PASSWORD", &password)];
    assert_says(&rig.start_with("worker --nats SERVER", &variables[1..]).ends(2), "set either");
    train(&rig, &format!("--nats ann:{SECRET}%2F@SERVER"), "--nats SERVER", &variables, SECRET);
}

fn jwt(issuer: &KeyPair, subject: &KeyPair, kind: &str, mut claims: Value) -> String {
    (claims["type"], claims["version"]) = (json!(kind), json!(2));
    let (iss, sub) = (issuer.public_key(), subject.public_key());
    let parts = [
        json!({"typ": "JWT", "alg": "ed25519-nkey"}),
        json!({"jti": kind, "iat": 1, "iss": iss, "sub": sub, "name": kind, "nats": claims}),
    ];
    let signed = parts.map(|part| URL_SAFE_NO_PAD.encode(part.to_string())).join(".");
    format!("{signed}.{}", URL_SAFE_NO_PAD.encode(issuer.sign(signed.as_bytes()).unwrap()))
}

#[test]
#[ignore = "needs nats-server"]
fn a_credentials_file_logs_in() {
    let (operator, user) = (KeyPair::new_operator(), KeyPair::new_user());
    let [system, account, stranger] = [(); 3].map(|()| KeyPair::new_account());
    let limits = json!({"limits": {
        "subs": -1, "data": -1, "payload": -1, "conn": -1,
        "disk_storage": -1, "streams": -1, "consumer": -1,
    }});
    let rig = Rig::with(&format!(
        "operator: {:?}\nsystem_account: {}\nresolver: MEMORY\nresolver_preload: {}",
        jwt(&operator, &operator, "operator", json!({})),
        system.public_key(),
        json!({
            system.public_key(): jwt(&operator, &system, "account", json!({})),
            account.public_key(): jwt(&operator, &account, "account", limits),
        }),
    ));
    let seed = user.seed().unwrap();
    for (file, issuer) in [("good.creds", &account), ("bad.creds", &stranger)] {
        let jwt = jwt(issuer, &user, "user", json!({"subs": -1, "data": -1, "payload": -1}));
        let block =
            |name, text| format!("-----BEGIN {name}-----\n{text}\n------END {name}------\n");
        rig.write(file, block("NATS USER JWT", &jwt) + &block("USER NKEY SEED", &seed));
    }
    refused(&rig, "--nats SERVER --nats-creds bad.creds", "refuses the login");
    let flags = "--nats SERVER --nats-creds good.creds";
    train(&rig, flags, flags, &[], &seed);
}

/// Two authorities, and a certificate from the first for the server and for a client.
fn with_certificates() -> Sandbox {
    let sandbox = Sandbox::new();
    let leaf = "-CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE \
        -addext subjectAltName=IP:127.0.0.1";
    for (name, more) in [("ca", ""), ("stranger", ""), ("server", leaf), ("client", leaf)] {
        let arguments = format!(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name} \
            -keyout {name}.key -out {name}.pem {more}"
        );
        let mut openssl = Command::new("openssl");
        let made =
            openssl.args(arguments.split_whitespace()).current_dir(sandbox.path("")).output();
        assert!(made.as_ref().unwrap().status.success(), "{made:?}");
    }
    sandbox
}

#[test]
#[ignore = "needs nats-server and openssl"]
fn a_server_that_wants_tls_first_is_reached_with_a_flag_that_the_error_names() {
    let rig = Rig::in_sandbox(with_certificates(), "");
    let proxy = Proxy::tls_first(&rig.address, &rig.path("server.pem"), &rig.path("server.key"));
    let flags = format!("--nats tls://{} --nats-ca ca.pem", proxy.address);
    assert_says(&rig.start(&format!("{TRAIN} {flags}")).ends(1), "nats-tls-first");
    refused(&rig, "--nats SERVER --nats-ca ca.pem --nats-tls-first", "cannot use TLS");
    let flags = format!("{flags} --nats-tls-first");
    train(&rig, &flags, &flags, &[], SECRET);
}

#[test]
#[ignore = "needs nats-server and openssl"]
fn tls_checks_both_sides_and_is_never_dropped() {
    let mut rig = Rig::in_sandbox(with_certificates(), "");
    refused(&rig, "--nats tls://SERVER", "cannot use TLS");
    refused(&rig, "--nats SERVER --nats-ca ca.pem", "cannot use TLS");

    let files = r#"cert_file: "server.pem", key_file: "server.key", ca_file: "ca.pem""#;
    rig.write("server.conf", format!("tls {{ {files}, verify: true, timeout: 60 }}"));
    rig.restart_server(true);
    let client = "--nats tls://SERVER --nats-cert client.pem --nats-key client.key";
    refused(&rig, &format!("{client} --nats-ca stranger.pem"), "cannot use TLS");
    refused(&rig, "--nats tls://SERVER --nats-ca ca.pem", "cannot use TLS");
    let key = String::from_utf8(rig.read("client.key")).unwrap();
    let flags = format!("{client} --nats-ca ca.pem");
    train(&rig, &flags, &flags, &[], key.lines().nth(2).unwrap());
}

/// A dry run connects to nothing.
#[test]
fn a_secret_for_another_machine_needs_tls_or_a_flag() {
    let (sandbox, train) = (Sandbox::new(), "train smoke --dry-run --nats");
    sandbox.refuses(&format!("{train} {SECRET}@nats.invalid"), "nats://nats.invalid unencrypted");
    sandbox.ok(&format!("{train} {SECRET}@nats.invalid --nats-plaintext"));
    sandbox.ok(&format!("{train} tls://{SECRET}@nats.invalid"));
}

#[test]
fn a_worker_has_no_default_server_and_the_flags_need_one() {
    let sandbox = Sandbox::new();
    for arguments in ["worker", "train smoke --nats-ca x", "train smoke --worker-timeout 5"] {
        sandbox.refuses(arguments, "--nats <URL>");
    }
}
