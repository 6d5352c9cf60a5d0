use landforge_flow::{Below, Network, Routing};
use landforge_grid::noise::Seed;
use landforge_grid::{Grid, Job, Result, Shape};
use landforge_model::settings::{PhysicsSettings, Scheme};

/// The paths of water over one level, by the recipe's scheme.
pub(super) struct Drainage {
    pub network: Network,
    /// What passes each vertex.
    pub flow: Grid<f32>,
    scheme: Scheme,
    exponent: f32,
    seed: Seed,
}

impl Drainage {
    pub fn new(physics: &PhysicsSettings, seed: Seed, shape: Shape) -> Result<Self> {
        let (network, flow) = (Network::new(shape)?, Grid::zeroed(shape)?);
        Ok(Self { network, flow, scheme: physics.scheme, exponent: physics.flow_exponent as f32, seed })
    }

    /// Fills the hollows of `height_m`, and sums `rain`, or else the cells themselves, downstream.
    pub fn update(
        &mut self,
        job: &Job,
        height_m: &mut Grid<f32>,
        fixed: &Grid<bool>,
        rain: Option<&Grid<f32>>,
    ) -> Result<()> {
        self.network.drain(job, height_m, fixed)?;
        let routing = match self.scheme {
            Scheme::Shared | Scheme::Paired => Routing::Shared { exponent: self.exponent },
            Scheme::Single => Routing::Scattered { seed: self.seed },
        };
        self.network.route(job, height_m, fixed, routing)?;
        self.flow.update_rows(job, |y, row| match rain {
            Some(rain) => row.copy_from_slice(rain.row(y)),
            None => row.fill(1.0),
        })?;
        self.network.accumulate(job, &mut self.flow)
    }

    /// Replaces each height by `rule(index, height, below)`, from the outlets up, along the paths that water cuts.
    pub fn cut(
        &self,
        job: &Job,
        height_m: &mut Grid<f32>,
        rule: impl Fn(usize, f32, Below) -> f32 + Sync,
    ) -> Result<()> {
        match self.scheme {
            Scheme::Shared => self.network.sweep_upstream(job, height_m, rule),
            Scheme::Paired | Scheme::Single => self.network.sweep_upstream_single(job, height_m, rule),
        }
    }
}
