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
}

pub type Result<T, E = Error> = std::result::Result<T, E>;
