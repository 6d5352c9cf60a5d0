use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// A failure that is no fault of the input: a panic, or a thread that the system would not start.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    #[error("Landforge has a bug; please report it with the recipe: {0}")]
    Panic(String),
    #[error("cannot start a thread ({0}); ask for fewer threads or free some memory")]
    NoThread(String),
}

impl Fault {
    /// Runs `work` in the standard floating-point mode, and turns its panic into a fault.
    #[inline]
    pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Fault> {
        catch_unwind(AssertUnwindSafe(|| crate::in_standard_mode(work)))
            .map_err(|payload| Fault::Panic(panic_text(payload.as_ref())))
    }
}

fn panic_text(payload: &(dyn Any + Send)) -> String {
    let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
    text.unwrap_or("a panic with no message").to_owned()
}
