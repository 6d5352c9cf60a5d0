//! Joins basins through their lowest passes, by Borůvka's algorithm for a minimum spanning tree.

use crate::{Job, Result};

/// The basin of the fixed cells and of all that drains to them.
pub(super) const OUTLET: u32 = 0;

/// A way between two basins, from a cell to its neighbour to the east, south-west, south or south-east.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pass {
    /// The higher of the two cells.
    pub height: f32,
    /// The basins of the cell and of its neighbour.
    pub basins: [u32; 2],
    /// Four times the cell's index, plus the direction less 4.
    link: u32,
}

impl Pass {
    #[inline(always)]
    pub fn new(height: f32, basins: [u32; 2], cell: usize, direction: usize) -> Self {
        Self { height, basins, link: (cell * 4 + direction - 4) as u32 }
    }

    pub fn cell(&self) -> usize {
        self.link as usize / 4
    }

    pub fn direction(&self) -> u8 {
        4 + (self.link % 4) as u8
    }

    /// Orders passes by height, and equal ones at random, so that paths over a flat have no favourite heading.
    #[inline(always)]
    fn rank(&self) -> u64 {
        let bits = (self.height + 0.0).to_bits();
        let rising = bits ^ ((bits as i32 >> 31) as u32 | 1 << 31);
        let mixed = self.link.wrapping_mul(0x9e37_79b1);
        u64::from(rising) << 32 | u64::from((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca77))
    }
}

/// A list of passes that keeps only the lowest between two basins, as long as it remembers the pair.
pub(super) struct Passes {
    pub list: Vec<Pass>,
    recent: Box<[u32; Self::SLOTS]>,
}

impl Passes {
    const SLOTS: usize = 1 << 12;

    pub fn new() -> Self {
        Self { list: Vec::new(), recent: Box::new([u32::MAX; Self::SLOTS]) }
    }

    #[inline(always)]
    pub fn add(&mut self, pass: Pass) {
        let pair = |[a, b]: [u32; 2]| u64::from(a.min(b)) << 32 | u64::from(a.max(b));
        let key = pair(pass.basins);
        let slot = &mut self.recent[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - Self::SLOTS.ilog2())) as usize];
        match self.list.get_mut(*slot as usize) {
            Some(known) if pair(known.basins) == key => {
                if pass.height < known.height {
                    *known = pass;
                }
            }
            _ => {
                *slot = self.list.len() as u32;
                self.list.push(pass);
            }
        }
    }
}

/// A group of basins overflowing into another.
pub(super) struct Spill {
    from: u32,
    into: u32,
    pub pass: Pass,
    /// Whether the water goes from the pass's cell to its neighbour.
    pub forward: bool,
}

/// Basins, gathered into groups. Each group goes by the name of one of its basins.
pub(super) struct Groups {
    parents: Vec<u32>,
    /// In the order in which they joined the groups.
    pub spills: Vec<Spill>,
}

impl Groups {
    /// Lets each group but the outlet's spill over its lowest pass, again and again. `escapes` has, for each basin, the
    /// height of its lowest way out that `passes` does not list; a group for which that is the lowest waits. What
    /// remains of `passes` runs between the groups that are left.
    pub fn join(job: &Job, passes: &mut Vec<Pass>, mut escapes: Vec<f32>) -> Result<Self> {
        let count = escapes.len();
        let mut groups = Self { parents: (0..count as u32).collect(), spills: Vec::with_capacity(count) };
        let mut open: Vec<u32> = (1..count as u32).collect();
        let mut lowest = vec![(u64::MAX, u32::MAX); count];
        loop {
            job.check()?;
            for (place, pass) in passes.iter().enumerate() {
                let rank = pass.rank();
                for basin in pass.basins {
                    let best = &mut lowest[basin as usize];
                    *best = if rank < best.0 { (rank, place as u32) } else { *best };
                }
            }
            let before = groups.spills.len();
            for &from in &open {
                let (_, place) = std::mem::replace(&mut lowest[from as usize], (u64::MAX, u32::MAX));
                let Some(&pass) = passes.get(place as usize) else { continue };
                let forward = pass.basins[0] == from;
                let into = groups.find(pass.basins[usize::from(forward)]);
                if into != from && pass.height <= escapes[from as usize] {
                    groups.parents[from as usize] = into;
                    groups.spills.push(Spill { from, into, pass, forward });
                }
            }
            if groups.spills.len() == before {
                return Ok(groups);
            }
            for spill in groups.spills[before..].iter().rev() {
                let group = groups.parents[spill.into as usize];
                groups.parents[spill.from as usize] = group;
                escapes[group as usize] = escapes[group as usize].min(escapes[spill.from as usize]);
            }
            open.retain(|&basin| groups.parents[basin as usize] == basin);
            let mut kept = 0;
            for place in 0..passes.len() {
                let [a, b] = passes[place].basins.map(|basin| groups.parents[basin as usize]);
                passes[kept] = Pass { basins: [a, b], ..passes[place] };
                kept += usize::from(a != b);
            }
            passes.truncate(kept);
        }
    }

    fn find(&mut self, mut basin: u32) -> u32 {
        while self.parents[basin as usize] != basin {
            let grandparent = self.parents[self.parents[basin as usize] as usize];
            self.parents[basin as usize] = grandparent;
            basin = grandparent;
        }
        basin
    }

    /// Each basin's group, with the groups numbered from 0 (the outlet's), and how many there are.
    pub fn numbered(&self) -> (Vec<u32>, u32) {
        let (mut numbers, mut count) = (vec![0; self.parents.len()], 0);
        for (basin, &parent) in self.parents.iter().enumerate() {
            numbers[basin] = count;
            count += u32::from(parent as usize == basin);
        }
        for spill in self.spills.iter().rev() {
            numbers[spill.from as usize] = numbers[spill.into as usize];
        }
        (numbers, count)
    }

    /// Given each basin's level as that of its group, raises it to the highest pass on its way there.
    pub fn flood(&self, levels: &mut [f32]) {
        for spill in self.spills.iter().rev() {
            levels[spill.from as usize] = spill.pass.height.max(levels[spill.into as usize]);
        }
    }
}
