//! Apple's universal files, as `mach-o/fat.h` lays them out. `llvm-lipo` cannot make ours: it reads the bitcode in
//! Rust's standard library, and refuses any that is newer than itself.

use anyhow::{Result, bail};

const MAGIC: u32 = 0xcafe_babe;
/// Each slice starts at a multiple of two to this power.
const ALIGNMENT: u32 = 3;

/// One file from the archive for each of Rust's targets.
pub fn join(slices: &[(&str, Vec<u8>)]) -> Result<Vec<u8>> {
    let mut words = vec![MAGIC, slices.len().try_into()?];
    let mut file = vec![0; 8 + 20 * slices.len()];
    for (triple, archive) in slices {
        let processor = match *triple {
            "aarch64-apple-darwin" => [0x0100_000c, 0],
            "x86_64-apple-darwin" => [0x0100_0007, 3],
            _ => bail!("{triple} has no place in a universal archive"),
        };
        file.resize(file.len().next_multiple_of(1 << ALIGNMENT), 0);
        words.extend(processor.into_iter().chain([file.len().try_into()?, archive.len().try_into()?, ALIGNMENT]));
        file.extend(archive);
    }
    file.splice(..4 * words.len(), words.iter().flat_map(|word| word.to_be_bytes()));
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_header_says_where_each_aligned_slice_lies() {
        let file = join(&[("aarch64-apple-darwin", b"arm".into()), ("x86_64-apple-darwin", b"intel".into())]).unwrap();
        let words: Vec<u32> = file[..48].as_chunks().0.iter().map(|&word| u32::from_be_bytes(word)).collect();
        assert_eq!(words, [0xcafe_babe, 2, 0x0100_000c, 0, 48, 3, 3, 0x0100_0007, 3, 56, 5, 3]);
        assert_eq!(&file[48..], b"arm\0\0\0\0\0intel");
    }
}
