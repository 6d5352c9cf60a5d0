//! From a file's numbers to heights in metres, and a report on the way there.

use landforge_grid::{Grid, Job, Shape};
use landforge_model::inputs::Survey;
use landforge_model::settings::{Encoding, HeightUnit, HeightmapSettings};
use serde::Serialize;

use super::ground::{FOOT_M, MapUnit};
use super::repair::{self, Faults};
use super::{Heightmap, Meaning, invalid};
use crate::Result;

const ASK_CELL: &str = "the distance between its samples with --cell-m X (heightmap.cell_m in a recipe)";
const ASK_RANGE: &str =
    "the heights of black and white with --range-m LOW HIGH (heightmap.low_m and high_m in a recipe)";
/// No height is further from sea level than this, on any planet.
const FURTHEST_M: f32 = 100_000.0;

/// Of the samples that are not voids.
#[derive(Debug, Clone, Copy)]
pub(super) struct Statistics {
    pub count: usize,
    pub min: f32,
    pub max: f32,
    pub sum: f64,
}

impl Statistics {
    pub fn of(job: &Job, values: &Grid<f32>) -> Result<Option<Self>> {
        let merge = |a: Self, b: Self| Self {
            count: a.count + b.count,
            min: a.min.min(b.min),
            max: a.max.max(b.max),
            sum: a.sum + b.sum,
        };
        let one = |&value: &f32| Self { count: 1, min: value, max: value, sum: value.into() };
        let rows = values.per_row(job, |_, row| row.iter().filter(|value| !value.is_nan()).map(one).reduce(merge))?;
        Ok(rows.into_iter().flatten().reduce(merge))
    }
}

/// What a heightmap holds, unrepaired and in the file's own numbers.
#[derive(Debug, Clone, Serialize)]
pub struct Report {
    pub format: String,
    pub encoding: Option<Encoding>,
    pub width: usize,
    pub height: usize,
    pub cell_x_m: Option<f64>,
    pub cell_y_m: Option<f64>,
    pub nodata_count: usize,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub mean: Option<f64>,
    /// Whether the values are shades, so that an import must be told the heights of black and white.
    pub needs_range: bool,
    #[serde(flatten)]
    pub faults: Faults,
    /// What was assumed and what was noticed, as sentences.
    pub notes: Vec<String>,
}

impl Report {
    /// The report for people to read, a sentence to a line.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec![format!("{}: {} x {} samples.", self.format, self.width, self.height)];
        lines.push(match self.cell_x_m.zip(self.cell_y_m) {
            Some((x, y)) => {
                let [across, down] = [(x, self.width), (y, self.height)].map(|(cell, n)| cell * (n - 1) as f64 / 1e3);
                format!("Cells are {x:.3} x {y:.3} m, so it covers {across:.2} x {down:.2} km.")
            }
            None => format!("To import it, give {ASK_CELL}."),
        });
        if let (Some(min), Some(max), Some(mean)) = (self.min, self.max, self.mean) {
            lines.push(format!("Values run from {} to {}, with a mean of {mean:.3}.", min as f32, max as f32));
        }
        lines.extend(self.needs_range.then(|| format!("To import it, give {ASK_RANGE}.")));
        lines.extend((self.nodata_count > 0).then(|| format!("{} samples are declared voids.", self.nodata_count)));
        lines.extend(self.notes.iter().cloned());
        lines
    }
}

impl Heightmap {
    pub fn into_report(mut self, job: &Job) -> Result<Report> {
        let statistics = Statistics::of(job, &self.values)?;
        let shape = self.values.shape();
        let faults = repair::find(job, &mut self)?;
        let needs_range = self.white(job)?.is_some();
        self.notes.extend(faults.sentences(&self.name, "An import repairs that, unless given --no-repair."));
        Ok(Report {
            format: self.form,
            encoding: self.encoding,
            width: shape.width,
            height: shape.height,
            cell_x_m: self.ground.cell_m.map(|cell_m| cell_m[0]),
            cell_y_m: self.ground.cell_m.map(|cell_m| cell_m[1]),
            nodata_count: shape.cells() - statistics.map_or(0, |s| s.count),
            min: statistics.map(|s| s.min.into()),
            max: statistics.map(|s| s.max.into()),
            mean: statistics.map(|s| s.sum / s.count as f64),
            needs_range,
            faults,
            notes: self.notes,
        })
    }

    /// West to east and north to south: as `settings` say, or else as the file does.
    pub fn cell_m(&self, settings: &HeightmapSettings) -> Option<[f64; 2]> {
        match (settings.cell_m, settings.cell_y_m) {
            (0.0, 0.0) => self.ground.cell_m,
            (0.0, y) => self.ground.cell_m.map(|[x, _]| [x, y]),
            (x, 0.0) => Some([x, x]),
            (x, y) => Some([x, y]),
        }
    }

    /// Heights in metres with no voids, and what was assumed, noticed and repaired.
    pub fn into_survey(self, job: &Job, settings: &HeightmapSettings) -> Result<(Survey, Vec<String>)> {
        let Some([cell_m, cell_y_m]) = self.cell_m(settings) else {
            let no_range = settings.low_m == settings.high_m && self.white(job)?.is_some();
            let also = if no_range { format!(", and {ASK_RANGE}") } else { String::new() };
            return Err(invalid(&self.name, format_args!("does not say how large it is. Give {ASK_CELL}{also}")));
        };
        let (heights, notes) = self.into_metres(job, settings, ASK_RANGE)?;
        let shape = Shape { cell_m, ..heights.shape() };
        Ok((Survey { height_m: Grid::from_vec(shape, heights.into_values())?, cell_y_m }, notes))
    }

