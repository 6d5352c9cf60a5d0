/// Why a stage gave no result.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("the bake was cancelled")]
    Cancelled,
    #[error("out of memory while asking for {} MB; use a smaller size", .bytes.div_ceil(1 << 20))]
    OutOfMemory { bytes: usize },
    #[error(
        "Landforge has a bug; please report it with the recipe: the height at vertex ({x}, {y}) is out of all range"
    )]
    NotAHeight { x: usize, y: usize },
    /// A fault in what the user gave, as a sentence that they can act on.
    #[error("{0}")]
    Invalid(String),
    /// A fault in one key of the recipe, whose line in a recipe file can then be found.
    #[error("{key} {fault}")]
    InvalidKey { key: String, fault: String },
}

impl Error {
    /// `key` is a path such as `sketch.lakes.0`, and `fault` is the rest of a sentence that opens with it.
    pub fn in_key(key: impl Into<String>, fault: impl Into<String>) -> Self {
        Self::InvalidKey { key: key.into(), fault: fault.into() }
    }

    /// Whether the user can mend it by changing what they gave.
    pub fn is_invalid_input(&self) -> bool {
        matches!(self, Self::Invalid(_) | Self::InvalidKey { .. })
    }
}

pub type Result<T, E = Error> = std::result::Result<T, E>;
