//! What a stored atlas must satisfy, so that no later call can index out of range or meet a number that is none.

use super::Atlas;
use super::bounds::{is_length, is_place};

impl Atlas {
    pub fn damaged_part(&self) -> Option<&'static str> {
        let is_settlement = |id: u32| (id as usize) < self.settlements.len();
        let settlements = self.settlements.iter().all(|town| {
            is_place(town.at_m) && is_length(town.radius_m) && (town.region as usize) < self.regions.all().len()
        });
        let roads = self.roads.iter().all(|road| {
            let is_stretch = |first: u32, last: u32| first < last && (last as usize) < road.points_m.len();
            road.points_m.len() > 1
                && road.points_m.iter().all(|&point| is_place(point))
                && is_length(road.width_m)
                && road.between.into_iter().all(|id| id == super::OFF_THE_MAP || is_settlement(id))
                && road.bridges.iter().all(|bridge| is_stretch(bridge.first, bridge.last))
                && road.tunnels.iter().all(|tunnel| is_stretch(tunnel.first, tunnel.last))
        });
        let links = self.links.iter().all(|link| {
            link.between[0] != link.between[1]
                && link.between.into_iter().all(is_settlement)
                && is_length(link.length_m)
        });
        let parts = [
            ("regions", self.regions.is_sound(self.settlements.len())),
            ("settlements", settlements),
            ("roads", roads && links),
            ("peaks", self.peaks.iter().all(|peak| is_place(peak.at_m))),
        ];
        parts.into_iter().find(|(_, sound)| !sound).map(|(part, _)| part)
    }
}
