//! Whether a config can be trained in a folder, found out without writing anything.

use std::path::Path;

use outflank_infer::{Architecture, Network};
use outflank_net::Device;
use outflank_store::{Run, Status};

use crate::{
    Bytes, Config, Error, Needs, TrainOptions,
    config::{Budget, Change},
    machine,
};

/// What [`train`](crate::train) would do.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The config that it would use. A run that has nothing left to do keeps its own budget.
    pub config: Config,
    /// The memory and disk that the run takes.
    pub needs: Needs,
    /// How far the run in the folder has got, if there is one.
    pub status: Option<Status>,
    /// How the config differs from that run's.
    pub changes: Vec<Change>,
}

/// Makes the checks that [`train`](crate::train) begins with: that the device and the network to
/// start from suit the config, that a run in the folder can take the config, and that the run fits
/// this machine.
pub fn plan(config: &Config, folder: &Path, options: &TrainOptions) -> Result<Plan, Error> {
    let (wanted, initial) = (check_config(config, &options.device)?, options.initial.as_ref());
    if let Some(found) = initial.map(Network::architecture).filter(|found| *found != wanted) {
        return Err(Error::InitialArchitecture { found, wanted });
    }
    let run = Run::open_unless_vacant(folder)?;
    run.iter().try_for_each(Run::check_identity)?;
    let (needs, status) = (Needs::of(config, &wanted, options), run.as_ref().map(Run::status));
    let status = status.and_then(Result::ok);
    let mut plan = Plan { config: config.clone(), needs, status, changes: Vec::new() };
    let has_started = |run: &&Run| run.manifest_or_spare().is_ok_and(|it| !it.starts.is_empty());
    if let Some(run) = run.as_ref().filter(has_started) {
        plan.changes = admit(run, config, initial)?;
        plan.refuse_idle_changes(folder)?;
        if !plan.has_work() {
            (plan.config.budget, plan.changes) = (Config::of_run(run)?.budget, Vec::new());
        }
    }
    if plan.has_work() {
        if plan.status.as_ref().is_some_and(|status| status.pruned) {
            return Err(Error::Pruned(folder.to_owned()));
        }
        check_fit(needs, folder, run.map_or(0, |run| run.size()))?;
    }
    Ok(plan)
}

impl Plan {
    pub(crate) fn has_work(&self) -> bool {
        !self.status.as_ref().is_some_and(|status| self.config.leaves_finished(status))
    }

    /// A run's record must hold only settings that it was trained with.
    fn refuse_idle_changes(&self, folder: &Path) -> Result<(), Error> {
        let Some(Status { games, seconds, .. }) = self.status else { return Ok(()) };
        let (folder, has_work) = (folder.to_owned(), self.has_work());
        if has_work && self.config.spent(games, seconds) < 1.0 {
            return Ok(());
        }
        let has_new_budget = self.changes.iter().any(|change| change.key.starts_with("budget."));
        if has_work && has_new_budget && self.config.budget != Budget::Games(games) {
            return Err(Error::Overspent { folder, games, minutes: seconds / 60.0 });
        }
        // The last checkpoint may have yet to be rated and stored.
        let is_used =
            |key: &str| has_work && (key.starts_with("rating.") || key.starts_with("storage."));
        let mut changes = self.changes.clone();
        changes.retain(|change| !change.is_of_resources() && !is_used(change.key));
        if changes.is_empty() { Ok(()) } else { Err(Error::Spent { folder, changes }) }
    }
}

/// How `config` differs from that of a run that has started, if the run can go on with it.
pub(crate) fn admit(
    run: &Run,
    config: &Config,
    initial: Option<&Network>,
) -> Result<Vec<Change>, Error> {
    let folder = run.folder().to_owned();
    let mut changes = config.changes_from(&Config::of_run(run)?);
    if !changes.iter().all(|change| change.safe) {
        changes.retain(|change| !change.safe);
        return Err(Error::Changed { folder, changes });
    }
    // The same command again resumes, so a network to start from is fine if it is the one that did.
    let differs = |given: &Network| {
        run.checkpoint(0).is_ok_and(|first| first.to_safetensors() != given.to_safetensors())
    };
    if initial.is_some_and(differs) { Err(Error::InitialDiffers(folder)) } else { Ok(changes) }
}

/// The config's network, if its values are within their limits and it runs on the device.
pub(crate) fn check_config(config: &Config, device: &Device) -> Result<Architecture, Error> {
    let architecture = config.check()?;
    if device.runs(&architecture) { Ok(architecture) } else { Err(Error::Device(architecture)) }
}

fn check_fit(needs: Needs, folder: &Path, used: u64) -> Result<(), Error> {
    if let Some(available) = machine::machine_memory().map(Bytes).filter(|&has| has < needs.memory)
    {
        return Err(Error::Memory { needed: needs.memory, available });
    }
    let needed = Bytes(needs.disk.0.saturating_sub(used));
    match machine::free_disk(folder).map(Bytes) {
        Some(free) if free < needed => Err(Error::Disk { folder: folder.to_owned(), needed, free }),
        _ => Ok(()),
    }
}
