//! Chores of the repository: `cargo xtask --help`.

mod plugin;

use std::path::Path;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Regenerate include/landforge.h
    Header,
    /// Build the library and put it into the Unreal plugin
    Plugin(plugin::Args),
    /// Regenerate the Unreal recipe asset from the recipe's schema
    RecipeAsset,
}

/// The repository's top folder.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn main() -> anyhow::Result<()> {
    match Chore::parse() {
        Chore::Header => {
            let header = include_str!(concat!(env!("OUT_DIR"), "/landforge.h"));
            Ok(std::fs::write(root().join("include/landforge.h"), header)?)
        }
        Chore::Plugin(args) => plugin::run(&args),
        Chore::RecipeAsset => plugin::recipe_asset::run(),
    }
}
