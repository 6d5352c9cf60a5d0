//! Turns the recipe's rules into weights.

use landforge_grid::math::smoothstep;
use landforge_grid::noise::{Noise, Seed};
use landforge_grid::resample::blur;
use landforge_grid::surface::{gradients, length};
use landforge_grid::{Error, Grid, HeightField, Job, Result};
use landforge_model::Biome;
use landforge_model::cover::{Layer, Mask};
use landforge_model::settings::{LayerRule, Use, check_rules};

use crate::climate::{COLDEST_C, HOTTEST_C};

/// One of the things that a rule can ask about.
#[derive(Clone, Copy)]
struct Measure<'a> {
    source: Source<'a>,
    /// A bound at either end of this is no bound, and so has no soft edge.
    limits: [f32; 2],
    /// The width of an edge at a softness of 0.5.
    blend: f32,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Height {
        per_m: f32,
    },
    Slope,
    /// Its bytes span the limits.
    Mask(&'a Grid<u8>),
    /// A mask of this name, which the world lacks.
    Missing(&'static str),
}

/// The layers of a finished world, from its stored heights and masks alone, so that it can be repainted later.
pub fn paint(
    job: &Job,
    rules: &[LayerRule],
    seed: Seed,
    heights: &HeightField,
    biomes: &Grid<u8>,
    masks: &[Mask],
) -> Result<Vec<Layer>> {
    check_rules(rules)?;
    let (closed, height_m) = (heights.codes.shape(), heights.metres(job)?);
    let shape = height_m.shape();
    // Slope is judged over a few cells. Cell by cell, it would paint speckle.
    let eased_m = blur(job, &height_m, shape.cell_m, shape)?;
    let measures = measures(height_m.range(job)?.1.max(1.0), masks);
    for (condition, measure) in rules.iter().flat_map(|rule| rule.conditions().into_iter().zip(&measures)) {
        if let ((_, Some(_)), Source::Missing(name)) = (condition, measure.source) {
            return Err(Error::Invalid(format!(
                "the world was stored without its {name} mask, which a paint rule reads"
            )));
        }
    }
    // With other masks there, the lack of one for a land use means that the world has no atlas.
    if masks.is_empty() && rules.iter().any(|rule| rule.land_use.is_some()) {
        return Err(Error::Invalid("the world was stored without its masks, which a paint rule reads".into()));
    }
    let mut layers: Vec<Layer> = Vec::new();
    let mut targets = Vec::with_capacity(rules.len());
    for rule in rules {
        targets.push(layers.iter().position(|layer| layer.name == rule.name).unwrap_or(layers.len()));
        if targets.last() == Some(&layers.len()) {
            let color = rule.rgb().unwrap_or_default();
            layers.push(Layer { name: rule.name.clone(), color, weights: Grid::zeroed(closed)? });
        }
    }

    let ragged = Noise::new(seed, shape, shape.extent_m().max_element() / 90.0, 9, 0.8).resolved_at(1.5 * shape.cell_m);
    let ragged = ragged.rows(shape);
    let mut rows: Vec<Vec<&mut [u8]>> = (0..shape.height).map(|_| Vec::with_capacity(layers.len())).collect();
    for layer in &mut layers {
        rows.iter_mut().zip(layer.weights.values_mut().chunks_mut(closed.width)).for_each(|(all, row)| all.push(row));
    }
    job.each_in_batches(8, rows.into_iter().enumerate(), |(y, mut out)| {
        job.vectorised(
            #[inline(always)]
            || {
                let row = Row {
                    y,
                    values: measures.map(|m| m.row(&height_m, &eased_m, y)),
                    noise: ragged.row(y, shape.width),
                };
                let mut shares = vec![vec![0.0f32; shape.width]; out.len()];
                let (mut bare, mut cover) = (vec![1.0f32; shape.width], vec![0.0f32; shape.width]);
                // From the top rule down, each takes its part of what is still bare.
                for (n, rule) in rules.iter().enumerate().skip(1).rev() {
                    row.cover(rule, n, &measures, biomes, masks, &mut cover);
                    for ((share, bare), cover) in shares[targets[n]].iter_mut().zip(&mut bare).zip(&cover) {
                        *share += *bare * cover;
                        *bare -= *bare * cover;
                    }
                }
                round_to_bytes(&shares, &mut out);
            },
        );
        Ok(())
    })?;
    Ok(layers)
}

/// In the order of [`LayerRule::conditions`].
fn measures(peak_m: f32, masks: &[Mask]) -> [Measure<'_>; 11] {
    let mask = |name: &'static str, limits: [f32; 2], blend: f32| Measure {
        source: find(masks, name).map_or(Source::Missing(name), Source::Mask),
        limits,
        blend,
    };
    [
        Measure { source: Source::Height { per_m: 1.0 }, limits: [-1e5, 1e5], blend: 0.012 * peak_m },
        Measure { source: Source::Height { per_m: 1.0 / peak_m }, limits: [-1.0, 1.0], blend: 0.012 },
        Measure { source: Source::Slope, limits: [0.0, 90.0], blend: 7.0 },
        mask("curvature", [-1.0, 1.0], 0.35),
        mask("flow", [0.0, 1.0], 0.1),
        mask("sediment", [0.0, 1.0], 0.4),
        mask("wetness", [0.0, 1.0], 0.12),
        mask("moisture", [0.0, 1.0], 0.1),
        mask("temperature", [COLDEST_C, HOTTEST_C], 1.6),
        mask("water", [0.0, 1.0], 0.4),
        mask("shore", [0.0, 1.0], 0.3),
    ]
}

