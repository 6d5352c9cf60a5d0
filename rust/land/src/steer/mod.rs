//! Painted maps and shapes with which a designer steers a bake.
//!
//! Before erosion a sketch changes the forces, so that the land grows towards it. On the eroded base grid it moves the
//! ground the rest of the way, and the finer levels then erode what it has cut and heaped. On the plan, and again on
//! each map, it makes exact what must be exact.

mod check;
mod coast;
mod course;
mod figure;
mod held;
mod keep;
mod level;
mod mountains;
mod painted;
mod sides;
mod weather;

use coast::Coast;
use course::Course;
pub(crate) use figure::Figure;
use glam::DVec2;
pub use held::{HELD_REACH, Held, Kept as KeptHeights};
use keep::{Kept, lay_on_vertices};
use landforge_grid::noise::Seed;
use landforge_grid::resample::{blur, resample};
use landforge_grid::{Error, Grid, Job, Result, Shape};
use landforge_model::inputs::Painted;
use landforge_model::settings::{LandSettings, PlateSettings, SketchSettings};
use landforge_model::tectonics::Tectonics;
use landforge_model::water::Guide;
use level::{Exit, Lake, Site};
use mountains::{Range, Volcano};
use sides::Sides;
pub use weather::weather;

use crate::relief::Base;
use crate::tectonics::Crust;

/// A sketch, as one bake follows it. With an empty sketch, no method changes anything.
pub struct Steering<'a> {
    painted: &'a Painted,
    /// The base grid's shape.
    base: Shape,
    extent_m: DVec2,
    seed: Seed,
    coast: Option<Coast>,
    ranges: Vec<Range>,
    volcanoes: Vec<Volcano>,
    /// The drawn rivers first.
    courses: Vec<Course>,
    lakes: Vec<Lake>,
    sites: Vec<Site>,
    /// The ways out of sites that lie below the ground round them.
    gorges: Vec<Course>,
    sides: Sides,
}

impl<'a> Steering<'a> {
    pub fn new(
        sketch: &SketchSettings,
        painted: &'a Painted,
        seed: Seed,
        extent_m: DVec2,
        base: Shape,
    ) -> Result<Self> {
        check::shapes(sketch, extent_m)?;
        let seeds = |name: &str| {
            let family = seed.named(name);
            (0..).map(move |k| family.nth(k))
        };
        Ok(Self {
            painted,
            base,
            extent_m,
            seed,
            coast: None,
            ranges: sketch
                .ranges
                .iter()
                .zip(seeds("ranges"))
                .map(|(shape, seed)| Range::new(shape, seed, base))
                .collect(),
            volcanoes: sketch
                .volcanoes
                .iter()
                .zip(seeds("volcanoes"))
                .map(|(shape, seed)| Volcano::new(shape, seed))
                .collect(),
            courses: sketch
                .rivers
                .iter()
                .zip(seeds("rivers"))
                .map(|(shape, seed)| Course::drawn(shape, seed, base))
                .collect(),
            lakes: sketch.lakes.iter().zip(seeds("lakes")).map(|(shape, seed)| Lake::new(shape, seed, base)).collect(),
            sites: sketch.sites.iter().map(Site::new).collect(),
            gorges: Vec::new(),
            sides: Sides::new(seed.named("sides"), base),
        })
    }

    pub fn draws_coast(&self) -> bool {
        self.painted.land.is_some()
    }

    /// The painted plates, if there are any.
    pub fn planet(&self, job: &Job, settings: &PlateSettings, seed: Seed) -> Result<Option<Tectonics>> {
        painted::planet(self.painted, job, settings, seed, self.base)
    }

    /// The recipe's land. If it names no peak, drawn mountains are the highest.
    pub fn land(&self, land: &LandSettings) -> LandSettings {
        // A range is lifted the rest of the way afterwards. Were it too steep to erode to, another would get its height.
        let ranges_m = self.ranges.iter().map(|range| 0.7 * range.height_m);
        let drawn_m = ranges_m.chain(self.volcanoes.iter().map(|volcano| 0.45 * volcano.height_m)).fold(0.0, f32::max);
        let follows = land.peak_height_m == 0.0 && (!self.ranges.is_empty() || self.painted.uplift.is_none());
        LandSettings { peak_height_m: if follows { drawn_m.into() } else { land.peak_height_m }, ..land.clone() }
    }

