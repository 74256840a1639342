use std::fmt;

/// An amount of memory or disk. It is shown in decimal units: `1.5 GB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bytes(pub u64);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 as f64 {
            bytes @ ..1e9 => write!(f, "{:.0} MB", bytes / 1e6),
            bytes @ ..1e12 => write!(f, "{:.1} GB", bytes / 1e9),
            bytes => write!(f, "{:.1} TB", bytes / 1e12),
        }
    }
}
