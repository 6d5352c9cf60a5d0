//! The `landforge` command, run as a user runs it.

mod bake;
mod build;
mod export;
#[cfg(unix)]
mod mishaps;
mod nothing_lost;
mod own_land;
mod recipes;
mod view;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

const LANDFORGE: &str = env!("CARGO_BIN_EXE_landforge");

/// An empty folder to work in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(LANDFORGE);
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command
    }

    /// Standard output and standard error of a run that must succeed.
    fn run(&self, arguments: &str) -> (String, String) {
        ended(self.command(arguments).output().unwrap(), 0)
    }

    /// The message of a run that must blame the user's input and change no file.
    fn refusal(&self, arguments: &str) -> String {
        let before = self.files();
        let (printed, message) = ended(self.command(arguments).output().unwrap(), 2);
        assert!(printed.is_empty() && self.files() == before, "{arguments}");
        message
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&fs::read(self.path(name)).unwrap()).unwrap()
    }

    /// Every file's bytes, and every folder with none.
    fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        fn walk(folder: &Path, files: &mut BTreeMap<PathBuf, Vec<u8>>) {
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                files.insert(path.clone(), fs::read(&path).unwrap_or_default());
                if path.is_dir() {
                    walk(&path, files);
                }
            }
        }
        let mut files = BTreeMap::new();
        walk(self.0.path(), &mut files);
        files
    }
}

fn ended(output: Output, status: i32) -> (String, String) {
    let [printed, message] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(status), "{message}");
    (printed, message)
}
