//! A scenario's TOML, and the checks that it must pass.

use crate::{RaceKind, SHIPS, View, Weapon};
use assets_layout::read_toml;
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::fmt::Display;
use std::ops::RangeInclusive;

const FRAMES: RangeInclusive<u32> = 1..=1_000_000;
/// Below this the original's equations diverge.
const RATES: RangeInclusive<f64> = 10.0..=1000.0;
const PILOTS: RangeInclusive<usize> = 0..=SHIPS - 1;
const MAGNITUDES: RangeInclusive<f32> = -1e7..=1e7;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Script {
    #[serde(rename = "description")]
    _description: Option<IgnoredAny>,
    #[serde(rename = "tolerance")]
    _tolerance: Option<IgnoredAny>,
    pub circuit: Circuit,
    pub class: Class,
    pub race: RaceKind,
    pub pilot: usize,
    pub view: View,
    pub rate: f64,
    pub frames: u32,
    pub random: f64,
    #[serde(default)]
    pub inputs: Vec<Inputs>,
    #[serde(default)]
    pub place: Vec<Placement>,
    #[serde(default)]
    pub give: Vec<Gift>,
    pub print: Print,
}

/// The retail names, which stand for the places in the menu whatever the pack.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Circuit {
    Altima,
    Karbonis,
    Terramax,
    Korodera,
    Arridos,
    Silverstream,
    Firestar,
}

/// Likewise for the first two classes.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Class {
    Venom,
    Rapier,
}

