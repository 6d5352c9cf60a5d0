//! Turns the recipe's rules into weights.
//!
//! A vertex is painted from its own stored height, masks and biome, and from its place in the world. So a stored world
//! can be repainted, and two windows are painted alike where they overlap.

use std::borrow::Cow;

use landforge_grid::math::{smoothstep, to_byte};
use landforge_grid::noise::{Noise, Seed};
use landforge_grid::{Error, Grid, HeightField, Job, Patch, Result, Window};
use landforge_model::cover::{Layer, Mask};
use landforge_model::settings::{Condition, LayerRule, Measure, Use, check_rules, own_masks};
use landforge_model::{Biome, Frame, Piece};

use super::guesses::missing_masks;

/// Edges fray in lobes from this width down, or from a twentieth of a small world.
const FRAY_M: f64 = 150.0;
/// Rows that are painted at once. Their shares should stay in the cache.
const BAND_ROWS: usize = 16;

/// A finished map.
pub struct Canvas<'a> {
    pub frame: Frame,
    pub heights: &'a HeightField,
    /// Of the whole world's highest ground.
    pub summit_m: f32,
    pub biomes: &'a Grid<u8>,
    pub masks: &'a [Mask],
}

struct Painter<'a> {
    job: &'a Job,
    canvas: &'a Canvas<'a>,
    guessed: Vec<Mask>,
    fray: Noise,
    /// For each rule, the name of the mask that holds its painted map.
    own_masks: Vec<Option<String>>,
}

/// Some rows of the masks that the rules read.
struct Band<'a> {
    width: usize,
    masks: Vec<(&'a str, Cow<'a, [u8]>)>,
}

impl Band<'_> {
    /// `piece` has just the band's rows.
    fn mask(&self, name: &str, piece: Piece) -> Option<Patch<u8>> {
        let (_, values) = self.masks.iter().find(|(own, _)| *own == name)?;
        let west = (piece.window.first.x - piece.corner.x) as usize;
        let row = |y: usize| &values[y * self.width + west..][..piece.window.width];
        Some(Patch::from_rows(piece.window, |y, part| part.extend_from_slice(row(y))))
    }
}

pub fn paint(job: &Job, rules: &[LayerRule], seed: Seed, canvas: &Canvas) -> Result<Vec<Layer>> {
    check_rules(rules)?;
    let Canvas { frame, heights, masks, .. } = *canvas;
    let closed = heights.codes.shape();
    let guessed = missing_masks(job, heights, masks)?;
    let fray = Noise::new(seed, frame.world(), FRAY_M.min(frame.extent_m.max_element() / 20.0), 8, 0.72);
    let named = own_masks(rules);
    let name_of = |rule: &LayerRule| named.iter().find(|(_, path)| *path == rule.mask).map(|(name, _)| name.clone());
    let painter = Painter {
        job,
        canvas,
        guessed,
        own_masks: rules.iter().map(name_of).collect(),
        fray: fray.resolved_at(1.5 * closed.cell_m),
    };
    painter.check(rules)?;
    let uses = rules.iter().filter_map(|rule| rule.land_use.map(mask_of_use));
    let names: Vec<&str> = painter.needed_masks(rules).chain(uses).collect();
    let read: Vec<&Mask> =
        masks.iter().chain(&painter.guessed).filter(|mask| names.contains(&mask.name.as_str())).collect();

    let mut layers: Vec<Layer> = Vec::new();
    let mut targets = Vec::with_capacity(rules.len());
    for rule in rules {
        targets.push(layers.iter().position(|layer| layer.name == rule.name).unwrap_or(layers.len()));
        if targets.last() == Some(&layers.len()) {
            let color = rule.rgb().unwrap_or_default();
            layers.push(Layer { name: rule.name.clone(), color, weights: Grid::zeroed(closed)? });
        }
    }
    let mut bands: Vec<Vec<&mut [u8]>> = (0..closed.height.div_ceil(BAND_ROWS)).map(|_| Vec::new()).collect();
    for layer in &mut layers {
        let own = layer.weights.values_mut().chunks_mut(BAND_ROWS * closed.width);
        bands.iter_mut().zip(own).for_each(|(all, band)| all.push(band));
    }
    job.each(bands.into_iter().enumerate(), |(band, mut out)| {
        let first = frame.window.first + glam::IVec2::Y * (band * BAND_ROWS) as i32;
        let window = Window { first, height: out[0].len() / closed.width, ..frame.window };
        let rows = band * BAND_ROWS..band * BAND_ROWS + window.height;
        let masks = read.iter().map(|mask| (mask.name.as_str(), mask.values.rows(rows.clone()))).collect();
        let band = Band { width: closed.width, masks };
        for piece in (Frame { window, ..frame }).pieces(1024).concat() {
            let piece = Piece { corner: piece.corner.with_y(frame.window.first.y), ..piece };
            let west = (piece.window.first.x - piece.corner.x) as usize;
            for (weights, out) in painter.weights(rules, &targets, &band, piece).iter().zip(&mut out) {
                for (from, to) in weights.chunks(piece.window.width).zip(out.chunks_mut(closed.width)) {
                    to[west..][..from.len()].copy_from_slice(from);
                }
            }
        }
        // The last column of a wrapping map repeats the first.
        let rows = out.iter_mut().flat_map(|band| band.chunks_mut(closed.width));
        rows.filter(|_| heights.wrap_x).for_each(|row| row[closed.width - 1] = row[0]);
        Ok(())
    })?;
    Ok(layers)
}

