//! `landforge view`.

use std::path::PathBuf;

use landforge_export::folder;
use landforge_export::picture::{self, Viewpoint};
use landforge_store::{Error, Result, image};

use crate::console::{self, Bar};
use crate::run::Running;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// A bake's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Where to stand, in metres east and south of the world's north-west corner. atlas.html shows positions
    #[arg(long, required = true, num_args = 2, value_names = ["X", "Y"], action = clap::ArgAction::Set, value_parser = coordinate)]
    at: Vec<f64>,
    /// Which way to look: 0 is north and 90 east
    #[arg(long, value_name = "DEG", default_value_t = Viewpoint::DEFAULT.heading_deg)]
    heading: f64,
    /// The eye's height over the ground or the water
    #[arg(long, value_name = "H", default_value_t = Viewpoint::DEFAULT.eye_m)]
    eye_m: f64,
    /// How far to look up; negative looks down
    #[arg(long, value_name = "DEG", default_value_t = Viewpoint::DEFAULT.pitch_deg)]
    pitch: f64,
    /// The field of view, from left to right
    #[arg(long, value_name = "DEG", default_value_t = Viewpoint::DEFAULT.fov_deg)]
    fov: f64,
    /// The sun's bearing [default: to the left]
    #[arg(long, value_name = "DEG")]
    sun: Option<f64>,
    /// The sun's height over the horizon
    #[arg(long, value_name = "DEG", default_value_t = Viewpoint::DEFAULT.sun_height_deg)]
    sun_height: f64,
    /// Leave the ground unpainted, to show its form alone
    #[arg(long)]
    clay: bool,
    /// The picture's size in pixels; a width alone gives 16:9
    #[arg(long, value_name = "WxH", default_value = "1600x900", value_parser = pixels)]
    size: [u32; 2],
    /// The picture to write. An earlier view there is replaced
    #[arg(long, value_name = "FILE.png")]
    out: PathBuf,
    #[command(flatten)]
    running: Running,
}

/// A point may be pasted as a recipe has it: `[700, 3500]`.
fn coordinate(text: &str) -> Result<f64, std::num::ParseFloatError> {
    text.trim_matches(['[', ']', ',']).parse()
}

fn pixels(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |text: &str| text.trim().parse::<u32>().map_err(|_| "give a width and a height, such as 1600x900");
    match text.split_once(['x', 'X', '×']) {
        Some((width, height)) => Ok([side(width)?, side(height)?]),
        None => side(text).map(|width| [width, width.saturating_mul(9) / 16]),
    }
}

pub fn run(args: Args) -> Result<()> {
    let viewpoint = Viewpoint {
        at_m: [args.at[0], args.at[1]].into(),
        eye_m: args.eye_m,
        heading_deg: args.heading,
        pitch_deg: args.pitch,
        fov_deg: args.fov,
        sun_deg: args.sun,
        sun_height_deg: args.sun_height,
        clay: args.clay,
        pixels: args.size,
    };
    if !args.out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        return Err(Error::Invalid(format!("a view is a PNG, so {} must end in .png", args.out.display())));
    }
    image::check_replaceable(&args.out, image::VIEW)?;
    let task = args.running.context()?.start(move |worker| {
        let job = worker.job();
        let (world, _) = folder::read(job, &args.folder)?;
        image::drawing_png(job, image::VIEW, &picture::view_from(job, &world, &viewpoint)?)
    })?;
    Bar::new(true).follow(&task, |_| None::<(&str, f32)>);
    image::save(&args.out, image::VIEW, &task.join()?)?;
    console::print(format!("Drew {}\n", args.out.display()))
}
