//! Runs every reference case through the code that ships. `LANDFORGE_REFERENCE=DIR` runs the cases in DIR instead.

use std::path::{Path, PathBuf};

mod billboard;
mod kernels;
mod plates;

/// The folder with one family's cases, if there is one. The project's own copy must have them all.
pub fn cases(family: &str) -> Option<PathBuf> {
    let Some(root) = std::env::var_os("LANDFORGE_REFERENCE") else {
        return Some(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reference").join(family));
    };
    let root = PathBuf::from(root);
    let found = ["billboard", "kernels", "plates"].iter().any(|family| root.join(family).is_dir());
    assert!(found, "{} holds no billboard, kernels or plates folder", root.display());
    Some(root.join(family)).filter(|folder| folder.is_dir())
}
