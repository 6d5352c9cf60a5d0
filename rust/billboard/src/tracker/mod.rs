//! All the contacts of a frame at once.

mod approx;
#[cfg(target_arch = "x86_64")]
mod avx;
mod batch;
mod block;
mod declutter;
mod frame;
mod memory;
mod motion;
mod screen;
mod table;
mod work;

pub use declutter::{Label, Rect};
pub use frame::{Frame, Settings};
use glam::DVec3;

use crate::error::{Error, Result, require_count};
use crate::{Contact, Icon};
use block::Sight;
use declutter::Declutter;
use memory::Memory;

/// Turns contacts into icons, frame after frame. It remembers each contact by id for as long as it is in every frame.
///
/// No method allocates, except [`Tracker::frame`] when it is given more contacts than there is room for.
#[derive(Debug)]
pub struct Tracker {
    memory: Memory,
    declutter: Declutter,
    latest: Option<Frame>,
    /// The index at which [`Tracker::hide`] goes on.
    next_to_test: usize,
    arch: pulp::Arch,
}

impl Tracker {
    pub fn with_capacity(contacts: usize) -> Result<Tracker> {
        let (memory, declutter) = (Memory::default(), Declutter::new());
        let mut tracker = Tracker { memory, declutter, latest: None, next_to_test: 0, arch: pulp::Arch::new() };
        tracker.reserve(contacts)?;
        Ok(tracker)
    }

    fn reserve(&mut self, contacts: usize) -> Result<()> {
        let reserved = self.memory.reserve(contacts).and_then(|()| self.declutter.reserve(contacts));
        reserved.ok_or(Error::OutOfMemory(contacts))
    }

    /// Writes each contact's icon at the same index. It is fastest while the contacts keep their order.
    pub fn frame(&mut self, frame: &Frame, contacts: &[Contact], icons: &mut [Icon]) -> Result<()> {
        frame.check()?;
        require_count("icons", icons.len(), contacts.len())?;
        self.reserve(contacts.len())?;
        self.arch.dispatch(batch::Pass { arch: self.arch, frame, memory: &mut self.memory, contacts, icons });
        self.latest = Some(*frame);
        Ok(())
    }

    /// Flags the visible icons of the latest frame whose line of sight `is_blocked`, which is given its two ends in the
    /// engine's space.
    ///
    /// At most `budget` lines are tested: first those of icons that have just appeared, then the others in turn. An icon
    /// keeps its last answer until its turn comes again, and is hidden until it has had one.
    pub fn hide(
        &mut self,
        contacts: &[Contact],
        icons: &mut [Icon],
        mut budget: usize,
        mut is_blocked: impl FnMut(DVec3, DVec3) -> bool,
    ) -> Result<()> {
        let frame = self.latest(icons)?;
        require_count("contacts", contacts.len(), icons.len())?;
        let mut test = |index: usize| {
            let position = frame.position(&contacts[index]);
            let blocked = position.is_some_and(|position| is_blocked(frame.view.sight_start(position), position));
            if blocked { Sight::Blocked } else { Sight::Clear }
        };
        let in_view = |icon: &Icon| icon.has(Icon::VISIBLE | Icon::OBSTRUCTED);

        // Half of the budget is kept for the others, or a sweeping camera would leave them stale for ever.
        let mut for_newcomers = icons.iter().enumerate().fold(0, |count, (index, icon)| {
            count + usize::from(in_view(icon) && self.memory.notes(index).sight == Sight::Untested)
        });
        for_newcomers = for_newcomers.min(budget.div_ceil(2));
        budget -= for_newcomers;
        let start = self.next_to_test.min(icons.len());
        for index in (start..icons.len()).chain(0..start) {
            let (icon, sight) = (&mut icons[index], &mut self.memory.notes(index).sight);
            if !in_view(icon) {
                *sight = Sight::Untested;
                continue;
            }
            if *sight == Sight::Untested && for_newcomers > 0 {
                (*sight, for_newcomers) = (test(index), for_newcomers - 1);
            } else if budget > 0 {
                (*sight, budget, self.next_to_test) = (test(index), budget - 1, index + 1);
            }
            icon.flags &= !(Icon::VISIBLE | Icon::OBSTRUCTED);
            icon.flags |= if *sight == Sight::Clear { Icon::VISIBLE } else { Icon::OBSTRUCTED };
        }
        Ok(())
    }

    /// Flags the visible icons of the latest frame whose labels are to be drawn: those that are wholly on the screen
    /// and overlap neither `keep_out` nor a label of higher priority.
    ///
    /// So that nothing flickers, a label that is showing wins against its equals, a new one needs a few pixels more
    /// room, and one that has lost its place stays away for 30 calls.
    pub fn declutter(&mut self, labels: &[Label], keep_out: &[Rect], icons: &mut [Icon]) -> Result<()> {
        let viewport_px = (self.latest(icons)?.view.half_px * 2.0).as_vec2();
        require_count("labels", labels.len(), icons.len())?;
        self.declutter.run(&mut self.memory, viewport_px, labels, keep_out, icons);
        Ok(())
    }

    fn latest(&self, icons: &[Icon]) -> Result<Frame> {
        let frame = self.latest.ok_or(Error::Invalid("the tracker has not been given a frame yet"))?;
        require_count("icons", icons.len(), self.memory.len())?;
        Ok(frame)
    }
}
