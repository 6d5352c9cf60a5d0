//! `landforge export`.

use std::path::PathBuf;
use std::sync::Arc;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use landforge_export::exchange::{self, Kind, Order, Report};
use landforge_export::folder;
use landforge_store::Result;

use crate::console::{self, Bar};
use crate::run::Running;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// A bake's folder. Files go into DIR/export, and replace only those that are as an earlier export left them
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// What to write [default: all]
    #[arg(value_name = "KIND", value_parser = kind(), value_delimiter = ',', ignore_case = true)]
    kinds: Vec<Kind>,
    /// How far the mesh may be from the heightmap [default: a tenth of a cell, if a million triangles reach that]
    #[arg(long, value_name = "M")]
    mesh_error_m: Option<f64>,
    /// The most triangles that the mesh may have
    #[arg(long, value_name = "N")]
    max_triangles: Option<u32>,
    /// The layers or masks to scatter points on [default: the layers of woods and of stones]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    scatter_on: Vec<String>,
    /// The least distance between a layer's points [default: 8, or more on a map over 16 km]
    #[arg(long, value_name = "M")]
    scatter_spacing_m: Option<f64>,
    #[command(flatten)]
    running: Running,
}

fn kind() -> impl TypedValueParser<Value = Kind> {
    let names = Kind::ALL.map(|kind| PossibleValue::new(kind.name()).help(kind.description()));
    let named = |name: String| Kind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(&name));
    PossibleValuesParser::new(names).try_map(move |name| named(name).ok_or("there is no such kind"))
}

pub fn run(args: Args) -> Result<()> {
    let Args { folder, kinds, mesh_error_m, max_triangles, scatter_on, scatter_spacing_m, running } = args;
    let order = Order { kinds, mesh_error_m, max_triangles, scatter_on, scatter_spacing_m };
    let out = folder.join("export");
    let heading = format!("Wrote into {}:\n", out.display());
    let task = running.context()?.start(move |worker| {
        let (world, _) = folder::read(worker.job(), &folder)?;
        exchange::export(worker.job(), &Arc::new(world), &order, &out)
    })?;
    Bar::new(true).follow(&task, |_| None::<(&str, f32)>);
    let report = task.join()?;
    report.warnings.iter().for_each(|warning| console::say(format_args!("warning: {warning}")));
    let written = Kind::ALL.into_iter().filter(|kind| report.files.contains(&kind.file()));
    console::print(heading + &written.map(|kind| line(kind, &report)).collect::<String>())
}

fn line(kind: Kind, report: &Report) -> String {
    let figures = match (kind, report.mesh, report.points) {
        (Kind::Gltf, Some(mesh), _) => {
            format!(": {} triangles, within {} m of the heightmap", mesh.triangles, mesh.error_m)
        }
        (Kind::Scatter, _, Some(count)) => format!(": {count}"),
        _ => String::new(),
    };
    format!("  {:<20}{}{figures}\n", kind.file(), kind.description())
}
