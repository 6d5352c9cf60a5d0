//! What a game asks of a world.

mod ground;
mod scatter;
mod sites;

use landforge_runtime::query::MAX_COORDINATE_M;

pub use self::ground::*;
pub use self::scatter::*;
pub use self::sites::*;
use crate::args::{slice, slice_mut};
use crate::point::LfPoint;
use crate::status::{Failure, Result};

/// The question of a batched query.
trait Located: Copy {
    const NAME: &str;

    fn coordinates(self) -> impl IntoIterator<Item = f64>;
}

impl Located for LfPoint {
    const NAME: &str = "points";

    fn coordinates(self) -> impl IntoIterator<Item = f64> {
        [self.x_m, self.y_m]
    }
}

/// Checks every question, and only then answers each.
///
/// # Safety
/// As for [`slice`] and [`slice_mut`].
unsafe fn batch<Q: Located, A: Copy>(
    questions: *const Q,
    (answers, name): (*mut A, &str),
    count: usize,
    answer: impl Fn(Q) -> Result<A>,
) -> Result {
    // SAFETY: promised by the caller.
    let (questions, answers) = unsafe { (slice(questions, count, Q::NAME)?, slice_mut(answers, count, name)?) };
    let usable = |question: &Q| question.coordinates().into_iter().all(|value| value.abs() <= MAX_COORDINATE_M);
    if let Some(index) = questions.iter().position(|question| !usable(question)) {
        let name = Q::NAME;
        return Err(Failure::argument(format!(
            "{name}[{index}] is not a position within {MAX_COORDINATE_M:e} m of the map"
        )));
    }
    questions.iter().zip(answers).try_for_each(|(&question, out)| answer(question).map(|value| *out = value))
}
