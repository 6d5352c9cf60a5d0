//! Encodes a grid as well as a limit on its size allows.

use std::ops::Range;

use crate::Result;

/// Rows go in bands, of which a trial encodes one in every `trial_stride`.
pub(super) struct Bands {
    pub rows: usize,
    pub trial_stride: usize,
}

/// The first of `settings` whose encoding fits, or else the last, with that encoding. `encode` is given the bands of
/// rows to take. Trials on a few of them pass over the settings that would not fit, so the whole is mostly encoded once.
pub(super) fn best<S: Copy>(
    settings: &[S],
    rows: usize,
    bands: Bands,
    most_bytes: usize,
    encode: impl Fn(S, &[Range<usize>]) -> Result<Vec<u8>>,
) -> Result<(S, Vec<u8>)> {
    let all: Vec<_> = (0..rows).step_by(bands.rows).map(|top| top..rows.min(top + bands.rows)).collect();
    let stride = bands.trial_stride.min(all.len());
    let few: Vec<_> = all.iter().skip(stride / 2).step_by(stride).cloned().collect();
    let few_rows: usize = few.iter().map(Range::len).sum();
    let (&last, better) = settings.split_last().expect("there is a setting");
    for &setting in better {
        if encode(setting, &few)?.len() * rows / few_rows <= most_bytes {
            let bytes = encode(setting, &all)?;
            if bytes.len() <= most_bytes {
                return Ok((setting, bytes));
            }
        }
    }
    Ok((last, encode(last, &all)?))
}