    /// Before erosion.
    pub fn shape_crust(&mut self, job: &Job, peak_m: f32, crust: &mut Crust) -> Result<()> {
        if !self.ranges.is_empty() || !self.volcanoes.is_empty() {
            crust.vents_m.clear();
        }
        if !self.ranges.is_empty() {
            // The plates' own ranges become the foothills of the drawn ones.
            crust.uplift.update(job, |_, uplift| 0.22 * uplift)?;
        }
        painted::shape_crust(self.painted, job, self.seed, self.extent_m, crust)?;
        for range in &self.ranges {
            range.shape_crust(job, (range.height_m / peak_m).min(2.0), crust)?;
        }
        for volcano in &self.volcanoes {
            volcano.vent.update(job, &mut crust.buoyancy, 3.0 * f64::from(volcano.radius_m), |buoyancy, near| {
                buoyancy + 1.5 * landforge_grid::math::bell(near.distance_m / volcano.radius_m)
            })?;
        }
        for outline in self.lakes.iter().map(|lake| &lake.outline).chain(self.sites.iter().map(|site| &site.outline)) {
            level::shape_crust(job, outline, crust)?;
        }
        if let Some(kept) = self.kept(job, self.base, None)? {
            kept.shape_crust(job, peak_m, crust)?;
        }
        self.courses.iter().try_for_each(|course| course.shape_crust(job, crust))?;

        let Some(painting) = &self.painted.land else { return Ok(()) };
        let mut coast = Coast::new(job, painting, self.seed, self.extent_m, self.base)?;
        for volcano in &self.volcanoes {
            // One that stands in the drawn sea is an island.
            let radius_m = 0.5 * volcano.radius_m;
            volcano.vent.update(job, &mut coast.inland_m, 4.0 * f64::from(radius_m), |inland, near| {
                inland.max(radius_m - near.distance_m)
            })?;
        }
        crust.buoyancy = resample(job, &coast.inland_m, self.base)?;
        let per_m = 10.0 / crust.plate_m as f32;
        crust.buoyancy.update(job, |_, inland_m| (inland_m * per_m).clamp(-2.0, 2.0))?;
        self.coast = Some(coast);
        Ok(())
    }

    /// On the eroded base grid.
    pub fn shape_base(&mut self, job: &Job, base: &mut Base) -> Result<()> {
        self.ranges.iter().try_for_each(|range| range.lift(job, base))?;
        self.volcanoes.iter().try_for_each(|volcano| volcano.heap(job, &mut base.bedrock_m))?;
        let kept = self.kept(job, self.base, None)?;
        if self.coast.is_none() && kept.is_none() && self.courses.len() + self.lakes.len() + self.sites.len() == 0 {
            return Ok(());
        }
        let before_m = base.surface_m(job)?;
        let mut surface_m = before_m.try_clone(job)?;
        if let Some(coast) = &self.coast {
            coast.hold(job, &mut surface_m)?;
        }
        if let Some(kept) = &kept {
            kept.blend(job, kept.blend_width_m(&surface_m), &mut surface_m)?;
            if let Some((inner, outer)) = kept.lowest_exit() {
                self.courses.push(Course::out_of(job, &surface_m, &kept.mask, inner, outer, kept.height_m[inner])?);
            }
        }
        self.settle(job, &surface_m)?;
        self.earthworks(job, self.widest_reach_m(job, &surface_m)?, &mut surface_m)?;
        // Rock and sediment move together, so each keeps its own texture.
        base.update_heights(job, |i, height| height + (surface_m[i] - before_m[i]))
    }

    /// On a heightmap, before it is eroded. Its valleys are its own, so mountains can only be heaped on them.
    pub fn shape_survey(&mut self, job: &Job, height_m: &mut Grid<f32>) -> Result<()> {
        self.ranges.iter().try_for_each(|range| range.heap(job, height_m))?;
        self.volcanoes.iter().try_for_each(|volcano| volcano.heap(job, height_m))?;
        if self.courses.len() + self.lakes.len() + self.sites.len() == 0 {
            return Ok(());
        }
        let before_m = resample(job, height_m, self.base)?;
        let mut change_m = before_m.try_clone(job)?;
        self.settle(job, &before_m)?;
        self.earthworks(job, self.widest_reach_m(job, &before_m)?, &mut change_m)?;
        change_m.update(job, |i, height| height - before_m[i])?;
        let change_m = resample(job, &change_m, height_m.shape())?;
        height_m.update(job, |i, height| height + change_m[i])
    }

    /// The rock's hardness over a heightmap.
    pub fn hardness(&self, job: &Job, shape: Shape) -> Result<Grid<f32>> {
        match &self.painted.hardness {
            Some(painting) => painted::lay(job, painting, self.extent_m, shape),
            None => Grid::filled(job, shape, 0.5),
        }
    }

