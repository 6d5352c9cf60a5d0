//! Bakes into a folder, and reports on it.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use landforge_bake::context::{Context, MAX_THREADS, Worker};
use landforge_bake::{Baked, Request};
use landforge_export::folder;
use landforge_model::World;
use landforge_model::layout::{Layout, Placement};
use landforge_store::Result;

use crate::console::{self, Bar};
use crate::recipes::Changes;

/// The part of the progress bar that comes before the files.
const BAKE_SHARE: f32 = 0.85;

/// How work runs. None of it changes a result.
#[derive(clap::Args)]
pub struct Running {
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(0..=MAX_THREADS as i64))]
    threads: Option<u16>,
    /// Use only the instructions that every CPU has
    #[arg(long, hide = true)]
    no_vector_code: bool,
    /// Show no progress
    #[arg(long, short)]
    pub quiet: bool,
}

impl Running {
    pub fn context(&self) -> Result<Context> {
        Ok(Context::new(self.threads.unwrap_or(0).into(), !self.no_vector_code)?)
    }
}

/// The flags of every subcommand that writes a bake's folder.
#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub changes: Changes,
    /// The folder to write. An unedited bake there is replaced, and other files are left alone [default: out]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Go ahead even if that loses files edited in the folder, the only copy of an input, or an older generator's world
    #[arg(long)]
    replace: bool,
    /// Also write N x N tiles, each a landscape that shares its edges with its neighbours
    #[arg(long, value_name = "N")]
    tiles: Option<u32>,
    /// Make the tiles only abut, for Unreal 5's import of tiles as one landscape
    #[arg(long, requires = "tiles")]
    abut: bool,
    /// Also write the heights as height.r16, with Unreal's sidecar
    #[arg(long)]
    r16: bool,
    /// Show how long each stage took
    #[arg(long)]
    timings: bool,
    #[command(flatten)]
    pub running: Running,
    /// Whether warnings name the flags of `import` in place of recipe keys.
    #[arg(skip)]
    pub names_import_flags: bool,
}

impl Options {
    /// What the flags ask for besides the usual files.
    pub fn extras(&self) -> folder::Options {
        let mut extras = folder::Options::default();
        extras.tiles = self.tiles;
        extras.abut = self.abut;
        extras.r16 = self.r16;
        extras.replace = self.replace;
        extras
    }
}

/// Applies `--set`, bakes with a progress bar, writes the folder and prints the numbers for Unreal.
pub fn bake_to_folder(mut request: Request, options: &Options) -> Result<()> {
    options.changes.apply(&mut request)?;
    let out = options.out.clone().unwrap_or("out".into());
    let extras = options.extras();
    make_folder(options, &out.clone(), extras, move |worker| {
        let prepared = request.prepare(worker.job())?;
        folder::check(worker.job(), &prepared.recipe, &prepared.files, prepared.layout, &out, &extras)?;
        prepared.bake(worker)
    })
}

/// Makes a world with a progress bar, writes it into `out` and prints the numbers for Unreal.
pub fn make_folder(
    options: &Options,
    out: &Path,
    extras: folder::Options,
    make: impl FnOnce(&mut Worker) -> Result<Baked> + Send + 'static,
) -> Result<()> {
    let started = Instant::now();
    let context = options.running.context()?;
    let bar = Bar::new(options.running.quiet);
    let baking = context.start(make)?;
    bar.follow(&baking, |now| Some((now.stage?.name(), now.fraction * BAKE_SHARE)));
    let mut timings: Vec<_> = baking.timings().into_iter().map(|(stage, time)| (stage.name(), time)).collect();
    let baked = baking.join()?;

    // No other bake follows, and the files need the room.
    context.limit_cache(0);
    let files_started = Instant::now();
    let path = out.to_owned();
    let world = baked.world.clone();
    let writing =
        context.start(move |worker| folder::write(worker.job(), &baked.world, &baked.files, &path, &extras))?;
    bar.follow(&writing, |_| Some(("files", BAKE_SHARE)));
    writing.join()?;
    drop(bar);

    if options.timings {
        timings.extend([("files", files_started.elapsed()), ("total", started.elapsed())]);
        timings.iter().for_each(|(step, time)| console::say(format_args!("{step:<12}{:>8.3} s", time.as_secs_f64())));
    }
    for warning in world.warning_sentences() {
        let warning = if options.names_import_flags { crate::import_flags::in_text(&warning) } else { warning };
        console::say(format_args!("warning: {warning}"));
    }
    console::print(summary(&world, out, started.elapsed()))
}

/// As it is typed into Unreal.
pub fn triple(values: [f64; 3]) -> String {
    values.map(|value| ((value * 1e6).round() / 1e6).to_string()).join(", ")
}

/// In the words and the order of Unreal's import panel.
fn summary(world: &World, out: &Path, time: Duration) -> String {
    let shape = world.heights.codes.shape();
    let (low_m, high_m) = world.range_m();
    let Layout { quads_per_section: quads, sections_per_side: sections, components: [columns, rows] } = world.layout;
    let Placement { location_cm, scale } = world.placement();
    let layers: Vec<&str> = world.layers.iter().map(|layer| layer.name.as_str()).collect();
    let extent_km = shape.extent_m() / 1e3;
    let [east_m, south_m] = world.origin_m;
    let window = if world.recipe.is_window() {
        format!("The window is at --window {east_m} {south_m}.\n")
    } else {
        String::new()
    };
    format!(
        "{window}Baked {:.2} x {:.2} km in {:.1} s: {:.2} m a cell, heights from {low_m:.0} to {high_m:.0} m in steps of {:.2} cm.\n\
         Hash {:016x}. Have a look at {}\n\n\
         In Unreal, open Landscape mode > Manage > New > Import from File, and enter:\n  \
         Heightmap File          {}\n  \
         Layers                  {} (in {})\n  \
         Location                {}\n  \
         Scale                   {}\n  \
         Section Size            {quads}x{quads} Quads\n  \
         Sections Per Component  {sections}x{sections}\n  \
         Number of Components    {columns} x {rows}\n  \
         Overall Resolution      {} x {}\n",
        extent_km.x,
        extent_km.y,
        time.as_secs_f64(),
        shape.cell_m,
        world.heights.scale.step_m * 100.0,
        world.hash,
        out.join("view.png").display(),
        out.join("height.png").display(),
        layers.join(", "),
        out.join("layers").display(),
        triple(location_cm),
        triple(scale),
        shape.width,
        shape.height,
    )
}
