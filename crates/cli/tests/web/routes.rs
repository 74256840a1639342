//! What the routes answer.

use std::{fs, path::Path, time::SystemTime};

use outflank_store::RunWriter;
use serde_json::{Value, json};

use crate::{
    common::Sandbox,
    rig::{Server, list, metrics, synthesize, trained},
};

const WIPE_OUT: &str = "d3c3b3d2e1d6d7e3f4";

/// Every file and folder, and when it was last changed.
fn stamps(path: &Path) -> Vec<(String, SystemTime)> {
    let inner = path.read_dir().into_iter().flatten().flat_map(|e| stamps(&e.unwrap().path()));
    let own = (path.display().to_string(), path.metadata().unwrap().modified().unwrap());
    inner.chain([own]).collect()
}

#[test]
fn the_routes_agree_with_the_files_and_the_commands_and_change_nothing() {
    let sandbox = trained();
    let before = stamps(&sandbox.path("run"));
    let server = Server::start(&sandbox, "run ./run/");
    the_overview_is_that_of_the_files(&sandbox, &server);
    stored_games_are_those_of_the_command(&sandbox, &server);
    searches_are_those_of_the_commands(&sandbox, &server);
    sandbox.ok("report run --out report.html");
    assert_eq!(stamps(&sandbox.path("run")), before);
}

#[test]
fn a_match_between_two_runs_is_that_of_eval() {
    let sandbox = trained();
    sandbox.ok("train smoke --run other --games 64");
    let server = Server::start(&sandbox, "run other");
    let ours = server.post("/api/match", json!({"runs": [1, 0], "seed": 7})).json();
    // A busy machine plays fewer.
    let games: u64 =
        ["wins", "draws", "losses"].iter().map(|key| ours[key].as_u64().unwrap()).sum();
    let terms = format!("other,sims=100 --vs run,sims=100 --seed 7 --games {games}");
    let theirs = &sandbox.json(&format!("eval {terms}"))["matches"][0];
    for key in ["wins", "losses", "elo", "elo_low", "elo_high"] {
        assert_eq!(ours[key], theirs[key], "{key}");
    }
    server.post("/api/match", json!({"runs": [0, 2]})).refused(404, "there is no run 2");
}

#[test]
fn with_no_run_the_built_in_model_plays_and_analyses() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let overviews = server.get("/api/runs").json();
    assert_eq!((&overviews["runs"], &overviews["builtin"]), (&json!([]), &json!("builtin@1")));
    let before_the_end = &WIPE_OUT[..16];
    let reply = server.post("/api/builtin/move", json!({"moves": before_the_end, "level": 8}));
    assert_eq!(reply.json()["move"], "f4");
    let analysis = server.post("/api/builtin/analysis", json!({"moves": before_the_end})).json();
    assert_eq!(analysis["moves"][0]["margin"], 64.0);
    server.post("/api/runs/0/analysis", json!({"moves": ""})).refused(404, "there is no run 0");
}

#[test]
fn without_an_argument_the_runs_at_hand_are_served() {
    let sandbox = Sandbox::new();
    RunWriter::open(&sandbox.path("runs/first")).unwrap();
    let runs =
        |arguments| Server::start(&sandbox, arguments).get("/api/runs").json()["runs"].take();
    assert_eq!(runs("")[0]["name"], "first");
    assert_eq!(runs("builtin"), json!([]));
}

#[test]
fn runs_that_begin_later_are_added_and_no_number_or_key_leads_to_another() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("runs")).unwrap();
    let servers = ["", "runs"].map(|arguments| Server::start(&sandbox, arguments));
    let runs = |server: &Server| server.get("/api/runs").json()["runs"].take();
    for name in ["b", "a"] {
        sandbox.ok(&format!("train smoke --run runs/{name} --games 32"));
        assert!(servers.iter().all(|it| list(&runs(it)).last().unwrap()["name"] == name));
    }
    let games_of_b = format!("/api/runs/{}/games", runs(&servers[0])[0]["key"].as_str().unwrap());
    assert_eq!(Server::start(&sandbox, "runs").get(&games_of_b).status, 200);
    Server::start(&sandbox, "runs/a").get(&games_of_b).refused(404, "no run has the key");
    fs::remove_dir_all(sandbox.path("runs/b")).unwrap();
    sandbox.ok("train smoke --run runs/b --games 32 --seed 2");
    servers[0].get(&games_of_b).refused(404, "no run has the key");
}

