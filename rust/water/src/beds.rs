//! Cuts each river's bed and shapes its banks.
//!
//! In section a channel has a level floor, and shelves up to the waterline. Outside a bend stands a steep cut bank, and
//! inside lies a low bar of gravel. The floor takes in all four corners of every cell that the centre line crosses, so
//! the ground under that line is under water, however a game interpolates it.

use glam::{IVec2, Vec2};
use landforge_grid::math::{exp2, floor, higher, lerp, lower, smoothstep};
use landforge_grid::{Beside, Job, Patch, RUN, Run, Stroke, Window};
use landforge_model::water::{RiverPoint, SHELF_CELLS, between};

use crate::waterways::{BANK_CELLS, Bend, Piece, Waterways};
use crate::wetting::Wetting;

/// Of [`cut`], in cells.
pub const REACH: usize = 1;

/// Rise over run.
const CUT_BANK_SLOPE: f32 = 1.3;
const STRAIGHT_BANK_SLOPE: f32 = 0.55;
const BAR_SLOPE: f32 = 0.05;
/// A bar is up to this many of the river's widths wide.
const BAR_WIDTHS: f32 = 1.0;
/// Rivers steeper than the first of these move gravel, and from the second spread it along both banks.
const GRAVEL_GRADES: [f32; 2] = [0.004, 0.02];
/// The most of a channel's width that uneven banks take.
const RAGGEDNESS: f32 = 0.45;
/// A straight river too swings from bank to bank, as if it bent by this share of its tightest bend.
const LEAN: f32 = 0.4;
/// Several steps of a 16-bit height on any usual map.
const SHALLOWEST_M: f32 = 0.25;
/// Fall over run on the far side of a levee.
const LEVEE_SLOPE: f32 = 0.25;

/// A torrent steeper than the first of these leaves no gravel, and one gentler than the second leaves all of it.
const TORRENT_GRADES: [f32; 2] = [0.12, 0.05];
/// A pool under a cut bank is deeper by this share.
const POOL_DEEPENING: f32 = 0.6;
/// The share of a channel's width that a bar takes.
const BAR_NARROWING: f32 = 0.25;
/// A bank's slope varies by about this many doublings.
const BANK_DOUBLINGS: f32 = 0.75;
/// A levee stands this share of the river's depth above the water.
const LEVEE_FREEBOARD: f32 = 0.15;
/// The lengths over which a bank's unevenness changes, and the side that a river leans to.
const UNEVENNESS_M: f64 = 16.0;
const LEAN_M: f64 = 38.0;

pub(crate) fn bank_reach_m(point: &RiverPoint) -> f32 {
    (0.5 + BAR_WIDTHS + 0.3) * point.width_m + 5.0
}

/// One vertex before any bed is cut.
#[derive(Clone, Copy)]
struct Vertex {
    ground_m: f32,
    /// Noise with a deviation of 1, which changes along one bank.
    unevenness: f32,
    /// Noise with a deviation of 1, which changes from reach to reach.
    lean: f32,
}

/// What one piece of a river asks of one vertex.
struct Claim {
    /// How far the bank is cut down.
    cut_m: f32,
    /// From the waterline, and so negative under water.
    beyond_m: f32,
    /// The height of the bed, if the vertex is under water.
    bed_m: f32,
    /// How far the ground must rise to hold the water in.
    levee_m: f32,
    gravel: f32,
}

/// What the rivers ask of each vertex.
struct Claims {
    /// The deepest of any piece.
    cuts_m: Patch,
    /// The lowest bed of the rivers before the last that came by.
    earlier_beds_m: Patch,
    /// That last river, the distance to its centre line, and its bed.
    rivers: Patch<u32>,
    distances_m: Patch,
    beds_m: Patch,
    /// Of the piece with the nearest waterline.
    beyond_m: Patch,
    levees_m: Patch,
    gravel: Patch,
}

/// A piece of a river, in values that a vector loop can hold.
struct Section {
    points: [RiverPoint; 2],
    bends: [Bend; 2],
    along_m: Vec2,
    cell_m: f32,
    /// It changes nothing further than this from its centre line.
    reach_m: f32,
}

