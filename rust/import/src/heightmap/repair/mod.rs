//! Faults that files do not declare: swapped bytes, fill values, spikes and terraces.
//!
//! Each test gives one of three answers: the samples are ground, they cannot be, or they are doubtful. What is doubtful
//! is only reported, unless the user asks for more.

mod byte_order;
mod fill;
mod fill_values;
mod patches;
mod sea;
mod spikes;
mod terraces;

pub(super) use fill::fill_voids;
use landforge_grid::Job;
pub(super) use sea::{sea_among_voids, sink_sea};
use serde::Serialize;
pub(super) use terraces::smooth_terraces;

use super::Heightmap;
use super::metres::Conversion;
use crate::Result;

/// How many samples have each fault.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Faults {
    pub swapped_count: usize,
    pub undeclared_void_count: usize,
    pub spike_count: usize,
    pub terraced_count: usize,
    /// Samples that look like one of those faults, but may be real and are left.
    pub doubtful_count: usize,
}

/// How sure a test is that samples are no ground.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Certainty {
    Sure,
    Doubtful,
}

/// What the tests found.
pub(super) struct Found {
    pub faults: Faults,
    /// The samples that were made voids as spikes.
    pub spikes: Vec<usize>,
    /// The step between terraces that are to be smoothed, in the file's own numbers.
    pub terrace_step: Option<f32>,
    /// The least certain findings that are to be repaired.
    least_certain: Certainty,
    /// How many samples, and what is wrong with them.
    repairs: Vec<(usize, String)>,
    doubts: Vec<(usize, String)>,
}

impl Found {
    /// Records a finding, and says whether to repair it.
    fn judge(&mut self, verdict: Certainty, count: usize, what: impl Into<String>) -> bool {
        let repairs = verdict <= self.least_certain;
        if count > 0 {
            if repairs { &mut self.repairs } else { &mut self.doubts }.push((count, what.into()));
        }
        self.faults.doubtful_count += if repairs { 0 } else { count };
        repairs
    }

    /// `outcome` is a sentence on what becomes of the faults that are not in doubt.
    pub fn sentences(&self, name: &str, outcome: &str) -> Vec<String> {
        const LEFT: &str = "They may be real, and stay; heightmap.repair_doubtful = true repairs them.";
        let repairs = self.repairs.iter().map(|finding| (finding, outcome));
        let findings = repairs.chain(self.doubts.iter().map(|finding| (finding, LEFT)));
        findings.map(|((count, what), outcome)| format!("{name} has {count} {what}. {outcome}")).collect()
    }
}

/// Counts the faults. It puts the bytes in order and makes voids of the bad samples, since each test needs that of
/// the one before. `conversion` is none while the values' heights are not known.
pub(super) fn find(
    job: &Job,
    map: &mut Heightmap,
    conversion: Option<Conversion>,
    least_certain: Certainty,
) -> Result<Found> {
    let mut found = Found {
        faults: Faults::default(),
        spikes: Vec::new(),
        terrace_step: None,
        least_certain,
        repairs: Vec::new(),
        doubts: Vec::new(),
    };
    byte_order::find(job, map, &mut found)?;
    fill_values::find(job, map, conversion, &mut found)?;
    spikes::find(job, map, conversion, &mut found)?;
    terraces::find(job, map, &mut found)?;
    Ok(found)
}
