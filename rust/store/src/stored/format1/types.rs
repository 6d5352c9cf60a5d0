//! The records of format 1. Postcard stores fields and variants by their place, so nothing here may ever change.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

type Point = [f64; 2];

/// The first block, as JSON.
#[derive(Deserialize)]
pub(super) struct Manifest {
    pub hash: u64,
    pub recipe: String,
    pub warnings: Vec<String>,
    #[serde(flatten)]
    pub map: Map,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Map {
    layout: Layout,
    cell_m: f64,
    wrap_x: bool,
    scale: HeightScale,
    pub layers: Vec<Layer>,
    pub masks: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Layer {
    name: String,
    color: [u8; 3],
}

#[derive(Serialize, Deserialize)]
struct Layout {
    quads_per_section: u32,
    sections_per_side: u32,
    components: [u32; 2],
}

#[derive(Serialize, Deserialize)]
struct HeightScale {
    middle_m: f64,
    step_m: f64,
}

#[derive(Serialize, Deserialize)]
struct Shape {
    width: u64,
    height: u64,
    cell_m: f64,
    wrap_x: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Grid<T> {
    shape: Shape,
    values: Vec<T>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Water {
    rivers: Vec<River>,
    lakes: Vec<Lake>,
}

#[derive(Serialize, Deserialize)]
struct River {
    id: u32,
    mouth: Mouth,
    points: Vec<RiverPoint>,
}

#[derive(Serialize, Deserialize)]
enum Mouth {
    River(u32),
    Lake(u32),
    Sea,
    Edge,
}

#[derive(Serialize, Deserialize)]
struct RiverPoint {
    at_m: Point,
    surface_m: f32,
    width_m: f32,
    depth_m: f32,
    speed_m_s: f32,
    discharge_m3_s: f32,
}

#[derive(Serialize, Deserialize)]
struct Lake {
    id: u32,
    level_m: f32,
    outline_m: Vec<Point>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Tectonics {
    circumference_m: f64,
    origin_m: Point,
    plates: Vec<Plate>,
    boundaries: Vec<Boundary>,
    owner: Option<Grid<u8>>,
}

#[derive(Serialize, Deserialize)]
struct Plate {
    id: u64,
    continental: bool,
    vx_m_yr: f64,
    vy_m_yr: f64,
    omega_rad_yr: f64,
    pole_x_m: f64,
    pole_y_m: f64,
    area_cells: u64,
}

#[derive(Serialize, Deserialize)]
struct Boundary {
    a: u64,
    b: u64,
    vertices: Vec<Vertex>,
}

#[derive(Serialize, Deserialize)]
struct Vertex {
    at_m: Point,
    normal: Point,
    closing_m_yr: f64,
    slip_m_yr: f64,
    kind: Kind,
    over: Option<u64>,
}

#[derive(Serialize, Deserialize)]
enum Kind {
    Transform,
    Collision,
    Subduction,
    Rift,
    Ridge,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Atlas {
    regions: Regions,
    settlements: Vec<Settlement>,
    roads: Vec<Road>,
    links: Vec<Link>,
    peaks: Vec<Peak>,
    names: Names,
    cover: Cover,
    levelled: bool,
}

#[derive(Serialize, Deserialize)]
struct Regions {
    lattice: Lattice,
    regions: Vec<Region>,
}

#[derive(Serialize, Deserialize)]
struct Lattice {
    columns: u32,
    rows: u32,
    extent_m: Point,
    wrap_x: bool,
}

#[derive(Serialize, Deserialize)]
struct Region {
    centre_m: Point,
    outline_m: Vec<Point>,
    area_km2: f64,
    neighbours: Vec<Border>,
    height_m: f32,
    slope: f32,
    rain_mm_yr: f32,
    biome: Biome,
    land_km2: [f64; 6],
    arable_km2: f64,
    wildwood_km2: f64,
    fertility: f32,
    settlement: Option<u32>,
    claims: Vec<Claim>,
}

#[derive(Serialize, Deserialize)]
struct Border {
    region: u32,
    flow_m3_s: f32,
}

#[derive(Serialize, Deserialize)]
enum Biome {
    Sea,
    Lake,
    Ice,
    Tundra,
    Taiga,
    Forest,
    Rainforest,
    Grassland,
    Shrubland,
    Savanna,
    Desert,
    Wetland,
}

#[derive(Serialize, Deserialize)]
struct Claim {
    settlement: u32,
    farm_km2: f64,
    habitation_km2: f64,
    wildwood_km2: f64,
    fertility: f32,
}

#[derive(Serialize, Deserialize)]
struct Settlement {
    name: String,
    at_m: Point,
    population: u32,
    radius_m: f64,
    region: u32,
    harbour: bool,
    cell: u32,
}

#[derive(Serialize, Deserialize)]
struct Road {
    points_m: Vec<Point>,
    width_m: f64,
    between: [u32; 2],
    bridges: Vec<Bridge>,
}

#[derive(Serialize, Deserialize)]
struct Bridge {
    river: u32,
    first: u32,
    last: u32,
}

#[derive(Serialize, Deserialize)]
struct Link {
    between: [u32; 2],
    length_m: f64,
}

#[derive(Serialize, Deserialize)]
struct Peak {
    name: String,
    at_m: Point,
    height_m: f32,
}

#[derive(Serialize, Deserialize)]
struct Names {
    rivers: BTreeMap<u32, String>,
    lakes: BTreeMap<u32, String>,
    given: Vec<String>,
    family: Vec<String>,
    ranked: [Vec<u32>; 2],
}

#[derive(Serialize, Deserialize)]
struct Cover {
    ploughed: Grid<u8>,
    wildwood: Grid<u8>,
    seed: u64,
}
