//! Clearing fields from the wild, a row at a time.

use std::ops::Range;

use landforge_terrain::math::{lerp, smoothstep};
use landforge_terrain::noise::Seed;
use landforge_terrain::{Grid, Job, Result, Shape};

use super::line_coverage;
use super::paint::{Row, Stretched};
use super::parcels::{LANES, PARCEL_M, Parcels};

const HEDGE_WIDTH_M: f32 = 5.0;

pub(super) struct Farms<'a> {
    ploughed: &'a Grid<u8>,
    /// Whether a parcel that is sown might reach the cell to the south-east of each of its vertices.
    within_reach: Grid<bool>,
    seed: Seed,
    map: Shape,
}

/// The farms of some rows of the map.
pub(super) enum Band<'a> {
    Parcels(&'a Farms<'a>, Parcels),
    /// Where a cell is wider than a parcel: the share that is ploughed.
    Patches(Stretched),
}

impl<'a> Farms<'a> {
    pub fn new(job: &Job, ploughed: &'a Grid<u8>, seed: Seed, map: Shape) -> Result<Self> {
        let coarse = ploughed.shape();
        let reach = (1.7 * f64::from(PARCEL_M) / coarse.cell_m).ceil().min(16.0) as isize;
        let near = |at: usize| at as isize - reach..=at as isize + 1 + reach;
        let in_row = Grid::from_fn(job, coarse, |x, y| near(x).any(|x| ploughed.at(x, y as isize) > 0))?;
        let within_reach = Grid::from_fn(job, coarse, |x, y| near(y).any(|y| in_row.at(x as isize, y)))?;
        Ok(Self { ploughed, within_reach, seed, map })
    }

    #[inline(always)]
    pub fn band(&self, rows: &Range<usize>) -> Band<'_> {
        if self.map.cell_m as f32 > PARCEL_M {
            Band::Patches(Stretched::new(self.ploughed, self.map, rows))
        } else {
            Band::Parcels(self, Parcels::new(self.seed, self.map))
        }
    }

    #[inline(always)]
    fn clear_parcels(&self, parcels: &Parcels, y: usize, row: &mut Row) {
        let (coarse, chance) = (self.ploughed.shape(), self.seed.named("crops"));
        let coarse_place = |vertex: usize| (vertex as f64 * self.map.cell_m / coarse.cell_m) as isize;
        let (within_reach, mut last) = (self.within_reach.row(coarse.row(coarse_place(y))), None);
        for (square, columns) in parcels.pieces() {
            let west = columns.start;
            let level: [f32; LANES] = std::array::from_fn(|lane| row.level[west + lane]);
            let mut cells = coarse_place(west)..coarse_place(columns.end - 1) + 1;
            if level == [0.0; LANES] || !cells.any(|x| within_reach[coarse.column(x)]) {
                continue;
            }
            let (found, mut sown) = (parcels.find(square, west), [0.0; LANES]);
            for (lane, x) in columns.enumerate().filter(|&(lane, _)| level[lane] > 0.0) {
                let number = found.number[lane];
                let (_, is_sown) = *last.insert(last.filter(|&(known, _)| known == number).unwrap_or_else(|| {
                    let ploughed = self.ploughed.sample(found.centre_m(lane, self.map.position_m(x, y)));
                    (number, chance.at(number, 0) * 255.0 < ploughed)
                }));
                sown[lane] = if is_sown { level[lane] } else { 0.0 };
            }
            let (fields, woods) = (&mut row.field[west..][..LANES], &mut row.wood[west..][..LANES]);
            for (lane, number) in found.number.into_iter().enumerate() {
                let (crop, hedged) = (0.43 + 0.57 * chance.at(number, 1), 2.0 * chance.at(number, 2) - 0.3);
                let margin = line_coverage(found.to_edge_m[lane], HEDGE_WIDTH_M, self.map.cell_m as f32);
                fields[lane] += crop * (1.0 - margin) * sown[lane];
                woods[lane] = lerp(woods[lane], margin * hedged.clamp(0.0, 1.0), sown[lane]);
            }
        }
    }
}

impl Band<'_> {
    #[inline(always)]
    pub fn clear(&mut self, y: usize, row: &mut Row) {
        match self {
            Self::Parcels(farms, parcels) => {
                parcels.go_to_row(y);
                farms.clear_parcels(parcels, y, row);
            }
            Self::Patches(ploughed) => {
                ploughed.fill(y, &mut row.field);
                let ground = row.ragged.iter().zip(&row.level);
                for ((field, wood), (ragged, level)) in row.field.iter_mut().zip(&mut row.wood).zip(ground) {
                    let cleared = smoothstep(-0.3, 0.3, 1.6 * *field - 0.3 - ragged) * level;
                    (*field, *wood) = (cleared * (0.6 + 0.3 * ragged), *wood * (1.0 - cleared));
                }
            }
        }
    }
}
