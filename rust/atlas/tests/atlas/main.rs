//! The atlas on land whose shape is known.

mod directed;
mod economy;
mod ground;
mod lands;
mod places;
mod regions;
