//! Turns a path of vertices into a smooth line that winds as far as its valley allows.
//!
//! Bends migrate outward at a rate set by the curvature upstream of them (Howard and Knutson 1984), so they grow, lean
//! and press against the valley's sides as real ones do. Necks that close are cut off.

use glam::DVec2;
use landforge_grid::Shape;
use landforge_grid::math::{floor, smoothstep};
use landforge_grid::noise::Seed;
use landforge_grid::polyline::smooth;
use landforge_grid::polyline::{even_places, heading};

use super::grain::grain_m;
use super::land::Land;

/// Between nodes, in river widths. A bend and its opposite come to span about 14 nodes.
const SPACING: f64 = 0.8;
/// A narrower river winds as if it were this wide, in [grains](super::grain_m).
const LEAST_WIDTH_GRAINS: f64 = 1.3;
/// The share of a bend's pull that is still felt one node downstream.
const MEMORY: f64 = 0.65;
/// Node spacings moved in a step, for each radian of pull. Above 0.9 the line would be unstable.
const RATE: f64 = 0.7;
const MOST_STEPS: f64 = 60.0;
/// How far the short turns that are added last move a node, in node spacings.
const KINK: f64 = 0.75;

/// The weight of the curvature upstream, against 1 for a node's own.
const UPSTREAM_WEIGHT: f64 = 2.5;
/// A river steeper than the first of these does not migrate, and one gentler than the second does so freely.
const MOBILE_GRADES: [f32; 2] = [0.05, 0.01];
/// The banks' softness and the size of the bends change over about this many nodes.
const SOFTNESS_NODES: f64 = 34.0;
const BEND_SIZE_NODES: f64 = 29.0;
/// A river can wear away a terrace of this height, and this share of its width more.
const LEAST_BLUFF_M: f64 = 1.2;
const BLUFF_SHARE: f64 = 0.2;
/// A neck narrower than the first of these is always cut, and one narrower than the second if its ground is low. In
/// node spacings.
const TOUCHING_GAP: f64 = 1.2;
const NECK_GAP: f64 = 2.4;

/// A place on a river's way down.
#[derive(Debug, Clone, Copy)]
pub struct Station {
    pub at_m: DVec2,
    /// The lowest ground across the valley.
    pub floor_m: f64,
    pub width_m: f64,
    pub discharge_m3_s: f64,
    /// How far along the path of vertices it is, as an index.
    pub step: f64,
}

impl Station {
    fn towards(&self, next: &Self, part: f64) -> Self {
        let mix = |from: f64, to: f64| from + (to - from) * part;
        Self {
            at_m: self.at_m.lerp(next.at_m, part),
            floor_m: mix(self.floor_m, next.floor_m),
            width_m: mix(self.width_m, next.width_m),
            discharge_m3_s: mix(self.discharge_m3_s, next.discharge_m3_s),
            step: mix(self.step, next.step),
        }
    }
}

#[derive(Clone, Copy)]
struct Node {
    at_m: DVec2,
    /// The place on the valley's axis that it is abreast of, as an index.
    along: f64,
}

/// A station on the smoothed path, which is the valley's axis.
struct Section {
    station: Station,
    downstream: DVec2,
    spacing_m: f64,
    /// From 0 in a torrent to 1 on a plain.
    mobility: f64,
    /// How high a terrace the river can wear away.
    bluff_m: f64,
}

struct Valley<'a> {
    land: &'a Land<'a>,
    axis: Vec<Section>,
}

