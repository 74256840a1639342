//! The three main jobs, from Rust. It writes into the working folder.

use outflank_app::{
    Error,
    contest::Terms,
    evaluate::evaluate,
    export::{Format, export},
    player::PlayerSpec,
    train::Training,
};

fn main() -> Result<(), Error> {
    let runs = Training::new("smoke").train(|_task, _event| {})?;
    let player: PlayerSpec = format!("{},nodes=1000", runs[0].folder.display()).parse()?;
    let evaluation = evaluate(&player, &["greedy".parse()?], &Terms::default(), &mut |_| {})?;
    println!("Against greedy: {}", evaluation.matches[0].lead);
    let network = player.network().expect("a run is a model");
    export(network, "model.safetensors".as_ref(), Format::Safetensors, None)
}
