//! Which other files are read along with one that a recipe names.

use crate::heightmap::{self, SIDECARS, stem_and_extension};

/// Whether `other` is read along with `name`: as a tile of the same set, or as the sidecar of one.
pub(crate) fn goes_with(name: &str, other: &str) -> bool {
    let (other_stem, other_extension) = stem_and_extension(other);
    if !SIDECARS.iter().any(|sidecar| other_extension.eq_ignore_ascii_case(sidecar)) {
        return other == name || heightmap::same_set(name, other);
    }
    let described = format!("{other_stem}.{}", stem_and_extension(name).1);
    described.to_lowercase() == name.to_lowercase() || heightmap::same_set(name, &described)
}
