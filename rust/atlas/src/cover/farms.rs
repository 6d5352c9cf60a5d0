//! Clearing fields from the wild, a row at a time.

use std::array::from_fn;
use std::ops::Range;

use landforge_grid::math::{lerp, smoothstep};
use landforge_grid::noise::Seed;
use landforge_grid::{Grid, Job, Result, Shape};

use super::line_coverage;
use super::parcels::{Found, LANES, PARCEL_M, Parcels};
use super::row::{Row, Stretched};

const HEDGE_WIDTH_M: f32 = 5.0;
const KNOWN_PARCELS: usize = 4096;

pub(super) struct Farms<'a> {
    ploughed: &'a Grid<u8>,
    /// Whether a parcel that is sown might reach the cell to the south-east of each of its vertices.
    within_reach: Grid<bool>,
    seed: Seed,
    chance: Seed,
    map: Shape,
}

/// The parcels that were seen lately, by the low bits of their numbers, each with 1 if it is sown and 0 if not.
type Known = [(i32, f32); KNOWN_PARCELS];

/// The farms of some rows of the map.
pub(super) enum Band<'a> {
    Parcels(&'a Farms<'a>, Parcels, Box<Known>),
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
        Ok(Self { ploughed, within_reach, seed, chance: seed.named("crops"), map })
    }

    #[inline(always)]
    pub fn band(&self, rows: &Range<usize>) -> Band<'_> {
        if self.map.cell_m as f32 > PARCEL_M {
            Band::Patches(Stretched::new(self.ploughed, self.map, rows))
        } else {
            Band::Parcels(self, Parcels::new(self.seed, self.map), Box::new(from_fn(|place| (!(place as i32), 0.0))))
        }
    }

    #[inline(always)]
    fn clear_parcels(&self, parcels: &Parcels, known: &mut Known, y: usize, row: &mut Row) {
        let (coarse, cell_m) = (self.ploughed.shape(), self.map.cell_m as f32);
        let coarse_per_cell = self.map.cell_m / coarse.cell_m;
        let coarse_place = |vertex: usize| (f64::from(vertex as i32) * coarse_per_cell) as isize;
        let within_reach = self.within_reach.row(coarse.row(coarse_place(y)));
        for (square, columns) in parcels.pieces() {
            let lanes = |values: &[f32]| -> [f32; LANES] { from_fn(|lane| values[columns.start..][..LANES][lane]) };
            let mut cells = coarse_place(columns.start)..coarse_place(columns.end - 1) + 1;
            let level = lanes(&row.level);
            if level == [0.0; LANES] || !cells.any(|x| within_reach[coarse.column(x)]) {
                continue;
            }
            let (found, mut sown) = (parcels.find(square, columns.start), [0.0; LANES]);
            for (lane, x) in columns.clone().enumerate().take(LANES) {
                let entry = &mut known[found.number[lane] as usize % KNOWN_PARCELS];
                if entry.0 != found.number[lane] {
                    *entry = (found.number[lane], f32::from(self.is_sown(&found, lane, x, y)));
                }
                sown[lane] = entry.1;
            }
            if sown == [0.0; LANES] {
                continue;
            }
            let (mut fields, mut woods) = (lanes(&row.field), lanes(&row.wood));
            for lane in 0..LANES {
                let (number, sown) = (found.number[lane], sown[lane] * level[lane]);
                let (crop, hedged) = (0.43 + 0.57 * self.chance.at(number, 1), 2.0 * self.chance.at(number, 2) - 0.3);
                let margin = line_coverage(found.to_edge_m[lane], HEDGE_WIDTH_M, cell_m);
                fields[lane] += crop * (1.0 - margin) * sown;
                woods[lane] = lerp(woods[lane], margin * hedged.clamp(0.0, 1.0), sown);
            }
            row.field[columns.start..][..LANES].copy_from_slice(&fields);
            row.wood[columns.start..][..LANES].copy_from_slice(&woods);
        }
    }

    /// A parcel is sown whole or not at all, by the share that is ploughed at its centre.
    #[inline(always)]
    fn is_sown(&self, found: &Found, lane: usize, x: usize, y: usize) -> bool {
        let ploughed = self.ploughed.sample(found.centre_m(lane, self.map.position_m(x, y)));
        self.chance.at(found.number[lane], 0) * 255.0 < ploughed
    }
}

impl Band<'_> {
    #[inline(always)]
    pub fn clear(&mut self, y: usize, row: &mut Row) {
        match self {
            Self::Parcels(farms, parcels, known) => {
                parcels.go_to_row(y);
                farms.clear_parcels(parcels, known, y, row);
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
