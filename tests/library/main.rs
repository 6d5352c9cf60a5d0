//! The library as its users meet it: from C and C++, through the real release archive, and by its manual.

mod callers;
mod header;
mod manual;
mod native;
mod recipes;
mod same_bits;

use std::path::{Path, PathBuf};

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn read(path: &str) -> String {
    std::fs::read_to_string(in_repository(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}
