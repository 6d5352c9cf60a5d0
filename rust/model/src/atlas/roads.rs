use glam::{DVec2, DVec3};
use landforge_grid::HeightField;
use serde::{Deserialize, Serialize};

/// A stretch of road. Each end is at a settlement or on an earlier road.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Road {
    /// X stays continuous over the seam of a wrapping map.
    pub points_m: Vec<DVec2>,
    pub width_m: f64,
    /// The settlements that it was built to join.
    pub between: [u32; 2],
    pub bridges: Vec<Bridge>,
}

/// The part of a road that spans a river, by the road's points on the two banks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bridge {
    pub river: u32,
    pub first: u32,
    pub last: u32,
}

/// Two neighbouring settlements, and how far it is by road.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub between: [u32; 2],
    pub length_m: f64,
}

impl Road {
    pub fn length_m(&self) -> f64 {
        length_m(&self.points_m)
    }

    /// One of its points on a finished world's ground, or on the deck of a bridge.
    pub fn point_on(&self, ground: &HeightField, point: usize) -> DVec3 {
        let ground_m = |point: usize| {
            f64::from(ground.scale.to_m(ground.codes.sample(ground.on_map(self.points_m[point]))).max(0.0))
        };
        let spans = self.bridges.iter().map(|bridge| (bridge.first as usize, bridge.last as usize));
        let deck = spans.into_iter().find(|&(first, last)| (first..=last).contains(&point)).map(|(first, last)| {
            ground_m(first) + (ground_m(last) - ground_m(first)) * (point - first) as f64 / (last - first) as f64
        });
        self.points_m[point].extend(ground_m(point).max(deck.unwrap_or(0.0)))
    }
}

pub fn length_m(line: &[DVec2]) -> f64 {
    line.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}