/// The controls that change at a frame.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Inputs {
    pub frame: u32,
    pub throttle: Option<f32>,
    pub steer_left: Option<f32>,
    pub steer_right: Option<f32>,
    pub nose_up: Option<f32>,
    pub nose_down: Option<f32>,
    pub left_brake: Option<f32>,
    pub right_brake: Option<f32>,
    pub fire: Option<f32>,
    pub change_view: Option<f32>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Placement {
    pub frame: u32,
    pub ship: usize,
    pub section: usize,
    pub lap: i32,
    pub position: [f32; 3],
    pub angles: [f32; 3],
    pub velocity: [f32; 3],
    pub thrust: Option<f32>,
    pub pace: Option<f32>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Gift {
    pub frame: u32,
    pub ship: usize,
    pub weapon: Holding,
}

/// A weapon, or none.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Holding(Option<Weapon>);

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Print {
    pub from: u32,
    pub every: u32,
    pub ships: Vec<usize>,
}

pub(super) const HOLDINGS: [(&str, Option<Weapon>); 7] = [
    ("none", None),
    ("mines", Some(Weapon::Mines)),
    ("missile", Some(Weapon::Missile)),
    ("rocket", Some(Weapon::Rocket)),
    ("electro_bolt", Some(Weapon::ElectroBolt)),
    ("shield", Some(Weapon::Shield)),
    ("turbo", Some(Weapon::Turbo)),
];

/// Reads and checks a script, and puts its lists in order.
pub(super) fn parse(text: &str) -> Result<Script, String> {
    let mut script: Script = read_toml(text).map_err(|fault| fault.0)?;
    script.check()?;
    script.inputs.sort_by_key(|change| change.frame);
    script.place.sort_by_key(|placement| placement.frame);
    script.give.sort_by_key(|gift| gift.frame);
    script.print.ships.sort_unstable();
    script.print.ships.dedup();
    Ok(script)
}

impl Script {
    fn check(&self) -> Result<(), String> {
        within("pilot", self.pilot, PILOTS)?;
        within("rate", self.rate, RATES)?;
        within("frames", self.frames, FRAMES)?;
        if !(0.0..1.0).contains(&self.random) {
            return Err(format!("random is {} and must be at least 0 and below 1", self.random));
        }
        within("print.from", self.print.from, 1..=self.frames)?;
        within("print.every", self.print.every, FRAMES)?;
        if self.print.ships.is_empty() {
            return Err("print.ships is empty and must name a ship".into());
        }
        self.print
            .ships
            .iter()
            .try_for_each(|&ship| within("a ship in print.ships", ship, PILOTS))?;
        each("inputs", &self.inputs, Inputs::check)?;
        each("place", &self.place, |placement| self.check_placement(placement))?;
        each("give", &self.give, |gift| {
            within("frame", gift.frame, FRAMES).and(within("ship", gift.ship, PILOTS))
        })
    }

    fn check_placement(&self, placement: &Placement) -> Result<(), String> {
        within("frame", placement.frame, FRAMES)?;
        within("ship", placement.ship, PILOTS)?;
        within("lap", placement.lap, -100..=100)?;
        for (name, values) in [
            ("position", placement.position),
            ("angles", placement.angles),
            ("velocity", placement.velocity),
        ] {
            values
                .into_iter()
                .try_for_each(|value| within(&format!("a part of {name}"), value, MAGNITUDES))?;
        }
        match (placement.ship == self.pilot, placement.thrust, placement.pace) {
            (true, Some(thrust), None) => within("thrust", thrust, 0.0..=*MAGNITUDES.end()),
            (true, ..) => Err("the player's ship must have a thrust and no pace".into()),
            _ if self.race == RaceKind::TimeTrial => {
                Err("a time trial has no opponents, so place only the player".into())
            }
            (false, None, Some(pace)) => within("pace", pace, 0.0..=*MAGNITUDES.end()),
            (false, ..) => Err("an opponent must have a pace and no thrust".into()),
        }
    }

    /// Refuses a placement beyond a track of `count` sections.
    pub fn check_sections(&self, count: usize) -> Result<(), String> {
        self.place.iter().try_for_each(|placement| {
            within(
                &format!("the section placed at frame {}", placement.frame),
                placement.section,
                0..=count - 1,
            )
        })
    }
}

impl Inputs {
    /// Whatever `change` does not name stays held.
    pub fn changed_by(mut self, change: &Inputs) -> Inputs {
        for ((_, held), (_, changed)) in self.controls().into_iter().zip({ *change }.controls()) {
            *held = changed.or(*held);
        }
        self
    }

    fn check(&self) -> Result<(), String> {
        within("frame", self.frame, FRAMES)?;
        { *self }
            .controls()
            .into_iter()
            .try_for_each(|(name, value)| within(name, value.unwrap_or(0.0), 0.0..=1.0))
    }

    fn controls(&mut self) -> [(&'static str, &mut Option<f32>); 9] {
        [
            ("throttle", &mut self.throttle),
            ("steer_left", &mut self.steer_left),
            ("steer_right", &mut self.steer_right),
            ("nose_up", &mut self.nose_up),
            ("nose_down", &mut self.nose_down),
            ("left_brake", &mut self.left_brake),
            ("right_brake", &mut self.right_brake),
            ("fire", &mut self.fire),
            ("change_view", &mut self.change_view),
        ]
    }
}

impl TryFrom<String> for Holding {
    type Error = String;

    fn try_from(name: String) -> Result<Holding, String> {
        let found =
            HOLDINGS.iter().find(|(known, _)| *known == name).map(|&(_, weapon)| Holding(weapon));
        found.ok_or_else(|| {
            format!(
                "unknown weapon {name:?}, expected one of {}",
                HOLDINGS.map(|(name, _)| name).join(", ")
            )
        })
    }
}

impl From<Holding> for Option<Weapon> {
    fn from(Holding(weapon): Holding) -> Self {
        weapon
    }
}

fn within<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), String> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(format!("{name} is {value} and must be from {} to {}", range.start(), range.end()))
}

fn each<T>(
    list: &str,
    entries: &[T],
    check: impl Fn(&T) -> Result<(), String>,
) -> Result<(), String> {
    let numbered = |(index, entry)| {
        check(entry).map_err(|cause| format!("in entry {} of {list}, {cause}", index + 1))
    };
    entries.iter().enumerate().try_for_each::<_, Result<(), String>>(numbered)
}
