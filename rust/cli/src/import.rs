//! `landforge import`.

use landforge_import::heightmap::Heightmap;
use landforge_store::{Error, Result};

use crate::import_flags;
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
    /// Import only this part: metres east and south of the file's north-west corner, then its width and length
    #[arg(long, num_args = 4, value_names = ["X", "Y", "W", "H"], allow_negative_numbers = true)]
    crop_m: Option<Vec<String>>,
    /// Metres between the landscape's vertices, which sets the size
    #[arg(long, value_name = "C", conflicts_with = "size", allow_negative_numbers = true)]
    out_cell_m: Option<String>,
    /// The file's height at which the sea stands, which is subtracted. With none, nothing is sea [default: 0]
    #[arg(long, value_name = "H|none", allow_negative_numbers = true)]
    sea_level_m: Option<String>,
    /// Whether voids are filled as land, or are the sea [default: fill]
    #[arg(long, value_name = "fill|sea")]
    voids: Option<String>,
    /// How deeply to cut gullies, down to the new cell size. Large forms stay in place [default: 0]
    #[arg(long, value_name = "0..1", allow_negative_numbers = true)]
    erode: Option<String>,
    /// Report fill values, lone spikes, 8-bit terraces and a raw file's swapped bytes, but leave them
    #[arg(long)]
    no_repair: bool,
    /// Repair also what may be real: narrow towers and walls, and flats of black, white or 0 behind a cliff
    #[arg(long, conflicts_with = "no_repair")]
    repair_doubtful: bool,
    /// The preset whose climate, rock, rivers and paint layers to take
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// Another number gives other gullies, towns and names
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<String>,
    #[command(flatten)]
    options: run::Options,
}

pub fn run(mut args: Args) -> Result<()> {
    args.options.names_import_flags = true;
    import(&args).map_err(import_flags::in_error)
}

fn import(args: &Args) -> Result<()> {
    let mut request = args.source.request(args.preset.as_deref())?;
    let cell_m = args.cell_m.as_deref().map(|cell| cell.split_once(['x', 'X']).unwrap_or((cell, "0")));
    let range_m = |end: usize| args.range_m.as_ref().map(|ends| ends[end].as_str());
    let crop_m = args.crop_m.as_ref().map(|numbers| format!("[{}]", numbers.join(", ")));
    for (flag, key, value) in [
        ("size", "size", args.size.as_deref()),
        ("seed", "seed", args.seed.as_deref()),
        ("height-unit", "heightmap.height_unit", args.height_unit.as_deref()),
        ("crop-m", "heightmap.crop_m", crop_m.as_deref()),
        ("out-cell-m", "heightmap.out_cell_m", args.out_cell_m.as_deref()),
        ("sea-level-m", "heightmap.sea_level_m", args.sea_level_m.as_deref()),
        ("voids", "heightmap.voids", args.voids.as_deref()),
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
    if args.out_cell_m.is_some() && settings.out_cell_m == 0.0 {
        return Err(Error::Invalid("--out-cell-m must be above 0".into()));
    }
    if args.range_m.is_some() && settings.low_m >= settings.high_m {
        return Err(Error::Invalid("--range-m takes the lower height first, then a higher one".into()));
    }
    settings.repair = !args.no_repair;
    settings.repair_doubtful = args.repair_doubtful;

    if args.size.is_none() {
        args.options.changes.apply(&mut request)?;
        let settings = &request.recipe.heightmap;
        let map = args.options.running.context()?.run(|job| Heightmap::read(job, &request.files, settings))??;
        request.recipe.size = map.suggested_size(settings)?;
    }
    run::bake_to_folder(request, &args.options)
}
