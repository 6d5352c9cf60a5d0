//! Points on a grid, one to a line. No message quotes the text, which may be any file.

use glam::DVec2;
use landforge_grid::{Grid, Job};

use crate::Result;
use crate::heightmap::georeference::Placement;
use crate::heightmap::limits::{checked_shape, invalid, sample};
use crate::heightmap::{Heightmap, Meaning};

/// How far a point may lie from its place on the grid, in cells. Coordinates are often rounded.
const SLACK: f64 = 0.2;
/// Points that fill less of their grid are scattered, and only happen to share a lattice by their rounding.
const MOST_CELLS_PER_POINT: usize = 16;
const LINES_PER_CHECK: usize = 1 << 16;

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || c.is_control() || ",;\"".contains(c)).filter(|field| !field.is_empty())
}

fn point(line: &str) -> Option<[f64; 3]> {
    let mut numbers = fields(line).map(|field| field.parse::<f64>().ok());
    let point = [numbers.next()??, numbers.next()??, numbers.next()??];
    (numbers.next().is_none() && point[0].is_finite() && point[1].is_finite()).then_some(point)
}

/// Which field holds x, y and z, by the names in a line of headings.
fn columns(headings: &str) -> Option<[usize; 3]> {
    const NAMES: [&[&str]; 2] = [&["x", "lon", "lng", "east"], &["y", "lat", "north"]];
    let headings = headings.to_lowercase();
    let is_heading = |field: &&str| field.starts_with(char::is_alphabetic);
    let named = |names: &[&str]| {
        fields(&headings).filter(is_heading).position(|field| names.iter().any(|name| field.starts_with(name)))
    };
    let x = named(NAMES[0])?;
    let y = named(NAMES[1])?;
    (x.max(y) < 3 && fields(&headings).filter(is_heading).count() == 3).then(|| [x, y, 3 - x - y])
}

fn points(job: &Job, name: &str, text: &str) -> Result<Vec<[f64; 3]>> {
    let mut order = [0, 1, 2];
    let mut points = Vec::new();
    for (index, line) in text.split(if text.contains('\n') { '\n' } else { '\r' }).enumerate() {
        if index % LINES_PER_CHECK == 0 {
            job.check()?;
        }
        match (point(line), fields(line).next()) {
            (Some(point), _) => {
                points.try_reserve(1).map_err(|_| invalid(name, "has more points than fit in memory"))?;
                points.push(order.map(|column| point[column]));
            }
            (None, None) => {}
            (None, Some(first)) if points.is_empty() && first.parse::<f64>().is_err() => {
                order = columns(line).unwrap_or(order);
            }
            (None, Some(first)) if first.starts_with('#') => {}
            _ => {
                let line = index + 1;
                return Err(invalid(
                    name,
                    format_args!(
                        "is no Esri ASCII grid (which begins with ncols and a space) and no XYZ file: line {line} is \
                         not three numbers x, y and z, written with decimal points"
                    ),
                ));
            }
        }
    }
    if points.is_empty() {
        return Err(invalid(
            name,
            "is no heightmap: it neither begins with ncols and a space, nor has lines of x, y and z",
        ));
    }
    Ok(points)
}

/// The evenly spaced values of one coordinate.
struct Axis {
    least: f64,
    cell: f64,
    count: usize,
}

impl Axis {
    fn of(coordinates: impl Iterator<Item = f64>) -> Option<Self> {
        let mut distinct: Vec<f64> = coordinates.collect();
        distinct.sort_unstable_by(f64::total_cmp);
        distinct.dedup();
        let mut gaps: Vec<f64> = distinct.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let middle = gaps.len().checked_sub(1)? / 2;
        let usual_gap = *gaps.select_nth_unstable_by(middle, f64::total_cmp).1;
        // Gap by gap, so that the rounding of coordinates does not add up.
        let cells: f64 = gaps.iter().map(|gap| (gap / usual_gap).round()).sum();
        let least = distinct[0];
        let cell = (distinct[distinct.len() - 1] - least) / cells;
        let is_on_grid = |at: &f64| ((at - least) / cell - ((at - least) / cell).round()).abs() <= SLACK;
        distinct.iter().all(is_on_grid).then(|| Self { least, cell, count: (cells as usize).saturating_add(1) })
    }

    fn index(&self, at: f64) -> usize {
        (((at - self.least) / self.cell).round() as usize).min(self.count - 1)
    }
}

pub(super) fn read(job: &Job, name: &str, text: &str) -> Result<Heightmap> {
    let points = points(job, name, text)?;
    let axis = |column: usize| Axis::of(points.iter().map(|point| point[column]));
    let is_filled =
        |(east, north): &(Axis, Axis)| east.count.saturating_mul(north.count) <= MOST_CELLS_PER_POINT * points.len();
    let Some((east, north)) = axis(0).zip(axis(1)).filter(is_filled) else {
        return Err(invalid(
            name,
            "holds points that are not on an even grid; gdal_grid makes a GeoTIFF of such points",
        ));
    };
    let shape = checked_shape(name, east.count, north.count)?;
    let mut values = Grid::filled(job, shape, f32::NAN)?;
    for &[x, y, z] in &points {
        let value = &mut values[(east.index(x), north.count - 1 - north.index(y))];
        if !value.is_nan() && *value != sample(z) {
            return Err(invalid(
                name,
                "gives two heights for one point; if it is a point cloud, gdal_grid makes a GeoTIFF of it",
            ));
        }
        *value = sample(z);
    }
    let mut map = Heightmap::new(name, "XYZ", values, Meaning::Heights);
    let first = DVec2::new(east.least, north.least + north.cell * (north.count - 1) as f64);
    map.georeference.placement = Some(Placement::north_up(first, DVec2::new(east.cell, north.cell)));
    Ok(map)
}
