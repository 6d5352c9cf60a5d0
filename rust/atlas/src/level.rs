//! Levelling roads and sites into the heights, without changing where water goes.
//!
//! Each vertex that moves stays no lower than the vertex it drained to, and no higher than any that drained to it. So
//! every way down that the land had is still a way down: an embankment dips at a gully, and a cutting keeps its fall.

use glam::DVec2;
use landforge_terrain::math::{lerp, smoothstep};
use landforge_terrain::water::Hydrology;
use landforge_terrain::{Grid, Job, NEIGHBOURS, Result, rising_order};

use crate::channels::{Channels, project};
use crate::roads::even_out;
use crate::survey::vertices_near;
use crate::{Atlas, Road, Settlement};

/// No cut or fill is deeper.
const DEEPEST_M: f32 = 3.0;
/// A road's profile evens out bumps shorter than about this.
const PROFILE_M: f64 = 18.0;
/// The share of its bumps and its tilt that the middle of a settlement keeps.
const TOWN_RELIEF: f32 = 0.35;

/// What the works want of one vertex.
struct Work {
    vertex: usize,
    /// From 0 to 1.
    strength: f32,
    /// Heights wanted, each times its say.
    wanted_m: f64,
    say: f64,
}

struct Works {
    list: Vec<Work>,
    /// One more than each vertex's place in the list; 0 for most.
    places: Grid<u32>,
}

pub(crate) fn level(job: &Job, atlas: &Atlas, hydrology: &Hydrology, height_m: &mut Grid<f32>) -> Result<()> {
    let map = height_m.shape();
    let (works, channels) =
        job.both(|| Works::new(job, atlas, height_m), || Ok(Channels::new(&hydrology.water, map)))?;
    let wanted_m = works.measure(job, |work| work.height_m(height_m, hydrology, &channels))?;
    works.apply(job, wanted_m, height_m)
}

impl Work {
    /// Banks and shores stay as they are.
    fn height_m(&self, height_m: &Grid<f32>, hydrology: &Hydrology, channels: &Channels) -> f32 {
        let (map, old_m) = (height_m.shape(), height_m[self.vertex]);
        let (x, y) = map.xy(self.vertex);
        let by_lake =
            (0..25).filter_map(|k| map.offset(x, y, (k % 5 - 2, k / 5 - 2))).any(|near| hydrology.in_lake[near]);
        if by_lake || map.on_edge(x, y) {
            return old_m;
        }
        let cell_m = map.cell_m as f32;
        let from_bank_m = channels.bank(map.position_m(x, y)).distance_m.min(1e6) as f32;
        let free = smoothstep(cell_m, 2.5 * cell_m + 6.0, from_bank_m) * smoothstep(0.5, 2.0, old_m);
        let change_m = (self.wanted_m / self.say) as f32 - old_m;
        let eased_m = change_m / (1.0 + (change_m / DEEPEST_M) * (change_m / DEEPEST_M)).sqrt();
        (old_m + eased_m * self.strength * free).max(old_m.min(0.5))
    }
}

impl Works {
    fn new(job: &Job, atlas: &Atlas, height_m: &Grid<f32>) -> Result<Self> {
        let map = height_m.shape();
        let mut works = Works { list: Vec::new(), places: Grid::zeroed(map)? };
        // On a coarse map a road is far narrower than a cell, and levelling for it would only blunt the land.
        let resolved = smoothstep(32.0, 12.0, map.cell_m as f32);
        for road in atlas.roads.iter().filter(|_| resolved > 0.0) {
            works.add_road(job, road, resolved, height_m)?;
        }
        for town in &atlas.settlements {
            job.check()?;
            works.add_town(town, height_m);
        }
        Ok(works)
    }

    fn add(&mut self, vertex: usize, strength: f32, wanted_m: f32, say: f64) {
        if self.places[vertex] == 0 {
            self.list.push(Work { vertex, strength: 0.0, wanted_m: 0.0, say: 0.0 });
            self.places[vertex] = self.list.len() as u32;
        }
        let work = &mut self.list[self.places[vertex] as usize - 1];
        work.strength = work.strength.max(strength);
        work.wanted_m += f64::from(wanted_m) * say;
        work.say += say;
    }

