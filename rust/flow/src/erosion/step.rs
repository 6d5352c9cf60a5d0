//! One whole time step: uplift, hollows, routing, area, incision, landslides and diffusion.

use landforge_grid::{Grid, Job, Result, Shape};

use super::{StreamPower, check_constant, cut, cut_linear, diffuse, limit_slope};
use crate::{Below, Network, Routing};

/// Where the area goes and where rivers cut.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Scheme {
    /// Both down the steepest slope. Plane hillsides grow parallel grooves.
    Steepest,
    /// The area is shared among all lower neighbours, and the cut follows the steepest. Under long steps valleys lock
    /// onto the grid's axes.
    Paired { exponent: f32 },
    /// Both are shared: a cell is cut towards the weighted mean of its receivers, which is as stable as one receiver.
    Shared { exponent: f32 },
}

/// The constants of a landscape's evolution.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Model {
    pub rivers: StreamPower,
    pub scheme: Scheme,
    pub diffusivity_m2_yr: f32,
    /// Rise over run.
    pub max_slope: Option<f32>,
}

/// Takes a landscape through time, and keeps its buffers from step to step.
pub struct Stepper {
    model: Model,
    network: Network,
    /// In turn: the surface with its hollows drained, the area, the depth to cut, and the diffused surface.
    work: Grid<f32>,
}

impl Stepper {
    pub fn new(model: Model, shape: Shape) -> Result<Self> {
        model.rivers.check()?;
        check_constant("diffusivity", model.diffusivity_m2_yr)?;
        check_constant("slope limit", model.max_slope.unwrap_or(0.0))?;
        Ok(Self { model, network: Network::new(shape)?, work: Grid::zeroed(shape)? })
    }

    /// Water crosses hollows, and their beds keep their heights.
    pub fn step(
        &mut self,
        job: &Job,
        height: &mut Grid<f32>,
        fixed: &Grid<bool>,
        uplift_m_yr: &Grid<f32>,
        years: f32,
    ) -> Result<()> {
        check_constant("time step", years)?;
        let shape = self.network.shape();
        [height.shape(), fixed.shape(), uplift_m_yr.shape()]
            .into_iter()
            .try_for_each(|other| Network::check_fit(shape, other))?;
        height.update_rows(
            job,
            #[inline(always)]
            |y, row| {
                for ((height, &fixed), uplift) in row.iter_mut().zip(fixed.row(y)).zip(uplift_m_yr.row(y)) {
                    *height += if fixed { 0.0 } else { years } * uplift;
                }
            },
        )?;
        self.route(job, height, fixed)?;
        let cell_m2 = (shape.cell_m * shape.cell_m) as f32;
        self.work.update_rows(job, |_, row| row.fill(cell_m2))?;
        self.network.accumulate(job, &mut self.work)?;
        self.model.rivers.depths_from_areas(job, &mut self.work, years)?;
        match (self.work.values(), self.model.rivers.slope_exponent) {
            (depths, 1.0) => self.incise(job, height, |index, own, below| cut_linear(own, below, depths[index]))?,
            (depths, exponent) => {
                self.incise(job, height, |index, own, below| cut(own, below, depths[index], exponent))?
            }
        }
        if let Some(max_slope) = self.model.max_slope {
            limit_slope(job, &self.network, height, |_| max_slope)?;
        }
        diffuse(job, height, fixed, self.model.diffusivity_m2_yr * years, &mut self.work)
    }

    fn route(&mut self, job: &Job, height: &Grid<f32>, fixed: &Grid<bool>) -> Result<()> {
        let (Scheme::Paired { exponent } | Scheme::Shared { exponent }) = self.model.scheme else {
            return self.network.route_through_hollows(job, height, fixed);
        };
        self.work.update_rows(job, |y, row| row.copy_from_slice(height.row(y)))?;
        self.network.drain(job, &mut self.work, fixed)?;
        self.network.route(job, &self.work, fixed, Routing::Shared { exponent })
    }

    fn incise(&self, job: &Job, height: &mut Grid<f32>, rule: impl Fn(usize, f32, Below) -> f32 + Sync) -> Result<()> {
        match self.model.scheme {
            Scheme::Shared { .. } => self.network.sweep_upstream(job, height, rule),
            Scheme::Steepest | Scheme::Paired { .. } => self.network.sweep_upstream_single(job, height, rule),
        }
    }
}