impl Section {
    fn of(piece: &Piece, cell_m: f32) -> Section {
        Section {
            points: piece.points.map(|point| *point),
            bends: piece.bends.map(|bend| *bend),
            along_m: (piece.ends_m[1] - piece.ends_m[0]).as_vec2(),
            cell_m,
            reach_m: bank_reach_m(piece.points[0]).min(bank_reach_m(piece.points[1])) + BANK_CELLS * cell_m,
        }
    }

    #[inline(always)]
    fn claim(&self, beside: Beside, vertex: Vertex) -> Claim {
        let Vertex { ground_m, unevenness, lean } = vertex;
        let Section { bends: [upper, below], along_m, cell_m, reach_m, .. } = *self;
        let point = between(&self.points[0], &self.points[1], beside.part);
        let side = along_m.perp_dot(beside.offset_m) / (along_m.length_squared().sqrt() * beside.distance_m + 1e-6);
        let inward = side * (lerp(upper.turn, below.turn, beside.part) + LEAN * lean);
        let stony = smoothstep(GRAVEL_GRADES[0], GRAVEL_GRADES[1], upper.grade)
            * smoothstep(TORRENT_GRADES[0], TORRENT_GRADES[1], upper.grade);
        let bar = smoothstep(0.0, 0.9, inward + 0.35 * stony + (0.08 + 0.25 * stony) * unevenness);

        // Banks only ever narrow the channel, so the water's surface always meets them.
        let floor_m = higher(cell_m * upper.corners.max(below.corners), 0.1 * point.width_m);
        let narrowing = RAGGEDNESS * smoothstep(-1.5, 2.0, unevenness) + BAR_NARROWING * bar;
        let waterline_m = higher(floor_m + SHELF_CELLS as f32 * cell_m, 0.5 * point.width_m * (1.0 - narrowing));
        let beyond_m = beside.distance_m - waterline_m;
        let held = smoothstep(reach_m, lerp(waterline_m, reach_m, 0.55), beside.distance_m);

        let shelf = 1.0 - lower(beyond_m / (floor_m - waterline_m), 1.0);
        // Pools lie against the cut bank.
        let pool = 1.0
            + POOL_DEEPENING * smoothstep(0.0, -0.8, inward) * smoothstep(0.0, floor_m, beside.distance_m - floor_m);
        // A channel that the cells have made wider than its river is shallower to match.
        let widening = higher(2.0 * floor_m / point.width_m, 1.0);
        let scoured = 0.75 + 0.3 * unevenness.clamp(-2.0, 2.0) * smoothstep(0.0, 0.03, upper.grade);
        let depth_m = higher(point.depth_m * pool * scoured / widening, SHALLOWEST_M);

        let bar_m = bar * BAR_WIDTHS * point.width_m;
        let crest_m = point.surface_m + LEVEE_FREEBOARD * point.depth_m * lower(beyond_m / cell_m, 1.0);
        // Banks slump in places and stand in others.
        let steep = lerp(STRAIGHT_BANK_SLOPE, CUT_BANK_SLOPE, smoothstep(0.0, -0.6, inward))
            * exp2(BANK_DOUBLINGS * unevenness.clamp(-2.0, 1.5));
        let dry_m = higher(beyond_m, 0.0);
        let bank_m = point.surface_m + BAR_SLOPE.max(upper.grade) * dry_m + steep * higher(dry_m - bar_m, 0.0);
        Claim {
            cut_m: (ground_m - bank_m) * held,
            beyond_m,
            bed_m: point.surface_m - depth_m * (1.0 - shelf * shelf),
            levee_m: (crest_m - LEVEE_SLOPE * higher(beyond_m - 2.0 * cell_m, 0.0) - ground_m) * held,
            gravel: smoothstep(0.6 * cell_m, -0.6 * cell_m, beyond_m - bar_m)
                * held
                * lower(point.width_m / cell_m, 1.0),
        }
    }
}