    fn add_road(&mut self, job: &Job, road: &Road, strength: f32, height_m: &Grid<f32>) -> Result<()> {
        let map = height_m.shape();
        let bed_m = (road.width_m / 2.0).max(0.5 * map.cell_m);
        let verge_m = bed_m + (1.5 * map.cell_m).max(6.0);
        let profile_m = profile(road, height_m);
        for (pair, ends_m) in road.points_m.windows(2).zip(profile_m.windows(2)) {
            job.check()?;
            for (vertex, at_m) in vertices_near(map, pair[0], pair[1], verge_m) {
                let (part, squared_m2) = project(at_m - pair[0], pair[1] - pair[0]);
                let weight = smoothstep(verge_m as f32, bed_m as f32, squared_m2.sqrt() as f32);
                if weight > 0.0 {
                    // The nearest piece of road has nearly all the say, and two legs of a hairpin share the slope between.
                    let remoteness = 1.0 + squared_m2 / (bed_m * bed_m);
                    let say = f64::from(weight) / (remoteness * remoteness);
                    self.add(vertex, strength * weight, lerp(ends_m[0] as f32, ends_m[1] as f32, part as f32), say);
                }
            }
        }
        Ok(())
    }

    fn add_town(&mut self, town: &Settlement, height_m: &Grid<f32>) {
        let (map, site_m) = (height_m.shape(), height_m.sample(town.at_m));
        let reach_m = 1.3 * town.radius_m;
        for (vertex, at_m) in vertices_near(map, town.at_m, town.at_m, reach_m) {
            let weight = smoothstep(1.0, 0.2, (at_m.distance(town.at_m) / reach_m) as f32);
            if weight > 0.0 {
                self.add(vertex, weight, lerp(site_m, height_m[vertex], TOWN_RELIEF), 4.0 * f64::from(weight));
            }
        }
    }

    fn measure<R: Copy + Send>(&self, job: &Job, measure: impl Fn(&Work) -> R + Sync) -> Result<Vec<R>> {
        Ok(job.each(self.list.chunks(1024), |works| Ok(Vec::from_iter(works.iter().map(&measure))))?.concat())
    }

    /// Sets each vertex as near to its wanted height as the old drainage allows.
    fn apply(&self, job: &Job, mut wanted_m: Vec<f32>, height_m: &mut Grid<f32>) -> Result<()> {
        let map = height_m.shape();
        let around = |vertex: usize| {
            let (x, y) = map.xy(vertex);
            NEIGHBOURS.into_iter().filter_map(move |step| Some((map.offset(x, y, step)?, step)))
        };
        let receiver = |vertex: usize| {
            let fall = |(other, step): (usize, (isize, isize))| {
                (
                    other,
                    f64::from(height_m[vertex] - height_m[other]) / DVec2::new(step.0 as f64, step.1 as f64).length(),
                )
            };
            around(vertex).map(fall).fold((vertex, 0.0), |best, other| if other.1 > best.1 { other } else { best }).0
        };
        let lowest_first = rising_order(self.list.iter().map(|work| height_m[work.vertex].max(0.0)));

        let bounds = |&Work { vertex, .. }: &Work| {
            let (old_m, mut ceiling_m) = (height_m[vertex], f32::MAX);
            for (other, _) in around(vertex) {
                // Level ground drains by whichever side is open, so no side of it may rise.
                let is_level = || height_m[other] == old_m && receiver(other) == other;
                let feeds = || self.places[other] == 0 && receiver(other) == vertex;
                if (old_m..ceiling_m).contains(&height_m[other]) && (is_level() || feeds()) {
                    ceiling_m = height_m[other];
                }
            }
            (receiver(vertex), ceiling_m)
        };
        let (receivers, mut ceilings_m): (Vec<usize>, Vec<f32>) = self.measure(job, bounds)?.into_iter().unzip();
        for &place in lowest_first.iter().rev() {
            job.check()?;
            let vertex = self.list[place].vertex;
            let old_m = height_m[vertex];
            if receivers[place] == vertex {
                wanted_m[place] = old_m;
            }
            // A bank that must stay as it is may not be lifted by the ground that it drains to.
            if wanted_m[place] == old_m {
                ceilings_m[place] = old_m;
            }
            if let Some(below) = self.places[receivers[place]].checked_sub(1) {
                ceilings_m[below as usize] = ceilings_m[below as usize].min(ceilings_m[place]);
            }
        }
        for place in lowest_first {
            height_m[self.list[place].vertex] = wanted_m[place].min(ceilings_m[place]).max(height_m[receivers[place]]);
        }
        Ok(())
    }
}

/// The ground under each of a road's points, evened out along it.
fn profile(road: &Road, height_m: &Grid<f32>) -> Vec<f64> {
    let mut profile_m: Vec<f64> = road.points_m.iter().map(|&at_m| height_m.sample(at_m).into()).collect();
    let steps = PROFILE_M * (profile_m.len() - 1) as f64 / road.length_m().max(1.0);
    even_out(&mut profile_m, ((2.0 * steps * steps) as usize).min(200));
    profile_m
}
