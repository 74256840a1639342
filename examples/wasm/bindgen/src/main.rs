//! Does what `wasm-bindgen --target web` does. It builds far sooner than that program, and the
//! lock file keeps it at the library's version, which it must match.

use std::{env, error::Error, fs, path::PathBuf};

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [module, folder] = &arguments[..] else {
        return Err("usage: bindgen MODULE.wasm FOLDER".into());
    };
    Bindgen::new().input_path(module).web(true)?.remove_name_section(true).generate(folder)?;
    // Node reads a `.js` file as a module only if it is told to.
    Ok(fs::write(folder.join("package.json"), "{ \"type\": \"module\" }\n")?)
}
