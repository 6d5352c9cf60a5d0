//! The atlas on land whose shape is known.

mod economy;
mod ground;
mod lands;
mod places;
mod regions;