    /// On the finished heights. `survey_m` is what a keep mask with no heights of its own keeps.
    pub fn finish(
        &mut self,
        job: &Job,
        height_m: &mut Grid<f32>,
        survey_m: Option<Grid<f32>>,
    ) -> Result<(Guide, Held)> {
        let shape = height_m.shape();
        self.ranges.iter().try_for_each(|range| range.finish(job, self.base, height_m))?;
        self.volcanoes.iter().try_for_each(|volcano| volcano.finish(job, self.base, height_m))?;
        if let Some(coast) = self.coast.take() {
            coast.hold(job, height_m)?;
        }
        let kept = self.kept(job, shape, survey_m)?;
        if let Some(kept) = &kept {
            kept.blend(job, 2.0 * self.base.cell_m, height_m)?;
        }
        self.earthworks(job, 5.0 * self.base.cell_m.max(shape.cell_m) as f32, height_m)?;

        let avoided = self.round_sites(job, shape)?;
        let mut fixed = (kept.is_some() || !self.sites.is_empty()).then(|| Grid::<bool>::zeroed(shape)).transpose()?;
        if let Some(fixed) = &mut fixed {
            for site in &self.sites {
                // A drawn river or lake takes its part of a site.
                site.outline
                    .update(job, fixed, shape.cell_m, |fixed, near| fixed || height_m[near.index] == site.height_m)?;
            }
            if let Some(kept) = &kept {
                fixed.update(job, |i, fixed| fixed || kept.mask[i])?;
                height_m.update(job, |i, height| if kept.mask[i] { kept.height_m[i] } else { height })?;
            }
        }
        let held = self.held(job, height_m)?;
        // The edge is an outlet, so a river that comes from beyond it starts just inside.
        let on_map = |at_m: &DVec2| {
            let (x, y) = shape.xy(shape.nearest(*at_m));
            !shape.on_edge(x, y)
        };
        let spring = |course: &Course| Some((course.line.points_m.iter().copied().find(on_map)?, course.flow_m3_s));
        let springs = self.courses.iter().filter(|course| course.flow_m3_s > 0.0).filter_map(spring).collect();
        let lakes = self.lakes.iter().map(|lake| lake.deepest_m(job, height_m)).collect::<Result<_>>()?;
        Ok((Guide { springs, lakes, fixed, avoided }, held))
    }

    /// What must be made exact again on each map. `height_m` is the plan's.
    fn held(&self, job: &Job, height_m: &Grid<f32>) -> Result<Held> {
        let plan = height_m.shape();
        let mut intact = (!self.sites.is_empty()).then(|| Grid::filled(job, plan, 1.0)).transpose()?;
        if let Some(intact) = &mut intact {
            // A drawn river or lake takes its part of a site.
            for site in &self.sites {
                site.outline.update(
                    job,
                    intact,
                    0.0,
                    |own, near| if height_m[near.index] == site.height_m { own } else { 0.0 },
                )?;
            }
        }
        let keep = |mask: &Grid<f32>| held::Keep { mask: mask.clone(), heights_m: self.painted.keep_heights_m.clone() };
        let sites = self.sites.iter().map(|site| (site.outline.clone(), site.height_m)).collect();
        Ok(Held { plan, extent_m: self.extent_m, sites, intact, keep: self.painted.keep.as_ref().map(keep) })
    }

    /// The vertices of the sites and of a verge as wide as a river's bank, except by the drawn rivers and lakes.
    fn round_sites(&self, job: &Job, shape: Shape) -> Result<Vec<usize>> {
        if self.sites.is_empty() {
            return Ok(Vec::new());
        }
        let (mut avoided, verge_m) = (Grid::zeroed(shape)?, 2.0 * shape.cell_m);
        self.sites.iter().try_for_each(|site| site.outline.update(job, &mut avoided, verge_m, |_, _| true))?;
        let drawn = self.courses.iter().map(|course| &course.line).chain(self.lakes.iter().map(|lake| &lake.outline));
        drawn.into_iter().try_for_each(|figure| figure.update(job, &mut avoided, verge_m, |_, _| false))?;
        Ok((0..shape.cells()).filter(|&cell| avoided[cell]).collect())
    }

    /// Multiplies a grid of rain by the painted map.
    pub fn scale_rain(&self, job: &Job, rain_mm_yr: &mut Grid<f32>) -> Result<()> {
        let Some(painting) = &self.painted.rainfall else { return Ok(()) };
        let shape = rain_mm_yr.shape();
        // A hard brush would leave a ruled line between two biomes.
        let painted = blur(job, &painted::lay(job, painting, self.extent_m, shape)?, 5.0 * self.base.cell_m, shape)?;
        rain_mm_yr.update(job, |i, rain| rain * painted::rain_factor(painted[i]))
    }

