//! Measures of the ground as textures, a pixel to a vertex.

use glam::{Vec2, Vec3};
use landforge_grid::math::to_byte;
use landforge_grid::surface::gradients;
use landforge_grid::{Grid, Job, Result};
use landforge_model::World;
use landforge_runtime::query::{self, Waters};

use crate::picture::horizon::openness;

/// Ground that is level from one vertex to the next is measured over these many cells to each side, in turn.
const FLAT_SPANS: [isize; 4] = [2, 4, 8, 16];
/// The speed that a flow map's blue reaches 255 at.
const FASTEST_M_S: f32 = 5.0;

/// `value` of the rise to the east and to the south at each vertex.
fn of_rises<T>(job: &Job, world: &World, value: impl Fn(Vec2) -> T + Sync) -> Result<Grid<T>>
where
    T: Copy + Send + Sync + bytemuck::Zeroable,
{
    let height_m = world.heights.metres(job)?;
    let fill = |y: usize, row: &mut [T]| {
        row.iter_mut().zip(gradients(&height_m, y)).for_each(|(out, rise)| *out = value(rise))
    };
    Grid::from_rows(job, height_m.shape(), fill)?.closed(job)
}

fn normal(rise: Vec2) -> Vec3 {
    (-rise).extend(1.0).normalize()
}

fn signed_byte(value: f32) -> u8 {
    to_byte(0.5 + 0.5 * value)
}

/// Red is east, green south and blue up.
pub(super) fn normals(job: &Job, world: &World) -> Result<Grid<[u8; 3]>> {
    of_rises(job, world, |rise| normal(rise).to_array().map(signed_byte))
}

/// 65535 is 90 degrees.
pub(super) fn slopes(job: &Job, world: &World) -> Result<Grid<u16>> {
    of_rises(job, world, |rise| (query::slope_deg(normal(rise)) / 90.0 * f32::from(u16::MAX) + 0.5) as u16)
}

pub(super) fn occlusion(job: &Job, world: &World) -> Result<Grid<u8>> {
    openness(job, &world.heights.metres(job)?)?.map(job, to_byte)?.closed(job)
}

/// Red is east and green south, of a unit vector: downstream in a river, nothing in still water, and elsewhere downhill.
/// Blue is a river's speed.
pub(super) fn flow_directions(job: &Job, world: &World) -> Result<Grid<[u8; 3]>> {
    let height_m = world.heights.metres(job)?;
    let shape = height_m.shape();
    let waters = Waters::of(world);
    let flow = |x: usize, y: usize, rise: Vec2| {
        let at_m = shape.position_m(x, y);
        if waters.depth_m(at_m, height_m[(x, y)].into()) == 0.0 {
            return (downhill(&height_m, x as isize, y as isize, rise), 0.0);
        }
        let river = waters.river_at(at_m);
        river.map_or((Vec2::ZERO, 0.0), |near| (near.downstream, near.point.speed_m_s))
    };
    let fill = |y: usize, row: &mut [[u8; 3]]| {
        for (x, (out, rise)) in row.iter_mut().zip(gradients(&height_m, y)).enumerate() {
            let (way, speed_m_s) = flow(x, y, rise);
            *out = [signed_byte(way.x), signed_byte(way.y), to_byte(speed_m_s / FASTEST_M_S)];
        }
    };
    Grid::from_rows(job, shape, fill)?.closed(job)
}

/// Heights come in steps, so a gentle plain is level from most vertices to their neighbours.
fn downhill(height_m: &Grid<f32>, x: isize, y: isize, rise: Vec2) -> Vec2 {
    let across = |dx: isize, dy: isize| height_m.at(x + dx, y + dy) - height_m.at(x - dx, y - dy);
    let wider = FLAT_SPANS.into_iter().map(|span| Vec2::new(across(span, 0), across(0, span)));
    [rise].into_iter().chain(wider).find_map(|rise| (-rise).try_normalize()).unwrap_or_default()
}
