//! Recipes as TOML text.
