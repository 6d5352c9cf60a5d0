//! What a designer should know about a bake that succeeded.

use std::fmt::{self, Display, Formatter};

use crate::GENERATOR;
use crate::layout::{MAX_COMPONENT_LAYERS, Size};

/// Displayed, it is a sentence for the designer. It names recipe keys and never flags, since C and Unreal get it too.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Warning {
    /// The recipe was made for this generator.
    OtherGenerator(u32),
    SizeRounded {
        asked: Size,
        legal: Size,
        /// Whether `asked` gives only the longer side, as it does for a heightmap.
        is_longer_side: bool,
    },
    /// Keys that were set, and that the heightmap decides instead.
    OverruledByHeightmap(Vec<&'static str>),
    /// A key of an earlier release, and what to do instead.
    RetiredKey {
        key: &'static str,
        advice: &'static str,
    },
    /// What a reader assumed, noticed or repaired in one of the recipe's files, in its own words.
    Reading(String),
    /// The map reaches this far beyond an edge of its heightmap; if negative, it stops short.
    HeightmapMisfit {
        edge: &'static str,
        added_m: f64,
    },
    /// The key of a painted map that does nothing to a heightmap.
    UnusedPainting(&'static str),
    NoPaintedLand,
    LevelShareMissed {
        got: f64,
        asked: f64,
    },
    TooFewSettlements {
        founded: usize,
        asked: usize,
    },
    CrowdedComponents {
        crowded: usize,
        components: usize,
        most_layers: usize,
    },
    /// A warning as a stored world holds it.
    Stored {
        sentence: String,
        is_about_paint: bool,
    },
}

impl Warning {
    /// Whether it follows from how the recipe was written, so that another recipe for the same ground may not have it.
    pub fn is_about_request(&self) -> bool {
        matches!(
            self,
            Self::OtherGenerator(_)
                | Self::SizeRounded { .. }
                | Self::OverruledByHeightmap(_)
                | Self::RetiredKey { .. }
        )
    }

    /// Whether it follows from the paint layers, so that repainting ends it.
    pub fn is_about_paint(&self) -> bool {
        matches!(self, Self::CrowdedComponents { .. } | Self::Stored { is_about_paint: true, .. })
    }
}

/// By what the designer reads, so that a world which was stored and loaded equals its original.
impl PartialEq for Warning {
    fn eq(&self, other: &Self) -> bool {
        let sentence = self.to_string();
        sentence == other.to_string() && self.is_about_paint() == other.is_about_paint()
    }
}

impl Display for Warning {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::OtherGenerator(wanted) => write!(
                out,
                "the recipe was made for generator {wanted}, so its world may differ now. To accept that, set its \
                 generator to {GENERATOR}"
            ),
            Self::SizeRounded { asked, legal, is_longer_side } => {
                let asked = if *is_longer_side { asked.width.to_string() } else { asked.to_string() };
                write!(
                    out,
                    "the size is {legal}, the nearest to {asked} that Unreal can import. The map keeps its width on \
                     the ground"
                )
            }
            Self::OverruledByHeightmap(keys) => {
                let is_about_scale = keys.iter().any(|key| ["extent_km", "peak_height_m"].contains(key));
                let advice = if is_about_scale { " To scale it, use heightmap.cell_m, low_m and high_m." } else { "" };
                write!(out, "A heightmap overrules {}.{advice}", keys.join(", "))
            }
            Self::RetiredKey { key, advice } => write!(out, "{key} no longer has any effect. {advice}"),
            Self::HeightmapMisfit { edge, added_m } => {
                let change = if *added_m < 0.0 { "cut from" } else { "added to" };
                write!(
                    out,
                    "This size cannot have the heightmap's exact proportions, so {:.0} m were {change} its {edge} edge.",
                    added_m.abs()
                )
            }
            Self::UnusedPainting(key) => write!(out, "{key} does nothing to a heightmap, and was left out."),
            Self::NoPaintedLand => {
                out.write_str("sketch.land has nothing lighter than mid-grey, so the map is all sea. Paint land white.")
            }
            Self::LevelShareMissed { got, asked } => {
                let change = if got > asked { "raise" } else { "lower" };
                write!(
                    out,
                    "{:.0}% of the land is level, not {:.0}%; {change} peak_height_m for this extent to get closer",
                    100.0 * got,
                    100.0 * asked
                )
            }
            Self::TooFewSettlements { founded, asked } => write!(
                out,
                "there is level, dry room for {founded} settlements, not {asked}; raise extent_km or level_share for more"
            ),
            Self::CrowdedComponents { crowded, components, most_layers } => write!(
                out,
                "{crowded} of {components} components hold more than {MAX_COMPONENT_LAYERS} paint layers (up to \
                 {most_layers}). Unreal may draw them grey unless the material shares samplers; merge or remove layers"
            ),
            Self::Reading(sentence) | Self::Stored { sentence, .. } => out.write_str(sentence),
        }
    }
}
