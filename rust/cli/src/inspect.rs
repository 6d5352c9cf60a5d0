//! `landforge inspect`.

use landforge_formats::{Error, Result};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Result<()> {
    Err(Error::Invalid("heightmaps cannot be read yet".into()))
}
