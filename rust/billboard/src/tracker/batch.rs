//! [`Frame::icon`] for a block of contacts at a time.
//!
//! Each step is a loop without branches over arrays of one field, which the compiler turns into vector code.
//! Positions stay in double precision until the eye has been subtracted; the rest is single.

use std::f32::consts::{PI, TAU};

use glam::{DVec3, Mat3, Vec2, Vec3};

use super::Frame;
use super::approx::{atan2, max, min, sin_cos_deg_f32, sin_cos_deg_f64};
use super::frame::{flag, is_within, place_flags};
use super::memory::{Block, LANES, Lanes, Memory};
use crate::horizon::Cone;
use crate::space::{ON_AXIS_M, is_geodetic, on_ellipsoid};
use crate::{Contact, Icon, RotationMode, Surface};

/// Below this sine of the angle between a direction and the line of sight, single precision is not good for 10⁻⁴ rad.
const MIN_SINE: f32 = 8e-3;
/// A working flag: the rotation must be worked out again in double precision.
const REDO: u32 = 1 << 31;

pub(super) struct Pass<'a> {
    pub frame: &'a Frame,
    pub memory: &'a mut Memory,
    pub contacts: &'a [Contact],
    pub icons: &'a mut [Icon],
}

impl pulp::WithSimd for Pass<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) {
        let frame = *self.frame;
        let mut work: Work = bytemuck::Zeroable::zeroed();
        for (number, (contacts, icons)) in self.contacts.chunks(LANES).zip(self.icons.chunks_mut(LANES)).enumerate() {
            work.load(contacts);
            let past = self.memory.recall(number, contacts);
            work.locate(&frame);
            work.find_local_axes(&frame);
            work.carry(&frame, past);
            if frame.view.projection.perspective {
                work.test_horizon(&frame);
            } else {
                work.test_horizon_one_by_one(&frame);
            }
            work.place(&frame);
            work.rotate(&frame, past);
            work.redo_rotations(&frame, contacts, past);
            work.stabilise(&frame, past);
            work.store(icons);
        }
        self.memory.end_frame(self.contacts.len());
    }
}

/// A block on its way from contacts to icons. Vectors are in the planet's frame. Lanes beyond the last contact hold
/// stale values, whose results are dropped.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(64))]
struct Work {
    position: [Lanes<f64>; 3],
    reported_s: Lanes<f64>,
    velocity: [Lanes<f32>; 3],
    course_deg: Lanes<f32>,
    speed_m_s: Lanes<f32>,
    given: Lanes<u32>,

    planet: [Lanes<f64>; 3],
    point: [Lanes<f32>; 3],
    from_eye: [Lanes<f32>; 3],
    clip: [Lanes<f32>; 3],
    carry_s: Lanes<f32>,
    east: [Lanes<f32>; 2],
    up: [Lanes<f32>; 3],

    screen_px: [Lanes<f32>; 2],
    rotation_rad: Lanes<f32>,
    sky: Lanes<f32>,
    units_per_px: Lanes<f32>,
    distance_m: Lanes<f32>,
    edge_px: [Lanes<f32>; 2],
    arrow_rad: Lanes<f32>,
    flags: Lanes<u32>,
}

#[inline(always)]
fn get<T: Copy, V: From<[T; 3]>>(lanes: &[Lanes<T>; 3], lane: usize) -> V {
    [lanes[0][lane], lanes[1][lane], lanes[2][lane]].into()
}

#[inline(always)]
fn set<T: Copy>(lanes: &mut [Lanes<T>; 3], lane: usize, vector: impl Into<[T; 3]>) {
    [lanes[0][lane], lanes[1][lane], lanes[2][lane]] = vector.into();
}

/// Part by part, as a choice between whole vectors would become a branch.
#[inline(always)]
fn choose(first: bool, a: Vec3, b: Vec3) -> Vec3 {
    Vec3::new(if first { a.x } else { b.x }, if first { a.y } else { b.y }, if first { a.z } else { b.z })
}

/// With glam's own `length`, the square root would be a call.
#[inline(always)]
fn length(vector: Vec3) -> f32 {
    vector.length_squared().sqrt()
}

impl Work {
    #[inline(always)]
    fn load(&mut self, contacts: &[Contact]) {
        for (lane, contact) in contacts.iter().take(LANES).enumerate() {
            set(&mut self.position, lane, contact.position);
            set(&mut self.velocity, lane, contact.velocity);
            self.reported_s[lane] = contact.reported_s;
            self.course_deg[lane] = contact.course_deg;
            self.speed_m_s[lane] = contact.speed_m_s;
            self.given[lane] = contact.flags;
        }
    }

