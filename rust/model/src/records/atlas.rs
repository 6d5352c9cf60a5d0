//! Regions, settlements, roads, peaks and names.

use std::collections::BTreeMap;

use crate::atlas as model;

use super::Grid;
use super::record::{Point, choices, records};

records! {
    Atlas for model::Atlas {
        regions: Regions,
        settlements: Vec<Settlement>,
        roads: Vec<Road>,
        links: Vec<Link>,
        peaks: Vec<Peak>,
        names: Names,
        cover: Cover,
        levelled: bool,
    }

    Regions for model::Regions {
        lattice: Lattice,
        regions: Vec<Region>,
    }

    Lattice for model::Lattice {
        columns: u32,
        rows: u32,
        extent_m: Point,
        wrap_x: bool,
    }

    Region for model::Region {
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

    Border for model::Border {
        region: u32,
        flow_m3_s: f32,
    }

    Claim for model::Claim {
        settlement: u32,
        farm_km2: f64,
        habitation_km2: f64,
        wildwood_km2: f64,
        fertility: f32,
    }

    Settlement for model::Settlement {
        #[serde(default)]
        uid: u64,
        name: String,
        at_m: Point,
        population: u32,
        radius_m: f64,
        region: u32,
        harbour: bool,
        cell: u32,
    }

    Road for model::Road {
        #[serde(default)]
        uid: u64,
        points_m: Vec<Point>,
        width_m: f64,
        between: [u32; 2],
        bridges: Vec<Bridge>,
        #[serde(default)]
        tunnels: Vec<Tunnel>,
    }

    Bridge for model::Bridge {
        river: u32,
        first: u32,
        last: u32,
    }

    Tunnel for model::Tunnel {
        first: u32,
        last: u32,
    }

    Link for model::Link {
        between: [u32; 2],
        length_m: f64,
    }

    Peak for model::Peak {
        #[serde(default)]
        uid: u64,
        name: String,
        at_m: Point,
        height_m: f32,
    }

    Names for model::Names {
        rivers: BTreeMap<u32, String>,
        lakes: BTreeMap<u32, String>,
        given: Vec<String>,
        family: Vec<String>,
        ranked: [Vec<u32>; 2],
    }

    Cover for model::Cover {
        ploughed: Grid<u8>,
        wildwood: Grid<u8>,
        seed: u64,
    }
}

choices!(Biome for crate::Biome {
    Sea, Lake, Ice, Tundra, Taiga, Forest, Rainforest, Grassland, Shrubland, Savanna, Desert, Wetland,
});
