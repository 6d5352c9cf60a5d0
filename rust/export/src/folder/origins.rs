//! Where each file under `inputs/` was copied from, by which a bake knows whether it is the only copy.
//!
//! The record is a hidden file of its own, so that no other file of a bake depends on where its inputs lay. Its paths
//! count from the folder: they then hold when a project moves, and name nothing above what the two have in common.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use landforge_grid::Job;
use landforge_import::files::{File, Files};
use landforge_store::file;
use serde::{Deserialize, Serialize};

use super::earlier::Earlier;
use super::names::{ORIGINS_FILE, is_input};

const MAX_BYTES: u64 = 64 << 20;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Origin {
    File(String),
    /// The program that baked the world supplied it.
    Memory,
}

/// By the name of the copy. One that is not here has no known original.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Origins(BTreeMap<String, Origin>);

impl Origins {
    /// A record that cannot be read knows of no originals, which errs on the safe side.
    pub fn read(folder: &Path) -> Origins {
        let bytes = file::read(&folder.join(ORIGINS_FILE), MAX_BYTES).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(self).expect("its keys are text")
    }

    /// Those of the next bake's inputs.
    pub fn next(&self, earlier: &Earlier, inputs: &Files) -> Origins {
        let origin = |file: &File| {
            let Some(path) = &file.origin else { return Some(Origin::Memory) };
            match earlier.name_of(path) {
                // A file of the earlier bake is about to be replaced, so it is no original.
                Some(name) => self.0.get(name).filter(|_| !earlier.edited.contains(name)).cloned(),
                None => relative(path, earlier.folder).filter(|path| !is_input(path)).map(Origin::File),
            }
        };
        Origins(inputs.iter().filter_map(|(name, file)| Some((name.to_owned(), origin(file)?))).collect())
    }

    /// Whether an earlier input is not missed: its original is unchanged, or the user has made `next`'s out of it.
    pub fn can_spare(&self, job: &Job, earlier: &Earlier, name: &str, next: &Origins) -> bool {
        match self.0.get(name) {
            None => false,
            Some(Origin::Memory) => next.0.get(name) == Some(&Origin::Memory),
            Some(origin @ Origin::File(path)) => {
                let original = resolved(earlier.folder, path);
                next.0.values().any(|other| other == origin)
                    || (original.is_file()
                        && file::checksum_of(job, &original).ok().as_ref() == earlier.found.get(name))
            }
        }
    }
}

/// On another drive, the path stays absolute.
fn relative(path: &Path, folder: &Path) -> Option<String> {
    let folder = folder.canonicalize().ok()?;
    if path.components().next() != folder.components().next() {
        return path.to_str().map(str::to_owned);
    }
    Some(pathdiff::diff_paths(path, folder)?.to_str()?.replace(std::path::MAIN_SEPARATOR, "/"))
}

fn resolved(folder: &Path, path: &str) -> PathBuf {
    folder.canonicalize().unwrap_or_default().join(path)
}