    #[inline(always)]
    fn locate(&mut self, frame: &Frame) {
        let view = &frame.view;
        for lane in 0..LANES {
            set(&mut self.planet, lane, view.to_planet(get(&self.position, lane)));
        }
        if self.given.iter().fold(0, |any, flags| any | flags) & Contact::GEODETIC != 0 {
            self.locate_geodetic(view.space.surface);
        }
        for lane in 0..LANES {
            let point: DVec3 = get(&self.planet, lane);
            set(&mut self.point, lane, point.as_vec3());
            set(&mut self.from_eye, lane, (point - view.eye).as_vec3());
            set(&mut self.clip, lane, view.clip(point).as_vec3());
            self.carry_s[lane] = frame.carry_s(self.reported_s[lane]) as f32;
        }
    }

    #[inline(always)]
    fn locate_geodetic(&mut self, surface: Surface) {
        let radii_m = if let Surface::Ellipsoid { radii_m } = surface { radii_m } else { DVec3::NAN };
        for lane in 0..LANES {
            let at: DVec3 = get(&self.position, lane);
            let height_m = if is_geodetic(at) { at.z } else { f64::NAN };
            let point = on_ellipsoid(radii_m, sin_cos_deg_f64(at.x), sin_cos_deg_f64(at.y), height_m);
            let geodetic = self.given[lane] & Contact::GEODETIC != 0;
            let other: DVec3 = get(&self.planet, lane);
            let part = |axis: usize| if geodetic { point[axis] } else { other[axis] };
            set(&mut self.planet, lane, [part(0), part(1), part(2)]);
        }
    }

    #[inline(always)]
    fn find_local_axes(&mut self, frame: &Frame) {
        let Surface::Ellipsoid { radii_m } = frame.view.space.surface else {
            (self.east[0], self.up[2]) = ([1.0; LANES], [1.0; LANES]);
            return;
        };
        let stretch = (radii_m.x * radii_m.x / (radii_m * radii_m)).as_vec3();
        for lane in 0..LANES {
            let point: Vec3 = get(&self.point, lane);
            let on_axis = max(point.x.abs(), point.y.abs()) <= ON_AXIS_M as f32;
            let pole = Vec3::new(1e-12, 0.0, if point.z < -ON_AXIS_M as f32 { -1.0 } else { 1.0 });
            let gradient = choose(on_axis, pole, point * stretch);
            let per_radius = 1.0 / length(gradient.with_z(0.0));
            (self.east[0][lane], self.east[1][lane]) = (-gradient.y * per_radius, gradient.x * per_radius);
            set(&mut self.up, lane, gradient * (1.0 / length(gradient)));
        }
    }

    /// Moves each contact to the frame's time, and leaves its direction in `past`.
    #[inline(always)]
    fn carry(&mut self, frame: &Frame, past: &mut Block) {
        let space = &frame.view.space;
        let (to_planet, rows) = (space.engine_to_planet.matrix3.as_mat3(), frame.view.rows.as_mat3());
        let half_curvature = (space.surface.curvature() / 2.0) as f32;
        for lane in 0..LANES {
            let (east, up): (Vec3, Vec3) =
                (Vec3::new(self.east[0][lane], self.east[1][lane], 0.0), get(&self.up, lane));
            let north = Vec3::new(-up.z * east.y, up.z * east.x, up.x * east.y - up.y * east.x);
            let (sin, cos) = sin_cos_deg_f32(self.course_deg[lane]);
            let course = east * sin + north * cos;
            let has_course = (self.given[lane] & Contact::HAS_COURSE != 0)
                & (self.course_deg[lane].abs() <= Contact::MAX_COURSE_DEG);

            let given: Vec3 = get(&self.velocity, lane);
            let geodetic = self.given[lane] & Contact::GEODETIC != 0;
            let given = choose(geodetic, Mat3::from_cols(east, north, up) * given, to_planet * given);
            let has_speed = has_course & (self.speed_m_s[lane].abs() <= Contact::MAX_SPEED_M_S);
            let velocity = choose(is_within(given, Contact::MAX_SPEED_M_S), given, Vec3::ZERO)
                + choose(has_speed, course * self.speed_m_s[lane], Vec3::ZERO);

            let (speed_squared, climb, carry_s) = (velocity.length_squared(), velocity.dot(up), self.carry_s[lane]);
            let drop_m = (speed_squared - climb * climb) * carry_s * carry_s * half_curvature;
            let travel = velocity * carry_s - up * drop_m;
            let reported: Vec3 = get(&self.from_eye, lane);
            let (from_eye, clip) = (reported + travel, get::<_, Vec3>(&self.clip, lane) + rows * travel);
            let distance_m = length(from_eye);
            let valid = is_within(reported, Contact::MAX_RANGE_M) & (distance_m <= Contact::MAX_RANGE_M);
            set(&mut self.from_eye, lane, from_eye);
            set(&mut self.clip, lane, clip);
            self.distance_m[lane] = distance_m;
            self.flags[lane] = flag(!valid, Icon::INVALID);

            let speed = speed_squared.sqrt();
            let direction = choose(has_course, course, velocity * (1.0 / speed));
            let is_news = valid & (has_course | (speed > Contact::STILL_M_S));
            let direction = choose(is_news, direction, get(&past.direction, lane));
            set(&mut past.direction, lane, direction);
        }
    }

