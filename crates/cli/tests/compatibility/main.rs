//! What users stored with an earlier release still opens. Each release has a folder of files that
//! its own program wrote, and that are never made again.

#[path = "../common/mod.rs"]
mod common;
mod runs;

use std::{fs::File, path::Path};

use common::Sandbox;
use xz4rust::XzReader;

/// A working folder with the files of these archives.
fn unpacked(archives: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compatibility");
    for archive in archives {
        let file = File::open(folder.join(format!("{archive}.tar.xz"))).unwrap();
        tar::Archive::new(XzReader::new(file)).unpack(sandbox.path("")).unwrap();
    }
    sandbox
}
