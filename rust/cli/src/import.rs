//! `landforge import`.

use landforge_import::heightmap::Heightmap;
use landforge_model::inputs::fitting_size;
use landforge_store::{Error, Result};

use crate::inspect::Source;
use crate::recipes::from_flag;
use crate::run;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Vertices along the longer side. It becomes the nearest size that Unreal imports [default: near the file's]
    #[arg(long, value_name = "N|WxH", allow_negative_numbers = true)]
    size: Option<String>,
    /// Metres between the file's samples, where it does not say; two numbers if its cells are not square
    #[arg(long, value_name = "X|XxY", allow_negative_numbers = true)]
    cell_m: Option<String>,
    /// The heights of a picture's black and white, in metres. A file of heights is stretched to them
    #[arg(long, num_args = 2, value_names = ["LOW", "HIGH"], allow_negative_numbers = true)]
    range_m: Option<Vec<String>>,
    /// The unit of the file's values, where it does not say or is wrong
    #[arg(long, value_name = "metres|feet")]
    height_unit: Option<String>,
    /// How deeply to cut gullies, down to the new cell size. Large forms stay in place [default: 0]
    #[arg(long, value_name = "0..1", allow_negative_numbers = true)]
    erode: Option<String>,
    /// Report undeclared voids, spikes, 8-bit terraces and swapped bytes, but leave them
    #[arg(long)]
    no_repair: bool,
    /// The preset whose climate, rock, rivers and paint layers to take
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// Another number gives other gullies, towns and names
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<String>,
    #[command(flatten)]
    options: run::Options,
}

pub fn run(args: Args) -> Result<()> {
    let mut request = args.source.request(args.preset.as_deref())?;
    let cell_m = args.cell_m.as_deref().map(|cell| cell.split_once(['x', 'X']).unwrap_or((cell, "0")));
    let range_m = |end: usize| args.range_m.as_ref().map(|ends| ends[end].as_str());
    for (flag, key, value) in [
        ("size", "size", args.size.as_deref()),
        ("seed", "seed", args.seed.as_deref()),
        ("height-unit", "heightmap.height_unit", args.height_unit.as_deref()),
        ("erode", "heightmap.erode", args.erode.as_deref()),
        ("cell-m", "heightmap.cell_m", cell_m.map(|cell| cell.0)),
        ("cell-m", "heightmap.cell_y_m", cell_m.map(|cell| cell.1)),
        ("range-m", "heightmap.low_m", range_m(0)),
        ("range-m", "heightmap.high_m", range_m(1)),
    ] {
        value.map_or(Ok(()), |value| request.set(key, value)).map_err(from_flag(flag))?;
    }
    let settings = &mut request.recipe.heightmap;
    // In a recipe, 0 leaves these to the file; a flag that is given must not be ignored.
    if cell_m.is_some() && settings.cell_m == 0.0 {
        return Err(Error::Invalid("--cell-m must be above 0".into()));
    }
    if args.range_m.is_some() && settings.low_m >= settings.high_m {
        return Err(Error::Invalid("--range-m takes the lower height first, then a higher one".into()));
    }
    settings.repair = !args.no_repair;

    if args.size.is_none() {
        args.options.changes.apply(&mut request)?;
        let settings = &request.recipe.heightmap;
        let map = args.options.running.context()?.run(|job| Heightmap::read(job, &request.files, settings))??;
        request.recipe.size = fitting_size(map.samples(), map.cell_m(settings).unwrap_or([1.0; 2]), None)?;
    }
    run::bake_to_folder(request, &args.options)
}
