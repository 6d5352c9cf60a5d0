//! The threads that bakes run on, and a running bake as its caller sees it.
