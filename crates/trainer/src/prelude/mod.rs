//! The games that come before self-play: those of the run's sources, and then those of a teacher.
//!
//! They have the run's first game numbers, and are stored and learnt from like any others. So a
//! resume, the replay buffer and the budget need not know of them.

mod import;
mod mixer;
mod teacher;

use std::{collections::VecDeque, ops::Range, sync::Arc};

use outflank_arena::Stop;
use outflank_infer::Network;
use outflank_mcts::Evaluator;
use outflank_net::{
    Device,
    tasks::{self, Part},
};
use outflank_store::{Run, RunWriter, SelfPlayGame};

pub use self::import::Sources;
pub(crate) use self::{
    import::{mix, restore_imports, store_imports},
    mixer::MIXER_GAMES,
};
use crate::{Error, Job, Played, Workers};

/// The most jobs that the teacher plays before the loop gets to save or learn.
const JOBS_AT_ONCE: usize = 256;

/// Answers the jobs of the first games itself, and passes the later ones on to self-play.
pub(crate) struct Prelude<'a> {
    self_play: Box<dyn Workers + 'a>,
    run: Run,
    /// The games before this number are imported.
    imports_end: u64,
    /// Those from there to this number are the teacher's.
    end: u64,
    /// None once all its games are stored.
    teacher: Option<Arc<dyn Evaluator>>,
    /// The jobs that are not answered yet, each within one of the two parts.
    waiting: VecDeque<Job>,
    /// The rest of a file of imports.
    imports: VecDeque<SelfPlayGame>,
    /// The teacher's games for the first of the waiting jobs.
    taught: VecDeque<Vec<SelfPlayGame>>,
    stop: Stop,
}

impl<'a> Prelude<'a> {
    /// For a run that needs the games from number `next_game` on, if any.
    pub(crate) fn new(
        self_play: Box<dyn Workers + 'a>,
        store: &RunWriter,
        next_game: Option<u64>,
        device: &Device,
        stop: Stop,
    ) -> Result<Self, Error> {
        let (origin, run) = (store.origin(), Run::clone(store));
        let (imports_end, distillation) = (origin.imported_games(), origin.distillation());
        let end = imports_end + distillation.map_or(0, |it| it.games);
        let needed = distillation.filter(|_| next_game.is_some_and(|next| next < end));
        let teacher = needed.map(|it| run.teacher(&it)).transpose().map_err(lost("model"))?;
        let teacher = teacher.map(|network| device.evaluator(network.into()));
        let (waiting, imports, taught) = Default::default();
        Ok(Self { self_play, run, imports_end, end, teacher, waiting, imports, taught, stop })
    }

    fn import(&mut self, numbers: Range<u64>) -> Result<Vec<SelfPlayGame>, Error> {
        let next = |number| {
            if self.imports.is_empty() {
                let games = self.run.imports(number, self.imports_end);
                self.imports = games.map_err(lost("sources"))?.into();
            }
            Ok(self.imports.pop_front().expect("a file has all its games"))
        };
        numbers.map(next).collect()
    }

    /// The games of the first waiting job, unless the run is stopped.
    fn teach(&mut self) -> Option<Vec<SelfPlayGame>> {
        if self.taught.is_empty() {
            let teacher = self.teacher.as_ref().expect("it is loaded while it has games to play");
            let jobs = self.waiting.iter().take(JOBS_AT_ONCE);
            let play = |job| teacher::play(job, teacher, || self.stop.is_raised());
            self.taught =
                tasks::spread(Part::SelfPlay, jobs, play).into_iter().collect::<Option<_>>()?;
        }
        self.taught.pop_front()
    }
}

impl Workers for Prelude<'_> {
    fn submit(&mut self, job: Job, network: Arc<Network>) {
        let part = |from: u64, to: u64| {
            let games = job.games.start.max(from)..job.games.end.min(to);
            (!games.is_empty()).then(|| Job { games, ..job.clone() })
        };
        self.waiting.extend(part(0, self.imports_end));
        self.waiting.extend(part(self.imports_end, self.end));
        if let Some(job) = part(self.end, u64::MAX) {
            self.self_play.submit(job, network);
        }
    }

    fn collect(&mut self) -> Result<Played, Error> {
        let Some(numbers) = self.waiting.front().map(|job| job.games.clone()) else {
            return self.self_play.collect();
        };
        let is_imported = numbers.start < self.imports_end;
        let games = if is_imported { Some(self.import(numbers)?) } else { self.teach() };
        self.waiting.pop_front_if(|_| games.is_some());
        Ok(Played { games: games.unwrap_or_default(), ..Played::default() })
    }
}

/// Says from which `original` a file can be made again.
fn lost(original: &'static str) -> impl Fn(outflank_store::Error) -> Error {
    move |file| if file.is_loss() { Error::CopyLost { file, original } } else { file.into() }
}