impl Painter<'_> {
    /// The masks without which the rules cannot be painted.
    fn needed_masks<'a>(&'a self, rules: &'a [LayerRule]) -> impl Iterator<Item = &'a str> {
        let measured = rules.iter().flat_map(LayerRule::conditions).filter_map(|condition| match condition.measure {
            Measure::Mask(name) => Some(name),
            _ => None,
        });
        self.own_masks.iter().flatten().map(String::as_str).chain(measured.map(|name| -> &str { name }))
    }

    fn check(&self, rules: &[LayerRule]) -> Result<()> {
        let is_missing = |name: &&str| self.canvas.masks.iter().chain(&self.guessed).all(|mask| mask.name != *name);
        if let Some(name) = self.needed_masks(rules).find(is_missing) {
            return Err(Error::Invalid(format!(
                "the world was stored without its {name} mask, which a paint rule reads"
            )));
        }
        // With other masks there, the lack of one for a land use means that the world has no atlas.
        if self.canvas.masks.is_empty() && rules.iter().any(|rule| rule.land_use.is_some()) {
            return Err(Error::Invalid("the world was stored without its masks, which a paint rule reads".into()));
        }
        Ok(())
    }

    /// For each layer. `targets` are the rules' layers.
    fn weights(&self, rules: &[LayerRule], targets: &[usize], band: &Band, piece: Piece) -> Vec<Patch<u8>> {
        let Self { job, .. } = *self;
        let layers = targets.iter().max().map_or(0, |last| last + 1);
        let fray = self.fray.over(job, piece.window);
        let mut shares = vec![Patch::filled(piece.window, 0.0f32); layers];
        let mut bare = Patch::filled(piece.window, 1.0f32);
        // From the top rule down, each takes its part of what is still bare.
        for (place, rule) in rules.iter().enumerate().skip(1).rev() {
            let cover = self.cover(rule, place, band, piece, &fray);
            let cover = &cover[..];
            let left = &bare[..];
            shares[targets[place]].update(job, |i, share| share + left[i] * cover[i]);
            bare.update(job, |i, bare| bare - bare * cover[i]);
        }
        // Running totals are rounded, not the shares, and the first layer takes the rest, so the sum is exactly 255.
        let mut total = Patch::filled(piece.window, 0.0f32);
        let mut given = Patch::filled(piece.window, 0u8);
        let mut weights = Vec::with_capacity(layers);
        for share in &shares[1..] {
            total.update(job, |i, total| total + share[i]);
            let weight = Patch::from_fn(job, piece.window, |i| to_byte(total[i]).saturating_sub(given[i]));
            given.update(job, |i, given| given.wrapping_add(weight[i]));
            weights.push(weight);
        }
        given.update(job, |_, given| 255 - given);
        weights.insert(0, given);
        weights
    }

    /// How fully the rule at `place` covers each vertex.
    fn cover(&self, rule: &LayerRule, place: usize, band: &Band, piece: Piece, fray: &[f32]) -> Patch {
        let Self { job, canvas, .. } = *self;
        let mut cover = Patch::filled(piece.window, rule.opacity as f32);
        for condition in rule.conditions() {
            let values = &self.values(&condition, band, piece)[..];
            let blend =
                condition.blend * if condition.measure == Measure::Height { canvas.summit_m.max(1.0) } else { 1.0 };
            let half = blend * (rule.softness as f32).max(0.01);
            // Neighbouring rules fray opposite ways, so that their edges do not run side by side.
            let frayed = blend * 0.6 * rule.breakup as f32 * if place.is_multiple_of(2) { 1.0 } else { -1.0 };
            let [low, high] = condition.range.map(|bound| bound as f32);
            let [least, most] = condition.limits;
            for (bound, inward, binds) in [(low, half, low > least), (high, -half, high < most)] {
                if binds {
                    // An edge frays no further than to the end of the scale, where the rule must be plainly off or on.
                    let room = (bound - least).min(most - bound).max(1e-6);
                    let inward = inward.clamp(-room, room);
                    let sway = room - inward.abs();
                    cover.update(
                        job,
                        #[inline(always)]
                        |i, cover| {
                            cover
                                * smoothstep(
                                    bound - inward,
                                    bound + inward,
                                    values[i] + (frayed * fray[i]).clamp(-sway, sway),
                                )
                        },
                    );
                }
            }
        }
        let keep_biomes = |wanted: &[Biome], cover: &mut Patch| {
            let bits = wanted.iter().fold(0u32, |bits, &biome| bits | 1 << biome as u32);
            let biomes = part_of(canvas.biomes, piece);
            cover.update(job, |i, cover| cover * (bits >> (biomes[i] & 31) & 1) as f32);
        };
        match rule.land_use.map(|land_use| (land_use, band.mask(mask_of_use(land_use), piece))) {
            None => {}
            Some((_, Some(mask))) => {
                cover.update(job, |i, cover| cover * (f32::from(mask[i]) * (1.0 / 255.0)));
            }
            Some((Use::Wood, None)) => keep_biomes(&[Biome::Taiga, Biome::Forest, Biome::Rainforest], &mut cover),
            Some((_, None)) => cover.fill(0.0),
        }
        if let Some(mask) = self.own_masks[place].as_ref().and_then(|name| band.mask(name, piece)) {
            cover.update(job, |i, cover| cover * (f32::from(mask[i]) * (1.0 / 255.0)));
        }
        if !rule.biomes.is_empty() {
            keep_biomes(&rule.biomes, &mut cover);
        }
        cover
    }

    /// What a condition asks about, in the unit of its key.
    fn values(&self, condition: &Condition, band: &Band, piece: Piece) -> Patch {
        let Canvas { heights, summit_m, .. } = *self.canvas;
        let scaled_heights = |per_m: f32| {
            let codes = part_of(&heights.codes, piece);
            Patch::from_fn(self.job, piece.window, |i| heights.scale.to_m(codes[i].into()) * per_m)
        };
        match condition.measure {
            Measure::Height => scaled_heights(1.0),
            Measure::HeightShare => scaled_heights(1.0 / summit_m.max(1.0)),
            Measure::Mask(name) => {
                let bytes = band.mask(name, piece).unwrap_or_else(|| Patch::filled(piece.window, 0));
                let [low, high] = condition.limits;
                Patch::from_fn(self.job, piece.window, |i| low + (high - low) / 255.0 * f32::from(bytes[i]))
            }
        }
    }
}

fn mask_of_use(land_use: Use) -> &'static str {
    ["field", "wood", "town", "road", "site"][land_use as usize]
}

/// A piece of one of the map's grids.
fn part_of<T: Copy + Default>(grid: &Grid<T>, piece: Piece) -> Patch<T> {
    let first = (piece.window.first - piece.corner).as_usizevec2();
    let row = |y: usize| &grid.row(first.y + y)[first.x..][..piece.window.width];
    Patch::from_rows(piece.window, |y, part| part.extend_from_slice(row(y)))
}