/// The river's line along a path of two or more stations, whose ends it keeps. `amount` is from 0 to 1.
pub fn wind(land: &Land, path: &[Station], amount: f64, seed: Seed) -> Vec<Station> {
    let valley = Valley::new(land, path, seed);
    let on_axis = |(i, section): (usize, &Section)| Node { at_m: section.station.at_m, along: i as f64 };
    let mut nodes: Vec<Node> = valley.axis.iter().enumerate().map(on_axis).collect();

    // Small random bends, from which the meanders grow. They also break up straight runs left by the grid.
    for _ in 0..3 {
        valley.shift(&mut nodes, |i, _| {
            let wave = |name: u64, nodes: f64| wander(seed.nth(name), i as f64 / nodes);
            (0.15 + 0.3 * amount) * (wave(0, 5.5) + 1.2 * wave(1, 13.0) + 2.0 * wave(6, 31.0))
        });
    }
    let can_wind = valley.axis.iter().any(|section| section.mobility > 0.05);
    for step in 0..if can_wind { (amount * MOST_STEPS) as usize } else { 0 } {
        let mut remembered = 0.0;
        let mut pull = |three: &[Node]| {
            let [before, after] = [0, 1].map(|k| (three[k + 1].at_m - three[k].at_m).normalize_or_zero());
            let turn = before.perp_dot(after);
            remembered += (1.0 - MEMORY) * (turn - remembered);
            RATE * (turn - UPSTREAM_WEIGHT * remembered)
        };
        let pulls: Vec<f64> = nodes.windows(3).map(&mut pull).collect();
        valley.shift(&mut nodes, |i, section| pulls[i - 1] * section.mobility);
        if step % 6 == 5 {
            valley.cut_off_loops(&mut nodes);
        }
        if step % 3 == 2 {
            nodes = valley.respaced(&nodes);
        }
    }
    valley.cut_off_loops(&mut nodes);
    // Boulders and spurs turn a torrent from side to side.
    valley.shift(&mut nodes, |i, section| {
        let roughness = (0.35 + wander(seed.nth(8), i as f64 / 11.0)).clamp(0.0, 1.0);
        KINK * roughness * (1.0 - 0.8 * section.mobility.min(1.0)) * wander(seed.nth(7), i as f64 / 1.6)
    });
    valley.rounded(nodes)
}

/// Takes the grid's corners out of a path, and lets it stray within its valley's cells. Its ends stay.
fn off_the_grid(land: &Land, path_m: &mut [DVec2], seed: Seed) {
    const STRAY_CELLS: f64 = 0.4;
    smooth(path_m, 1);
    let smooth_m = path_m.to_vec();
    for i in 1..smooth_m.len() - 1 {
        let stray = wander(seed.nth(4), i as f64 / 1.7) + wander(seed.nth(5), i as f64 / 4.3);
        let moved_m = smooth_m[i]
            + heading(&smooth_m, i, |&at_m| at_m).perp() * (STRAY_CELLS * stray * land.height_m.shape().cell_m);
        if land.is_dry(moved_m) && !land.is_fixed(moved_m) {
            path_m[i] = moved_m;
        }
    }
}

/// Cuts out any knot that a hairpin bend has left, and any lap of a planet that ends by crossing itself.
pub fn untangle(shape: Shape, course: &mut Vec<Station>) {
    let stride_m = course.windows(2).map(|pair| pair[0].at_m.distance(pair[1].at_m)).fold(1e-9, f64::max);
    let parts = |a: DVec2, b: DVec2, c: DVec2, d: DVec2| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < -1e-12;
    let mut i = 0;
    let mut j = 2;
    while i + 3 < course.len() {
        let own = course[i + 1].at_m - course[i].at_m;
        let start = shape.between_m(course[i].at_m, course[j].at_m);
        let end = start + course[j + 1].at_m - course[j].at_m;
        if parts(DVec2::ZERO, own, start, end) && parts(start, end, DVec2::ZERO, own) {
            let lap_m = course[j].at_m - course[i].at_m - start;
            course.drain(i + 1..=j);
            course[i + 1..].iter_mut().for_each(|station| station.at_m -= lap_m);
            j = course.len();
        }
        j += 1 + (start.abs().max_element() / stride_m - 3.0) as usize;
        if j + 1 >= course.len() {
            j = i + 3;
            i += 1;
        }
    }
}

