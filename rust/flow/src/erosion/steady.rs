//! The landscape in which rivers cut as fast as the rock rises.
//!
//! On a given network that is one upstream sweep (Steer 2021), but the new surface has another network. The two settle
//! slowly on a fine grid, so each grid starts from the answer on one half as fine (Tzathas et al. 2024).

use landforge_grid::math::pow;
use landforge_grid::noise::Seed;
use landforge_grid::resample::resample;
use landforge_grid::{Error, Grid, Job, Result, Shape};

use super::StreamPower;
use crate::{Network, Routing};

/// Rerouting may never settle entirely.
const MAX_ROUNDS: usize = 500;

/// A grid with a shorter side than this is solved directly.
const COARSEST_SIDE: usize = 48;

/// A coarse answer is only a start, so it need not be close.
const COARSE_RESIDUAL: f64 = 1e-2;

/// The height of the noise that breaks the ties of an enlarged surface, as a share of the cell.
const ROUGHNESS: f32 = 0.05;

/// One of the many steady states that an uplift has; the seed decides which.
pub struct SteadyState {
    pub height: Grid<f32>,
    /// `Σ|U - K A^m S^n| / ΣU` over the free cells, along the steepest descents of `height`.
    pub residual: f64,
    /// The sweeps that it took at full size.
    pub rounds: usize,
}

/// Solves for an uplift that is above 0 at every free cell, with the fixed cells at height 0. It stops at a residual
/// below `target`, or after 500 rounds.
pub fn steady_state(
    job: &Job,
    rivers: StreamPower,
    uplift_m_yr: &Grid<f32>,
    fixed: &Grid<bool>,
    seed: Seed,
    target: f64,
) -> Result<SteadyState> {
    let shape = fixed.shape();
    rivers.check()?;
    Network::check_fit(shape, uplift_m_yr.shape())?;
    let rises = |y: usize, row: &[f32]| row.iter().zip(fixed.row(y)).all(|(&rate, &fixed)| fixed | (rate > 0.0));
    if rivers.erodibility == 0.0 || uplift_m_yr.per_row(job, rises)?.contains(&false) {
        return Err(Error::Invalid("a steady state needs erodibility, and uplift at every free cell".into()));
    }
    let mut height = match coarser(job, uplift_m_yr, fixed)? {
        Some((uplift, fixed)) => {
            let coarse = steady_state(job, rivers, &uplift, &fixed, seed.nth(0), target.max(COARSE_RESIDUAL))?;
            resample(job, &coarse.height, shape)?
        }
        None => Grid::zeroed(shape)?,
    };
    height.update_rows(
        job,
        #[inline(always)]
        |y, row| {
            for (x, (height, &fixed)) in row.iter_mut().zip(fixed.row(y)).enumerate() {
                let rough = *height + ROUGHNESS * shape.cell_m as f32 * seed.at(x as i32, y as i32);
                *height = if fixed { 0.0 } else { rough };
            }
        },
    )?;

    let (mut network, mut slopes) = (Network::new(shape)?, Grid::zeroed(shape)?);
    network.route_through_hollows(job, &height, fixed)?;
    steady_slopes(job, &network, rivers, uplift_m_yr, &mut slopes)?;
    let mut rounds = 0;
    loop {
        // Every cell ends above its receiver, so no pit can form from here on.
        network.sweep_upstream(job, &mut height, |index, _, below| {
            let (height, least) = (below.value + below.length_m * slopes[index], below.value * (1.0 + f32::EPSILON));
            if height > least { height } else { least }
        })?;
        rounds += 1;
        network.route(job, &height, fixed, Routing::Steepest)?;
        steady_slopes(job, &network, rivers, uplift_m_yr, &mut slopes)?;
        let residual = residual(job, &network, rivers, uplift_m_yr, &slopes, &height)?;
        if residual < target || rounds == MAX_ROUNDS {
            return Ok(SteadyState { height, residual, rounds });
        }
    }
}