    fn kept(&self, job: &Job, shape: Shape, survey_m: Option<Grid<f32>>) -> Result<Option<Kept>> {
        let height_m = match (&self.painted.keep, &self.painted.keep_heights_m) {
            (None, None) => return Ok(None),
            (None, Some(_)) => return Err(Error::in_key("sketch.keep_heights", "needs a mask in sketch.keep")),
            (Some(_), Some(heights_m)) => lay_on_vertices(job, heights_m, self.extent_m, shape)?,
            (Some(_), None) => survey_m
                .ok_or_else(|| Error::in_key("sketch.keep", "needs the heights to keep in sketch.keep_heights"))?,
        };
        self.painted.keep.as_ref().map(|mask| Kept::new(job, mask, height_m, self.extent_m)).transpose()
    }

    /// Gives sites and lakes their heights, and a way out to each that needs one.
    fn settle(&mut self, job: &Job, surface_m: &Grid<f32>) -> Result<()> {
        for k in 0..self.sites.len() {
            if let Some(Exit { area, inner, outer }) = self.sites[k].settle(job, surface_m)? {
                self.gorges.push(Course::out_of(job, surface_m, &area, inner, outer, self.sites[k].height_m)?);
            }
        }
        let shape = surface_m.shape();
        for k in 0..self.lakes.len() {
            let lowest = self.lakes[k].settle(job, surface_m)?;
            let mut levels_m = Grid::zeroed(shape)?;
            self.lakes[k].mark(job, &mut levels_m)?;
            let covered = levels_m.map(job, |level_m: f32| level_m > 0.0)?;
            let drains = |course: &Course| {
                let mut wet = course.line.points_m.iter().map(|&at_m| covered[shape.nearest(at_m)]);
                course.flow_m3_s > 0.0 && wet.any(|wet| wet) && wet.next_back() == Some(false)
            };
            let place = |index: usize| shape.position_m(index % shape.width, index / shape.width);
            let away = |index: &usize| shape.between_m(place(lowest), place(*index)).length_squared();
            let shore = (0..shape.cells()).filter(|&index| covered[index]).min_by(|a, b| away(a).total_cmp(&away(b)));
            if let Some(shore) = shore.filter(|_| !self.courses.iter().any(drains)) {
                self.courses.push(Course::out_of(job, surface_m, &covered, shore, lowest, self.lakes[k].level_m)?);
            }
        }
        Ok(())
    }

    /// How far cuttings and banks may have to reach on this land.
    fn widest_reach_m(&self, job: &Job, surface_m: &Grid<f32>) -> Result<f32> {
        let (low_m, high_m) = surface_m.range(job)?;
        let levels_m = self.sites.iter().map(|site| site.height_m).chain(self.lakes.iter().map(|lake| lake.level_m));
        let relief_m = levels_m.map(f32::abs).fold(high_m, f32::max) - low_m.min(0.0);
        Ok((4.0 * relief_m).clamp(8.0 * self.base.cell_m as f32, 60.0 * self.base.cell_m as f32))
    }

    /// Levels the sites, digs the lakes and cuts the courses, changing nothing further than `reach_m` from them.
    fn earthworks(&mut self, job: &Job, reach_m: f32, ground_m: &mut Grid<f32>) -> Result<()> {
        let shape = ground_m.shape();
        self.lakes.iter().try_for_each(|lake| lake.dig(job, reach_m, &self.sides, ground_m))?;
        for gorge in &mut self.gorges {
            gorge.grade(ground_m, &|_| None, 0.02 * shape.cell_m as f32);
            gorge.cut(job, reach_m, &self.sides, ground_m)?;
        }
        self.sites.iter().try_for_each(|site| site.level(job, reach_m, &self.sides, ground_m))?;
        if self.courses.is_empty() {
            return Ok(());
        }
        let mut levels_m = Grid::zeroed(shape)?;
        self.lakes.iter().try_for_each(|lake| lake.mark(job, &mut levels_m))?;
        let lake_at = |at_m: DVec2| Some(levels_m[shape.nearest(at_m)]).filter(|&level_m: &f32| level_m > 0.0);
        // Every bank comes before any cut, so that no river dams the one that it joins.
        for course in &mut self.courses {
            course.grade(ground_m, &lake_at, 0.02 * shape.cell_m as f32);
        }
        for course in self.courses.iter().filter(|course| course.flow_m3_s > 0.0) {
            course.embank(job, reach_m, &self.sides, ground_m, &lake_at)?;
        }
        self.courses.iter().try_for_each(|course| course.cut(job, reach_m, &self.sides, ground_m))
    }
}
