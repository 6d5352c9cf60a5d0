//! The library as its users meet it: from C and C++, through the real archive, and by its manual.

mod callers;
mod further_bakes;
mod header;
mod manual;
mod native;
mod recipes;
mod same_bits;
mod streams;

use std::path::{Path, PathBuf};

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The folder of each release's frozen files, from the top of the repository.
fn releases() -> Vec<String> {
    let entries = std::fs::read_dir(in_repository("tests/frozen")).unwrap();
    let inner = entries.map(|entry| format!("tests/frozen/{}", entry.unwrap().file_name().display()));
    let is_release = |folder: &String| in_repository(folder).join("version.txt").exists();
    inner.chain(["tests/frozen".into()]).filter(is_release).collect()
}

fn read(path: &str) -> String {
    std::fs::read_to_string(in_repository(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}
