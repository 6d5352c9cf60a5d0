//! Which icons something stands in front of, on a budget of tests.

use glam::DVec3;

use super::Tracker;
use super::block::Sight;
use crate::error::{Result, require, require_count};
use crate::{Contact, Icon};

/// From the camera to a contact, in the engine's space.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SightLine {
    /// The contact's.
    pub index: usize,
    pub from: DVec3,
    pub to: DVec3,
}

fn is_in_view(icon: &Icon) -> bool {
    icon.has(Icon::VISIBLE | Icon::OBSTRUCTED)
}

fn sight_of(is_blocked: bool) -> Sight {
    if is_blocked { Sight::Blocked } else { Sight::Clear }
}

impl Tracker {
    /// Flags the visible icons of the latest frame whose line of sight `is_blocked`, which is given its two ends in the
    /// engine's space.
    ///
    /// At most `budget` lines are tested: first those of icons that have just appeared, then the others in turn. An icon
    /// keeps its last answer until its turn comes again, and is hidden until it has had one.
    pub fn hide(
        &mut self,
        contacts: &[Contact],
        icons: &mut [Icon],
        budget: usize,
        mut is_blocked: impl FnMut(DVec3, DVec3) -> bool,
    ) -> Result<()> {
        let frame = self.latest(icons)?;
        require_count("contacts", contacts.len(), icons.len())?;
        self.take_turns(icons, budget, |index, sight| {
            let position = frame.position(&contacts[index]);
            *sight = sight_of(position.is_some_and(|position| is_blocked(frame.view.sight_start(position), position)));
        });
        self.flag_hidden(icons);
        Ok(())
    }

    /// The first half of [`Tracker::hide`], for a caller that tests the lines itself. Each ends `clearance_m` above its
    /// contact, so that the ground under it does not hide it.
    pub fn sight_lines(
        &mut self,
        contacts: &[Contact],
        icons: &[Icon],
        budget: usize,
        clearance_m: f64,
        mut take: impl FnMut(SightLine),
    ) -> Result<()> {
        let frame = self.latest(icons)?;
        require_count("contacts", contacts.len(), icons.len())?;
        self.take_turns(icons, budget, |index, _| {
            if let Some(location) = frame.locate(&contacts[index]) {
                let to = location.position + location.up * clearance_m;
                take(SightLine { index, from: frame.view.sight_start(to), to });
            }
        });
        Ok(())
    }

    /// The second half. Each answer is a line's index, and whether it is blocked.
    pub fn hide_blocked(
        &mut self,
        answers: impl Iterator<Item = (usize, bool)> + Clone,
        icons: &mut [Icon],
    ) -> Result<()> {
        self.latest(icons)?;
        require(answers.clone().all(|(index, _)| index < icons.len()), "a line of sight is of no contact")?;
        for (index, is_blocked) in answers {
            self.memory.notes(index).sight = sight_of(is_blocked);
        }
        self.flag_hidden(icons);
        Ok(())
    }

    fn take_turns(&mut self, icons: &[Icon], mut budget: usize, mut test: impl FnMut(usize, &mut Sight)) {
        // Half of the budget is kept for the others, or a sweeping camera would leave them stale for ever.
        let mut for_newcomers = icons.iter().enumerate().fold(0, |count, (index, icon)| {
            count + usize::from(is_in_view(icon) && self.memory.notes(index).sight == Sight::Untested)
        });
        for_newcomers = for_newcomers.min(budget.div_ceil(2));
        budget -= for_newcomers;
        let start = self.next_to_test.min(icons.len());
        for index in (start..icons.len()).chain(0..start) {
            let sight = &mut self.memory.notes(index).sight;
            if !is_in_view(&icons[index]) {
                *sight = Sight::Untested;
            } else if *sight == Sight::Untested && for_newcomers > 0 {
                test(index, sight);
                for_newcomers -= 1;
            } else if budget > 0 {
                test(index, sight);
                budget -= 1;
                self.next_to_test = index + 1;
            }
        }
    }

    fn flag_hidden(&mut self, icons: &mut [Icon]) {
        for (index, icon) in icons.iter_mut().enumerate().filter(|(_, icon)| is_in_view(icon)) {
            icon.flags &= !(Icon::VISIBLE | Icon::OBSTRUCTED);
            icon.flags |= if self.memory.notes(index).sight == Sight::Clear { Icon::VISIBLE } else { Icon::OBSTRUCTED };
        }
    }
}