fn the_overview_is_that_of_the_files(sandbox: &Sandbox, server: &Server) {
    let runs = server.get("/api/runs").json();
    let [run] = list(&runs["runs"]) else { panic!("a run that is named twice is shown once") };
    let info = sandbox.json("info run");
    for key in ["games", "seconds", "finished", "best"] {
        assert_eq!(run[key], info[key], "{key}");
    }
    assert_eq!((&run["name"], &run["problems"]), (&json!("run"), &json!([])));
    assert_eq!(run["config"]["selfplay.simulations"], "4");
    let last = metrics(sandbox, "rating").pop().unwrap();
    let checkpoint = list(&run["checkpoints"]).last().unwrap();
    for key in
        ["games", "elo", "elo_low", "gain", "gain_high", "doubling", "disc_loss", "baselines"]
    {
        assert_eq!(checkpoint[key], last[key], "{key}");
    }
    let games = |lines: &[Value]| Vec::from_iter(lines.iter().map(|line| line["games"].clone()));
    assert_eq!(games(list(&run["training"])), games(&metrics(sandbox, "training")));
}

fn stored_games_are_those_of_the_command(sandbox: &Sandbox, server: &Server) {
    let all = sandbox.ok("games run --to transcript");
    let all: Vec<_> = all.lines().collect();
    let newest = server.get("/api/runs/0/games").json();
    assert_eq!(newest["stored_games"], json!({"start": 0, "end": 128}));
    assert!(list(&newest["games"]).iter().map(|game| &game["transcript"]).eq(&all[108..]));
    let last = server.get(&format!("/api/runs/0/games?from={}", u64::MAX)).json();
    assert_eq!(last["games"], json!([]));

    for (number, transcript) in all.iter().enumerate().take(20) {
        let game = server.get(&format!("/api/runs/0/games/{number}")).json();
        assert_eq!(game["transcript"], *transcript);
        let (end, positions) = list(&game["positions"]).split_last().unwrap();
        assert!(end["black_margin"].is_i64() && positions.last().unwrap()["search"].is_object());
        for position in positions.iter().skip_while(|position| position["search"].is_null()) {
            let share = |square: &Value| &position["search"]["policy"][square.as_str().unwrap()];
            let shares = list(&position["legal"]).iter().map(|at| share(at).as_f64().unwrap());
            assert!((shares.sum::<f64>() - 1.0).abs() < 1e-4, "{position}");
        }
    }
}

fn searches_are_those_of_the_commands(sandbox: &Sandbox, server: &Server) {
    let request = json!({"moves": "f5d6", "checkpoint": 1, "simulations": 20});
    let ours = server.post("/api/runs/0/analysis", request).json();
    let theirs = sandbox.json("analyze run@1,sims=20,exact=14 --moves f5d6");
    let lines = |of: &Value| Vec::from_iter(list(&of["moves"]).iter().map(|m| m["line"].clone()));
    assert_eq!((lines(&ours), lines(&ours).len()), (lines(&theirs), 5));

    let ours =
        server.post("/api/runs/0/analysis", json!({"moves": "f5d6", "alphabeta": true})).json();
    let theirs = sandbox.json("analyze run,search=alphabeta,nodes=30000 --moves f5d6");
    assert!(ours["depth"].as_u64() > Some(1) && ours["simulations"] == 0, "{ours}");
    assert_eq!(lines(&ours), lines(&theirs));

    let game = server.get("/api/runs/0/games/0").json();
    let transcript = game["transcript"].as_str().unwrap();
    let ending = server.post("/api/runs/0/analysis", json!({"moves": transcript[..100]})).json();
    assert!(list(&ending["moves"]).iter().all(|scored| scored["exact"] == true));
    assert_eq!(ending["checkpoint"], sandbox.json("info run")["best"]);

    for level in (2..=20).map(|halves| f64::from(halves) / 2.0) {
        let reply = server.post("/api/runs/0/move", json!({"moves": "f5", "level": level})).json();
        assert!(["f4", "d6", "f6"].contains(&reply["move"].as_str().unwrap()), "{reply}");
    }
}

