//! Chores of the repository: `cargo xtask --help`.

mod dist;
mod freeze;
mod gallery;
mod notices;
mod plugin;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use clap::Parser;

const HEADER: &str = include_str!(concat!(env!("OUT_DIR"), "/landforge.h"));

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Renew the C header, the page of recipe keys and the Unreal recipe asset
    Generate,
    /// Build the library and put it into the Unreal plugin
    Plugin(plugin::Args),
    /// Pack the Unreal plugin and the C SDK into target/dist
    Dist(dist::Args),
    /// Pack the Unreal plugin for Fab into target/fab, once for each engine version
    Fab(plugin::fab::Args),
    /// Draw the pictures of docs/gallery again
    Gallery,
    /// Add this version's files to tests/frozen, as the last step of a release
    Freeze,
}

/// The repository's top folder.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the repository")
}

/// Runs cargo in the repository, and gives its standard output.
fn cargo(arguments: &str) -> Result<String> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(arguments.split_whitespace()).current_dir(root()).stderr(Stdio::inherit());
    let output = cargo.output().context("cannot run cargo")?;
    ensure!(output.status.success(), "cargo {arguments} failed");
    Ok(String::from_utf8(output.stdout)?)
}

fn main() -> Result<()> {
    match Chore::parse() {
        Chore::Generate => {
            fs::write(root().join("include/landforge.h"), HEADER)?;
            fs::write(root().join("docs/recipe-keys.md"), landforge_store::recipe::reference())?;
            plugin::recipe_asset::run()
        }
        Chore::Plugin(args) => plugin::run(&args),
        Chore::Dist(args) => dist::run(&args),
        Chore::Fab(args) => plugin::fab::run(&args),
        Chore::Gallery => gallery::run(),
        Chore::Freeze => freeze::run(),
    }
}

#[test]
fn the_committed_header_is_current() {
    let committed = fs::read_to_string(root().join("include/landforge.h")).unwrap();
    assert!(committed == HEADER, "run `cargo xtask generate`");
}