fn find<'a>(masks: &'a [Mask], name: &str) -> Option<&'a Grid<u8>> {
    masks.iter().find(|mask| mask.name == name).map(|mask| &mask.values)
}

impl Measure<'_> {
    #[inline(always)]
    fn row(&self, height_m: &Grid<f32>, eased_m: &Grid<f32>, y: usize) -> Vec<f32> {
        let mut row = vec![0.0; height_m.shape().width];
        let [low, high] = self.limits;
        match self.source {
            Source::Height { per_m } => row.iter_mut().zip(height_m.row(y)).for_each(|(out, h)| *out = h * per_m),
            Source::Slope => row.iter_mut().zip(gradients(eased_m, y)).for_each(|(out, g)| *out = degrees(length(g))),
            Source::Missing(_) => {}
            Source::Mask(mask) => {
                row.iter_mut().zip(mask.row(y)).for_each(|(out, &v)| *out = low + (high - low) / 255.0 * f32::from(v));
            }
        }
        row
    }
}

/// The angle of a slope from its tangent, within a tenth of a degree (Rajan et al. 2006).
#[inline(always)]
fn degrees(tangent: f32) -> f32 {
    let t = tangent.min(1.0) / tangent.max(1.0);
    let angle = t * (45.0 + (1.0 - t) * (14.02 + 3.8 * t));
    if tangent > 1.0 { 90.0 - angle } else { angle }
}

struct Row {
    y: usize,
    values: [Vec<f32>; 11],
    noise: Vec<f32>,
}

impl Row {
    /// How fully the `n`th rule covers each vertex.
    #[inline(always)]
    fn cover(
        &self,
        rule: &LayerRule,
        n: usize,
        measures: &[Measure],
        biomes: &Grid<u8>,
        masks: &[Mask],
        cover: &mut [f32],
    ) {
        cover.fill(rule.opacity as f32);
        for (((_, range), measure), values) in rule.conditions().into_iter().zip(measures).zip(&self.values) {
            let Some([low, high]) = range.map(|range| range.map(|bound| bound as f32)) else { continue };
            let half = measure.blend * (rule.softness as f32).max(0.01);
            // Neighbouring rules fray opposite ways, so that their edges do not run side by side.
            let fray = measure.blend * 0.6 * rule.breakup as f32 * if n.is_multiple_of(2) { 1.0 } else { -1.0 };
            for (bound, inward, binds) in
                [(low, half, low > measure.limits[0]), (high, -half, high < measure.limits[1])]
            {
                if binds {
                    for ((cover, value), noise) in cover.iter_mut().zip(values).zip(&self.noise) {
                        *cover *= smoothstep(bound - inward, bound + inward, value + fray * noise);
                    }
                }
            }
        }
        match rule
            .land_use
            .map(|land_use| (land_use, find(masks, ["field", "wood", "town", "road"][land_use as usize])))
        {
            None => {}
            Some((_, Some(mask))) => {
                cover.iter_mut().zip(mask.row(self.y)).for_each(|(c, &v)| *c *= f32::from(v) / 255.0)
            }
            Some((Use::Wood, None)) => {
                self.keep_biomes(&[Biome::Taiga, Biome::Forest, Biome::Rainforest], biomes, cover)
            }
            Some((_, None)) => cover.fill(0.0),
        }
        if !rule.biomes.is_empty() {
            self.keep_biomes(&rule.biomes, biomes, cover);
        }
    }

    /// Scales `cover` by the share of each vertex's four neighbours that lie in the wanted biomes, for a soft edge.
    #[inline(always)]
    fn keep_biomes(&self, wanted: &[Biome], biomes: &Grid<u8>, cover: &mut [f32]) {
        let bits = wanted.iter().fold(0u32, |bits, &biome| bits | 1 << biome as u32);
        let (width, y) = (cover.len(), self.y as isize);
        let [north, here, south] = [y - 1, y, y + 1].map(|y| &biomes.row(biomes.shape().row(y))[..width]);
        let padded = [&[biomes.at(-1, y)], here, &[biomes.at(width as isize, y)]].concat();
        let (west, east) = (&padded[..width], &padded[2..][..width]);
        let inside = |code: u8| (bits >> (code & 31) & 1) as i32;
        for x in 0..width {
            cover[x] *= (inside(north[x]) + inside(west[x]) + inside(east[x]) + inside(south[x])) as f32 / 4.0;
        }
    }
}

/// Rounds running totals, not the shares themselves, and gives the first layer the rest, so the sum is exactly 255.
#[inline(always)]
fn round_to_bytes(shares: &[Vec<f32>], out: &mut [&mut [u8]]) {
    let width = shares[0].len();
    let (mut total, mut given) = (vec![0.0f32; width], vec![0u8; width]);
    for (shares, out) in shares.iter().zip(out.iter_mut()).skip(1) {
        for (((out, share), total), given) in out.iter_mut().zip(shares).zip(&mut total).zip(&mut given) {
            *total += share;
            let rounded = landforge_grid::math::to_byte(*total).max(*given);
            (*out, *given) = (rounded - *given, rounded);
        }
    }
    out[0].iter_mut().zip(&given).for_each(|(out, given)| *out = 255 - given);
    // The last column of a wrapping map repeats the first.
    out.iter_mut().filter(|row| row.len() > width).for_each(|row| row[width] = row[0]);
}
