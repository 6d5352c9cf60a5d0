//! The land in one window of one level.

use landforge_grid::{Job, Patch, Window};

use super::line::Line;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Tile {
    /// What valleys have been cut into: rock, with its cover of soil.
    pub hill_m: Patch,
    /// The top of loose sediment: floors, fans, scree and beaches. It carries on smoothly under the hills.
    ///
    /// The two are enlarged apart, so the foot of each slope stays crisp on any level.
    pub fill_m: Patch,
    /// The slope of the hillside as a whole, without what is smaller than a few metres.
    pub steepness: Patch,
    /// The channels whose middles lie in the window.
    pub lines: Vec<Line>,
}

impl Tile {
    pub fn empty(window: Window) -> Tile {
        let zero = || Patch::filled(window, 0.0);
        Tile { hill_m: zero(), fill_m: zero(), steepness: zero(), lines: Vec::new() }
    }

    pub fn window(&self) -> Window {
        self.hill_m.window()
    }

    /// The higher of the two surfaces.
    pub fn surface_m(&self, job: &Job) -> Patch {
        let hill_m = &self.hill_m[..];
        let fill_m = &self.fill_m[..];
        Patch::from_fn(job, self.window(), |i| hill_m[i].max(fill_m[i]))
    }

    /// Takes over what `other` holds of this window.
    pub fn paste(&mut self, other: &Tile) {
        let window = self.window();
        self.hill_m.paste(&other.hill_m);
        self.fill_m.paste(&other.fill_m);
        self.steepness.paste(&other.steepness);
        self.lines.extend(lines_in(&other.lines, window));
    }

    pub fn cropped(&self, window: Window) -> Tile {
        let mut lines: Vec<Line> = lines_in(&self.lines, window).collect();
        lines.shrink_to_fit();
        Tile {
            hill_m: self.hill_m.cropped(window),
            fill_m: self.fill_m.cropped(window),
            steepness: self.steepness.cropped(window),
            lines,
        }
    }

    /// See [`Patch::extended`].
    pub fn extended(self, window: Window) -> Tile {
        let [hill_m, fill_m, steepness] =
            [self.hill_m, self.fill_m, self.steepness].map(|patch| patch.extended(window));
        Tile { hill_m, fill_m, steepness, lines: self.lines }
    }

    pub fn bytes(&self) -> usize {
        3 * size_of_val(&self.hill_m[..]) + size_of_val(&self.lines[..])
    }
}

fn lines_in(lines: &[Line], window: Window) -> impl Iterator<Item = Line> {
    lines.iter().filter(move |line| window.contains(window.nearest(line.middle_m()))).copied()
}

/// The slope by which a hillside's gullies and spurs are sized. Gentle land is cut more than its slope would give, since
/// it has had longer, and level ground not at all.
#[inline(always)]
pub(super) fn working_slope(slope: f32) -> f32 {
    const LIMITS: [f32; 2] = [0.15, 0.7];
    const FULLY_CUT_SLOPE: f32 = 0.08;
    slope.max(LIMITS[0] * (slope / FULLY_CUT_SLOPE).min(1.0)).min(LIMITS[1])
}

/// Of [`steepness`], in cells.
const STEEPNESS_REACH: usize = 3;

/// The tangent of the slope from one-sided differences, so that a crease or a crest does not pass for level ground.
fn steepness(job: &Job, height_m: &Patch) -> Patch {
    let per_span = 0.5 / height_m.window().cell_m as f32;
    let steps = [[0, 0], [-1, 0], [1, 0], [0, -1], [0, 1]];
    let slopes = height_m.stencil(
        job,
        steps,
        #[inline(always)]
        |[own, west, east, north, south]| {
            let across = (own - west).abs() + (own - east).abs();
            let down = (own - north).abs() + (own - south).abs();
            (across * across + down * down).sqrt() * per_span
        },
    );
    slopes.blurred(job, 2)
}

/// Of [`flanks`], in cells.
pub(crate) const FLANKS_REACH: usize = STEEPNESS_REACH + 4;

/// The slope of the steeper hillsides nearby, so that a crest and a valley's bottom have that of their flanks.
pub(crate) fn flanks(job: &Job, height_m: &Patch) -> Patch {
    const AROUND: [[i32; 2]; 9] = [[0, 0], [3, 0], [2, 2], [0, 3], [-2, 2], [-3, 0], [-2, -2], [0, -3], [2, -2]];
    /// How far it leans from the vertex's own slope to the steepest round it.
    const LEANING: f32 = 0.6;
    let leaning = steepness(job, height_m).stencil(
        job,
        AROUND,
        #[inline(always)]
        |around| {
            let mut steepest = around[0];
            for slope in &around[1..] {
                steepest = if *slope > steepest { *slope } else { steepest };
            }
            around[0] + LEANING * (steepest - around[0])
        },
    );
    leaning.blurred(job, 1)
}
