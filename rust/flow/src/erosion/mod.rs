//! The laws of erosion: `dh/dt = U - K A^m S^n + D ∇²h`, with a limit on slope.
//!
//! Heights are in metres and times in years. Fixed cells are base level: nothing here changes them.

mod hillslopes;
mod rivers;
mod steady;
mod step;
#[cfg(test)]
mod tests;

pub use hillslopes::{diffuse, limit_slope};
use landforge_grid::{Error, Result};
pub use rivers::{StreamPower, cut, cut_linear};
pub use steady::{SteadyState, steady_state};
pub use step::{Model, Scheme, Stepper};

/// Refuses a constant that is negative or not finite.
fn check_constant(name: &str, value: f32) -> Result<()> {
    if value.is_finite() && value >= 0.0 {
        return Ok(());
    }
    Err(Error::Invalid(format!("the {name} must be a finite number that is not negative, not {value}")))
}
