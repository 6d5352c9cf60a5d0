//! A rectangle of the ground, with a skirt that closes the gap to any neighbour.

use glam::{DVec2, Vec2};
use landforge_grid::{Error, HeightField, Result};
use landforge_model::cover::Layer;

use super::buffers::Mesh;
use super::chunk::{colors, painted};
use super::layout::{Layout, rim};
use crate::query::{self, code_m};

/// Some cells of a map, from west to east and from north to south.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Part {
    /// Its north-west vertex.
    pub first: [u32; 2],
    pub cells: [u32; 2],
}

impl Part {
    pub(super) fn check(self, ground: &HeightField) -> Result<()> {
        let shape = ground.codes.shape();
        let fits = |axis: usize, vertices: usize| {
            self.cells[axis] > 0 && u64::from(self.first[axis]) + u64::from(self.cells[axis]) < vertices as u64
        };
        if fits(0, shape.width) && fits(1, shape.height) {
            return Ok(());
        }
        Err(Error::Invalid("the chunk is not one of this world's".into()))
    }
}

/// Every vertex of a part. Its skirt hangs from the rim to the lowest height that the world can have, so that it meets
/// the ground of any other map of that world, however coarse.
pub fn part(ground: &HeightField, layers: &[Layer], part: Part, has_skirt: bool) -> Result<Mesh> {
    part.check(ground)?;
    let [west, north] = part.first.map(|n| n as usize);
    let [width, height] = part.cells.map(|n| n as usize);
    let Layout { mut vertices, mut triangles } = Layout::new(width, height, 1);
    let top_count = vertices.len();
    for side in rim(width, height).into_iter().filter(|_| has_skirt) {
        let top = |[x, y]: [usize; 2]| (x + y * (width + 1)) as u32;
        for (hem, pair) in (vertices.len() as u32..).zip(side.windows(2)) {
            triangles.extend([[top(pair[0]), top(pair[1]), hem + 1], [top(pair[0]), hem + 1, hem]]);
        }
        vertices.extend(side);
    }
    vertices.iter_mut().for_each(|[x, y]| (*x, *y) = (*x + west, *y + north));
    let mut mesh =
        painted(ground, layers, Layout { vertices, triangles }, [west, north], Vec2::new(width as f32, height as f32));
    mesh.positions_m[top_count..].iter_mut().for_each(|at_m| at_m.z = code_m(ground, 0));
    Ok(mesh)
}

/// The vertices and triangles of [`part`], with the heights, normals and paint of another map, on which `ground` has its
/// corner at `corner_m`. If that map is of a coarser level, they lie exactly in its triangles.
pub fn draped_part(
    ground: &HeightField,
    own: Part,
    has_skirt: bool,
    (other, layers): (&HeightField, &[Layer]),
    corner_m: DVec2,
) -> Result<Mesh> {
    let mut mesh = part(ground, &[], own, has_skirt)?;
    let top_count = own.cells.iter().map(|&cells| cells as usize + 1).product();
    for (vertex, (position_m, normal)) in mesh.positions_m.iter_mut().zip(&mut mesh.normals).enumerate() {
        let at_m = position_m.truncate() + corner_m;
        if vertex < top_count {
            position_m.z = query::height_m(other, at_m);
        }
        *normal = query::normal(other, at_m);
        mesh.weights.extend(layers.iter().map(|layer| (layer.weights.sample(other.on_map(at_m)) + 0.5) as u8));
    }
    Ok(Mesh { colors: colors(layers, &mesh.weights, mesh.positions_m.len()), ..mesh })
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;
    use crate::query::fixtures::rough;

    #[test]
    fn a_part_that_is_draped_over_a_coarser_map_has_that_maps_surface() {
        let fine = rough(17, 9, false);
        let mut coarse = rough(12, 12, false);
        let own = Part { first: [1, 2], cells: [12, 5] };
        let shape = landforge_grid::Shape { cell_m: 20.0, ..coarse.codes.shape() };
        coarse.codes = landforge_grid::Grid::from_fn(&Default::default(), shape, |x, y| coarse.codes[(x, y)]).unwrap();
        let corner_m = DVec2::new(30.0, 10.0);
        let draped = draped_part(&fine, own, true, (&coarse, &[]), corner_m).unwrap();
        let plain = part(&fine, &[], own, true).unwrap();
        assert_eq!(
            (&draped.triangles, &draped.positions_m[13 * 6..]),
            (&plain.triangles, &plain.positions_m[13 * 6..])
        );
        for triangle in &draped.triangles[..2 * 12 * 5] {
            let middle_m = triangle.iter().map(|&vertex| draped.positions_m[vertex as usize]).sum::<DVec3>() / 3.0;
            assert!((middle_m.z - query::height_m(&coarse, middle_m.truncate() + corner_m)).abs() < 1e-9);
        }
    }

    #[test]
    fn the_skirt_is_a_closed_wall_that_faces_out_and_reaches_the_lowest_code() {
        let ground = rough(17, 9, false);
        let own = Part { first: [1, 2], cells: [12, 5] };
        let [bare, skirted] = [false, true].map(|has_skirt| part(&ground, &[], own, has_skirt).unwrap());
        assert_eq!((bare.triangles.len(), skirted.triangles.len()), (2 * 12 * 5, 2 * 12 * 5 + 4 * (12 + 5)));
        // By the divergence theorem, a shell that is open only at its floor holds the volume under its top.
        let floor = DVec3::Z * code_m(&ground, 0);
        let corners =
            |mesh: &Mesh, triangle: &[u32; 3]| triangle.map(|vertex| mesh.positions_m[vertex as usize] - floor);
        let cones = skirted
            .triangles
            .iter()
            .map(|triangle| corners(&skirted, triangle))
            .map(|[a, b, c]| a.dot(c.cross(b)) / 6.0);
        let prisms = bare
            .triangles
            .iter()
            .map(|triangle| corners(&bare, triangle))
            .map(|[a, b, c]| 50.0 * (a.z + b.z + c.z) / 3.0);
        assert!((cones.sum::<f64>() / prisms.sum::<f64>() - 1.0).abs() < 1e-9);
        assert!(part(&ground, &[], Part { cells: [16, 5], ..own }, true).is_err());
    }
}
