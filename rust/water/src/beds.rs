//! Cuts each river's bed and shapes its banks.
//!
//! In section a channel has a level floor, shelves up to the waterline, and then a bank that eases into the land. The
//! floor takes in all four corners of every cell that the centre line crosses, so the ground under that line never
//! rises, however a game interpolates it.

use landforge_grid::math::{lerp, smoothstep};
use landforge_grid::{Grid, Job, Result};
use landforge_model::water::raster::Near;
use landforge_model::water::{Hydrology, River, RiverPoint, SHELF_CELLS, between, raster};

use super::{heading, smooth};

/// Fall over run on the far side of a levee.
const LEVEE_SLOPE: f32 = 0.4;

/// A channel's section at one point. Widths are from the centre line.
struct Section {
    floor_m: f32,
    waterline_m: f32,
    /// How far beyond the waterline each bank reaches: left, then right.
    banks_m: [f32; 2],
}

/// What the rivers ask of one vertex.
#[derive(Clone)]
struct Claim {
    /// The lowest that any bank is cut to.
    cut_m: f32,
    /// The lowest bed of the rivers before this one.
    earlier_bed_m: f32,
    river: usize,
    /// To this river's nearest place, and the bed that it gives if the vertex is under water.
    distance_m: f32,
    bed_m: f32,
    /// To the nearest waterline, and the least height that holds that water in.
    beyond_m: f32,
    levee_m: f32,
}

impl Default for Claim {
    fn default() -> Self {
        let far = f32::INFINITY;
        Self { cut_m: far, earlier_bed_m: far, river: 0, distance_m: far, bed_m: far, beyond_m: far, levee_m: -far }
    }
}

/// Cuts the river beds, and raises levees where a bank is too low.
pub fn cut_beds(job: &Job, hydrology: &Hydrology, height_m: &mut Grid<f32>) -> Result<()> {
    let (rivers, cell_m) = (&hydrology.water.rivers, height_m.shape().cell_m as f32);
    let sections: Vec<Vec<Section>> = job.each(rivers, |river| Ok(sections(river, height_m)))?;

    let reach_m = |river: usize, point: usize| {
        let section = &sections[river][point];
        f64::from(section.waterline_m + section.banks_m[0].max(section.banks_m[1]))
    };
    let gather = |claim: &mut Claim, ground_m: f32, near: &Near| {
        let (points, ends) = (&rivers[near.river].points[near.point..], &sections[near.river][near.point..]);
        let mix = |value: fn(&Section) -> f32| lerp(value(&ends[0]), value(&ends[1]), near.part);
        let surface_m = lerp(points[0].surface_m, points[1].surface_m, near.part);
        let depth_m = lerp(points[0].depth_m, points[1].depth_m, near.part);
        let waterline_m = mix(|section| section.waterline_m);
        let beyond_m = near.distance_m - waterline_m;

        if near.river != claim.river {
            *claim = Claim { earlier_bed_m: claim.earlier_bed_m.min(claim.bed_m), river: near.river, ..*claim };
            (claim.distance_m, claim.bed_m) = (f32::INFINITY, f32::INFINITY);
        }
        if beyond_m < 0.0 && near.distance_m < claim.distance_m {
            let shelf = 1.0 - (beyond_m / (mix(|section| section.floor_m) - waterline_m)).min(1.0);
            (claim.distance_m, claim.bed_m) = (near.distance_m, surface_m - depth_m * (1.0 - shelf * shelf));
        }
        if beyond_m < claim.beyond_m {
            let crest_m = 0.25 * depth_m * (beyond_m / cell_m).min(1.0);
            claim.levee_m = surface_m + crest_m - LEVEE_SLOPE * (beyond_m - cell_m).max(0.0);
            claim.beyond_m = beyond_m;
        }
        if ground_m > surface_m {
            let bank_m =
                lerp(mix(|section| section.banks_m[0]), mix(|section| section.banks_m[1]), 0.5 + 0.5 * near.side);
            let left = 1.0 - (beyond_m / bank_m).clamp(0.0, 1.0);
            claim.cut_m = claim.cut_m.min(ground_m - (ground_m - surface_m) * left * left);
        }
    };
    let finish = |claim: &Claim, cell: usize, ground_m: f32| {
        let bed_m = claim.bed_m.min(claim.earlier_bed_m);
        let wanted_m = if bed_m.is_finite() { bed_m } else { ground_m.min(claim.cut_m).max(claim.levee_m) };
        if ground_m <= 0.0 || hydrology.in_lake[cell] { wanted_m.min(ground_m) } else { wanted_m }
    };
    raster::paint(job, rivers, height_m, reach_m, gather, finish)?;
    for pair in rivers.iter().flat_map(|river| river.points.windows(2)) {
        job.check()?;
        let steps = (3.0 * pair[0].at_m.distance(pair[1].at_m) as f32 / cell_m).ceil().max(1.0);
        (0..steps as usize).for_each(|step| uncover(&between(&pair[0], &pair[1], step as f32 / steps), height_m));
    }

    // Whatever passes by, a lake's rim stays as high as the bed of its outlet.
    for (lake, rim) in hydrology.water.lakes.iter().zip(&hydrology.rims) {
        job.check()?;
        let mouths = rivers.iter().flat_map(|river| river.ends_at_level(lake.level_m));
        let sill_m = lake.level_m - mouths.map(|mouth| mouth.depth_m).fold(0.0, f32::max);
        rim.iter().for_each(|&cell| height_m[cell] = height_m[cell].max(sill_m));
    }
    Ok(())
}

