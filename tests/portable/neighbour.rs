//! Another plugin's Rust archive, which uses the parts of the runtime that two archives could fight over.

use std::collections::HashMap;

/// Returns 42 by way of a thread, the heap, a hash map and a caught panic.
#[unsafe(no_mangle)]
pub extern "C" fn neighbour_answer() -> u32 {
    let answers = std::thread::spawn(|| HashMap::from([("everything".to_owned(), 42_u32)])).join().unwrap_or_default();
    let unwound = std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(answers["everything"])));
    unwound.err().and_then(|payload| payload.downcast_ref().copied()).unwrap_or(0)
}
