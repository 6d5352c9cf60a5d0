//! The pattern of fields: irregular estates, each cut into strips that run its own way, and each strip into parcels.

use glam::{DVec2, Vec2};
use landforge_terrain::Shape;
use landforge_terrain::noise::Seed;

const ESTATE_M: f64 = 380.0;
/// About the width of a parcel.
pub(super) const PARCEL_M: f32 = 80.0;

#[derive(Clone, Copy, Default)]
struct Estate {
    /// From the corner of the square of the lattice that the cursor is in.
    site_m: Vec2,
    key: (i32, i32),
}

pub(super) struct Parcel {
    pub centre_m: DVec2,
    /// A source of random numbers of its own.
    pub seed: Seed,
}

/// Finds parcels along a row, where one vertex mostly has the same estates and parcel as the last.
pub(super) struct Parcels {
    seed: Seed,
    square_m: f64,
    /// Squares round the cylinder, if the map wraps.
    period: Option<i32>,
    square: (i32, i32),
    around: [Estate; 9],
    /// The last estate's key, and the direction and width of its strips.
    strips: ((i32, i32), Vec2, f32),
}

impl Parcels {
    pub fn new(seed: Seed, map: Shape) -> Self {
        let period = map.wrap_x.then(|| (map.extent_m().x.round() / ESTATE_M).round().max(1.0));
        let nowhere = (i32::MIN, i32::MIN);
        Self {
            seed,
            square_m: period.map_or(ESTATE_M, |squares| map.extent_m().x / squares),
            period: period.map(|squares| squares as i32),
            square: nowhere,
            around: [Estate::default(); 9],
            strips: (nowhere, Vec2::X, PARCEL_M),
        }
    }

    /// The parcel at a point on the map, and the distance to its edge.
    #[inline]
    pub fn at(&mut self, at_m: DVec2) -> (Parcel, f32) {
        let square = ((at_m.x / self.square_m) as i32, (at_m.y / self.square_m) as i32);
        if square != self.square {
            self.enter(square);
        }
        let local_m = (at_m - DVec2::new(square.0.into(), square.1.into()) * self.square_m).as_vec2();
        let (mut first, mut second) = ((f32::MAX, 0), (f32::MAX, 0));
        for (k, estate) in self.around.iter().enumerate() {
            let away = (estate.site_m.distance_squared(local_m), k);
            if away.0 < first.0 {
                (first, second) = (away, first);
            } else if away.0 < second.0 {
                second = away;
            }
        }
        let estate = self.around[first.1];
        let to_border_m = (second.0 - first.0) / (2.0 * estate.site_m.distance(self.around[second.1].site_m));

        let seed = self.seed.nth(estate.key.0 as u64).nth(estate.key.1 as u64);
        if self.strips.0 != estate.key {
            let direction = Vec2::new(seed.at(0, 0) - 0.5, seed.at(1, 0) - 0.5).normalize_or(Vec2::X);
            self.strips = (estate.key, direction, PARCEL_M * (0.7 + 0.7 * seed.at(2, 0)));
        }
        let (_, along, width_m) = self.strips;
        let from_site_m = local_m - estate.site_m;
        let (strip, across) = split(from_site_m.perp_dot(along) / width_m);
        let length_m = width_m * (1.0 + 1.2 * seed.at(strip, 1));
        let (piece, down) = split(from_site_m.dot(along) / length_m + seed.at(strip, 2));
        let to_centre_m = along.perp() * (across * width_m) - along * (down * length_m);
        let to_edge_m = to_border_m.min((0.5 - across.abs()) * width_m).min((0.5 - down.abs()) * length_m);
        (Parcel { centre_m: at_m + to_centre_m.as_dvec2(), seed: seed.nth(((strip << 16) + piece) as u64) }, to_edge_m)
    }

    fn enter(&mut self, square: (i32, i32)) {
        self.square = square;
        for (k, estate) in (0..).zip(&mut self.around) {
            let (dx, dy) = (k % 3 - 1, k / 3 - 1);
            let key = (self.period.map_or(square.0 + dx, |period| (square.0 + dx).rem_euclid(period)), square.1 + dy);
            let jitter = Vec2::new(self.seed.at(key.0, 2 * key.1), self.seed.at(key.0, 2 * key.1 + 1));
            *estate =
                Estate { site_m: (Vec2::new(dx as f32, dy as f32) + 0.15 + 0.7 * jitter) * self.square_m as f32, key };
        }
    }
}

/// The whole part of a small number, and the rest from -1/2 to 1/2.
#[inline(always)]
fn split(value: f32) -> (i32, f32) {
    let whole = (value + 64.0) as i32 - 64;
    (whole, value - whole as f32 - 0.5)
}
