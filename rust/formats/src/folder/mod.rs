//! A bake as a folder of files.
