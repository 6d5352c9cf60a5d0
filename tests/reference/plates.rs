//! The cases in `plates/`.
