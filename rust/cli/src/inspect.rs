//! `landforge inspect`, and the flags that say how to read a heightmap.

use std::path::PathBuf;

use landforge_bake::Request;
use landforge_bake::context::Context;
use landforge_import::heightmap::Heightmap;
use landforge_store::{Error, Result, recipe};

use crate::recipes::from_flag;
use crate::{console, import_flags};

#[derive(clap::Args)]
pub struct Source {
    /// A GeoTIFF, picture, EXR, raw or text grid, or a zip of one; several neighbouring tiles; or any one tile of a set
    /// like Name_x0_y0.png
    #[arg(value_name = "HEIGHTMAP", required = true)]
    files: Vec<PathBuf>,
    /// The shape of a raw file that is not square and has no sidecar
    #[arg(long, value_name = "WxH")]
    raw_size: Option<String>,
    /// How a colour picture holds its heights [default: detected and reported]
    #[arg(long, value_name = "grey|terrain-rgb|terrarium")]
    encoding: Option<String>,
    /// The channel or layer of an EXR that holds the heights, where there are several
    #[arg(long, value_name = "NAME")]
    channel: Option<String>,
}

impl Source {
    /// A preset's recipe with this heightmap, and its files.
    pub fn request(&self, preset: Option<&str>) -> Result<Request> {
        let mut request = Request::from((recipe::preset(preset)?.recipe)());
        let text = |path: &PathBuf| {
            let unnamed = || Error::Invalid(format!("the path {} is not UTF-8; rename it", path.display()));
            path.to_str().map(str::to_owned).ok_or_else(unnamed)
        };
        let mut paths = self.files.iter().map(text).collect::<Result<Vec<_>>>()?;
        request.recipe.heightmap.file = paths.remove(0);
        request.recipe.heightmap.more_files = paths;
        request.recipe.heightmap.channel = self.channel.clone().unwrap_or_default();
        if let Some(size) = &self.raw_size {
            let (width, height) = size.split_once(['x', 'X', '×']).unwrap_or((size, size));
            let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=1_000_000).contains(side));
            let settings = &mut request.recipe.heightmap;
            (settings.raw_width, settings.raw_height) = (side(width).zip(side(height))).ok_or_else(|| {
                Error::Invalid(format!("--raw-size takes a width and a height such as 403x344, not {size:?}"))
            })?;
        }
        if let Some(encoding) = &self.encoding {
            request.set("heightmap.encoding", encoding).map_err(from_flag("encoding"))?;
        }
        request.files = request.files.gather(&request.recipe)?;
        Ok(request)
    }
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Print JSON instead of sentences
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    inspect(&args).map_err(import_flags::in_error)
}

fn inspect(args: &Args) -> Result<()> {
    let request = args.source.request(None)?;
    let mut report = Context::new(0, true)?
        .run(|job| Heightmap::read(job, &request.files, &request.recipe.heightmap)?.into_report(job))??;
    if !args.json {
        return console::print(import_flags::in_text(&report.lines().join("\n")) + "\n");
    }
    report.notes.iter_mut().for_each(|note| *note = import_flags::in_text(note));
    report.notes.iter().for_each(|note| console::say(format_args!("warning: {note}")));
    console::print(format!("{:#}\n", serde_json::json!(report)))
}
