//! Painted maps and shapes with which a designer steers a bake.
