//! Draws every preset for the README and the docs.

use anyhow::Result;
use jpeg_encoder::{ColorType, Encoder};
use landforge_formats::picture::{self, Picture};
use landforge_terrain::Job;
use landforge_world::layout::Size;
use landforge_world::own_land::Inputs;
use landforge_world::presets::PRESETS;
use landforge_world::{Recipe, bake};

pub fn run() -> Result<()> {
    let (job, folder) = (Job::default(), crate::root().join("docs/gallery"));
    std::fs::create_dir_all(&folder)?;
    let save = |name: &str, picture: &Picture| -> Result<()> {
        let (shape, encoder) = (picture.shape(), Encoder::new_file(folder.join(format!("{name}.jpg")), 82)?);
        let (width, height) = (shape.width.try_into()?, shape.height.try_into()?);
        Ok(encoder.encode(picture.values().as_flattened(), width, height, ColorType::Rgb)?)
    };
    let mut views = Vec::new();
    for preset in PRESETS {
        let recipe = (preset.recipe)();
        let size = Size { width: 2017, height: 2016 * (recipe.size.height - 1) / (recipe.size.width - 1) + 1 };
        let world = bake(&job, &Recipe { size, ..recipe }, &Inputs::default(), &mut |_| ())?;
        let view = picture::view(&job, &world, 1600)?;
        save(preset.name, &view)?;
        views.push((preset.name.to_owned(), picture::shrunk(&job, &view, 400)?));
    }
    save("all", &picture::sheet(&job, &views, 4)?)
}
