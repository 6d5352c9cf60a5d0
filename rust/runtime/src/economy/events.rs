//! What has happened, for a game to tell its player.

use landforge_model::atlas::SettlementKind;
use serde::{Deserialize, Serialize};

use super::{Economy, Occupation, Order};

/// Older events are forgotten.
pub(super) const EVENTS_KEPT: usize = 4096;
/// Less would read as 0.0 ha.
const SMALLEST_TOLD_M2: u64 = 500;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// Counted from 0.
    pub number: u64,
    pub day: u32,
    pub settlement: u32,
    pub kind: EventKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum EventKind {
    Born {
        person: u64,
    },
    BeganWork {
        person: u64,
        occupation: Occupation,
    },
    Moved {
        person: u64,
        from: u32,
    },
    Died {
        person: u64,
        age_years: u32,
    },
    Grew {
        into: SettlementKind,
    },
    Shrank {
        into: SettlementKind,
    },
    /// The food ran out, for the first time in a year or more.
    Famine,
    /// `done_m2` is less than was ordered if the land ran out.
    OrderDone {
        order: Order,
        region: u32,
        done_m2: u64,
    },
}

impl Economy {
    pub(super) fn record(&mut self, settlement: usize, kind: EventKind) {
        let chronicle = &mut self.chronicle;
        if chronicle.events.len() >= EVENTS_KEPT {
            chronicle.events.pop_front();
        }
        let (number, day) = (chronicle.events_so_far, chronicle.day);
        chronicle.events.push_back(Event { number, day, settlement: settlement as u32, kind });
        chronicle.events_so_far += 1;
    }

    /// One of this economy's events as an English sentence.
    pub fn describe(&self, event: &Event) -> String {
        let place = |settlement: u32| self.seats.get(settlement as usize).map_or("", |seat| &seat.name);
        let here = place(event.settlement);
        match event.kind {
            EventKind::Born { person } => format!("{} was born in {here}.", self.name_of(person)),
            EventKind::BeganWork { person, occupation } => {
                format!("{} began work as a {} in {here}.", self.name_of(person), occupation.name())
            }
            EventKind::Moved { person, from } => {
                format!("{} moved from {} to {here}.", self.name_of(person), place(from))
            }
            EventKind::Died { person, age_years } => {
                format!("{} died in {here}, aged {age_years}.", self.name_of(person))
            }
            EventKind::Grew { into } => format!("{here} grew into a {}.", into.name()),
            EventKind::Shrank { into } => format!("{here} shrank to a {}.", into.name()),
            EventKind::Famine => format!("The food ran out in {here}."),
            EventKind::OrderDone { order, done_m2, .. } if done_m2 < SMALLEST_TOLD_M2 => match order {
                Order::FoundFarm => format!("The people of {here} cleared next to no farmland."),
                Order::FellWood => format!("The people of {here} felled next to no woodland."),
            },
            EventKind::OrderDone { order, done_m2, .. } => {
                let (did, what) = match order {
                    Order::FoundFarm => ("cleared", "of new farmland"),
                    Order::FellWood => ("felled", "of woodland"),
                };
                format!("The people of {here} {did} {:.1} ha {what}.", done_m2 as f64 / 1e4)
            }
        }
    }
}