    #[inline(always)]
    fn test_horizon(&mut self, frame: &Frame) {
        let horizon = &frame.view.horizon;
        let split = |cone: &Cone| {
            // Lengths are kept near metres, as a square of radii could underflow.
            let (shrink, axis) = ((cone.shrink / cone.shrink.x).as_vec3(), cone.axis.as_vec3());
            #[inline(always)]
            move |vector: Vec3| ((vector * shrink).dot(axis), (vector * shrink).cross(axis).length_squared())
        };

        let (outline, half_angle_rad) = (split(&horizon.outline), horizon.outline.half_angle_rad);
        let (sin, cos) = (libm::sin(half_angle_rad) as f32, libm::cos(half_angle_rad) as f32);
        let per_rad = (0.5 / frame.settings.feather_rad.max(1e-30)) as f32;
        for lane in 0..LANES {
            let (along, across_squared) = outline(get(&self.from_eye, lane));
            let across = across_squared.sqrt();
            let elevation_rad = atan2(across * cos - along * sin, along * cos + across * sin);
            let t = min(max(elevation_rad * per_rad + 0.5, 0.0), 1.0);
            self.sky[lane] = if along.abs() + across > 0.0 { t * t * (3.0 - 2.0 * t) } else { 0.0 };
        }

        let Some(cone) = &horizon.occluder else { return };
        let (occluder, rim_depth) = (split(cone), (cone.rim_depth / cone.shrink.x) as f32);
        let reach_squared = cone.reach_squared as f32;
        for lane in 0..LANES {
            let (along, across_squared) = occluder(get(&self.from_eye, lane));
            let hidden = (along > rim_depth) & (across_squared * reach_squared < along * along);
            self.flags[lane] |= flag(hidden, Icon::BELOW_HORIZON);
        }
    }

    /// Parallel rays are measured from the planet's centre, which takes double precision.
    fn test_horizon_one_by_one(&mut self, frame: &Frame) {
        let view = &frame.view;
        for lane in 0..LANES {
            let point = view.eye + get::<_, Vec3>(&self.from_eye, lane).as_dvec3();
            self.sky[lane] = view.horizon.sky_behind(point, frame.settings.feather_rad) as f32;
            self.flags[lane] |= flag(view.horizon.hides(point), Icon::BELOW_HORIZON);
        }
    }

    #[inline(always)]
    fn place(&mut self, frame: &Frame) {
        let view = &frame.view;
        let (half, inner) = (view.half_px.as_vec2(), frame.inner_half_px().as_vec2());
        let (per_inner, focal_px, near) = (inner.recip(), view.projection.focal_px as f32, view.near as f32);
        let per_focal = 1.0 / focal_px;
        for lane in 0..LANES {
            let clip: Vec3 = get(&self.clip, lane);
            let aim = Vec2::new(clip.x, clip.y + focal_px * min(clip.z, 0.0));
            let reach = max(max(aim.x.abs() * per_inner.x, aim.y.abs() * per_inner.y), clip.z);
            let (has_aim, per_reach) = (reach > 1e-30, 1.0 / reach);
            let edge_x = if has_aim { aim.x * per_reach } else { 0.0 };
            let edge_y = if has_aim { aim.y * per_reach } else { -inner.y };

            let (behind, per_depth) = (clip.z <= near, 1.0 / clip.z);
            let x = if behind { edge_x } else { min(max(clip.x * per_depth, -1e9), 1e9) };
            let y = if behind { edge_y } else { min(max(clip.y * per_depth, -1e9), 1e9) };
            let on_screen = !behind & (x.abs() <= half.x) & (y.abs() <= half.y);

            (self.screen_px[0][lane], self.screen_px[1][lane]) = (half.x + x, half.y - y);
            (self.edge_px[0][lane], self.edge_px[1][lane]) = (half.x + edge_x, half.y - edge_y);
            self.arrow_rad[lane] = atan2(-edge_x, edge_y);
            self.units_per_px[lane] = clip.z.abs() * per_focal;
            self.flags[lane] |= place_flags(on_screen, behind, self.flags[lane] & Icon::BELOW_HORIZON != 0);
        }
    }