impl Claims {
    fn none(window: Window) -> Claims {
        let zero = || Patch::filled(window, 0.0);
        let far = || Patch::filled(window, f32::INFINITY);
        Claims {
            cuts_m: zero(),
            earlier_beds_m: far(),
            rivers: Patch::filled(window, 0),
            distances_m: far(),
            beds_m: far(),
            beyond_m: far(),
            levees_m: zero(),
            gravel: zero(),
        }
    }

    /// Adds what a section of a river asks of a run. It has no branches, so that it is done as one vector.
    #[inline(always)]
    fn add(&mut self, run: Run, river: u32, section: &Section, vertex: impl Fn(usize) -> Vertex) {
        let mut cuts_m = run.read(&self.cuts_m);
        let mut earlier_beds_m = run.read(&self.earlier_beds_m);
        let mut rivers = run.read(&self.rivers);
        let mut distances_m = run.read(&self.distances_m);
        let mut beds_m = run.read(&self.beds_m);
        let mut beyond_m = run.read(&self.beyond_m);
        let mut levees_m = run.read(&self.levees_m);
        let mut gravel = run.read(&self.gravel);
        for lane in 0..RUN {
            let beside = run.at(lane);
            let claim = section.claim(beside, vertex(lane));
            let is_reached = beside.distance_m < section.reach_m;
            cuts_m[lane] = select(is_reached, higher(claim.cut_m, cuts_m[lane]), cuts_m[lane]);

            let is_new_river = is_reached & (rivers[lane] != river);
            earlier_beds_m[lane] =
                select(is_new_river, lower(beds_m[lane], earlier_beds_m[lane]), earlier_beds_m[lane]);
            rivers[lane] = select(is_new_river, river, rivers[lane]);
            let distance_m = select(is_new_river, f32::INFINITY, distances_m[lane]);
            let bed_m = select(is_new_river, f32::INFINITY, beds_m[lane]);
            let is_its_bed = is_reached & (claim.beyond_m < 0.0) & (beside.distance_m < distance_m);
            distances_m[lane] = select(is_its_bed, beside.distance_m, distance_m);
            beds_m[lane] = select(is_its_bed, claim.bed_m, bed_m);

            let is_its_bank = is_reached & (claim.beyond_m < beyond_m[lane]);
            beyond_m[lane] = select(is_its_bank, claim.beyond_m, beyond_m[lane]);
            levees_m[lane] = select(is_its_bank, claim.levee_m, levees_m[lane]);
            gravel[lane] = select(is_its_bank, claim.gravel, gravel[lane]);
        }
        run.write(&mut self.cuts_m, cuts_m);
        run.write(&mut self.earlier_beds_m, earlier_beds_m);
        run.write(&mut self.rivers, rivers);
        run.write(&mut self.distances_m, distances_m);
        run.write(&mut self.beds_m, beds_m);
        run.write(&mut self.beyond_m, beyond_m);
        run.write(&mut self.levees_m, levees_m);
        run.write(&mut self.gravel, gravel);
    }
}

#[inline(always)]
fn select<T>(condition: bool, if_so: T, if_not: T) -> T {
    if condition { if_so } else { if_not }
}

/// Cuts the beds, and raises levees where a bank is too low.
pub(crate) fn cut(job: &Job, waterways: &Waterways, wetting: &mut Wetting, height_m: &mut Patch) {
    let window = height_m.window();
    let pieces: Vec<Piece> = waterways.pieces(window, 1).collect();
    if pieces.is_empty() {
        return;
    }
    let unevenness = waterways.noise(job, "banks", UNEVENNESS_M, 5, window);
    let leans = waterways.noise(job, "leans", LEAN_M, 1, window);
    let mut claims = Claims::none(window);
    job.vectorised(
        #[inline(always)]
        || {
            for piece in &pieces {
                let section = Section::of(piece, window.cell_m as f32);
                let Some(stroke) = Stroke::new(window, piece.ends_m, section.reach_m) else { continue };
                stroke.each_run(
                    #[inline(always)]
                    |run| {
                        let ground_m = run.read(height_m);
                        let unevenness = run.read(&unevenness);
                        let leans = run.read(&leans);
                        let vertex = |lane: usize| Vertex {
                            ground_m: ground_m[lane],
                            unevenness: unevenness[lane],
                            lean: leans[lane],
                        };
                        claims.add(run, piece.river as u32, &section, vertex);
                    },
                );
            }
        },
    );
    for index in (0..window.cells()).filter(|&index| claims.beyond_m[index].is_finite()) {
        let ground_m = height_m[index];
        let bed_m = claims.beds_m[index].min(claims.earlier_beds_m[index]);
        let levee_m = claims.levees_m[index];
        let bank_m = ground_m + if levee_m > 0.0 { levee_m } else { -claims.cuts_m[index] };
        let wanted_m = if bed_m.is_finite() { bed_m } else { bank_m };
        let is_open_water = wetting.in_sea[index] || wetting.in_lake[index];
        height_m[index] = if is_open_water { wanted_m.min(ground_m) } else { wanted_m };
        wetting.gravel[index] = if is_open_water { 0.0 } else { claims.gravel[index] };
    }
    uncover(&pieces, height_m);
}

