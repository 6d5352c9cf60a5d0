use std::path::PathBuf;

/// Why a file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A fault in what the user gave, as a sentence that they can act on.
    #[error("{0}")]
    Invalid(String),
    #[error("cannot read {}: {source}", path.display())]
    Read { path: PathBuf, source: std::io::Error },
    #[error("cannot write {}: {source}", path.display())]
    Write { path: PathBuf, source: std::io::Error },
    #[error("a {size} bake needs about {} MB of memory, and {limit}; use a smaller size or world", .needed_bytes >> 20)]
    TooLarge { size: landforge_model::layout::Size, needed_bytes: u64, limit: String },
    /// Each caller adds how its users give their consent.
    #[error("writing into {} would lose {losses}. Nothing was changed", folder.display())]
    NeedsConsent { folder: PathBuf, losses: String },
    #[error(transparent)]
    Terrain(#[from] landforge_grid::Error),
    #[error(transparent)]
    Fault(#[from] landforge_model::Fault),
}

impl Error {
    pub fn newer_format(name: impl std::fmt::Display, format: u64, known: u64) -> Error {
        Error::Invalid(format!("{name} has format {format}, and this Landforge reads only {known}; update Landforge"))
    }
}

pub type Result<T, E = Error> = std::result::Result<T, E>;
