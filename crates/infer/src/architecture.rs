use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    pattern::{self, Description},
    resnet,
};

/// The kind and size of a network. It is opaque: more kinds may come, so compare it, show it or
/// serialise it, but do not match on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub enum Architecture {
    #[doc(hidden)]
    Pattern(pattern::Shape),
    #[doc(hidden)]
    ResNet(resnet::Shape),
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Stored {
    Pattern(Description),
    ResNet { blocks: usize, channels: usize },
}

impl From<Architecture> for Stored {
    fn from(architecture: Architecture) -> Self {
        match architecture {
            Architecture::Pattern(shape) => Self::Pattern(shape.description()),
            Architecture::ResNet(shape) => {
                Self::ResNet { blocks: shape.blocks(), channels: shape.channels() }
            }
        }
    }
}

impl TryFrom<Stored> for Architecture {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        match stored {
            Stored::Pattern(description) => {
                pattern::Shape::new(&description).map(Self::Pattern).map_err(|e| e.to_string())
            }
            Stored::ResNet { blocks, channels } => {
                Self::resnet(blocks, channels).ok_or_else(|| "no ResNet has this size".to_owned())
            }
        }
    }
}

impl Default for Architecture {
    fn default() -> Self {
        Self::Pattern(pattern::Shape::new(&Description::default()).expect("it is within limits"))
    }
}

impl fmt::Display for Architecture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pattern(shape) => shape.fmt(f),
            Self::ResNet(shape) => write!(f, "{}×{} ResNet", shape.blocks(), shape.channels()),
        }
    }
}

impl Architecture {
    /// A pattern network with the default patterns and `width` numbers in a table row, if that is
    /// 16, 32, 64, 128 or 256.
    pub fn pattern(width: usize) -> Option<Self> {
        pattern::Shape::new(&Description { width, ..Description::default() })
            .ok()
            .map(Self::Pattern)
    }

    /// A ResNet, if it has 1 to 40 blocks, and up to 256 channels that are a multiple of 16.
    pub fn resnet(blocks: usize, channels: usize) -> Option<Self> {
        resnet::Shape::new(blocks, channels).map(Self::ResNet)
    }

    /// The rows and columns of the table. A ResNet has none.
    #[doc(hidden)]
    pub fn table_dims(&self) -> [usize; 2] {
        match self {
            Self::Pattern(shape) => [shape.features().rows(), shape.width()],
            Self::ResNet(_) => [0, 0],
        }
    }

    /// The pairs of rows that are looked up together.
    #[doc(hidden)]
    pub fn table_pairs(&self) -> usize {
        match self {
            Self::Pattern(shape) => shape.features().pairs(),
            Self::ResNet(_) => 0,
        }
    }

    /// The numbers in the table.
    #[doc(hidden)]
    pub fn table_len(&self) -> usize {
        self.table_dims().iter().product()
    }

    /// The names and dimensions of all other tensors, in the order in which they are kept.
    #[doc(hidden)]
    pub fn dense_tensors(&self) -> Vec<(String, Vec<usize>)> {
        match self {
            Self::Pattern(shape) => {
                shape.heads().named().map(|(name, span)| (name.to_owned(), span.dims.into())).into()
            }
            Self::ResNet(shape) => {
                shape.parts().map(|part| (part.name(), shape.dims(part))).collect()
            }
        }
    }

    /// The numbers in those tensors.
    #[doc(hidden)]
    pub fn dense_len(&self) -> usize {
        self.dense_tensors().iter().map(|(_, dims)| dims.iter().product::<usize>()).sum()
    }

    /// How many of them, from the first, have a gradient.
    #[doc(hidden)]
    pub fn trained_len(&self) -> usize {
        match self {
            Self::Pattern(shape) => shape.head_len(),
            Self::ResNet(shape) => shape.trained_len(),
        }
    }
}
