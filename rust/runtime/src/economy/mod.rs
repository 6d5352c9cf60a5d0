//! People, food, timber and land over time, as entities in an ECS.
//!
//! The economy moves in whole days and keeps the rest of the time for later, so how time is cut up changes nothing.
//! Goods are whole grams, land is whole square metres and people are whole people, so their sums are exact, and do not
//! depend on the order in which the ECS holds its entities.

mod events;
mod land;
mod people;
mod saved;
mod tasks;
mod towns;
mod trade;
mod works;

use std::collections::VecDeque;
use std::time::Duration;

pub use events::{Event, EventKind};
use hecs::Entity;
use land::Plot;
use landforge_grid::noise::Seed;
use landforge_grid::{Error, Result};
pub use landforge_model::atlas::DAYS_PER_YEAR;
use landforge_model::atlas::{Atlas, FOOD_G_DAY, HARVEST_G_M2_YR, Names, Use};
pub use people::Person;
pub use saved::Saved;
use serde::{Deserialize, Serialize};
pub use tasks::{Occupation, Order};
use towns::Seat;
pub use towns::Town;
use trade::Route;
use works::Work;

pub const DAY: Duration = Duration::from_secs(86_400);
const YEAR: f64 = DAYS_PER_YEAR as f64;
const MONTH: u32 = 30;
/// The clock stops here.
const LAST_DAY: u32 = 100_000 * DAYS_PER_YEAR;
/// A day counts as over this much early, so that seven sevenths of one make a whole one however they were rounded.
const GRACE: Duration = Duration::from_millis(1);

/// For fuel and repairs.
const TIMBER_G_DAY: u64 = 1000;
/// An amount of each good, in grams.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Goods<T = u64> {
    pub food_g: T,
    pub timber_g: T,
}

/// Sums over the whole world since the first day. What there was then counts as made, or born.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ledger {
    pub made: Goods<u128>,
    /// Eaten, burnt, built with or spoilt.
    pub used: Goods<u128>,
    pub carted: Goods<u128>,
    pub born: u64,
    pub died: u64,
    pub moved: u64,
}

impl Goods<u128> {
    fn add(&mut self, goods: Goods) {
        self.food_g += u128::from(goods.food_g);
        self.timber_g += u128::from(goods.timber_g);
    }
}

pub struct Economy {
    /// Towns, people, and the farms, woods and houses that hold land.
    entities: hecs::World,
    /// Those of one region after another.
    plots: Vec<Plot>,
    /// Where each region's plots start, and where the last one's end.
    first_plots: Vec<usize>,
    /// By settlement.
    seats: Vec<Seat>,
    /// The orders that each settlement has in hand, the oldest first.
    works: Vec<VecDeque<Work>>,
    routes: Vec<Route>,
    names: Names,
    /// The share of all people who have names.
    sampled: f64,
    chronicle: Chronicle,
}

/// What changes and is no entity.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Chronicle {
    seed: u64,
    elapsed: Duration,
    day: u32,
    ledger: Ledger,
    /// The latest, oldest first.
    events: VecDeque<Event>,
    events_so_far: u64,
    people_so_far: u64,
    works_so_far: u64,
}

impl Economy {
    /// The atlas's world on its first day. `seed` decides the weather and each person's fate.
    pub fn new(atlas: &Atlas, seed: u64) -> Self {
        let mut economy = Self::empty(atlas, seed);
        economy.settle_land();
        economy.found_towns(atlas);
        economy.name_first_people();
        economy
    }

    /// With what follows from the atlas alone.
    fn empty(atlas: &Atlas, seed: u64) -> Self {
        let people: f64 = atlas.settlements.iter().map(|town| f64::from(town.population)).sum();
        let regions = atlas.regions.all();
        let plots: Vec<Plot> = (0..).zip(regions).flat_map(Plot::all_of).collect();
        Self {
            entities: hecs::World::new(),
            first_plots: (0..=regions.len() as u32).map(|id| plots.partition_point(|plot| plot.region < id)).collect(),
            seats: Seat::all(atlas, &plots),
            plots,
            works: vec![VecDeque::new(); atlas.settlements.len()],
            routes: atlas.links.iter().map(Route::new).collect(),
            names: atlas.names.clone(),
            sampled: (people::SAMPLE / people.max(1.0)).min(0.25),
            chronicle: Chronicle {
                seed,
                elapsed: Duration::ZERO,
                day: 0,
                ledger: Ledger::default(),
                events: VecDeque::new(),
                events_so_far: 0,
                people_so_far: 0,
                works_so_far: 0,
            },
        }
    }

