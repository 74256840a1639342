//! The named sizes of a pattern network. `network.size` is short for several keys, and is not stored.

use outflank_infer::pattern::Description;
use toml::Value;

pub(super) const KEY: &str = "network.size";

/// Blocks in the middle of the board, which the default patterns only cross with lines.
const CENTRE: &[&str] = &["c3 d3 e3 c4 d4 e4 c5 d5 e5", "c2 d2 e2 f2 c3 d3 e3 f3"];

struct Size {
    name: &'static str,
    width: u32,
    hidden: u32,
    /// Beside the default ones.
    more_patterns: &'static [&'static str],
}

/// Users' configs rely on these, so a name never changes its meaning.
const SIZES: [Size; 4] = [
    Size { name: "small", width: 16, hidden: 32, more_patterns: &[] },
    Size { name: "medium", width: 32, hidden: 32, more_patterns: &[] },
    Size { name: "large", width: 64, hidden: 32, more_patterns: CENTRE },
    Size { name: "huge", width: 128, hidden: 64, more_patterns: CENTRE },
];

/// The keys and values that the size of this name stands for.
pub(super) fn settings(name: &Value) -> Result<[(&'static str, Value); 3], String> {
    let size = SIZES.iter().find(|size| name.as_str() == Some(size.name)).ok_or_else(|| {
        format!("{KEY} must be one of {:?}, not {name}", SIZES.map(|size| size.name))
    })?;
    let mut patterns = Description::default().patterns;
    patterns.extend(size.more_patterns.iter().map(|&pattern| pattern.to_owned()));
    Ok([
        ("network.width", size.width.into()),
        ("network.hidden", size.hidden.into()),
        ("network.patterns", patterns.into()),
    ])
}

#[cfg(test)]
mod tests {
    use crate::{Config, ConfigBuilder};

    fn parse(keys: &str) -> ConfigBuilder {
        ConfigBuilder::parse(&format!("[network]\n{keys}"), "own.toml").unwrap()
    }

    fn shape(config: Config) -> (usize, usize, usize) {
        assert_eq!(config.check(), Ok(()));
        (config.network.width, config.network.hidden, config.network.patterns.len())
    }

    #[test]
    fn each_name_keeps_its_shape() {
        let shapes = ["small", "medium", "large", "huge"]
            .map(|name| shape(parse(&format!("size = {name:?}")).build()));
        assert_eq!(shapes, [(16, 32, 11), (32, 32, 11), (64, 32, 13), (128, 64, 13)]);
    }

    #[test]
    fn a_files_own_keys_win_over_its_size_in_either_order() {
        for keys in ["width = 32\nsize = 'huge'", "size = 'huge'\nwidth = 32"] {
            assert_eq!(shape(parse(keys).build()), (32, 64, 13));
        }
    }

    #[test]
    fn a_size_that_is_set_later_replaces_the_whole_shape() {
        let config = parse("size = 'huge'").set("network.size=small").unwrap().build();
        assert_eq!(config, Config::default());
    }

    #[test]
    fn an_unknown_size_is_refused_with_the_known_ones() {
        let error = ConfigBuilder::parse("[network]\nsize = 64", "own.toml").unwrap_err();
        assert_eq!(
            error.to_string(),
            r#"own.toml:2: network.size must be one of ["small", "medium", "large", "huge"], not 64"#
        );
    }
}
