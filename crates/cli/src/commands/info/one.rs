//! One run or model in full.

use outflank_app::Error;
use outflank_arena::Suite;
use outflank_infer::{Architecture, Network};
use outflank_store::{Run, Status};
use outflank_trainer::{Bytes, Config};
use serde_json::json;

use crate::{
    accuracy, lineage,
    output::{clock, count, lead_text, print_json, say},
    standing,
};

pub fn describe_model(name: &str, network: &Network, json: bool) -> Result<(), Error> {
    let (architecture, games) = (network.architecture(), network.provenance.games);
    if json {
        let parameters = parameters(&architecture);
        return print_json(&json!({
            "kind": "model", "model": name, "architecture": architecture,
            "parameters": parameters, "games": games,
        }));
    }
    say!("A {architecture}")?;
    say!("Model       {name}")?;
    say!("Parameters  {}", count(parameters(&architecture)))?;
    say!("Trained on  {} games", count(games))
}

pub fn describe_run(run: &Run, json: bool) -> Result<(), Error> {
    let (status, kept) = (run.status()?, run.checkpoints()?);
    let (config, manifest) = (Config::of_run(run)?, run.manifest()?);
    let (starts, machines) = (&manifest.starts, manifest.machines());
    let is_mixed = machines.len() > 1 || starts.iter().any(|start| start.gpu.is_some());
    if json {
        let mut document = json!(status);
        document["kind"] = json!("run");
        document["suite"] = json!(Suite::NAME);
        for (index, checkpoint) in status.checkpoints.iter().enumerate() {
            let entry = &mut document["checkpoints"][index];
            entry["doubling"] = json!(status.doubling(checkpoint));
            accuracy::insert_all(entry, checkpoint.accuracy);
        }
        document["kept_checkpoints"] = json!(kept);
        document["starts"] = json!(starts);
        document["history"] = json!(manifest.history());
        document["machines"] = json!(machines);
        document["repeatable"] = json!(manifest.is_repeatable());
        document["config"] = json!(config);
        return print_json(&document);
    }
    let state = match (status.pruned, status.finished) {
        (true, _) => "A pruned",
        (_, true) => "A finished",
        _ => "An unfinished",
    };
    say!("{state} run of a {}, seed {}", config.architecture()?, config.seed)?;
    say!("Games        {} in {}", count(status.games), clock(status.seconds))?;
    say!("Positions    {}", count(status.positions))?;
    say!("Simulations  {}", count(status.simulations))?;
    say!("On disk      {}", Bytes(run.size()))?;
    if let Some(start) = starts.last() {
        say!("Machine      {}, {}, {} threads", start.cpu, start.simd, start.threads)?;
    }
    let history = manifest.history();
    match &history.parent {
        Some(parent) => say!("Began from   {}", lineage::parent_text(parent))?,
        None if history.known => say!("Began from   random weights")?,
        None => say!("Began from   unknown: release 0.1.0 did not record it")?,
    }
    for change in &history.changes {
        say!("Changed      {}", lineage::change_text(change))?;
    }
    if is_mixed {
        say!("Not repeatable, since a GPU or several types of machine have worked on it:")?;
        machines.iter().try_for_each(|machine| say!("             {machine}"))?;
    }
    print_curve(&status, &kept)?;
    say!("\nThe best is checkpoint {}.", status.best)?;
    standing::print(run, &status, &config)
}

fn parameters(architecture: &Architecture) -> u64 {
    (architecture.table_len() + architecture.trained_len()) as u64
}

fn print_curve(status: &Status, kept: &[u32]) -> Result<(), Error> {
    say!("\nCheckpoint       Games     Time{}    Elo         Gain", accuracy::headings())?;
    for point in &status.checkpoints {
        let Some(rating) = point.rating else { continue };
        let remark = match point.number {
            number if number == status.best => "  best",
            number if !kept.contains(&number) => "  (not kept)",
            _ => "",
        };
        say!(
            "{:>10} {:>11} {:>8}{} {:>+6.0} {:>12}{remark}",
            point.number,
            count(point.games).to_string(),
            clock(point.seconds),
            accuracy::columns(point.accuracy),
            rating.elo,
            point.gain.map(lead_text).unwrap_or_default(),
        )?;
    }
    Ok(())
}
