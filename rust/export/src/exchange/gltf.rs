//! The ground's mesh with its colour map, and the water's, as binary glTF 2.0, in metres: x east, y up and z south.

use glam::{Vec2, Vec3};
use landforge_grid::Job;
use landforge_model::World;
use landforge_runtime::mesh as surfaces;
use serde_json::{Value, json};

use super::simplify::Simplified;
use crate::{Result, picture};
use landforge_store::image;

/// The most that Unreal and most GPUs take without more ado.
const TEXTURE_MAX_SIDE: usize = 8192;

/// Linear, with the opacity that lets a shallow bed show.
const WATER_COLOR: [f32; 4] = [0.02, 0.09, 0.19, 0.85];
const WATER_ROUGHNESS: f32 = 0.25;

// OpenGL's numbers, which glTF uses.
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;
const CLAMP_TO_EDGE: u32 = 33071;

pub(super) fn glb(job: &Job, world: &World, mesh: &Simplified) -> Result<Vec<u8>> {
    let ground = &world.heights;
    let shape = ground.codes.shape();
    let position = |&(x, y): &(usize, usize)| {
        let level_m = shape.position_m(x, y).as_vec2();
        [level_m.x, ground.scale.to_m(ground.codes[(x, y)].into()), level_m.y]
    };
    let positions: Vec<[f32; 3]> = mesh.vertices.iter().map(position).collect();

    let colors = picture::unlit(job, world, TEXTURE_MAX_SIDE)?;
    // The corners of the map are the middles of the corner pixels.
    let pixels = Vec2::new(colors.shape().width as f32, colors.shape().height as f32);
    let quads = Vec2::new(shape.width as f32, shape.height as f32) - 1.0;
    let uv =
        |&(x, y): &(usize, usize)| ((Vec2::new(x as f32, y as f32) / quads * (pixels - 1.0) + 0.5) / pixels).to_array();
    let uvs: Vec<[f32; 2]> = mesh.vertices.iter().map(uv).collect();

    let mut data = Vec::new();
    let mut view = |bytes: &[u8], target: Option<u32>| add_view(&mut data, bytes, target);
    let mut views = vec![
        view(bytemuck::cast_slice(&positions), Some(ARRAY_BUFFER)),
        view(bytemuck::cast_slice(&normals(&positions, &mesh.triangles)), Some(ARRAY_BUFFER)),
        view(bytemuck::cast_slice(&uvs), Some(ARRAY_BUFFER)),
        view(bytemuck::cast_slice(&mesh.triangles), Some(ELEMENT_ARRAY_BUFFER)),
        view(&image::png(job, &colors)?, None),
    ];
    let count = positions.len();
    let mut document = json!({
        "asset": {"version": "2.0", "generator": "Landforge"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "Terrain", "mesh": 0, "extras": {
            "error_m": mesh.figures().error_m,
            "origin_m": world.origin_m,
            "hash": format!("{:016x}", world.hash),
        }}],
        "meshes": [{"name": "Terrain", "primitives": [
            {"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}, "indices": 3, "material": 0},
        ]}],
        "materials": [{"name": "Ground", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0}}],
        "textures": [{"sampler": 0, "source": 0}],
        "samplers": [{"wrapS": CLAMP_TO_EDGE, "wrapT": CLAMP_TO_EDGE}],
        "images": [{"name": "color", "mimeType": "image/png", "bufferView": 4}],
        "accessors": [
            position_accessor(0, &positions),
            {"bufferView": 1, "componentType": FLOAT, "type": "VEC3", "count": count},
            {"bufferView": 2, "componentType": FLOAT, "type": "VEC2", "count": count},
            index_accessor(3, &mesh.triangles),
        ],
    });

    let (corners, triangles) = water(world)?;
    if !triangles.is_empty() {
        views.push(view(bytemuck::cast_slice(&corners), Some(ARRAY_BUFFER)));
        views.push(view(bytemuck::cast_slice(&triangles), Some(ELEMENT_ARRAY_BUFFER)));
        let look = json!({"baseColorFactor": WATER_COLOR, "metallicFactor": 0, "roughnessFactor": WATER_ROUGHNESS});
        let primitive = json!({"attributes": {"POSITION": 4}, "indices": 5, "material": 1});
        let additions = [
            ("accessors", position_accessor(5, &corners)),
            ("accessors", index_accessor(6, &triangles)),
            ("materials", json!({"name": "Water", "alphaMode": "BLEND", "pbrMetallicRoughness": look})),
            ("meshes", json!({"name": "Water", "primitives": [primitive]})),
            ("nodes", json!({"name": "Water", "mesh": 1})),
        ];
        for (list, item) in additions {
            document[list].as_array_mut().expect("the ground has made each list").push(item);
        }
        document["scenes"][0]["nodes"] = json!([0, 1]);
    }
    document["bufferViews"] = views.into();
    document["buffers"] = json!([{"byteLength": data.len()}]);
    Ok(container(document.to_string().into(), data))
}

