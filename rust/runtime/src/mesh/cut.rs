//! Cuts a surface of water along straight lines: the seam of a wrapping map, or the edges of a chunk.

use glam::{DVec2, DVec3, Vec2};

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub at_m: DVec3,
    pub uv: Vec2,
    pub flow_m_s: Vec2,
}

#[derive(Default)]
pub(super) struct Faces {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

impl Faces {
    /// Cuts each triangle where it crosses a multiple of the period, and moves the pieces to between 0 and the period.
    pub fn folded(&self, period_m: f64) -> Faces {
        let mut folded = Faces::default();
        for corners in self.corners() {
            let west_m = corners.iter().map(|corner| corner.at_m.x).fold(f64::MAX, f64::min);
            // No triangle is wider than the map, so it lies on two laps at most.
            for lap in [0.0, 1.0].map(|next| (west_m / period_m).floor() + next) {
                let mut moved = corners;
                moved.iter_mut().for_each(|corner| corner.at_m.x -= lap * period_m);
                folded.add(clip(&clip(&moved, |at_m| at_m.x), |at_m| period_m - at_m.x));
            }
        }
        folded
    }

    /// What lies between a north-west and a south-east corner.
    pub fn within(&self, [low_m, high_m]: [DVec2; 2]) -> Faces {
        let mut kept = Faces::default();
        for corners in self.corners() {
            let between_sides = |polygon: Vec<Vertex>, axis: usize| {
                clip(&clip(&polygon, |at_m| at_m[axis] - low_m[axis]), |at_m| high_m[axis] - at_m[axis])
            };
            kept.add((0..2).fold(corners.to_vec(), between_sides));
        }
        kept
    }

    fn corners(&self) -> impl Iterator<Item = [Vertex; 3]> {
        self.triangles.iter().map(|triangle| triangle.map(|corner| self.vertices[corner as usize]))
    }

    fn add(&mut self, convex: Vec<Vertex>) {
        let first = self.vertices.len() as u32;
        self.triangles.extend((2..convex.len() as u32).map(|last| [first, first + last - 1, first + last]));
        self.vertices.extend(convex);
    }
}

/// The part of a convex polygon where `inside_m` is not negative (Sutherland and Hodgman 1974).
fn clip(polygon: &[Vertex], inside_m: impl Fn(DVec3) -> f64) -> Vec<Vertex> {
    let mut kept = Vec::new();
    for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let a = inside_m(from.at_m);
        let b = inside_m(to.at_m);
        if a >= 0.0 {
            kept.push(*from);
        }
        if a * b < 0.0 {
            let part = a / (a - b);
            kept.push(Vertex {
                at_m: from.at_m.lerp(to.at_m, part),
                uv: from.uv.lerp(to.uv, part as f32),
                flow_m_s: from.flow_m_s.lerp(to.flow_m_s, part as f32),
            });
        }
    }
    kept
}