/// The problem on a grid half as fine, unless it is small already or would lose all its fixed cells.
fn coarser(job: &Job, uplift_m_yr: &Grid<f32>, fixed: &Grid<bool>) -> Result<Option<(Grid<f32>, Grid<bool>)>> {
    let own = fixed.shape();
    if own.width.min(own.height) < COARSEST_SIDE {
        return Ok(None);
    }
    let shape: Shape = own.with_quads(own.width / 2);
    let nearest = |x: usize, y: usize| own.nearest(shape.position_m(x, y));
    let fixed = Grid::from_fn(job, shape, |x, y| fixed[nearest(x, y)])?;
    let uplift = Grid::from_fn(job, shape, |x, y| uplift_m_yr[nearest(x, y)])?;
    Ok(fixed.values().contains(&true).then_some((uplift, fixed)))
}

/// The slope at which each cell would be steady with the area that it has now.
fn steady_slopes(
    job: &Job,
    network: &Network,
    rivers: StreamPower,
    uplift_m_yr: &Grid<f32>,
    slopes: &mut Grid<f32>,
) -> Result<()> {
    let cell_m = network.shape().cell_m;
    slopes.update_rows(job, |_, row| row.fill((cell_m * cell_m) as f32))?;
    network.accumulate(job, slopes)?;
    rivers.depths_from_areas(job, slopes, 1.0)?;
    slopes.update_rows(
        job,
        #[inline(always)]
        |y, row| {
            row.iter_mut().zip(uplift_m_yr.row(y)).for_each(|(slope, uplift)| *slope = uplift / *slope);
            raise(row, 1.0 / rivers.slope_exponent);
        },
    )
}

/// A cell at `ratio` times its steady slope is cut at `ratio^n` times its uplift.
fn residual(
    job: &Job,
    network: &Network,
    rivers: StreamPower,
    uplift_m_yr: &Grid<f32>,
    steady: &Grid<f32>,
    height: &Grid<f32>,
) -> Result<f64> {
    let rows = height.per_row(
        job,
        #[inline(always)]
        |y, row| {
            let (mut ratios, mut lengths) = (vec![0.0; row.len()], vec![0.0; row.len()]);
            for (x, (ratio, length_m)) in ratios.iter_mut().zip(&mut lengths).enumerate() {
                let index = y * row.len() + x;
                (*ratio, *length_m) = (row[x] - height[network.receiver(index)], network.length_m(index));
            }
            for ((ratio, length_m), steady) in ratios.iter_mut().zip(&lengths).zip(steady.row(y)) {
                *ratio /= (length_m * steady).max(f32::MIN_POSITIVE);
            }
            raise(&mut ratios, rivers.slope_exponent);
            for ((ratio, length_m), &uplift) in ratios.iter_mut().zip(&mut lengths).zip(uplift_m_yr.row(y)) {
                let uplift = if *length_m > 0.0 { uplift } else { 0.0 };
                (*ratio, *length_m) = (uplift * (1.0 - *ratio).abs(), uplift);
            }
            [sum(&ratios), sum(&lengths)]
        },
    )?;
    let total = |part: usize| rows.iter().map(|row| row[part]).sum::<f64>();
    Ok(total(0) / total(1).max(f64::MIN_POSITIVE))
}

#[inline(always)]
fn raise(values: &mut [f32], power: f32) {
    if power != 1.0 {
        values.iter_mut().for_each(|value| *value = pow(*value, power));
    }
}

/// In eight lanes, so that it vectorises and yet has one order on every CPU.
#[inline(always)]
fn sum(values: &[f32]) -> f64 {
    let (chunks, rest) = values.as_chunks::<8>();
    let lanes = chunks.iter().fold([0.0f32; 8], |lanes, chunk| std::array::from_fn(|lane| lanes[lane] + chunk[lane]));
    lanes.iter().chain(rest).map(|&value| f64::from(value)).sum()
}
