//! `landforge bake`.

use landforge_store::Result;

use crate::{recipes, run};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    recipe: recipes::Choice,
    #[command(flatten)]
    options: run::Options,
}

pub fn run(args: Args) -> Result<()> {
    run::bake_to_folder(args.recipe.request()?, &args.options)
}
