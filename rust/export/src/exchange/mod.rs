//! A world as the maps, meshes and tables that other programs read.

mod gltf;
mod heights;
mod ledger;
mod maps;
mod points;
mod simplify;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

use landforge_grid::Job;
use landforge_model::World;
use serde::Serialize;

use crate::{Error, Result};
use landforge_store::image;
use ledger::Ledger;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Normal,
    Occlusion,
    Color,
    Slope,
    FlowDirection,
    Exr,
    GeoTiff,
    Gltf,
    Scatter,
}

impl Kind {
    pub const ALL: [Kind; 9] = [
        Kind::Normal,
        Kind::Occlusion,
        Kind::Color,
        Kind::Slope,
        Kind::FlowDirection,
        Kind::Exr,
        Kind::GeoTiff,
        Kind::Gltf,
        Kind::Scatter,
    ];

    pub fn name(self) -> &'static str {
        self.words()[0]
    }

    pub fn file(self) -> &'static str {
        self.words()[1]
    }

    pub fn description(self) -> &'static str {
        self.words()[2]
    }

    fn words(self) -> [&'static str; 3] {
        match self {
            Kind::Normal => ["normal", "normal.png", "normals, with green down as Unreal and DirectX have it"],
            Kind::Occlusion => ["ao", "ao.png", "ambient occlusion"],
            Kind::Color => ["color", "color.png", "the ground's colour, unlit"],
            Kind::Slope => ["slope", "slope.png", "steepness, from level (black) to upright (white)"],
            Kind::FlowDirection => ["flow_direction", "flow_direction.png", "the way that water runs"],
            Kind::Exr => ["exr", "height.exr", "heights in metres, as OpenEXR"],
            Kind::GeoTiff => ["geotiff", "height.tif", "heights in metres, as GeoTIFF"],
            Kind::Gltf => ["gltf", "terrain.glb", "a simplified mesh with its colour map"],
            Kind::Scatter => ["scatter", "scatter.csv", "points for trees and rocks"],
        }
    }
}

/// What to export. Whatever is left at its default is chosen to suit the world.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Order {
    /// All, if empty.
    pub kinds: Vec<Kind>,
    /// How far the mesh may be above or below a vertex of the heightmap.
    pub mesh_error_m: Option<f64>,
    pub max_triangles: Option<u32>,
    /// The layers or masks to scatter points on.
    pub scatter_on: Vec<String>,
    pub scatter_spacing_m: Option<f64>,
}

#[derive(Debug, Default, Serialize)]
pub struct Report {
    pub files: Vec<&'static str>,
    pub mesh: Option<MeshFigures>,
    pub points: Option<usize>,
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub struct MeshFigures {
    pub triangles: usize,
    /// The most that it is above or below any vertex of the heightmap, rounded up to a millimetre.
    pub error_m: f64,
}

/// Writes each file whole or not at all. It replaces only files that are still as an earlier export left them, and
/// refuses before any work if another is in the way.
pub fn export(job: &Job, world: &Arc<World>, order: &Order, folder: &Path) -> Result<Report> {
    let is_wanted = |kind: &Kind| order.kinds.is_empty() || order.kinds.contains(kind);
    let (kinds, others): (Vec<Kind>, Vec<Kind>) = Kind::ALL.into_iter().partition(is_wanted);
    let limits = simplify::Limits::of(world, order)?;
    let plots = if is_wanted(&Kind::Scatter) { points::plots(world, order)? } else { Vec::new() };
    let ledger = Ledger::new(folder, world.hash)?;
    kinds.iter().try_for_each(|kind| ledger.check_free(kind.file()))?;

    let mut report = Report::default();
    for kind in kinds {
        let bytes = match kind {
            Kind::Normal => image::png(job, &maps::normals(job, world)?)?,
            Kind::Occlusion => image::png(job, &maps::occlusion(job, world)?)?,
            Kind::Color => image::png(job, &crate::picture::unlit(job, world, usize::MAX)?)?,
            Kind::Slope => image::png(job, &maps::slopes(job, world)?)?,
            Kind::FlowDirection => image::png(job, &maps::flow_directions(job, world)?)?,
            Kind::Exr => heights::exr(job, world)?,
            Kind::GeoTiff => heights::geotiff(job, world)?,
            Kind::Gltf => {
                let mesh = simplify::simplify(job, &world.heights, limits)?;
                report.mesh = Some(mesh.figures());
                report.warnings.extend(order.mesh_error_m.and_then(|asked_m| missed(asked_m, mesh.figures())));
                gltf::glb(job, world, &mesh)?
            }
            Kind::Scatter => {
                let (table, count) = points::csv(job, world, &plots)?;
                report.points = Some(count);
                if count == 0 {
                    report.warnings.push("no scatter point found a place; name a layer or a mask to scatter on".into());
                }
                table
            }
        };
        job.check()?;
        ledger.write(kind.file(), &bytes)?;
        report.files.push(kind.file());
    }
    let stale: Vec<&str> = others.iter().map(|kind| kind.file()).filter(|name| ledger.is_stale(name)).collect();
    if !stale.is_empty() {
        report.warnings.push(format!("these were exported from another bake: {}", stale.join(", ")));
    }
    Ok(report)
}

fn missed(asked_m: f64, MeshFigures { triangles, error_m }: MeshFigures) -> Option<String> {
    (error_m > asked_m + simplify::ERROR_STEP_M).then(|| {
        format!(
            "the mesh stopped at {triangles} triangles, with an error of {error_m} m and not {asked_m} m; allow more"
        )
    })
}

/// For the errors of encoders, which write into memory.
fn cannot_encode<E: ToString>(kind: Kind) -> impl Fn(E) -> Error {
    move |error| Error::Write { path: kind.file().into(), source: std::io::Error::other(error.to_string()) }
}
