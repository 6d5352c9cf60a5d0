//! The kinds of chunk, and finding them in a file.
//!
//! A new kind takes a constant here, a line where worlds are written, and one where they are read.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::container::{Block, Chunk, damaged};
use crate::{Error, Result};

/// Records nest a few levels. The limit keeps a damaged one from using up the stack.
const MAX_DEPTH: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Kind {
    name: &'static str,
    /// It goes up when an earlier reader would misread the chunk, and not for a field that it can do without.
    version: u16,
    /// Whether a reader that does not know the kind would get a wrong world by skipping it.
    required: bool,
}

pub(super) const ABOUT: Kind = Kind { name: "about", version: 1, required: true };
pub(super) const MAP: Kind = Kind { name: "map", version: 1, required: true };
pub(super) const WATER: Kind = Kind { name: "water", version: 1, required: true };
pub(super) const RAIN: Kind = Kind { name: "rain", version: 1, required: true };
pub(super) const PLATES: Kind = Kind { name: "plates", version: 1, required: false };
pub(super) const ATLAS: Kind = Kind { name: "atlas", version: 1, required: false };
pub(super) const HEIGHTS: Kind = Kind { name: "heights", version: 1, required: true };
pub(super) const BIOMES: Kind = Kind { name: "biomes", version: 1, required: true };
pub(super) const LAYER: Kind = Kind { name: "layer", version: 1, required: false };
pub(super) const MASK: Kind = Kind { name: "mask", version: 1, required: false };

/// What is known of a world besides its data.
#[derive(Serialize, Deserialize)]
pub(super) struct About {
    /// Of the world as it was baked, whichever channels are kept and whichever format it was first stored in.
    pub hash: u64,
    /// As TOML.
    pub recipe: String,
    pub warnings: Vec<Sentence>,
}

/// A warning as the designer reads it.
#[derive(Serialize, Deserialize)]
pub(super) struct Sentence {
    pub text: String,
    pub is_about_paint: bool,
}

impl Kind {
    pub fn chunk(self, block: Block) -> Chunk {
        Chunk { name: self.name.into(), version: self.version, required: self.required, block }
    }

    /// A chunk of MessagePack, with fields and variants by name.
    pub fn record(self, record: &impl Serialize) -> Chunk<'static> {
        self.chunk(Block::pack(&rmp_serde::to_vec_named(record).expect("plain data goes into memory")))
    }
}

/// The chunks of a file that have not been asked for yet. Those of one name keep their order.
pub(super) struct Unread<'a>(BTreeMap<String, Vec<Chunk<'a>>>);

impl<'a> Unread<'a> {
    pub fn new(chunks: Vec<Chunk<'a>>) -> Self {
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        chunks.into_iter().for_each(|chunk| by_name.entry(chunk.name.clone()).or_default().push(chunk));
        Self(by_name)
    }

    pub fn blocks(&mut self, kind: Kind) -> Result<Vec<Block<'a>>> {
        let chunks = self.0.remove(kind.name).unwrap_or_default();
        match chunks.iter().find(|chunk| chunk.version > kind.version) {
            Some(newer) => Err(from_newer(format!("its {} chunk has version {}", kind.name, newer.version))),
            None => Ok(chunks.into_iter().map(|chunk| chunk.block).collect()),
        }
    }

    pub fn optional_record<T: DeserializeOwned>(&mut self, kind: Kind) -> Result<Option<T>> {
        let raw = match &self.blocks(kind)?[..] {
            [] => return Ok(None),
            [block] => block.unpack()?,
            _ => return Err(damaged(format!("it has more than one {} chunk", kind.name))),
        };
        let mut decoder = rmp_serde::Deserializer::from_read_ref(&raw);
        decoder.set_max_depth(MAX_DEPTH);
        T::deserialize(&mut decoder).map(Some).map_err(|_| damaged(format!("its {} chunk cannot be read", kind.name)))
    }

    pub fn record<T: DeserializeOwned>(&mut self, kind: Kind) -> Result<T> {
        self.optional_record(kind)?.ok_or_else(|| damaged(format!("it has no {} chunk", kind.name)))
    }

    /// Skips the rest, unless one is required.
    pub fn finish(self) -> Result<()> {
        match self.0.values().flatten().find(|chunk| chunk.required) {
            Some(unknown) => Err(from_newer(format!("it needs a chunk called {:.40}", unknown.name.escape_debug()))),
            None => Ok(()),
        }
    }
}

pub(super) fn from_newer(cause: impl std::fmt::Display) -> Error {
    Error::Invalid(format!("the world seems to be from a newer Landforge, so update this one: {cause}"))
}
