//! The cases in `billboard/`.
