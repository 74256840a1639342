//! Whether a config can be trained in a folder, found out without writing anything.

use std::path::Path;

use outflank_infer::{Architecture, Network};
use outflank_net::Device;
use outflank_store::{Distillation, Run, Source, Status};

use crate::{
    Bytes, Config, Error, Needs, TrainOptions,
    config::{Budget, Change},
    identity::distillation,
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
    /// The names of the sources whose games a new run would import.
    pub imports: Vec<String>,
    /// How a new run would distil the network that it starts from.
    pub distillation: Option<Distillation>,
}

/// Makes the checks that [`train`](crate::train) begins with: that the device suits the config,
/// that a run in the folder can take the config and the options, and that the run fits this machine.
pub fn plan(config: &Config, folder: &Path, options: &TrainOptions) -> Result<Plan, Error> {
    let wanted = check_config(config, &options.device)?;
    let run = Run::open_unless_vacant(folder)?;
    run.iter().try_for_each(Run::check_identity)?;
    let (needs, status) = (Needs::of(config, &wanted, options), run.as_ref().map(Run::status));
    let status = status.and_then(Result::ok);
    let (changes, imports) = Default::default();
    let mut plan =
        Plan { config: config.clone(), needs, status, changes, imports, distillation: None };
    let has_started = |run: &&Run| run.manifest_or_spare().is_ok_and(|it| !it.starts.is_empty());
    if let Some(run) = run.as_ref().filter(has_started) {
        plan.changes = admit(run, config, options)?;
        plan.refuse_idle_changes(folder)?;
        if !plan.has_work() {
            (plan.config.budget, plan.changes) = (Config::of_run(run)?.budget, Vec::new());
        }
    } else {
        let sources = options.sources.iter().flat_map(|sources| sources.list());
        plan.imports = sources.map(|source| source.name.clone()).collect();
        plan.distillation = distillation(config, options);
        if plan.distillation.is_some_and(|distillation| distillation.games == 0) {
            return Err(Error::UntrainedTeacher);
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
    options: &TrainOptions,
) -> Result<Vec<Change>, Error> {
    let folder = run.folder().to_owned();
    let mut changes = config.changes_from(&Config::of_run(run)?);
    if !changes.iter().all(|change| change.safe) {
        changes.retain(|change| !change.safe);
        return Err(Error::Changed { folder, changes });
    }
    // The same command again resumes, so a network to start from is fine if it is the one that did.
    let origin = run.manifest_or_spare()?.origin.unwrap_or_default();
    let differs = |given: &Network| match origin.distillation() {
        Some(distillation) => !distillation.is_of(given),
        None => {
            run.checkpoint(0).is_ok_and(|first| first.to_safetensors() != given.to_safetensors())
        }
    };
    if options.initial.as_ref().is_some_and(differs) {
        return Err(Error::InitialDiffers(folder));
    }
    if let Some(given) = options.sources {
        admit_sources(&folder, given.list(), origin.sources)?;
    }
    Ok(changes)
}

/// Sources are fine too if they have the bytes that the run's own had, under any names.
fn admit_sources(folder: &Path, given: &[Source], recorded: Vec<Source>) -> Result<(), Error> {
    let [new, old] = [given, &recorded].map(|sources| {
        let mut fingerprints = Vec::from_iter(sources.iter().map(Source::fingerprint));
        fingerprints.sort_unstable();
        fingerprints
    });
    let has_changed = |source: &&Source| {
        !old.contains(&source.fingerprint()) && recorded.iter().any(|it| it.name == source.name)
    };
    let folder = folder.to_owned();
    match given.iter().find(has_changed) {
        _ if new == old => Ok(()),
        Some(Source { name, .. }) => Err(Error::SourceChanged { folder, name: name.clone() }),
        None => Err(Error::SourcesDiffer { folder, recorded }),
    }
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
