//! The report as a file.

use serde_json::Value;

use crate::{
    common::Sandbox,
    rig::{Server, list, synthesize},
};

fn embedded(sandbox: &Sandbox) -> Value {
    let html = String::from_utf8(sandbox.read("out.html")).unwrap();
    let json = html.split_once(r#"id="runs">"#).unwrap().1.split_once("</script>").unwrap().0;
    serde_json::from_str(json).unwrap()
}

#[test]
fn it_holds_what_the_server_would_send_and_tells_namesakes_apart() {
    let sandbox = Sandbox::new();
    for (run, lines) in [("a/run", 3), ("b</script>/run", 4), ("b/other", 0)] {
        synthesize(&sandbox, run, 0, lines);
    }
    let runs = "a/run 'b</script>/run' b/other";
    assert_eq!(sandbox.ok(&format!("report {runs} --out out.html")), "Wrote out.html\n");
    let embedded = embedded(&sandbox);
    assert_eq!(embedded, Server::start(&sandbox, runs).get("/api/runs").json()["runs"]);
    let names = list(&embedded).iter().map(|run| &run["name"]);
    assert!(names.eq(["a/run", "b</script>/run", "other"]));
}

#[test]
fn it_holds_no_absolute_path() {
    let sandbox = Sandbox::new();
    let [first, second] = ["a/run", "b/run"].map(|run| sandbox.path(run).display().to_string());
    sandbox.ok(&format!("train smoke --games 32 --run '{first}'"));
    sandbox.ok(&format!("train smoke --games 32 --run '{second}' --init '{first}'"));
    sandbox.write("a/run/metrics.jsonl", "junk\n");
    assert!(sandbox.run(&format!("report '{first}' '{second}' --out out.html")).status.success());
    let (runs, root) = (embedded(&sandbox).to_string(), sandbox.path(""));
    assert!(runs.contains("metrics.jsonl") && runs.contains(r#""name":"b/run""#), "{runs}");
    assert!(!runs.contains(root.file_name().unwrap().to_str().unwrap()), "{runs}");
}

#[test]
fn damage_is_a_warning_and_bad_arguments_leave_no_file() {
    let sandbox = Sandbox::new();
    synthesize(&sandbox, "run", 0, 3);
    sandbox.refuses("report run", "--out");
    sandbox.refuses("report run --out run/run.json", "must end in .html");
    sandbox.refuses("report nowhere --out out.html", "nowhere");
    sandbox.refuses("report run --out nowhere/out.html", "nowhere/out.html");

    sandbox.write("run/metrics.jsonl", "junk\n");
    let output = sandbox.run("report run --out out.html");
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.contains("warning: run/metrics.jsonl"), "{said}");
    assert_eq!(list(&embedded(&sandbox)[0]["problems"]).len(), 1);
}
