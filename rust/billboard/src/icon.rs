use bytemuck::{Pod, Zeroable};
use glam::Vec2;

/// Where and how to draw one contact in this frame. Every number is finite.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
pub struct Icon {
    /// May lie outside the viewport. Behind the camera it is `edge_px`.
    pub screen_px: [f32; 2],
    /// 0 without [`Icon::HAS_ROTATION`].
    pub rotation_rad: f32,
    /// 0 against the ground, 1 against the sky.
    pub sky: f32,
    /// The length in engine units that covers one pixel there.
    pub units_per_px: f32,
    pub distance_m: f32,
    /// The position, held inside the edge margin. What passes behind the camera travels along the bottom edge.
    pub edge_px: [f32; 2],
    /// The rotation that points from the viewport's centre to `edge_px`.
    pub arrow_rad: f32,
    pub flags: u32,
}

impl Icon {
    /// On the screen, and hidden by nothing.
    pub const VISIBLE: u32 = 1;
    pub const ON_SCREEN: u32 = 2;
    pub const BEHIND_CAMERA: u32 = 4;
    pub const BELOW_HORIZON: u32 = 8;
    /// Set by [`Tracker::hide`](crate::Tracker::hide).
    pub const OBSTRUCTED: u32 = 16;
    /// The contact has a direction, or once had.
    pub const HAS_ROTATION: u32 = 32;
    /// Set by [`Tracker::declutter`](crate::Tracker::declutter).
    pub const LABELLED: u32 = 64;
    /// The contact's position is unusable. All else in the icon is 0.
    pub const INVALID: u32 = 128;

    #[inline]
    pub fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }
}

/// The index of the visible icon nearest to the cursor, within `radius_px`. Of two as near, the one nearer the camera.
pub fn pick(icons: &[Icon], cursor_px: Vec2, radius_px: f32) -> Option<usize> {
    let mut best = None;
    for (index, icon) in icons.iter().enumerate() {
        let rank = (cursor_px.distance_squared(icon.screen_px.into()), icon.distance_m);
        let in_reach = icon.has(Icon::VISIBLE) && rank.0 <= radius_px * radius_px.abs();
        if in_reach && best.is_none_or(|(best_rank, _)| rank < best_rank) {
            best = Some((rank, index));
        }
    }
    best.map(|(_, index)| index)
}
