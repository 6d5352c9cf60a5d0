//! Bytes as text.

use std::borrow::Cow;

use crate::{Error, Result};

/// UTF-8, or UTF-16 with a byte-order mark. `name` is for the message.
pub fn decode<'a>(bytes: &'a [u8], name: &str) -> Result<Cow<'a, str>> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text),
        _ => Err(Error::Invalid(format!("{name} is not UTF-8 or UTF-16 text; save it as UTF-8"))),
    }
}
