//! `landforge repaint`.

use std::path::PathBuf;

use landforge_formats::{Error, Request, Result, folder, recipe};

use crate::run;

#[derive(clap::Args)]
#[command(mut_arg("out", |arg| arg.help("The folder to write [default: DIR itself]")))]
pub struct Args {
    /// A bake's folder. Edit the layers and names in its recipe.toml, or give them in one of the ways below
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Take the layers and names of this recipe; its other keys play no part
    #[arg(value_name = "RECIPE.toml")]
    recipe: Option<PathBuf>,
    /// Take the layers and names of this preset
    #[arg(long, value_name = "NAME", conflicts_with = "recipe")]
    preset: Option<String>,
    #[command(flatten)]
    options: run::Options,
}

pub fn run(Args { folder: source, recipe: other, preset, options }: Args) -> Result<()> {
    let mut request = Request::load(&source.join("recipe.toml"), None)?;
    let other = match (other, preset) {
        (Some(path), _) => Some(recipe::load(&path, None)?.recipe),
        (None, Some(name)) => Some((recipe::preset(Some(&name))?.recipe)()),
        (None, None) => None,
    };
    if let Some(other) = other {
        (request.recipe.layers, request.recipe.names) = (other.layers, other.names);
    }
    options.changes.apply(&mut request)?;

    let (asked, mut extras) = (options.extras(), folder::Options::of(&source)?);
    extras.r16 |= asked.r16;
    if asked.tiles.is_some() {
        (extras.tiles, extras.abut) = (asked.tiles, asked.abut);
    }
    run::make_folder(&options, &options.out.clone().unwrap_or(source.clone()), extras, move |worker| {
        let baked = folder::read(worker.job(), &source)?;
        // Going on would overwrite the edits in recipe.toml that cannot take effect.
        if !request.recipe.has_ground_of(&baked.world.recipe) {
            return Err(Error::Invalid(format!(
                "repainting changes only layers and names, and other keys differ from those that {} was baked with; \
                 use `landforge bake`",
                source.display()
            )));
        }
        baked.repaint(worker, &request.recipe)
    })
}
