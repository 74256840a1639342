//! Finds the shipped configs. `configs` is a link to the workspace's folder, which a package has
//! as a folder of its own, and which Windows may check out as text.

fn main() {
    // From `src/config`, and not absolute: cargo keeps this answer when the checkout moves.
    let folder = if std::path::Path::new("configs").is_dir() { "../.." } else { "../../../.." };
    println!("cargo::rustc-env=CONFIGS={folder}/configs");
    println!("cargo::rerun-if-changed=build.rs");
}
