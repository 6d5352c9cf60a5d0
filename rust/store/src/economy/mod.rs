//! A saved economy: the magic, the format, the world's hash, the state in postcard, and a checksum of all that.
//! Numbers in the frame are little-endian.

#[cfg(test)]
mod tests;

use landforge_model::World;
use landforge_runtime::economy::Economy;
use xxhash_rust::xxh3::xxh3_64;

use crate::{Error, Result};

const MAGIC: [u8; 8] = *b"LFECONMY";
const FORMAT: u32 = 1;

pub fn to_bytes(world: &World, economy: &Economy) -> Vec<u8> {
    let header = [&MAGIC[..], &FORMAT.to_le_bytes(), &world.hash.to_le_bytes()].concat();
    sealed(postcard::to_extend(&economy.save(), header).expect("plain data goes into memory"))
}

fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    bytes
}

pub fn from_bytes(world: &World, bytes: &[u8]) -> Result<Economy> {
    let refused = |why: &str| Error::Invalid(format!("the saved economy {why}"));
    let damaged = || refused("is damaged or cut short");
    let rest =
        bytes.strip_prefix(&MAGIC).ok_or_else(|| Error::Invalid("these bytes are not a saved economy".into()))?;
    let (format, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
    if u32::from_le_bytes(*format) != FORMAT {
        let format = u32::from_le_bytes(*format);
        return Err(refused(&format!("has format {format}, and this version of Landforge reads format {FORMAT}")));
    }
    let (hash, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
    let (state, checksum) = rest.split_last_chunk::<8>().ok_or_else(damaged)?;
    if xxh3_64(&bytes[..bytes.len() - checksum.len()]) != u64::from_le_bytes(*checksum) {
        return Err(damaged());
    }
    let hash = u64::from_le_bytes(*hash);
    if hash != world.hash {
        return Err(refused(&format!(
            "belongs to the world with hash {hash:016x}, and this one has {:016x}",
            world.hash
        )));
    }
    match postcard::take_from_bytes(state) {
        Ok((saved, [])) => Ok(Economy::restore(world.required_atlas()?, saved)?),
        _ => Err(damaged()),
    }
}
