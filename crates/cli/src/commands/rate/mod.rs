mod field;
mod table;

use std::{cmp::Reverse, path::Path};

use outflank_app::{Error, game_file::GameSource};
use outflank_arena::{Stop, schedule};
use outflank_stats::Accuracy;
use outflank_store::{Run, RunWriter};

use self::{field::Field, table::RatingTable};
use crate::{
    accuracy,
    contest::{CHECKPOINT_SIMULATIONS, Meter, Standings, Terms},
    output::note,
    player::{self, MAX_SIMULATIONS, PlayerSpec},
    signals::impatient_stop,
};

/// Put several players, those of saved games, or a run's checkpoints on one Elo scale
///
/// A run's checkpoints are also measured on the solved suite, and it is given the figures that it lacks.
#[derive(clap::Args)]
#[command(after_help = player::HELP)]
pub struct Args {
    /// Players, and files of games that count too; or one run
    #[arg(value_name = "PLAYER|GAMES_FILE|RUN", required = true)]
    subjects: Vec<String>,
    /// The player at 0 Elo, which joins the field if it is not in it [default: the first, or with
    /// saved games the one that has played most]
    #[arg(long, value_name = "PLAYER")]
    anchor: Option<String>,
    /// Simulations a move for a run's checkpoints [default: 100]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_SIMULATIONS)))]
    sims: Option<u32>,
    #[command(flatten)]
    terms: Terms,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print CSV, with a row for each player
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

impl Args {
    pub fn run(self) -> Result<(), Error> {
        let stop = impatient_stop()?;
        let run = match self.subjects.as_slice() {
            [run] if Path::new(run).is_dir() => Some(Run::open(Path::new(run))?),
            _ => None,
        };
        let numbers = run.as_ref().map(Run::checkpoints).transpose()?.unwrap_or_default();
        let (mut field, mut standings) = (Field::default(), Standings::default());
        let files = match &run {
            Some(run) => {
                self.checkpoints(run, &numbers)?.into_iter().try_for_each(|it| field.enter(it))?;
                Vec::new()
            }
            None => self.enter_named(&mut field, &stop)?,
        };
        let mut meetings = schedule(field.at_hand.len());
        let read =
            |file: &&Path| field.read_games(file, self.terms.decoding, &mut standings, &stop);
        let sources = files.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        if let unpaired @ 1.. = standings.unpaired() {
            note!("warning: left out {unpaired} of the games, whose pairs were not finished");
        }
        let anchor = self.anchor.as_deref().map(|spec| field.anchor(spec, &mut meetings, &stop));
        let anchor = anchor.transpose()?;

        let mut contest = self.terms.begin(stop.clone())?;
        let measured = run.as_ref().map(|run| self.measure(run, &numbers, &stop)).transpose()?;
        let games = 2 * contest.pairs(None);
        meetings.retain(|&(first, second)| standings.between(first, second).games() < games);
        contest.play_all(&field.at_hand, &meetings, &mut standings)?;

        let anchor = anchor.unwrap_or_else(|| match files.is_empty() {
            true => 0,
            false => busiest(&standings, field.names.len()),
        });
        let table = RatingTable::new(&field, &standings, anchor, &measured.unwrap_or_default())?;
        match (self.json, self.csv) {
            (true, _) => table.print_document(),
            (_, true) => table.print_csv(),
            // Checkpoints stay in order, and so draw the learning curve.
            _ => table.print(run.is_some()),
        }?;
        sources.into_iter().try_for_each(GameSource::finish)
    }

    /// Enters the players that are named, and returns the files of games.
    fn enter_named(&self, field: &mut Field, stop: &Stop) -> Result<Vec<&Path>, Error> {
        if self.sims.is_some() {
            return Err(Error::input("--sims is for a run's checkpoints: give a player `,sims=N`"));
        }
        let files = field.enter_all(&self.subjects, stop)?;
        match (self.subjects.as_slice(), files.is_empty()) {
            ([single], true) => Err(Error::input(format!(
                "{single:?} is neither a run's folder nor a file of games: rate takes saved games, \
                 one run, or two or more players"
            ))),
            _ => Ok(files),
        }
    }

    fn checkpoints(&self, run: &Run, numbers: &[u32]) -> Result<Vec<PlayerSpec>, Error> {
        let simulations = self.sims.unwrap_or(CHECKPOINT_SIMULATIONS);
        if numbers.len() < 2 {
            let folder = run.folder().display();
            return Err(Error::input(format!(
                "{folder}: it has fewer than two checkpoints to rate"
            )));
        }
        let load = |number| {
            Ok(PlayerSpec::checkpoint(run.folder(), number, run.checkpoint(number)?, simulations))
        };
        numbers.iter().copied().map(load).collect()
    }

    /// The suite's figures for these checkpoints. Those that the run lacks are measured and stored.
    fn measure(
        &self,
        run: &Run,
        numbers: &[u32],
        stop: &Stop,
    ) -> Result<Vec<Option<Accuracy>>, Error> {
        // Without its status, a run can still be rated by its files.
        let mut status = run.status().unwrap_or_default();
        let exam = accuracy::exam(self.terms.threads(1), stop);
        let mut lacking = Vec::from_iter(status.checkpoints.iter_mut());
        lacking.retain(|one| one.accuracy.is_none() && numbers.contains(&one.number));
        let (count, mut meter) = (lacking.len(), Meter::new(lacking.len() as u64, "checkpoints"));
        for checkpoint in lacking {
            let quality = exam.run(&accuracy::examinee(run, checkpoint.number)?, |_| {});
            checkpoint.accuracy = quality.or(Err(Error::Interrupted))?.accuracy();
            meter.advance(|| "measured on the solved suite".to_owned());
        }
        drop(meter);
        if count > 0 {
            match RunWriter::open(run.folder()).and_then(|mut writer| writer.backfill(&status)) {
                Ok(()) => note!("Stored the suite's figures for {count} of its checkpoints."),
                Err(error) => note!("warning: the suite's figures are not stored: {error}"),
            }
        }
        Ok(numbers
            .iter()
            .map(|&number| status.checkpoints.get(number as usize)?.accuracy)
            .collect())
    }
}

/// The first of the players with the most games.
fn busiest(standings: &Standings, players: usize) -> usize {
    let totals = standings.totals(players);
    (0..players).min_by_key(|&player| Reverse(totals[player].games())).unwrap_or_default()
}
