//! Reading the files that a recipe names.
