//! A map's grids, put together from its pieces.

use std::sync::Mutex;

use glam::IVec2;
use landforge_grid::parallel::lock;
use landforge_grid::{Grid, Job, PackedRows, Patch, Result, Shape, Window};
use landforge_land::ground::Prepared;
use landforge_model::cover::Mask;
use landforge_model::{Frame, Piece};

use super::piece::{self, Maker};

/// A piece's grids should stay in the cache.
const PIECE_SIDE: usize = 192;
/// The tiles under about this many pieces are held at once.
const PIECES_AT_ONCE: usize = 128;
/// A larger map holds its masks packed. They are two thirds of a world, and a game reads few of them.
pub(crate) const MOST_PLAIN_CELLS: usize = 5000 * 5000;

/// All are [closed](Grid::closed) but the biomes, in which lakes are still to be traced.
pub(crate) struct Grids {
    pub codes: Grid<u16>,
    pub biomes: Grid<u8>,
    pub masks: Vec<Mask>,
}

/// A mask while its pieces are made.
struct GrowingMask {
    name: String,
    /// The rows that are done, if it is to be packed.
    packed: PackedRows,
    /// The others.
    band: Mutex<Grid<u8>>,
}

impl Grids {
    pub(super) fn make(job: &Job, maker: &Maker, frame: &Frame, packs_masks: bool) -> Result<Grids> {
        let shape = frame.shape();
        let codes = Mutex::new(Grid::zeroed(shape)?);
        let biomes = Mutex::new(Grid::zeroed(shape)?);
        let mut masks: Vec<GrowingMask> = Vec::new();
        let rows = frame.pieces(PIECE_SIDE);
        let batches = rows.chunks(PIECES_AT_ONCE.div_ceil(rows[0].len()));
        let count = batches.len();
        for (done, rows) in batches.enumerate() {
            let pieces = rows.concat();
            let prepared = prepare(job, maker, &pieces)?;
            job.report((done as f32 + 0.4) / count as f32);
            let first = pieces[0];
            let band_rows = rows.iter().map(|row| row[0].window.height).sum();
            let band = if packs_masks { Shape { height: band_rows, ..shape } } else { shape };
            let band_top = IVec2::Y * if packs_masks { first.window.first.y - first.corner.y } else { 0 };
            if masks.is_empty() {
                // One vertex tells which masks the map has.
                let sample = maker.make(job, prepared.as_ref(), Window { width: 1, height: 1, ..first.window })?;
                masks = job.each(sample.masks, |(name, _)| GrowingMask::new(name, band))?;
            }
            masks.iter_mut().try_for_each(|mask| mask.fit_band(band))?;
            job.each(pieces, |piece| {
                let made = maker.make(job, prepared.as_ref(), piece.window)?;
                paste(&made.codes, &codes, piece.corner);
                paste(&made.biomes, &biomes, piece.corner);
                for ((_, values), mask) in made.masks.iter().zip(&masks) {
                    paste(values, &mask.band, piece.corner + band_top);
                }
                Ok(())
            })?;
            if packs_masks {
                job.each(&mut masks, |mask| mask.pack_band(job))?;
            }
            job.report((done + 1) as f32 / count as f32);
        }
        let codes = unlocked(codes).closed(job)?;
        let finished = |GrowingMask { name, packed, band }: GrowingMask| {
            let values = if packs_masks { packed.into_grid(codes.shape()) } else { unlocked(band).closed(job)?.into() };
            Ok(Mask { name, values })
        };
        let masks = masks.into_iter().map(finished).collect::<Result<_>>()?;
        Ok(Grids { codes, biomes: unlocked(biomes), masks })
    }
}

impl GrowingMask {
    fn new(name: String, band: Shape) -> Result<Self> {
        Ok(Self { name, packed: PackedRows::default(), band: Mutex::new(Grid::zeroed(band)?) })
    }

    fn fit_band(&mut self, shape: Shape) -> Result<()> {
        if lock(&self.band).shape() != shape {
            self.band = Mutex::new(Grid::zeroed(shape)?);
        }
        Ok(())
    }

    fn pack_band(&mut self, job: &Job) -> Result<()> {
        let band = lock(&self.band);
        if band.shape().wrap_x { self.packed.add(&band.try_clone(job)?.closed(job)?) } else { self.packed.add(&band) }
    }
}

/// `None` if the ground is a heightmap as it is.
fn prepare<'a>(job: &Job, maker: &Maker<'a>, pieces: &[Piece]) -> Result<Option<Prepared<'a>>> {
    let plan = maker.plan;
    let windows: Vec<Window> = pieces.iter().map(|piece| piece.window.padded(piece::margin(plan))).collect();
    let margin_m = piece::broad_margin_m(plan, windows[0].cell_m);
    plan.waters.detail().map(|detail| detail.prepare(job, &windows, margin_m)).transpose()
}

/// Each grid has a lock of its own, so that threads seldom wait. Nothing under it may hand work to the pool.
fn paste<T: Copy + Default>(values: &Patch<T>, grid: &Mutex<Grid<T>>, corner: IVec2) {
    values.copy_into(&mut lock(grid), corner);
}

fn unlocked<T>(mutex: Mutex<T>) -> T {
    mutex.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use landforge_model::inputs::Inputs;
    use landforge_model::settings::AskedMask;
    use landforge_model::{Recipe, presets};

    use super::*;
    use crate::{Cache, map};

    #[test]
    fn packed_masks_are_the_plain_ones_over_a_seam_and_from_batch_to_batch() {
        let job = Job::default();
        let inputs = Inputs::default();
        let planet = (presets::find("planet").unwrap().recipe)();
        let recipe = Recipe { extent_km: 4.032, size: "253x127".parse().unwrap(), ..planet };
        let plan = Cache::default().plan(&job, &recipe, &inputs, 0, &mut |_| ()).unwrap();
        let maker = Maker {
            plan: &plan,
            asked_masks: AskedMask::of(&recipe.layers),
            own_masks: &inputs.painted.masks,
            survey: None,
            scale: map::scale(&recipe, &inputs, &plan).unwrap(),
        };
        let wrapping = map::frame(&recipe, &inputs, &plan).unwrap();
        assert!(wrapping.shape().wrap_x);
        let height = PIECE_SIDE * PIECES_AT_ONCE + 500;
        let strip = Window { first: IVec2::new(25_000, 0), width: 3, height, cell_m: 0.08 };
        for frame in [wrapping, Frame { window: strip, is_whole: false, ..wrapping }] {
            let [plain, packed] = [false, true].map(|packs| Grids::make(&job, &maker, &frame, packs).unwrap());
            assert!(plain.masks == packed.masks);
            assert!(plain.masks.iter().any(|mask| mask.values.row(0) != mask.values.row(frame.window.height / 2)));
        }
    }
}