    /// As [`Self::into_survey`], on a grid whose cell size means nothing. `ask_range` says how to give a missing range.
    pub(crate) fn into_metres(
        mut self,
        job: &Job,
        settings: &HeightmapSettings,
        ask_range: &str,
    ) -> Result<(Grid<f32>, Vec<String>)> {
        let shape = self.values.shape();
        if shape.width < 2 || shape.height < 2 {
            return Err(invalid(
                &self.name,
                format_args!("is {} x {} samples; land needs 2 x 2", shape.width, shape.height),
            ));
        }
        let declared_voids = shape.cells() - self.statistics(job)?.count;
        let untouched = (!settings.repair).then(|| self.values.try_clone(job)).transpose()?;
        let faults = repair::find(job, &mut self)?;
        let outcome =
            if settings.repair { "That was repaired; --no-repair leaves it." } else { "That was left as it is." };
        self.notes.extend(faults.sentences(&self.name, outcome));
        if let Some(untouched) = untouched {
            self.values = untouched;
        }

        let (scale, offset) = self.conversion(job, settings, ask_range)?;
        repair::fill_voids(job, &mut self.values)?;
        if declared_voids > 0 {
            self.notes.push(format!("{} has {declared_voids} declared voids (nodata), which were filled.", self.name));
        }
        if settings.repair && faults.terraced_count > 0 {
            repair::smooth_terraces(job, &mut self.values, faults.terrace_step)?;
        }
        self.values.update(job, |_, value| (f64::from(value) * scale + offset) as f32)?;
        let (low_m, high_m) = self.values.range(job)?;
        if !(low_m > -FURTHEST_M && high_m < FURTHEST_M) {
            let fix = if settings.repair {
                "--range-m LOW HIGH scales them"
            } else {
                "without --no-repair, voids are filled"
            };
            return Err(invalid(
                &self.name,
                format_args!("gives heights from {low_m:e} to {high_m:e} m, which no land has; {fix}"),
            ));
        }
        if self.ground.placement.is_some_and(|placement| placement.south_first) {
            self.values =
                Grid::from_rows(job, shape, |y, row| row.copy_from_slice(self.values.row(shape.height - 1 - y)))?;
            self.notes.push(format!("{} begins with its southern row, so its rows were reversed.", self.name));
        }
        Ok((self.values, self.notes))
    }

    fn statistics(&self, job: &Job) -> Result<Statistics> {
        Statistics::of(job, &self.values)?.ok_or_else(|| invalid(&self.name, "holds nothing but voids"))
    }

    /// The value of white, if the values are shades. Terrain tools save floats from 0 to 1; a survey's are heights.
    fn white(&self, job: &Job) -> Result<Option<f32>> {
        if let Meaning::Shades { white } = self.meaning {
            return Ok(Some(white));
        }
        let could_be_shades =
            self.ground.placement.is_none() && self.ground.cell_m.is_none() && self.encoding.is_none();
        let within = |s: &Statistics| could_be_shades && s.min >= -0.01 && s.max <= 1.01;
        Ok(Statistics::of(job, &self.values)?.filter(within).map(|_| 1.0))
    }

    /// The factor and the offset that make a value a height in metres.
    fn conversion(&mut self, job: &Job, settings: &HeightmapSettings, ask_range: &str) -> Result<(f64, f64)> {
        let (low_m, high_m) = (settings.low_m, settings.high_m);
        let Statistics { min, max, .. } = self.statistics(job)?;
        let (white, name) = (self.white(job)?, &self.name);
        if (low_m, high_m) != (0.0, 0.0) {
            if low_m >= high_m {
                return Err(invalid(
                    name,
                    format_args!("cannot run from {low_m} m up to {high_m} m. Give {ask_range}"),
                ));
            }
            let (from, to) = white.map_or((min, max), |white| (0.0, white));
            let scale = if to > from { (high_m - low_m) / (f64::from(to) - f64::from(from)) } else { 0.0 };
            let offset = low_m - f64::from(from) * scale;
            if white.is_none() {
                self.notes
                    .push(format!("The heights of {name}, {min} to {max}, were stretched to {low_m} to {high_m} m."));
            } else if max < to / 4.0 && scale != 1.0 {
                self.notes.push(format!(
                    "{name} is dark: its values reach {max} of {to}, so the land reaches {:.0} m. \
                     If its values are metres, use --range-m 0 {to}.",
                    f64::from(max) * scale + offset
                ));
            }
            return Ok((scale, offset));
        }

        let unit_m = match (settings.height_unit, self.ground.height_unit_m, self.ground.map_unit) {
            (HeightUnit::Metres, ..) => 1.0,
            (HeightUnit::Feet, ..) => FOOT_M,
            _ if white.is_some() => {
                return Err(invalid(name, format_args!("holds shades, not heights. Give {ask_range}")));
            }
            (_, Some(unit_m), _) => unit_m,
            (_, _, Some(MapUnit::Length(unit_m))) if (unit_m - FOOT_M).abs() < 1e-4 => {
                self.notes.push(format!(
                    "{name} is mapped in feet and gives no unit for its heights, so they are taken as feet; \
                     --height-unit metres overrides that."
                ));
                unit_m
            }
            _ => 1.0,
        };
        let (scale, offset) = self.ground.scale_and_offset.unwrap_or((1.0, 0.0));
        Ok((scale * unit_m, offset * unit_m))
    }
}