#[test]
fn a_game_comes_with_its_flips_passes_and_result() {
    let sandbox = Sandbox::new();
    synthesize(&sandbox, "run", 0, 0);
    let server = Server::start(&sandbox, "run");
    let last = |moves| {
        let game = server.post("/api/game", json!({"moves": moves})).json();
        list(&game["positions"]).last().unwrap().clone()
    };
    let first = json!({
        "board": format!("{0}---OX------XXX--{0}", "-".repeat(24)),
        "black": 4, "white": 1, "turn": "white", "legal": ["f4", "d6", "f6"],
        "last": "f5", "flipped": ["e5"], "passed": null, "black_margin": null,
    });
    assert_eq!(last("1. F5"), first);
    for moves in ["f5f6d3g5h5h4f7h6", "f5f6d3g5h5h4f7h6 pass"] {
        let position = last(moves);
        assert!(position["passed"] == "black" && position["turn"] == "white", "{position}");
    }
    let end = last(WIPE_OUT);
    assert!(end["black_margin"] == 64 && end["turn"].is_null() && end["passed"].is_null(), "{end}");
}

#[test]
fn a_run_is_running_while_a_writer_has_it_and_watching_never_keeps_one_out() {
    let sandbox = Sandbox::new();
    synthesize(&sandbox, "run", 0, 1);
    let server = Server::start(&sandbox, "run");
    let running = || server.get("/api/runs").json()["runs"][0]["running"].take();
    assert_eq!(running(), false);
    let watcher = fs::File::open(sandbox.path("run/lock")).unwrap();
    watcher.lock_shared().unwrap();
    let writer = std::thread::scope(|scope| {
        let opening = scope.spawn(|| RunWriter::open(&sandbox.path("run")));
        std::thread::yield_now();
        watcher.unlock().unwrap();
        opening.join().unwrap().unwrap()
    });
    assert_eq!(running(), true);
    drop(writer);
    server.overview_when(|run| run["running"] == false);
}