/// Smooth noise from -1 to 1 along a line, with a new value at each whole number.
pub(crate) fn wander(seed: Seed, at: f64) -> f64 {
    let value = |knot: f64| seed.nth(knot as u64).between(-1.0, 1.0);
    let knot = floor(at);
    let part = f64::from(smoothstep(0.0, 1.0, (at - knot) as f32));
    value(knot) * (1.0 - part) + value(knot + 1.0) * part
}

impl<'a> Valley<'a> {
    fn new(land: &'a Land<'a>, path: &[Station], seed: Seed) -> Self {
        let least_m = LEAST_WIDTH_GRAINS * grain_m(land.height_m.shape());
        let spacing_m = |station: &Station| SPACING * station.width_m.max(least_m);
        let mut corners: Vec<DVec2> = path.iter().map(|station| station.at_m).collect();
        off_the_grid(land, &mut corners, seed);
        let path: Vec<Station> =
            path.iter().zip(&corners).map(|(station, &at_m)| Station { at_m, ..*station }).collect();
        let places = even_places(&corners, |i| spacing_m(&path[i]));
        let mut stations: Vec<Station> = places.map(|(i, part)| path[i].towards(&path[i + 1], part)).collect();
        let mut line: Vec<DVec2> = stations.iter().map(|station| station.at_m).collect();
        let mut widths: Vec<f64> = stations.iter().map(|station| station.width_m).collect();
        smooth(&mut line, 6);
        smooth(&mut widths, 12);
        for (i, station) in stations.iter_mut().enumerate() {
            station.at_m = line[i];
            station.width_m = widths[i];
        }
        let last = stations.len() - 1;
        let section = |(i, station): (usize, &Station)| {
            let from = i.saturating_sub(8);
            let to = (i + 8).min(last);
            let grade = (stations[from].floor_m - stations[to].floor_m) / ((to - from) as f64 * spacing_m(station));
            // Banks differ from reach to reach, and a brook that is narrower than its bends wears them slowly.
            let strength = 0.35 + 0.65 * (station.width_m / least_m).min(1.0);
            let softness = strength * (0.85 + 0.8 * wander(seed.nth(2), i as f64 / SOFTNESS_NODES)).clamp(0.0, 1.15);
            Section {
                station: *station,
                downstream: (line[to] - line[from]).normalize_or_zero(),
                spacing_m: spacing_m(station) * (1.55 + 0.8 * wander(seed.nth(3), i as f64 / BEND_SIZE_NODES)),
                mobility: softness * f64::from(smoothstep(MOBILE_GRADES[0], MOBILE_GRADES[1], grade as f32)),
                bluff_m: LEAST_BLUFF_M
                    + BLUFF_SHARE * station.width_m
                    + (0.03 + grade.min(0.2)) * land.height_m.shape().cell_m,
            }
        };
        Self { land, axis: stations.iter().enumerate().map(section).collect() }
    }

    fn section(&self, along: f64) -> &Section {
        &self.axis[((along + 0.5) as usize).min(self.axis.len() - 1)]
    }

    fn station(&self, node: &Node) -> Station {
        let i = (node.along as usize).min(self.axis.len() - 2);
        Station { at_m: node.at_m, ..self.axis[i].station.towards(&self.axis[i + 1].station, node.along - i as f64) }
    }

    /// How freely the river may take this ground, from 0 to 1.
    fn room(&self, section: &Section, at_m: DVec2) -> f64 {
        if !self.land.is_dry(at_m) || self.land.is_fixed(at_m) || self.land.is_fixed(section.station.at_m) {
            return 0.0;
        }
        if self.land.is_on_rim_above(at_m, section.station.floor_m) {
            return 0.0;
        }
        let rise_m = f64::from(self.land.height_m.sample(at_m)) - section.station.floor_m;
        // Lower ground is shunned more than higher, since the river would have to be carried over it.
        smoothstep(1.0, 0.3, (rise_m.max(-2.0 * rise_m) / section.bluff_m) as f32).into()
    }

