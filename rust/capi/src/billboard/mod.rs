//! Screen orientation and horizon maths for icons.

mod level;
mod point;
mod terrain;
#[cfg(test)]
mod tests;
mod tracker;
mod trails;
mod view;

use landforge_billboard::Error;
pub use level::*;
pub use point::*;
pub use terrain::*;
pub use tracker::*;
pub use trails::*;
pub use view::*;

use crate::status::{Failure, LfStatus};

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::OutOfMemory(_) => Self::new(LfStatus::OutOfMemory, error),
            _ => Self::argument(error),
        }
    }
}
