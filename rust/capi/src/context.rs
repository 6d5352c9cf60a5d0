//! The threads that work runs on.

use std::mem::MaybeUninit;

use landforge_bake::context::{Context, MAX_THREADS};
use landforge_grid::Job;
use safer_ffi::derive_ReprC;
use safer_ffi::prelude::repr_c;

use crate::args::{self, create, destroy, required};
use crate::status::{Failure, LfStatus, Result, guard};

/// A flag of `lf_context_create`: use only the instructions that every CPU of the platform has. Results are the same.
pub const LF_CONTEXT_NO_VECTOR_CODE: u32 = 1;

/// A pool of threads. Its bakes run one at a time; for several at once, create several.
#[derive_ReprC]
#[repr(opaque)]
pub struct LfContext {
    pub(crate) context: Context,
}

impl LfContext {
    /// Runs work on the pool and waits for it. Parallel code must run in here, or rayon would start a global pool.
    pub(crate) fn run<T: Send, E: Send + Into<Failure>>(
        &self,
        work: impl FnOnce(&Job) -> Result<T, E> + Send,
    ) -> Result<T> {
        self.context.run(work)?.map_err(Into::into)
    }
}

/// Starts `threads` threads, or with 0 one for each core. `flags` is 0, or `LF_CONTEXT_` flags joined with `|`.
#[unsafe(no_mangle)]
pub extern "C" fn lf_context_create(
    threads: u32,
    flags: u32,
    context: Option<&mut MaybeUninit<repr_c::Box<LfContext>>>,
) -> LfStatus {
    guard(|| {
        if threads as usize > MAX_THREADS {
            return Err(Failure::argument(format!("threads is {threads}; the most is {MAX_THREADS}")));
        }
        args::flags(flags, LF_CONTEXT_NO_VECTOR_CODE, "flags")?;
        let vector_code = flags & LF_CONTEXT_NO_VECTOR_CODE == 0;
        create(context, "context", || Ok(LfContext { context: Context::new(threads as usize, vector_code)? }))
    })
}

/// Limits what a context keeps between bakes: the plan of the last world, and the detail that was made of it. With them, a
/// further window, or a bake after a small change, is quick. The default is 384 MB, and 0 keeps nothing. It does not wait.
#[unsafe(no_mangle)]
pub extern "C" fn lf_context_limit_cache(context: Option<&LfContext>, bytes: u64) -> LfStatus {
    let bytes = usize::try_from(bytes).unwrap_or(usize::MAX);
    guard(|| required(context, "context").map(|context| context.context.limit_cache(bytes)))
}

/// Once a context and its bakes are destroyed, its threads have ended and the library can be unloaded.
#[unsafe(no_mangle)]
pub extern "C" fn lf_context_destroy(context: Option<repr_c::Box<LfContext>>) {
    destroy(context);
}