/// At the foot of a steep reach, a cell's straight faces can pass over the water. This eases that cell towards its
/// lowest corner, which makes no hollow.
fn uncover(point: &RiverPoint, height_m: &mut Grid<f32>) {
    let (shape, at) = (height_m.shape(), point.at_m / height_m.shape().cell_m);
    let (x, y, part) = (at.x.floor() as isize, at.y.floor() as isize, at.fract_gl().as_vec2());
    let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| (shape.column(x + dx), shape.row(y + dy)));
    let [nw, ne, sw, se] = corners.map(|corner| height_m[corner]);
    // The higher of the two ways in which the cell can fold.
    let twist = nw - ne - sw + se;
    let folded = (twist * part.min_element()).max(twist * (part.element_sum() - 1.0).max(0.0));
    let ground_m = nw + (ne - nw) * part.x + (sw - nw) * part.y + folded;
    let (lowest_m, wanted_m) = (nw.min(ne).min(sw).min(se), point.surface_m - 0.5 * point.depth_m);
    if ground_m > wanted_m.max(lowest_m) {
        let kept = (wanted_m - lowest_m).max(0.0) / (ground_m - lowest_m);
        corners.into_iter().for_each(|corner| height_m[corner] = lerp(lowest_m, height_m[corner], kept));
    }
}

fn sections(river: &River, height_m: &Grid<f32>) -> Vec<Section> {
    let (points, cell_m) = (&river.points, height_m.shape().cell_m);
    let direction = |i: usize| heading(points, i.min(points.len() - 1), |point| point.at_m);
    let floor_m = |i: usize| {
        let corners = |k: usize| direction(k).abs().element_sum();
        (cell_m * corners(i.saturating_sub(1)).max(corners(i)).max(corners(i + 1)))
            .max(0.15 * f64::from(points[i].width_m))
    };
    let waterline_m = |i: usize| (floor_m(i) + SHELF_CELLS * cell_m).max(0.5 * f64::from(points[i].width_m));
    let banks_m = [-1.0, 1.0].map(|side: f64| {
        let bank_m = |(i, point): (usize, &RiverPoint)| {
            let width_m = f64::from(point.width_m);
            // A low point bar lies inside a bend, and a steep cut bank outside.
            let turn = side * direction(i.saturating_sub(2)).perp_dot(direction(i + 2));
            let usual_m = 1.5 * cell_m + width_m * f64::from(0.2 + 0.7 * smoothstep(-0.3, 0.6, turn as f32));
            let top_m = height_m.sample(point.at_m + direction(i).perp() * (side * waterline_m(i)));
            usual_m + (1.6 * f64::from(top_m - point.surface_m)).clamp(0.0, 3.0 * usual_m)
        };
        let mut banks_m: Vec<f64> = points.iter().enumerate().map(bank_m).collect();
        smooth(&mut banks_m, 4);
        banks_m
    });
    let section = |i: usize| Section {
        floor_m: floor_m(i) as f32,
        waterline_m: waterline_m(i) as f32,
        banks_m: [banks_m[0][i] as f32, banks_m[1][i] as f32],
    };
    (0..points.len()).map(section).collect()
}