    /// Lets time pass.
    pub fn advance(&mut self, time: Duration) -> Result<()> {
        let elapsed = self.chronicle.elapsed.saturating_add(time);
        if elapsed > DAY * LAST_DAY {
            return Err(Error::Invalid(format!(
                "an economy cannot run for more than {} years",
                LAST_DAY / DAYS_PER_YEAR
            )));
        }
        self.chronicle.elapsed = elapsed;
        while self.chronicle.day < whole_days(elapsed) {
            self.live_a_day();
            self.chronicle.day += 1;
        }
        Ok(())
    }

    fn live_a_day(&mut self) {
        self.produce_and_consume();
        self.trade_and_migrate();
        self.count_births_and_deaths();
        self.work_on_orders();
        self.tend_land();
        if self.chronicle.day.is_multiple_of(MONTH) {
            self.come_of_age();
        }
    }

    /// Since the first day began. It is never less than the days that were lived.
    pub fn elapsed(&self) -> Duration {
        self.chronicle.elapsed.max(DAY * self.chronicle.day)
    }

    pub fn ledger(&self) -> Ledger {
        self.chronicle.ledger
    }

    /// In the order of the atlas's settlements.
    pub fn towns(&self) -> impl ExactSizeIterator<Item = Town> {
        self.seats.iter().map(|seat| self.read(seat.town))
    }

    /// Square metres of each [`Use`], in the order of the atlas's regions.
    pub fn land_m2(&self) -> impl ExactSizeIterator<Item = [u64; Use::ALL.len()]> {
        (0..self.regions()).map(|region| self.land_of(region))
    }

    pub fn land_of_m2(&self, region: usize) -> Option<[u64; Use::ALL.len()]> {
        (region < self.regions()).then(|| self.land_of(region))
    }

    /// The named people who are alive, by settlement.
    pub fn people(&self) -> impl Iterator<Item = Person> {
        self.seats.iter().flat_map(|seat| &seat.residents).map(|&person| self.read(person))
    }

    /// Of the living or the dead.
    pub fn name_of(&self, person: u64) -> String {
        self.names.person(person)
    }

    /// The latest events, oldest first. Their numbers run on without a gap.
    pub fn events(&self) -> &VecDeque<Event> {
        &self.chronicle.events
    }

    fn regions(&self) -> usize {
        self.first_plots.len() - 1
    }

    /// A source of random numbers for one purpose on this day.
    fn chance(&self, purpose: &str) -> Seed {
        Seed::new(self.chronicle.seed).named(purpose).nth(self.chronicle.day.into())
    }

    fn read<T: hecs::Component + Copy>(&self, entity: Entity) -> T {
        *self.entities.get::<&T>(entity).expect("the economy lists only living entities")
    }

    fn write<T: hecs::Component>(&mut self, entity: Entity) -> &mut T {
        self.entities.query_one_mut::<&mut T>(entity).expect("the economy lists only living entities")
    }

    fn town(&mut self, settlement: usize) -> &mut Town {
        self.write(self.seats[settlement].town)
    }

    fn remove(&mut self, entity: Entity) {
        self.entities.despawn(entity).expect("the economy lists only living entities");
    }
}

fn whole_days(elapsed: Duration) -> u32 {
    (elapsed.saturating_add(GRACE).as_secs() / DAY.as_secs()) as u32
}

/// A whole number whose mean is `expected`.
fn rounded_by_chance(expected: f64, chance: Seed) -> u32 {
    (expected + chance.unit()) as u32
}
