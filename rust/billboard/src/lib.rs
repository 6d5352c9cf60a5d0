//! Screen orientation and horizon maths for icons.
//!
//! Internal to Landforge: only what the `landforge` crate re-exports is stable.
