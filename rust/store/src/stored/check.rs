//! What the rest of the library takes for granted in a world. A checksum finds accidents; these find wrong contents.

use glam::DVec2;
use landforge_grid::{Grid, Shape};
use landforge_model::Biome;
use landforge_model::UID_LIMIT;
use landforge_model::atlas::Atlas;
use landforge_model::layout::Layout;
use landforge_model::records::Map;
use landforge_model::tectonics::Tectonics;
use landforge_model::water::{Mouth, RiverPoint, Water};
use landforge_runtime::query::MAX_COORDINATE_M;

use super::container::damaged;
use crate::Result;

const MAX_GRIDS: usize = 256;

fn require(holds: bool, part: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(damaged(format!("no bake gives its {part}"))) }
}

fn in_reach(metres: impl Into<f64>) -> bool {
    metres.into().abs() <= MAX_COORDINATE_M
}

fn placed(at_m: DVec2) -> bool {
    in_reach(at_m.x) && in_reach(at_m.y)
}

/// Gives the shape of the grids.
pub(super) fn map(map: &Map, layout: Layout) -> Result<Shape> {
    let Layout { quads_per_section, sections_per_side, components } = layout;
    require([7, 15, 31, 63, 127, 255].contains(&quads_per_section) && [1, 2].contains(&sections_per_side), "sections")?;
    require(components.iter().all(|count| (1..=64).contains(count)), "size")?;
    let size = layout.size();
    let shape = Shape { width: size.width as usize, height: size.height as usize, cell_m: map.cell_m, wrap_x: false };
    require(shape.cell_m >= 1e-4 && placed(shape.extent_m()), "cell size")?;
    require(placed(map.origin_m.into()), "origin")?;
    let scale = &map.scale;
    require(scale.step_m > 0.0 && in_reach(scale.middle_m.abs() + 32768.0 * scale.step_m), "height scale")?;
    let mut names = map.layers.iter().map(|layer| &layer.name).chain(&map.masks);
    // Names become those of files when the world is written as a folder.
    let plain = |name: &String| !name.is_empty() && !name.contains(|c: char| c.is_control() || "/\\:".contains(c));
    require(names.clone().count() <= MAX_GRIDS && names.all(plain), "layers or masks")?;
    Ok(shape)
}

fn outlined(outline_m: &[DVec2]) -> bool {
    !outline_m.is_empty() && outline_m.iter().copied().all(placed)
}

pub(super) fn water(water: &Water) -> Result<()> {
    let sound = |point: &RiverPoint| {
        let sizes = [point.width_m, point.depth_m, point.speed_m_s, point.discharge_m3_s];
        placed(point.at_m) && in_reach(point.surface_m) && sizes.iter().all(|&size| size >= 0.0 && size.is_finite())
    };
    for (id, river) in (0..).zip(&water.rivers) {
        let ends = match river.mouth {
            Mouth::River(into) => (into as usize) < water.rivers.len(),
            Mouth::Lake(into) => (into as usize) < water.lakes.len(),
            Mouth::Sea | Mouth::Edge | Mouth::Sink => true,
        };
        let starts = river.from.is_none_or(|from| from != id && (from as usize) < water.rivers.len());
        let is_numbered = river.id == id && river.uid < UID_LIMIT;
        require(is_numbered && starts && ends && !river.points.is_empty() && river.points.iter().all(sound), "rivers")?;
    }
    for (id, lake) in (0..).zip(&water.lakes) {
        require(lake.id == id && lake.uid < UID_LIMIT && in_reach(lake.level_m) && outlined(&lake.outline_m), "lakes")?;
    }
    require(water.basins.iter().all(|basin| outlined(&basin.outline_m)), "basins")
}

pub(super) fn atlas(atlas: &Atlas) -> Result<()> {
    let settlements = atlas.settlements.iter().map(|town| town.uid);
    let roads = atlas.roads.iter().map(|road| road.uid);
    let peaks = atlas.peaks.iter().map(|peak| peak.uid);
    require(settlements.chain(roads).chain(peaks).all(|uid| uid < UID_LIMIT), "uids")?;
    atlas.damaged_part().map_or(Ok(()), |part| require(false, part))
}

pub(super) fn plates(tectonics: &Tectonics) -> Result<()> {
    let known = |plate: usize| plate < tectonics.plates.len();
    let numbered = tectonics.plates.iter().enumerate().all(|(id, plate)| plate.id == id);
    let owned = tectonics.owner.iter().flat_map(Grid::values).all(|&owner| known(owner.into()));
    let bounded = tectonics.boundaries.iter().all(|boundary| {
        let mut vertices = boundary.vertices.iter();
        known(boundary.a)
            && known(boundary.b)
            && vertices.all(|vertex| placed(vertex.at_m) && vertex.over.is_none_or(known))
    });
    require(numbered && owned && bounded && placed(tectonics.origin_m) && in_reach(tectonics.circumference_m), "plates")
}

pub(super) fn biomes(biomes: &Grid<u8>) -> Result<()> {
    require(Biome::from_code(biomes.values().iter().copied().fold(0, u8::max)).is_some(), "biomes")
}