/// At the foot of a steep reach, a cell's straight faces can pass over the water. This eases that cell towards its
/// lowest corner, which makes no hollow.
fn uncover(pieces: &[Piece], height_m: &mut Patch) {
    const STEPS_PER_CELL: f64 = 3.0;
    let window = height_m.window();
    let before_m = height_m.clone();
    for piece in pieces {
        let steps =
            (STEPS_PER_CELL * piece.points[0].at_m.distance(piece.points[1].at_m) / window.cell_m).ceil().max(1.0);
        for along in (0..steps as usize).map(|step| step as f64 / steps) {
            let at = piece.ends_m[0].lerp(piece.ends_m[1], along) / window.cell_m;
            let corner = at.map(floor).as_ivec2();
            if !(window.contains(corner) && window.contains(corner + 1)) {
                continue;
            }
            let corners = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| window.index(corner + step));
            let [nw, ne, sw, se] = corners.map(|index| before_m[index]);
            let part = (at - corner.as_dvec2()).as_vec2();
            // The higher of the two ways in which the cell can fold.
            let twist = nw - ne - sw + se;
            let folded = (twist * part.min_element()).max(twist * (part.element_sum() - 1.0).max(0.0));
            let ground_m = nw + (ne - nw) * part.x + (sw - nw) * part.y + folded;
            let point = between(piece.points[0], piece.points[1], along as f32);
            let lowest_m = nw.min(ne).min(sw).min(se);
            let wanted_m = point.surface_m - 0.5 * SHALLOWEST_M;
            if ground_m > wanted_m.max(lowest_m) {
                let kept = (wanted_m - lowest_m).max(0.0) / (ground_m - lowest_m);
                corners
                    .into_iter()
                    .for_each(|index| height_m[index] = height_m[index].min(lerp(lowest_m, before_m[index], kept)));
            }
        }
    }
}

/// Adds the share of each cell that a river covers: its outline, anti-aliased, less what of `ground_m` stands out of it.
pub(crate) fn cover(waterways: &Waterways, window: Window, ground_m: Option<&Patch>, cover: &mut Patch) {
    let cell_m = window.cell_m as f32;
    for piece in waterways.pieces(window, 1) {
        let reach_m = 0.5 * piece.points[0].width_m.max(piece.points[1].width_m) + cell_m;
        let Some(stroke) = Stroke::new(window, piece.ends_m, reach_m) else { continue };
        for span in stroke.spans() {
            for (x, index) in span.indices.clone().enumerate() {
                let beside = span.at(x);
                // The part of a tent filter, a cell to each side, that lies over the river.
                let below = |edge_m: f32| {
                    let cells = ((edge_m - beside.distance_m) / cell_m).clamp(-1.0, 1.0);
                    cells - 0.5 * cells * cells.abs()
                };
                let point = between(piece.points[0], piece.points[1], beside.part);
                let wet = ground_m.map_or(1.0, |ground_m| smoothstep(0.1, -0.1, ground_m[index] - point.surface_m));
                cover[index] = cover[index].max(wet * (below(0.5 * point.width_m) - below(-0.5 * point.width_m)));
            }
        }
    }
}
