//! Data as text that a page can hold.

use std::borrow::Cow;

use base64::Engine;

pub(super) fn base64(bytes: &[u8]) -> String {
    #[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
    let engine = base64::engine::Simd::standard(base64::engine::general_purpose::PAD);
    #[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon"))))]
    let engine = base64::prelude::BASE64_STANDARD;
    engine.encode(bytes)
}

/// JSON that cannot end its `script` element or open a comment, whatever its strings hold.
pub(super) fn inert(json: &str) -> Cow<'_, str> {
    if json.contains('<') { json.replace('<', "\\u003c").into() } else { json.into() }
}

/// Of a picture in the format `png` or `jpeg`.
pub(super) fn data_url(format: &str, bytes: &[u8]) -> String {
    format!("data:image/{format};base64,{}", base64(bytes))
}
