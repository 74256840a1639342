//! Which runs are compared with which.

use std::{collections::HashSet, ops::Range, path::PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use outflank_app::Error;

use super::budget::ComparedRun;

/// The name of the baseline's group.
pub const BASELINE: char = 'B';

/// The runs of each `--variant`. clap's derive would merge them.
pub struct Variants(pub Vec<Vec<PathBuf>>);

impl clap::Args for Variants {
    fn augment_args(command: Command) -> Command {
        command.arg(
            Arg::new("variant")
                .long("variant")
                .value_name("RUN")
                .num_args(1..)
                .action(ArgAction::Append)
                .value_parser(value_parser!(PathBuf))
                .help("One more group to set against B; give it again for more"),
        )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Variants {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let groups = matches.get_occurrences::<PathBuf>("variant").into_iter().flatten();
        Ok(Self(groups.map(|group| group.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|variants| *self = variants)
    }
}

/// Runs that should differ only in their seeds.
pub struct Group {
    pub name: char,
    /// Their places among all runs.
    pub runs: Range<usize>,
}

/// All runs, and their groups in the order A, B, C and so on.
pub struct Groups {
    pub runs: Vec<ComparedRun>,
    pub all: Vec<Group>,
}

impl Groups {
    /// There must be at least one variant.
    pub fn open(variants: &[&[PathBuf]], baseline: &[PathBuf]) -> Result<Self, Error> {
        let names = 'A'..='Z';
        if variants.len() >= names.clone().count() {
            return Err(Error::input("at most 25 variants can be compared at once"));
        }
        let mut lists = variants.to_vec();
        lists.insert(1, baseline);
        let (mut runs, mut all, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for (name, paths) in names.zip(lists) {
            let first = runs.len();
            for path in paths {
                for run in outflank_app::runs::at(path, &mut crate::output::only_warnings)? {
                    if !seen.insert(outflank_app::runs::real_path(&run)) {
                        return Err(Error::file(run.folder(), "this run is given twice"));
                    }
                    runs.push(ComparedRun::read(run)?);
                }
            }
            all.push(Group { name, runs: first..runs.len() });
        }
        Ok(Self { runs, all })
    }

    pub fn baseline(&self) -> &Group {
        &self.all[1]
    }

    pub fn variants(&self) -> impl Iterator<Item = &Group> {
        self.all.iter().filter(|group| group.name != BASELINE)
    }
}
