//! Walks over a [`Network`], with the flow or against it.

use rayon::prelude::*;

use super::network::{Network, zeroed};
use super::order::{Order, Run};
use super::shares::{BATCH, Shares};
use super::stencil::{Code, NOWHERE, direction};
use super::strips::parts;
use crate::{Grid, Job, Result};

/// What lies downstream of a cell. Under shared flow, both are means weighted by the shares.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Below {
    /// The receivers' value, already updated.
    pub value: f32,
    pub length_m: f32,
}

/// The part of a network that one run touches. Its indices count from `first`.
pub(super) struct Reach<'a> {
    pub first: usize,
    pub cells: &'a [u32],
    pub codes: &'a [Code],
}

impl Network {
    /// Replaces each cell's own contribution by the total that passes through it. Sums are kept in 64 bits, since a
    /// 32-bit one stops registering single cells beyond 2^24 of them.
    pub fn accumulate(&self, job: &Job, totals: &mut Grid<f32>) -> Result<()> {
        self.check_shape(totals.shape())?;
        self.with_sums(|sums| {
            self.each_strip(job, sums, totals, |_, sum, total| *sum = f64::from(*total))?;
            for turn in self.order.turns() {
                self.each_run(job, turn, self.reaches(turn, sums), |reach, sums| {
                    job.vectorised(
                        #[inline(always)]
                        || self.pass_down(&reach, sums, |_, sum| sum),
                    )
                })?;
            }
            self.each_strip(job, sums, totals, |_, sum, total| *total = *sum as f32)
        })
    }

    /// Visits every cell after its donors, and stores `rule(index, own value, sum of the donors' shares)`.
    pub fn sweep_downstream(
        &self,
        job: &Job,
        carried: &mut Grid<f32>,
        rule: impl Fn(usize, f32, f32) -> f32 + Sync,
    ) -> Result<()> {
        self.check_shape(carried.shape())?;
        self.with_sums(|inflows| {
            self.each_strip(job, inflows, carried, |_, inflow, _| *inflow = 0.0)?;
            for turn in self.order.turns() {
                let both = self.reaches(turn, inflows).into_iter().zip(self.reaches(turn, carried.values_mut()));
                self.each_run(job, turn, both.collect(), |reach, (inflows, carried)| {
                    job.vectorised(
                        #[inline(always)]
                        || {
                            self.pass_down(&reach, inflows, |cell, inflow| {
                                carried[cell] = rule(reach.first + cell, carried[cell], inflow as f32);
                                f64::from(carried[cell])
                            })
                        },
                    )
                })?;
            }
            self.each_strip(job, inflows, carried, |index, inflow, value| {
                if direction(self.codes[index]) == NOWHERE {
                    *value = rule(index, *value, *inflow as f32);
                }
            })
        })
    }

    /// Visits each cell that has a receiver after its receivers, and stores `rule(index, own value, below)`.
    ///
    /// The shares are those of the surface as it was routed, so `values` may be that surface. They must be finite.
    pub fn sweep_upstream(
        &self,
        job: &Job,
        values: &mut Grid<f32>,
        rule: impl Fn(usize, f32, Below) -> f32 + Sync,
    ) -> Result<()> {
        let Some(exponent) = self.sharing else { return self.sweep_upstream_single(job, values, rule) };
        self.against_flow(job, values, |reach, values| {
            job.vectorised(
                #[inline(always)]
                || self.pass_up_shared(&reach, exponent, values, &rule),
            )
        })
    }

    /// As [`Self::sweep_upstream`], but below each cell lies only its [`Self::receiver`], even under shared flow.
    pub fn sweep_upstream_single(
        &self,
        job: &Job,
        values: &mut Grid<f32>,
        rule: impl Fn(usize, f32, Below) -> f32 + Sync,
    ) -> Result<()> {
        let lengths_m = self.lengths_m();
        self.against_flow(job, values, |reach, values| {
            job.vectorised(
                #[inline(always)]
                || {
                    for &cell in reach.cells.iter().rev() {
                        let (cell, code) = (cell as usize, reach.codes[cell as usize]);
                        let length_m = lengths_m[usize::from(direction(code))];
                        let below = Below { value: values[self.steps.follow(cell, code)], length_m };
                        values[cell] = rule(reach.first + cell, values[cell], below);
                    }
                },
            )
        })
    }