/// Numbers must start at a multiple of their size, and a picture before them may have any length.
fn add_view(data: &mut Vec<u8>, bytes: &[u8], target: Option<u32>) -> Value {
    data.resize(data.len().next_multiple_of(size_of::<f32>()), 0);
    let mut view = json!({"buffer": 0, "byteOffset": data.len(), "byteLength": bytes.len()});
    if let Some(target) = target {
        view["target"] = target.into();
    }
    data.extend_from_slice(bytes);
    view
}

fn position_accessor(view: usize, positions: &[[f32; 3]]) -> Value {
    let bound = |pick: fn(Vec3, Vec3) -> Vec3| positions.iter().copied().map(Vec3::from).reduce(pick);
    json!({"bufferView": view, "componentType": FLOAT, "type": "VEC3", "count": positions.len(),
        "min": bound(Vec3::min), "max": bound(Vec3::max)})
}

fn index_accessor(view: usize, triangles: &[[u32; 3]]) -> Value {
    json!({"bufferView": view, "componentType": UNSIGNED_INT, "type": "SCALAR", "count": 3 * triangles.len()})
}

type Corners = Vec<[f32; 3]>;

/// The sea, the lakes and the rivers, as a game draws them. Swapping two axes keeps their triangles facing up.
fn water(world: &World) -> Result<(Corners, Vec<[u32; 3]>)> {
    let ground = &world.heights;
    let sea = world.has_sea().then(|| surfaces::sea(ground, 0.0)).transpose()?;
    let lakes = world.water.lakes.iter().map(|lake| surfaces::lake(ground, lake));
    let rivers = world.water.rivers.iter().map(|river| surfaces::river(ground, river));
    let mut corners: Corners = Vec::new();
    let mut triangles = Vec::new();
    for surface in sea.into_iter().chain(lakes).chain(rivers) {
        let first = corners.len() as u32;
        triangles.extend(surface.triangles.iter().map(|triangle| triangle.map(|corner| first + corner)));
        corners.extend(surface.positions_m.iter().map(|at_m| [at_m.x, at_m.z, at_m.y].map(|along_m| along_m as f32)));
    }
    // Rounding to 32 bits turns some slivers over.
    triangles.retain(|triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|corner| Vec3::from(corners[corner as usize]).as_dvec3());
        (b - a).cross(c - a).y >= 0.0
    });
    Ok((corners, triangles))
}

/// The mesh's own, weighted by area. The heightmap's would smear one cell's slope over a large triangle.
fn normals(positions: &[[f32; 3]], triangles: &[[u32; 3]]) -> Vec<[f32; 3]> {
    let mut sums = vec![Vec3::ZERO; positions.len()];
    for triangle in triangles {
        let [a, b, c] = triangle.map(|corner| Vec3::from(positions[corner as usize]));
        triangle.iter().for_each(|&corner| sums[corner as usize] += (b - a).cross(c - a));
    }
    sums.into_iter().map(|sum| sum.normalize_or(Vec3::Y).to_array()).collect()
}

/// The limits on triangles and on the texture keep it far under the format's 4 GB.
fn container(mut json: Vec<u8>, mut data: Vec<u8>) -> Vec<u8> {
    const HEADERS_BYTES: usize = 12 + 8 + 8;
    json.resize(json.len().next_multiple_of(4), b' ');
    data.resize(data.len().next_multiple_of(4), 0);
    let word = |value: usize| (value as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(HEADERS_BYTES + json.len() + data.len())];
    [header.as_flattened(), &word(json.len()), b"JSON", &json, &word(data.len()), b"BIN\0", &data].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_aligned_after_a_picture_of_any_length() {
        for picture_bytes in 5..=8 {
            let mut data = Vec::new();
            add_view(&mut data, &vec![1; picture_bytes], None);
            assert_eq!(add_view(&mut data, &[2; 12], Some(ARRAY_BUFFER))["byteOffset"], 8);
            assert_eq!(data[8..], [2; 12]);
        }
    }
}
