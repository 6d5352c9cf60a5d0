//! How a record is made from the model, turned back, and hashed.

use std::collections::BTreeMap;

use glam::DVec2;
use landforge_grid::Result;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// The stored form of a `Model`.
pub trait Record<Model>: Sized {
    fn of(model: &Model) -> Self;

    fn into_model(self) -> Result<Model>;
}

/// A hash that depends only on names and values.
pub trait Digest {
    /// [`EMPTY`] for zero, false, none, and empty text or lists.
    fn digest(&self) -> u64;
}

/// A field with this digest counts for nothing, so a new one changes the hash only of the worlds that use it.
const EMPTY: u64 = 0;

/// The order of the fields plays no part.
pub fn digest_of_fields<'a>(fields: impl IntoIterator<Item = (&'a str, u64)>) -> u64 {
    let filled = fields.into_iter().filter(|&(_, digest)| digest != EMPTY);
    filled.map(|(name, digest)| xxh3_64_with_seed(name.as_bytes(), digest)).fold(EMPTY, u64::wrapping_add)
}

fn digest_of_list(items: impl IntoIterator<Item = u64>) -> u64 {
    items
        .into_iter()
        .fold(EMPTY, |before, item| xxh3_64((u128::from(before) << 64 | u128::from(item)).to_le_bytes().as_ref()))
}

/// What is the same in the model and in a record.
trait Plain: Clone {}

impl<T: Plain> Record<T> for T {
    fn of(model: &T) -> Self {
        model.clone()
    }

    fn into_model(self) -> Result<T> {
        Ok(self)
    }
}

macro_rules! plain {
    ($($type:ty: |$value:ident| $digest:expr;)*) => {$(
        impl Plain for $type {}

        impl Digest for $type {
            fn digest(&self) -> u64 {
                let $value = self;
                $digest
            }
        }
    )*};
}

plain! {
    bool: |value| u64::from(*value);
    u8: |value| u64::from(*value);
    u32: |value| u64::from(*value);
    u64: |value| *value;
    usize: |value| *value as u64;
    f32: |value| f64::from(*value).to_bits();
    f64: |value| value.to_bits();
    String: |text| if text.is_empty() { EMPTY } else { xxh3_64(text.as_bytes()) };
    BTreeMap<u32, String>: |texts| digest_of_list(texts.iter().flat_map(|(id, text)| [id.digest(), text.digest()]));
}

impl<T: Clone, const N: usize> Plain for [T; N] {}

impl<T: Digest, const N: usize> Digest for [T; N] {
    fn digest(&self) -> u64 {
        let digests = self.each_ref().map(T::digest);
        if digests == [EMPTY; N] { EMPTY } else { digest_of_list(digests) }
    }
}

/// X and y.
pub(super) type Point = [f64; 2];

impl Record<DVec2> for Point {
    fn of(model: &DVec2) -> Self {
        model.to_array()
    }

    fn into_model(self) -> Result<DVec2> {
        Ok(self.into())
    }
}

impl<Model, T: Record<Model>> Record<Vec<Model>> for Vec<T> {
    fn of(model: &Vec<Model>) -> Self {
        model.iter().map(T::of).collect()
    }

    fn into_model(self) -> Result<Vec<Model>> {
        self.into_iter().map(T::into_model).collect()
    }
}

impl<T: Digest> Digest for Vec<T> {
    fn digest(&self) -> u64 {
        digest_of_list(self.iter().map(T::digest))
    }
}

impl<Model, T: Record<Model>> Record<Option<Model>> for Option<T> {
    fn of(model: &Option<Model>) -> Self {
        model.as_ref().map(T::of)
    }

    fn into_model(self) -> Result<Option<Model>> {
        self.map(T::into_model).transpose()
    }
}

impl<T: Digest> Digest for Option<T> {
    fn digest(&self) -> u64 {
        digest_of_list(self.as_ref().map(T::digest))
    }
}

/// Declares structs of named fields with their digests. One that is `for` a model's struct is its [`Record`].
macro_rules! records {
    ($($(#[$doc:meta])* $name:ident $(for $model:path)? { $($fields:tt)* })*) => {$(
        $crate::records::record::records!(@struct $(#[$doc])* $name { $($fields)* });
        $crate::records::record::records!(@record $name [$($model)?] { $($fields)* });
    )*};
    (@struct $(#[$doc:meta])* $name:ident { $($(#[$meta:meta])* $field:ident: $type:ty $(= $known_as:ident)?,)* }) => {
        $(#[$doc])*
        #[derive(Clone, serde::Serialize, serde::Deserialize)]
        pub struct $name {
            $($(#[$meta])* pub $field: $type,)*
        }

        impl $crate::records::Digest for $name {
            fn digest(&self) -> u64 {
                $crate::records::digest_of_fields([$((stringify!($field), self.$field.digest())),*])
            }
        }
    };
    (@record $name:ident [] $fields:tt) => {};
    (@record $name:ident [$model:path] { $($(#[$meta:meta])* $field:ident: $type:ty $(= $known_as:ident)?,)* }) => {
        impl $crate::records::Record<$model> for $name {
            fn of(model: &$model) -> Self {
                type Model = $model;
                let Model { $($($known_as:)? $field),* } = model;
                Self { $($field: $crate::records::Record::of($field)),* }
            }

            fn into_model(self) -> landforge_grid::Result<$model> {
                type Model = $model;
                $(let $field = $crate::records::Record::into_model(self.$field)?;)*
                Ok(Model { $($($known_as:)? $field),* })
            }
        }
    };
}

/// Declares the [`Record`] of an enum whose variants hold nothing. They are stored and hashed by name.
macro_rules! choices {
    ($name:ident for $model:ty { $($variant:ident),* $(,)? }) => {
        #[derive(Clone, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($variant),*
        }

        impl $crate::records::Digest for $name {
            fn digest(&self) -> u64 {
                $crate::records::digest_of_fields([(match self { $(Self::$variant => stringify!($variant)),* }, 1)])
            }
        }

        impl $crate::records::Record<$model> for $name {
            fn of(model: &$model) -> Self {
                match *model {
                    $(<$model>::$variant => Self::$variant),*
                }
            }

            fn into_model(self) -> landforge_grid::Result<$model> {
                Ok(match self {
                    $(Self::$variant => <$model>::$variant),*
                })
            }
        }
    };
}

pub(super) use {choices, records};
