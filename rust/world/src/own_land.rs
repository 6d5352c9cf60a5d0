//! The land that a designer brings: a heightmap, or a sketch.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The files that a recipe names, read by the caller.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Inputs {}

/// Start from a heightmap instead of plates.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct HeightmapSettings {}

/// Painted maps and shapes that the land follows.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SketchSettings {}
