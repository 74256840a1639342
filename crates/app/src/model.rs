//! What a MODEL argument names.

use std::path::Path;

use outflank_infer::Network;
use outflank_store::{Found, Run, read_network};

use crate::Error;

/// The MODEL that ships inside the program. A run of that name is `./builtin`.
pub const BUILTIN: &str = "builtin";

/// Whether a MODEL is `builtin`, with or without a number, and so is no path.
pub fn is_builtin(model: &str) -> bool {
    model.split('@').next() == Some(BUILTIN)
}

/// A MODEL as results name it: the built-in one with its number.
pub fn full_name(model: &str) -> &str {
    if model == BUILTIN { Network::BUILTIN_NAME } else { model }
}

/// Loads `builtin`, a run's best checkpoint, `RUN@best`, `RUN@latest`, `RUN@<number>` or an
/// exported file. `warn` is told of damaged files for which a snapshot stood in.
pub fn load(model: &str, warn: &mut dyn FnMut(String)) -> Result<Network, Error> {
    if is_builtin(model) {
        return load_builtin(model);
    }
    let mut with_warnings = |Found { network, damage }: Found| {
        damage.iter().for_each(|error| warn(format!("{error}; using its copy in a snapshot")));
        network
    };
    // A path that exists is taken as it is, even with an `@` in it.
    let path = Path::new(model);
    if path.is_dir() {
        return Ok(with_warnings(Run::open(path)?.best()?));
    }
    if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("onnx")) {
        let problem = "an .onnx file is for other runtimes: give a run or a .safetensors file";
        return Err(Error::input(format!("{model:?}: {problem}")));
    }
    if path.exists() {
        return Ok(read_network(path)?);
    }
    let Some((folder, which)) = model.rsplit_once('@') else {
        return Err(Error::input(format!("{model:?}: there is no such run or .safetensors file")));
    };
    let run = Run::open(Path::new(folder))?;
    Ok(match (which, which.parse()) {
        ("best", _) => with_warnings(run.best()?),
        ("latest", _) => with_warnings(run.latest()?),
        (_, Ok(number)) => with_warnings(run.numbered(number)?),
        _ => {
            let problem = "after the @ comes best, latest or a checkpoint's number";
            return Err(Error::input(format!("{model:?}: {problem}")));
        }
    })
}

/// The run that a MODEL is taken from, unless it is a file or built in.
pub fn run_of(model: &str) -> Option<Run> {
    if is_builtin(model) {
        return None;
    }
    let folder = if Path::new(model).exists() { model } else { model.rsplit_once('@')?.0 };
    Run::open(Path::new(folder)).ok()
}

fn load_builtin(model: &str) -> Result<Network, Error> {
    match full_name(model) {
        Network::BUILTIN_NAME => Ok(Network::builtin()),
        _ => Err(Error::input(format!(
            "{model:?}: the built-in model of this release is {}; for a run, write ./{model}",
            Network::BUILTIN_NAME
        ))),
    }
}
