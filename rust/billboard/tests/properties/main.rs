//! Properties that must hold in every world and for every camera, and known answers where there are some.

mod allocation;
mod facing;
mod horizon;
mod labels;
mod scene;
mod tracker;
mod view;