    /// Moves each inner node sideways by `spacings(index, section)`, as far as there is room.
    fn shift(&self, nodes: &mut [Node], spacings: impl Fn(usize, &Section) -> f64) {
        let last = nodes.len() - 1;
        let mut before = nodes[0].at_m;
        for i in 1..last {
            let node = nodes[i];
            let section = self.section(nodes[i].along);
            let side = (nodes[i + 1].at_m - before).normalize_or_zero().perp();
            before = node.at_m;
            let wanted = spacings(i, section) * (i.min(last - i) as f64 / 4.0).min(1.0);
            if wanted == 0.0 {
                continue;
            }
            let probe_m = node.at_m + side * (section.spacing_m * (wanted + 0.6f64.copysign(wanted)));
            let move_m = side * (wanted * section.spacing_m * self.room(section, probe_m));
            let along = node.along + move_m.dot(section.downstream) / section.spacing_m;
            nodes[i] = Node { at_m: node.at_m + move_m, along: along.clamp(0.0, (self.axis.len() - 1) as f64) };
        }
    }

    /// Takes the short cut wherever the line comes back to itself across low ground, or touches itself.
    fn cut_off_loops(&self, nodes: &mut Vec<Node>) {
        let mut i = 0;
        while i + 8 < nodes.len() {
            let at_m = nodes[i].at_m;
            let section = self.section(nodes[i].along);
            let mut j = i + 8;
            while j < nodes.len() {
                let gap = at_m.distance(nodes[j].at_m) / section.spacing_m;
                if gap < TOUCHING_GAP || gap < NECK_GAP && self.room(section, at_m.midpoint(nodes[j].at_m)) > 0.3 {
                    nodes.drain(i + 1..j);
                    break;
                }
                // The line cannot come back in fewer nodes than this, even where they are twice as far apart.
                j += 1 + (0.5 * (gap - NECK_GAP)) as usize;
            }
            i += 1;
        }
    }

    fn respaced(&self, nodes: &[Node]) -> Vec<Node> {
        let line: Vec<DVec2> = nodes.iter().map(|node| node.at_m).collect();
        let node = |(i, part): (usize, f64)| {
            // A cubic, since chords would shrink the bends a little each time.
            let chord = line[i + 1] - line[i];
            let [from, to] = [i, i + 1].map(|k| heading(&line, k, |&at| at) * chord.length() - chord);
            let bulge = (from * (1.0 - part) - to * part) * (part * (1.0 - part));
            let along = nodes[i].along + (nodes[i + 1].along - nodes[i].along) * part;
            Node { at_m: line[i].lerp(line[i + 1], part) + bulge, along }
        };
        even_places(&line, |i| self.section(nodes[i].along).spacing_m).map(node).collect()
    }

    /// Points about a grain or a third of a width apart, with no corner left.
    fn rounded(&self, nodes: Vec<Node>) -> Vec<Station> {
        let nodes = self.respaced(&nodes);
        let mut line: Vec<DVec2> = nodes.iter().map(|node| node.at_m).collect();
        smooth(&mut line, 1);
        let cell_m = grain_m(self.land.height_m.shape());
        let places = even_places(&line, |i| (self.section(nodes[i].along).station.width_m / 3.0).max(0.75 * cell_m));
        let mut stations: Vec<Station> = places
            .map(|(i, part)| {
                let [from, to] = [i, i + 1].map(|k| self.station(&Node { at_m: line[k], ..nodes[k] }));
                from.towards(&to, part)
            })
            .collect();
        let mut line: Vec<DVec2> = stations.iter().map(|station| station.at_m).collect();
        smooth(&mut line, 2);
        stations.iter_mut().zip(line).for_each(|(station, at_m)| station.at_m = at_m);
        stations
    }
}
