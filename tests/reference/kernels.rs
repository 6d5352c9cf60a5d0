//! The cases in `kernels/`.
