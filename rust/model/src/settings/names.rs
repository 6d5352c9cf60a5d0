use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What made-up names sound like.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum NameStyle {
    /// Like the market towns and rivers of Britain.
    #[default]
    British,
    /// Like Norway, Sweden and Iceland.
    Nordic,
    /// Like Italy.
    Italian,
}

/// Names of places, rivers, peaks and people.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct NameSettings {
    /// What names sound like, unless you give words of your own.
    pub style: NameStyle,
    /// Your own words for settlements to sound like, in any script: 20 or more, with commas or line breaks between them.
    /// They also stand in for any of the next three lists that is empty.
    pub places: String,
    /// Your own words for rivers and lakes to sound like.
    pub rivers: String,
    /// Your own words for peaks to sound like.
    pub peaks: String,
    /// Your own words for people's given names to sound like.
    pub people: String,
    /// Words that no name may contain, besides the rude words that are always kept out.
    pub banned: String,
}
