//! Which ship a missile or electro-bolt locks on to.

use crate::ship::Others;
use crate::{Course, Ship, ShipId, Weapon};

/// How many sections ahead a target may be.
const RANGE: std::ops::RangeInclusive<i32> = 1..=9;

pub(crate) fn choose_target(ship: &Ship, others: Others, course: &Course) -> Option<ShipId> {
    if !matches!(ship.weapon, Some(Weapon::Missile | Weapon::ElectroBolt)) {
        return None;
    }
    let in_range = others.iter().filter_map(|other| {
        let gap = gap(ship.section, other.section, course).filter(|gap| RANGE.contains(gap))?;
        Some((gap, other.id))
    });
    in_range.min().map(|(_, id)| id)
}

/// Between a branch and the main route the gap is walked, and comes out one short as in the original.
fn gap(from: usize, to: usize, course: &Course) -> Option<i32> {
    let own = &course.sections[from];
    let theirs = &course.sections[to];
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
