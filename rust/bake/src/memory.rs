//! Whether a bake will fit in memory.

use std::fs;

use landforge_model::layout::Size;
use landforge_store::{Error, Result};

use crate::map::MOST_PLAIN_CELLS;

/// The most that a bake holds at once for each vertex, and the same where it packs its masks.
const BYTES_PER_VERTEX: u64 = 56;
const BYTES_PER_PACKED_VERTEX: u64 = 44;

/// For the coarse levels and the perspective view.
const FIXED_BYTES: u64 = 96 << 20;

/// For the map's picture, and for freed grids that the allocator keeps for each thread. It gives large ones back.
const SLACK_PER_VERTEX: u64 = 72;
const MOST_SLACK_BYTES: u64 = 320 << 20;

/// The most that making the plan holds at once, for each of the plan's vertices.
const BYTES_PER_PLAN_VERTEX: u64 = 120;

/// A map this small, of a plan that is there already, is baked without a look at the memory.
const UNCHECKED_VERTICES: u64 = 512 * 512;

fn vertices(size: Size) -> u64 {
    u64::from(size.width) * u64::from(size.height)
}

/// About the most memory that a map of this size takes, with a plan of so many vertices still to be made.
pub fn needed_bytes(size: Size, plan_vertices: usize) -> u64 {
    let vertices = vertices(size);
    let bytes_per_vertex = if vertices > MOST_PLAIN_CELLS as u64 { BYTES_PER_PACKED_VERTEX } else { BYTES_PER_VERTEX };
    FIXED_BYTES
        + BYTES_PER_PLAN_VERTEX * plan_vertices as u64
        + bytes_per_vertex * vertices
        + (SLACK_PER_VERTEX * vertices).min(MOST_SLACK_BYTES)
}

/// Refuses a bake that would run out of memory, where Linux would kill the process and not fail an allocation.
pub fn check(size: Size, plan_vertices: usize) -> Result<()> {
    if plan_vertices == 0 && vertices(size) <= UNCHECKED_VERTICES {
        return Ok(());
    }
    let needed_bytes = needed_bytes(size, plan_vertices);
    let limit = match free_bytes(|path| fs::read_to_string(path).ok()) {
        Some(free) if free < needed_bytes => format!("{} MB are free", free >> 20),
        _ if !can_reserve(needed_bytes) => "the system will not give this process so much".into(),
        _ => return Ok(()),
    };
    Err(Error::TooLarge { size, needed_bytes, limit })
}

/// Meets an address-space cap, and Windows' commit limit. The memory is never touched, so this costs no time.
fn can_reserve(bytes: u64) -> bool {
    let mut probe = Vec::<u8>::new();
    let reserved = usize::try_from(bytes).is_ok_and(|bytes| probe.try_reserve_exact(bytes).is_ok());
    std::hint::black_box(&probe);
    reserved
}

/// What Linux can still give: free memory and swap, within the container's limit. `None` on other systems.
fn free_bytes(read: impl Fn(&str) -> Option<String>) -> Option<u64> {
    let field = |text: &str, name: &str| {
        text.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next()?.parse::<u64>().ok())
    };
    let machine = read("/proc/meminfo")?;
    let free = (field(&machine, "MemAvailable:")? + field(&machine, "SwapFree:").unwrap_or(0)) << 10;
    let in_container = |limit: &str, stat: &str, used: &str| {
        Some(field(&read(limit)?, "")?.saturating_sub(field(&read(stat)?, used)?))
    };
    let container = in_container("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory.stat", "anon ").or_else(|| {
        in_container("/sys/fs/cgroup/memory/memory.limit_in_bytes", "/sys/fs/cgroup/memory/memory.stat", "total_rss ")
    });
    Some(container.map_or(free, |container| container.min(free)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tighter_of_machine_and_container_counts() {
        let free = |limit: &'static str| {
            free_bytes(|path| match path {
                "/proc/meminfo" => Some("MemTotal: 9000 kB\nMemAvailable:    3000 kB\nSwapFree: 1000 kB\n".into()),
                "/sys/fs/cgroup/memory.max" => Some(limit.into()),
                "/sys/fs/cgroup/memory.stat" => Some("anon_thp 7\nanon 500\nfile 900\n".into()),
                _ => None,
            })
        };
        assert_eq!(free("max\n"), Some(4000 << 10));
        assert_eq!(free("2000\n"), Some(1500));
        assert_eq!(free_bytes(|_| None), None);
    }
}
