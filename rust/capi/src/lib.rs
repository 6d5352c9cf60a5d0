//! Bakes landscapes from plate tectonics and river erosion.
#![allow(unsafe_code)]
