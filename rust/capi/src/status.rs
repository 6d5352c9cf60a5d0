//! Status codes, the last error's message, and the wrapper round every exported function.

use std::cell::Cell;
use std::ffi::c_char;

use landforge_model::Fault;
use safer_ffi::derive_ReprC;

/// How a call ended. Later versions may add codes: treat any but `LF_STATUS_OK` as a failure.
#[derive_ReprC]
#[repr(i32)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LfStatus {
    Ok = 0,
    /// The calling code is at fault: a null pointer, an index out of range, a number that is not finite.
    InvalidArgument = 1,
    /// The user's recipe or file is at fault.
    InvalidInput = 2,
    /// A file could not be read or written.
    Io = 3,
    /// The work needs more memory or threads than the system gives.
    OutOfMemory = 4,
    Cancelled = 5,
    /// The library is older than the header.
    VersionMismatch = 6,
    /// A bug in Landforge. The call did nothing, and later calls work.
    Internal = 7,
    /// Writing a folder would lose what cannot be made again. Ask the user, and repeat it with `LF_FOLDER_REPLACE`.
    NeedsConsent = 8,
}

/// A status and its sentence.
#[derive(Debug, Clone)]
pub(crate) struct Failure {
    status: LfStatus,
    message: String,
}

pub(crate) type Result<T = (), E = Failure> = std::result::Result<T, E>;

impl Failure {
    pub(crate) fn new(status: LfStatus, message: impl ToString) -> Self {
        Self { status, message: message.to_string() }
    }

    /// The calling code is at fault.
    pub(crate) fn argument(message: impl ToString) -> Self {
        Self::new(LfStatus::InvalidArgument, message)
    }

    /// The user's recipe or file is at fault.
    pub(crate) fn input(message: impl ToString) -> Self {
        Self::new(LfStatus::InvalidInput, message)
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::new(if matches!(fault, Fault::NoThread(_)) { LfStatus::OutOfMemory } else { LfStatus::Internal }, fault)
    }
}

impl From<landforge_grid::Error> for Failure {
    fn from(error: landforge_grid::Error) -> Self {
        use landforge_grid::Error;
        match error {
            Error::Cancelled => Self::new(LfStatus::Cancelled, error),
            _ if error.is_invalid_input() => Self::input(error),
            Error::OutOfMemory { .. } => Self::new(LfStatus::OutOfMemory, error),
            _ => Self::new(LfStatus::Internal, error),
        }
    }
}

impl From<landforge_store::Error> for Failure {
    fn from(error: landforge_store::Error) -> Self {
        Self::from(&error)
    }
}

impl From<&landforge_store::Error> for Failure {
    fn from(error: &landforge_store::Error) -> Self {
        use landforge_store::Error;
        match error {
            Error::Terrain(error) => error.clone().into(),
            Error::Fault(fault) => fault.clone().into(),
            Error::TooLarge { .. } => Self::new(LfStatus::OutOfMemory, error),
            Error::NeedsConsent { .. } => Self::new(LfStatus::NeedsConsent, error),
            Error::Read { .. } | Error::Write { .. } => Self::new(LfStatus::Io, error),
            _ => Self::input(error),
        }
    }
}

const MESSAGE_BYTES: usize = 2048;

thread_local! {
    // An array, because a String would register a destructor with the thread, to run after the library is unloaded.
    static LAST_ERROR: Cell<[u8; MESSAGE_BYTES]> = const { Cell::new([0; MESSAGE_BYTES]) };
}

/// The body of every exported function that can fail. No panic gets past it, and it allocates nothing on success.
#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Result) -> LfStatus {
    match Fault::catch(body) {
        Ok(Ok(())) => LfStatus::Ok,
        Ok(Err(failure)) => record(&failure),
        Err(fault) => record(&fault.into()),
    }
}

#[cold]
fn record(failure: &Failure) -> LfStatus {
    let message = failure.message.replace('\0', "\u{fffd}");
    let length = message.floor_char_boundary(MESSAGE_BYTES - 1);
    let mut bytes = [0; MESSAGE_BYTES];
    bytes[..length].copy_from_slice(&message.as_bytes()[..length]);
    LAST_ERROR.set(bytes);
    failure.status
}

/// Why this thread's last failed call failed, or "" if none has. It lasts until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn lf_last_error() -> *const c_char {
    LAST_ERROR.with(|message| message.as_ptr().cast_const().cast())
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use landforge_bake::context::Context;

    use super::*;
    use crate::context::LfContext;

    fn last_error() -> String {
        // SAFETY: it always ends with a zero byte.
        unsafe { CStr::from_ptr(lf_last_error()) }.to_str().unwrap().to_owned()
    }

    #[test]
    fn a_panic_in_a_call_or_on_a_worker_is_a_status_and_the_next_call_works() {
        assert_eq!(guard(|| panic!("in the call")), LfStatus::Internal);
        assert!(last_error().ends_with("in the call"));

        let context = LfContext { context: Context::new(2, true).unwrap() };
        let on_worker = |fails: bool| {
            guard(|| context.run(|_| rayon::join(|| Ok::<(), Failure>(()), || assert!(!fails, "on a worker")).0))
        };
        assert_eq!(on_worker(true), LfStatus::Internal);
        assert!(last_error().ends_with("on a worker"));
        assert_eq!(on_worker(false), LfStatus::Ok);
    }

    #[test]
    fn a_long_message_is_cut_between_characters_and_stays_on_its_thread() {
        guard(|| Err(Failure::input("é".repeat(MESSAGE_BYTES))));
        assert_eq!(last_error(), "é".repeat(MESSAGE_BYTES / 2 - 1));
        assert_eq!(std::thread::spawn(last_error).join().unwrap(), "");
    }
}
