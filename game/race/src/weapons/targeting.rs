//! Which ship the player's missile or electro-bolt locks on to.

use crate::ship::Field;
use crate::{Course, Ship, Weapon};

/// How many sections ahead a target may be.
const RANGE: std::ops::RangeInclusive<i32> = 1..=9;

pub(crate) fn choose_target(player: &Ship, field: &Field, course: &Course) -> Option<usize> {
    if !matches!(player.weapon, Some(Weapon::Missile | Weapon::ElectroBolt)) {
        return None;
    }
    let others = field.sections.iter().enumerate().filter(|&(pilot, _)| pilot != player.pilot);
    let in_range = others.filter_map(|(pilot, &section)| {
        gap(player.section, section, course)
            .filter(|gap| RANGE.contains(gap))
            .map(|gap| (gap, pilot))
    });
    in_range.min().map(|(_, pilot)| pilot)
}

/// Between a branch and the main route the gap is walked, and comes out one short as in the original.
fn gap(from: usize, to: usize, course: &Course) -> Option<i32> {
    let (own, theirs) = (&course.sections[from], &course.sections[to]);
    if own.branch == theirs.branch {
        return Some(theirs.number - own.number);
    }
    let onwards = |&section: &usize| {
        let section = &course.sections[section];
        Some(section.side_link.filter(|_| theirs.branch).unwrap_or(section.next))
    };
    let walk = std::iter::successors(Some(from), onwards).skip(2);
    RANGE.zip(walk).find_map(|(gap, section)| (section == to).then_some(gap))
}
