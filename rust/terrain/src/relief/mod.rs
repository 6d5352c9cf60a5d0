//! The shape of the land, from uplift to the finest gully.
