//! Screen orientation and horizon maths for icons.
//!
//! A [`Space`] and a [`Camera`] make a [`View`], which answers for one point in double precision. A [`Tracker`] answers
//! for all contacts of a frame at once, and remembers them by id.
//!
//! Rotations are radians: 0 points up the screen, and positive turns counter-clockwise. Pixels count from the top left
//! of the viewport. Courses are degrees clockwise from north.
//!
//! Internal to Landforge: only what the `landforge` crate re-exports is stable.

mod camera;
mod contact;
mod error;
mod facing;
mod horizon;
mod icon;
mod rotation;
mod sheet;
mod signature;
mod space;
mod tracker;
mod view;

pub use camera::{Camera, Lens};
pub use contact::Contact;
pub use error::{Error, Result};
pub use facing::Facing;
pub use horizon::{FEATHER_RAD, Horizon};
pub use icon::{Icon, pick};
pub use rotation::{DEADBAND_RAD, RotationMode, stabilise};
pub use sheet::{IconShape, draw_sheet};
pub use space::{Space, Surface, WGS84_RADII_M};
pub use tracker::{Frame, Label, Location, Rect, Settings, SightLine, Tracker, TrailSegment};
pub use view::View;
