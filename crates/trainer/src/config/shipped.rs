//! The configs that are built in, as they are and as a run knew them.

use outflank_store::{Manifest, ShippedConfig};

macro_rules! shipped {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../configs/", $name, ".toml")))),*]
    };
}

/// The built-in configs: their names and their text.
pub const SHIPPED: &[(&str, &str)] = &shipped!(
    "smoke",
    "quick",
    "standard",
    "long",
    "overnight",
    "resnet",
    "alphazero",
    "cluster",
    "builtin"
);

/// The text of a shipped config as it was when a run began, if the run may have begun with it.
pub(super) fn as_begun(name: &str, manifest: &Manifest) -> Option<String> {
    match &manifest.origin {
        Some(origin) => {
            let ShippedConfig { name: begun, config, .. } = origin.shipped_config.as_ref()?;
            (begun == name).then(|| config.clone())
        }
        None if manifest.starts.is_empty() => None,
        None => {
            let configs = include_str!("shipped-0.1.0.toml").parse::<toml::Table>();
            Some(configs.expect("it is valid TOML").get(name)?.as_table()?.to_string())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ConfigBuilder;

    /// A packaged crate cannot reach the workspace's folder, and Windows checks a link out as text.
    #[test]
    fn the_built_in_configs_are_copies_of_the_workspaces() {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../configs");
        assert_eq!(folder.read_dir().unwrap().count(), SHIPPED.len());
        for (name, text) in SHIPPED {
            let original = std::fs::read_to_string(folder.join(format!("{name}.toml"))).unwrap();
            assert_eq!(*text, original, "copy configs/{name}.toml to crates/trainer/configs");
        }
    }

    #[test]
    fn a_run_of_0_1_0_gets_the_configs_of_0_1_0() {
        let mut manifest = Manifest::default();
        manifest.starts.push(Default::default());
        let names =
            ["smoke", "quick", "standard", "long", "overnight", "resnet", "alphazero", "cluster"];
        let lambdas = names.map(|name| {
            let text = as_begun(name, &manifest).unwrap();
            ConfigBuilder::parse(&text, name).unwrap().build().replay.lambda
        });
        assert_eq!(lambdas, [0.8, 0.7, 0.65, 0.6, 0.6, 0.7, 1.0, 0.6]);
    }
}
