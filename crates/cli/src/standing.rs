//! The lines that `train` ends with, and `info` repeats.

use outflank_app::{
    Error,
    runs::{AgainstBuiltin, Standing},
};
use outflank_arena::Suite;
use outflank_infer::Network;

use crate::{
    accuracy,
    output::{count, lead_text, note, say},
};

/// Prints how near the best checkpoint is to perfect play, and whether the run is still gaining.
pub fn print(standing: &Standing) -> Result<(), Error> {
    if standing.best_is_parent {
        say!("That is the model which the run began from: no later one is clearly stronger.")?;
    }
    match standing.accuracy {
        Some(all) => say!("On the suite {}: {}.", Suite::NAME, accuracy::summary(all))?,
        None if standing.best == 0 => {}
        None => {
            say!("It has not been measured on the solved suite: `outflank rate RUN` does that.")?
        }
    }
    match standing.doubling {
        Some((ends, gain)) => {
            let ([from, to], gain, trend) = (ends.map(count), lead_text(gain), standing.trend);
            say!("The last doubling of games, from {from} to {to}, gained {gain} Elo: {trend}.")?;
        }
        None => say!("No doubling of games has been rated: {}.", standing.trend)?,
    }
    standing.warnings.iter().for_each(|warning| note!("warning: {warning}"));
    Ok(())
}

pub fn print_match(result: &AgainstBuiltin) -> Result<(), Error> {
    let AgainstBuiltin { games, score, mean_margin, lead } = result;
    say!(
        "Against {}, in {games} games at {} simulations: {:.1}%, {mean_margin:+.1} discs, {lead}.",
        Network::BUILTIN_NAME,
        AgainstBuiltin::SIMULATIONS,
        100.0 * score,
    )
}
