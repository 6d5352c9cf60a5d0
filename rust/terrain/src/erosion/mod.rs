//! The laws of erosion, one time step at a time.
