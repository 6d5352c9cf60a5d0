//! A mesh's vertices and triangles.

use glam::{DVec3, Vec2, Vec3};

/// Each list but `triangles` and `weights` has one entry for each vertex, or none where the mesh has no use for it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Mesh {
    pub positions_m: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
    pub normals: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    /// Linear red, green, blue and alpha.
    pub colors: Vec<[u8; 4]>,
    /// Of the ground: for each vertex in turn, the weight of each layer.
    pub weights: Vec<u8>,
    /// Of water: its velocity.
    pub flows_m_s: Vec<Vec2>,
}

impl Mesh {
    /// Both must have a use for the same lists.
    pub(super) fn append(&mut self, other: Mesh) {
        let first = self.positions_m.len() as u32;
        self.triangles.extend(other.triangles.iter().map(|triangle| triangle.map(|corner| first + corner)));
        self.positions_m.extend(other.positions_m);
        self.normals.extend(other.normals);
        self.uvs.extend(other.uvs);
        self.colors.extend(other.colors);
        self.weights.extend(other.weights);
        self.flows_m_s.extend(other.flows_m_s);
    }
}
