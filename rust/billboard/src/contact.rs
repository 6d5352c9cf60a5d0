use bytemuck::{Pod, Zeroable};

/// The latest report of something that moves. A course, speed, velocity or time that is not finite counts as absent.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
pub struct Contact {
    /// The same from frame to frame, and different from every other contact's.
    pub id: u64,
    /// In the engine's space; or, with [`Contact::GEODETIC`], degrees east, degrees north and metres up.
    pub position: [f64; 3],
    /// When it was there, on the clock of [`Frame::time_s`](crate::Frame).
    pub reported_s: f64,
    /// In engine units a second; or, with [`Contact::GEODETIC`], metres a second east, north and up.
    pub velocity: [f32; 3],
    /// With [`Contact::HAS_COURSE`], where the icon points. Otherwise it points along the velocity.
    pub course_deg: f32,
    /// Along the course, on top of the velocity.
    pub speed_m_s: f32,
    pub flags: u32,
}

impl Contact {
    pub const GEODETIC: u32 = 1;
    pub const HAS_COURSE: u32 = 2;

    /// Below this speed a velocity is noise, and the contact keeps its last direction.
    pub(crate) const STILL_M_S: f32 = 0.01;
    /// Beyond these, single precision would overflow or lose the value.
    pub(crate) const MAX_RANGE_M: f32 = 1e14;
    pub(crate) const MAX_SPEED_M_S: f32 = 1e9;
    pub(crate) const MAX_COURSE_DEG: f32 = 1e6;
}