    #[inline(always)]
    fn pass_up_shared(
        &self,
        reach: &Reach,
        exponent: f32,
        values: &mut [f32],
        rule: &impl Fn(usize, f32, Below) -> f32,
    ) {
        let (surface, values) = (&self.surface[reach.first..][..reach.codes.len()], &mut values[..reach.codes.len()]);
        let mut shares = Shares::new(exponent);
        for batch in reach.cells.rchunks(BATCH) {
            shares.weigh(&self.steps, reach.codes, surface, batch);
            let lengths = shares.normalise();
            for (place, &cell) in batch.iter().enumerate().take(BATCH).rev() {
                let (cell, code) = (cell as usize, reach.codes[cell as usize]);
                // Differences from one receiver keep the digits that a sum of whole heights would round away.
                let base = values[self.steps.follow(cell, code)];
                let part = |k: usize| shares.weights[k][place] * (values[self.steps.neighbour(cell, code, k)] - base);
                let rest = ((part(0) + part(1)) + (part(2) + part(3))) + ((part(4) + part(5)) + (part(6) + part(7)));
                let below = Below { value: base + rest, length_m: lengths[place] * self.shape.cell_m as f32 };
                values[cell] = rule(reach.first + cell, values[cell], below);
            }
        }
    }

    /// Adds `outflow(cell, its sum)` to the sums of each cell's receivers.
    #[inline(always)]
    fn pass_down(&self, reach: &Reach, sums: &mut [f64], mut outflow: impl FnMut(usize, f64) -> f64) {
        let sums = &mut sums[..reach.codes.len()];
        let Some(exponent) = self.sharing else {
            for &cell in reach.cells {
                let cell = cell as usize;
                sums[self.steps.follow(cell, reach.codes[cell])] += outflow(cell, sums[cell]);
            }
            return;
        };
        let surface = &self.surface[reach.first..][..reach.codes.len()];
        let (mut shares, mut exact) = (Shares::new(exponent), [[0.0; BATCH]; 8]);
        for batch in reach.cells.chunks(BATCH) {
            shares.weigh(&self.steps, reach.codes, surface, batch);
            shares.exact(&mut exact);
            for (place, &cell) in batch.iter().enumerate().take(BATCH) {
                let (cell, code) = (cell as usize, reach.codes[cell as usize]);
                let outflow = outflow(cell, sums[cell]);
                for (k, shares) in exact.iter().enumerate() {
                    sums[self.steps.neighbour(cell, code, k)] += outflow * shares[place];
                }
            }
        }
    }

    /// Calls `work` for each run, headwaters first, with the values in its reach.
    pub(super) fn with_flow(
        &self,
        job: &Job,
        values: &mut Grid<f32>,
        work: impl Fn(Reach, &mut [f32]) + Sync,
    ) -> Result<()> {
        let mut turns = self.order.turns().iter();
        turns.try_for_each(|turn| self.each_run(job, turn, self.reaches(turn, values.values_mut()), &work))
    }

    fn against_flow(&self, job: &Job, values: &mut Grid<f32>, work: impl Fn(Reach, &mut [f32]) + Sync) -> Result<()> {
        self.check_shape(values.shape())?;
        let mut turns = self.order.turns().iter().rev();
        turns.try_for_each(|turn| self.each_run(job, turn, self.reaches(turn, values.values_mut()), &work))
    }

    fn reaches<'a, T>(&self, turn: &[Run], values: &'a mut [T]) -> Vec<&'a mut [T]> {
        parts(values, turn.iter().map(|run| self.strips.reach(run.strip)))
    }

    fn each_run<P: Send>(&self, job: &Job, turn: &[Run], parts: Vec<P>, work: impl Fn(Reach, P) + Sync) -> Result<()> {
        (turn, parts).into_par_iter().with_min_len(Order::runs_per_task(turn).max(1)).try_for_each(|(run, part)| {
            let reach = self.strips.reach(run.strip);
            work(Reach { first: reach.start, cells: self.order.cells(run), codes: &self.codes[reach] }, part);
            job.check()
        })
    }

    fn each_strip(
        &self,
        job: &Job,
        sums: &mut [f64],
        values: &mut Grid<f32>,
        visit: impl Fn(usize, &mut f64, &mut f32) + Sync,
    ) -> Result<()> {
        let each = self.strips.cells_each();
        let strips = sums.par_chunks_mut(each).zip(values.values_mut().par_chunks_mut(each)).enumerate();
        strips.try_for_each(|(strip, (sums, values))| {
            job.vectorised(
                #[inline(always)]
                || {
                    for (place, (sum, value)) in sums.iter_mut().zip(values).enumerate() {
                        visit(strip * each + place, sum, value);
                    }
                },
            );
            job.check()
        })
    }

    /// The lock is not held during `work`, so sweeps may run side by side, each with its own sums.
    fn with_sums(&self, work: impl FnOnce(&mut [f64]) -> Result<()>) -> Result<()> {
        let mut sums = self.spare_sums.lock().map(|mut spare| std::mem::take(&mut *spare)).unwrap_or_default();
        if sums.is_empty() {
            sums = zeroed(self.shape.cells())?;
        }
        let outcome = work(&mut sums);
        if let Ok(mut spare) = self.spare_sums.lock() {
            *spare = sums;
        }
        outcome
    }
}