#[test]
fn a_file_gives_its_good_games_and_names_the_others() {
    let sandbox = Sandbox::new();
    synthesize(&sandbox, "run", 0, 0);
    let server = Server::start(&sandbox, "run");
    let read = |text: &str| server.ask("POST /api/file", "Host: localhost\r\n", text);
    assert_eq!(read("f5 d6\nc3 d3\n").json()["games"][0]["transcript"], "f5d6c3d3");
    let file = read("f5d6\nf5a1\nf5f6\n").json();
    assert!(list(&file["games"]).iter().map(|game| game["number"].clone()).eq([1, 3]), "{file}");
    assert!(file["problems"][0].as_str().unwrap().contains("a1 flips no disc"), "{file}");
    let file = read(&"f5\n".repeat(10_001)).json();
    assert_eq!((list(&file["games"]).len(), list(&file["problems"]).len()), (10_000, 1));
    for nothing in ["", " \n", "# a comment"] {
        read(nothing).refused(400, "no game");
    }
    read(&" ".repeat((4 << 20) + 1)).refused(413, "over 4 MiB");
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let sandbox = trained();
    let server = Server::start(&sandbox, "run");
    let gets = [
        ("/api/runs/1/games", 404, "there is no run 1"),
        ("/api/runs/run/games", 404, "no run has the key"),
        ("/api/runs/0/games?count=101", 400, "count must be from 1 to 100"),
        ("/api/runs/0/games?form=1", 400, "unknown field `form`"),
        ("/api/runs/0/games/128", 404, "game 128 is not stored"),
        ("/api/runs/0/games/18446744073709551615", 404, "is not stored"),
        ("/api/runs/0/move", 405, "Method Not Allowed"),
    ];
    for (path, status, cause) in gets {
        server.get(path).refused(status, cause);
    }
    let posts = [
        ("move", json!({"moves": "", "level": 266}), 400, "level must be from 1 to 10"),
        ("move", json!({"board": "XO", "moves": "", "level": 1}), 400, "board: a position is 64"),
        ("move", json!({"moves": ""}), 422, "missing field `level`"),
        ("move", json!({"moves": "f5a1", "level": 1}), 400, "a1"),
        ("move", json!({"moves": WIPE_OUT, "level": 1}), 400, "the game is over"),
        ("analysis", json!({"moves": "", "checkpoint": 99}), 404, "it has no checkpoint 99"),
        ("analysis", json!({"moves": "", "checkpoint": "../x"}), 422, "checkpoint"),
        ("analysis", json!({"moves": "", "simulations": 20_001}), 400, "from 1 to 20000"),
        ("analysis", json!({"moves": " ".repeat(16_384)}), 413, "over 16384 bytes"),
    ];
    for (route, body, status, cause) in posts {
        server.post(&format!("/api/runs/0/{route}"), body).refused(status, cause);
    }
}

#[test]
fn damaged_files_are_named_and_the_rest_is_still_shown() {
    let sandbox = trained();
    let server = Server::start(&sandbox, "run");
    let lines = list(&server.overview_when(|_| true)["training"]).len();
    for file in ["metrics.jsonl", "games/000000000000.shard", "checkpoints/0001.safetensors"] {
        let mut bytes = sandbox.read(&format!("run/{file}"));
        let middle = bytes.len() / 2;
        bytes[middle] ^= 1;
        sandbox.write(&format!("run/{file}"), bytes);
    }
    let run = server.overview_when(|run| run["problems"] != json!([]));
    assert!(run["problems"][0].as_str().unwrap().contains("metrics.jsonl: it is damaged"));
    assert_eq!(list(&run["training"]).len(), lines);
    let games = server.get("/api/runs/0/games?from=20&count=100").json();
    assert_eq!((list(&games["games"]).len(), list(&games["problems"]).len()), (92, 1));
    let request = json!({"moves": "", "checkpoint": 1});
    server.post("/api/runs/0/analysis", request).refused(500, "0001.safetensors");

    fs::remove_dir_all(sandbox.path("run")).unwrap();
    let run = server.overview_when(|run| run["training"] == json!([]));
    assert!(run["problems"][0].as_str().unwrap().contains("run.json"), "{run}");
}

#[test]
fn ten_hours_are_thinned_to_means_and_a_rewind_is_followed() {
    let sandbox = Sandbox::new();
    synthesize(&sandbox, "run", 0, 36_000);
    let server = Server::start(&sandbox, "run");
    let answer = server.get("/api/runs");
    assert!(answer.body.len() < 120_000, "{}", answer.body.len());
    let run = &answer.json()["runs"][0];
    assert!(run["games"] == 3_600_000 && run["seconds"] == 36_000.0);
    let mut before = 0.0;
    for point in list(&run["training"]) {
        let seconds = point["seconds"].as_f64().unwrap();
        assert_eq!(point["margin_error"], (before + 1.0 + seconds) / 2.0);
        assert!(point["games_per_s"] == 100.0 && point["simulations_per_s"] == 7_000.0);
        before = seconds;
    }
    assert_eq!(before, 36_000.0);

    synthesize(&sandbox, "run", 10, 12);
    assert_eq!(list(&server.overview_when(|run| run["games"] == 1_200)["training"]).len(), 12);
}