    #[inline(always)]
    fn rotate(&mut self, frame: &Frame, past: &Block) {
        let view = &frame.view;
        let (rows, [px_per_m, w_per_m]) = (view.rows.as_mat3(), view.row_lengths());
        let least_per_m = MIN_SINE * (px_per_m * w_per_m) as f32;
        // Only the exact mode has vector code, so in the others no image is long enough.
        let exact = frame.settings.mode == RotationMode::Exact;
        let least = if exact { MIN_SINE * (px_per_m * view.projection.offset.z) as f32 } else { f32::INFINITY };
        for lane in 0..LANES {
            let (at, direction): (Vec3, Vec3) = (get(&self.clip, lane), get(&past.direction, lane));
            let step = rows * direction;
            let image = step.truncate() * at.z.abs() - at.truncate() * step.z;
            let clear = max(image.x.abs(), image.y.abs()) > least_per_m * self.distance_m[lane] + least;
            let wanted = (direction.length_squared() > 0.0) & (self.flags[lane] & Icon::INVALID == 0);
            let angle = atan2(-image.x, image.y);
            self.rotation_rad[lane] = if wanted { angle } else { f32::NAN };
            self.flags[lane] |= flag(wanted & !clear, REDO);
        }
    }

    #[inline(always)]
    fn redo_rotations(&mut self, frame: &Frame, contacts: &[Contact], past: &Block) {
        if self.flags.iter().fold(0, |any, flags| any | flags) & REDO == 0 {
            return;
        }
        for (lane, contact) in contacts.iter().enumerate().filter(|(lane, _)| self.flags[*lane] & REDO != 0) {
            let held = get::<_, Vec3>(&past.direction, lane).as_dvec3();
            let rotation = frame.fix(contact).and_then(|fix| {
                let previous = Some(past.rotation_rad[lane].into());
                frame.view.rotation(frame.settings.mode, fix.point, fix.direction.unwrap_or(held), previous)
            });
            self.rotation_rad[lane] = rotation.map_or(f32::NAN, |angle| libm::remainder(angle, TAU.into()) as f32);
        }
    }

    #[inline(always)]
    fn stabilise(&mut self, frame: &Frame, past: &mut Block) {
        let deadband_rad = frame.settings.deadband_rad as f32;
        for lane in 0..LANES {
            let (previous, next) = (past.rotation_rad[lane], self.rotation_rad[lane]);
            let turn = PI - (PI - (next - previous).abs()).abs();
            let shown = if (turn.abs() < deadband_rad) | next.is_nan() { previous } else { next };
            past.rotation_rad[lane] = shown;
            self.rotation_rad[lane] = if shown.is_nan() { 0.0 } else { shown };
            self.flags[lane] = self.flags[lane] & !REDO | flag(!shown.is_nan(), Icon::HAS_ROTATION);
        }
    }

    #[inline(always)]
    fn store(&self, icons: &mut [Icon]) {
        for (lane, icon) in icons.iter_mut().take(LANES).enumerate() {
            *icon = Icon {
                screen_px: [self.screen_px[0][lane], self.screen_px[1][lane]],
                rotation_rad: self.rotation_rad[lane],
                sky: self.sky[lane],
                units_per_px: self.units_per_px[lane],
                distance_m: self.distance_m[lane],
                edge_px: [self.edge_px[0][lane], self.edge_px[1][lane]],
                arrow_rad: self.arrow_rad[lane],
                flags: self.flags[lane],
            };
        }
        if self.flags.iter().fold(0, |any, flags| any | flags) & Icon::INVALID != 0 {
            for icon in icons.iter_mut().filter(|icon| icon.has(Icon::INVALID)) {
                *icon = Icon { flags: Icon::INVALID, ..Icon::default() };
            }
        }
    }
}
