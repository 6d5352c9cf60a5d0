//! Regions, settlements, roads and the economy.
