//! Telling players and matches apart by what they are, and not only by what they are called.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use outflank_arena::{Match, derive_seed};
use outflank_protocols::Program;
use outflank_records::TimeControl;
use outflank_store::Run;

use crate::player::{PlayerSpec, fresh_seed};

/// The searches change from one release to the next.
const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// The standard library's hashes may change from one release to the next, and this may not.
#[derive(Default)]
struct Digest(u64);

impl Digest {
    fn add(&mut self, bytes: impl AsRef<[u8]>) {
        let bytes = bytes.as_ref();
        let word = |chunk: &[u8]| chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
        self.0 = bytes.chunks(8).map(word).chain([bytes.len() as u64]).fold(self.0, derive_seed);
    }

    fn add_clock(&mut self, clock: Option<TimeControl>) {
        for time in clock.iter().flat_map(|clock| [clock.main, clock.increment]) {
            self.add(time.as_nanos().to_le_bytes());
        }
    }
}

/// The fingerprint of a player that its name says all about, as a baseline's does.
pub(crate) fn fingerprint_of_name(name: &str) -> u64 {
    let mut digest = Digest::default();
    // GGF holds braces in place of brackets.
    digest.add(name.replace('[', "{").replace(']', "}"));
    digest.0
}

/// A digest of a player's full name, and of all else that decides how it plays.
pub(crate) fn fingerprint(player: &PlayerSpec, clock: Option<TimeControl>) -> u64 {
    let mut digest = Digest(fingerprint_of_name(&player.name));
    if let Some(network) = player.network() {
        digest.add(network.to_safetensors());
        digest.add(RELEASE);
    } else if let Some(program) = player.program() {
        files_of(program).filter_map(|file| fs::read(file).ok()).for_each(|it| digest.add(it));
    } else if player.is_changeable {
        digest.add(fresh_seed().to_le_bytes());
    } else {
        return digest.0;
    }
    digest.add_clock(clock);
    digest.0
}

/// The program, and each file that its arguments name, such as a script or weights. A run that
/// they name stands for itself by its status.
fn files_of(program: &Program) -> impl Iterator<Item = PathBuf> {
    let folder = program.folder.clone().unwrap_or_default();
    let is_bare = Path::new(&program.command).parent() == Some(Path::new(""));
    let on_path = env::var_os("PATH").filter(|_| is_bare).unwrap_or_default();
    let names = [program.command.clone(), program.command.clone() + env::consts::EXE_SUFFIX];
    let executable = (env::split_paths(&on_path).map(|it| folder.join(it)))
        .flat_map(|folder| names.each_ref().map(|name| folder.join(name)))
        .find(|file| file.is_file());

    let words = program.arguments.iter();
    let named = words.flat_map(|word| word.split([',', '=', '@']).chain([word.as_str()]));
    let file = move |name: &str| match folder.join(name) {
        run if Run::open(&run).is_ok() => Some(run.join("status.json")),
        file => file.is_file().then_some(file),
    };
    executable.into_iter().chain(named.filter_map(file))
}

/// A digest of all that decides a match's games. How many it has, and which test ends it, are no
/// part, so that it can be extended.
pub(super) fn match_id(fingerprints: [u64; 2], terms: &Match) -> u64 {
    let mut digest = Digest(fingerprints.into_iter().fold(terms.seed, derive_seed));
    digest.add(RELEASE);
    for opening in (0..terms.openings.count()).map(|index| terms.openings.get(index)) {
        digest.add(format!("{}{}", opening.start(), opening.transcript()));
    }
    digest.add_clock(terms.clock);
    digest.0
}
