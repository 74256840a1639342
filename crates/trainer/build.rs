//! Finds the shipped configs. `configs` is a link to the workspace's folder, which a package has
//! as a folder of its own, and which Windows may check out as text.

fn main() {
    let folder = if std::path::Path::new("configs").is_dir() { "" } else { "../../" };
    println!("cargo::rustc-env=CONFIGS={}/{folder}configs", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rerun-if-changed=build.rs");
}
