//! A theme: the colours, ground, sky and wild growth of a place.

use super::circuit::Prop;
use super::class::DiscClass;
use super::{AtMost, Within, one};
use crate::colour::Hex;
use assets_layout::{Fault, Located};
use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::fmt;

/// A compass bearing and a height above the horizon, in degrees.
pub type Direction = (Within<0, 360>, Within<0, 90>);

/// A file in `themes/`.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    /// Another number gives other hills, and puts the trees elsewhere.
    pub seed: u32,
    pub skyline: Skyline,
    pub scatter: AtMost<Scatter, 12>,
    pub road: RoadStyle,
    pub palette: Palette,
    pub ground: Ground,
    pub venom: TimeOfDay,
    pub rapier: TimeOfDay,
}

impl Theme {
    /// The light and sky that it gives for one of the disc's classes.
    pub fn time_of_day(&self, class: DiscClass) -> &TimeOfDay {
        match class {
            DiscClass::Venom => &self.venom,
            DiscClass::Rapier => &self.rapier,
        }
    }
}

/// What a circuit gives as its `theme`.
pub enum ThemeChoice {
    /// A file in `themes/`.
    Named(String),
    Own(Box<OwnTheme>),
}

/// A theme that is written in its circuit's file.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OwnTheme {
    /// The theme that gives whatever is left out.
    pub like: Option<Located<String>>,
    seed: Option<u32>,
    skyline: Option<Skyline>,
    scatter: Option<AtMost<Scatter, 12>>,
    road: Option<RoadStyle>,
    palette: Option<Palette>,
    ground: Option<Ground>,
    venom: Option<TimeOfDay>,
    rapier: Option<TimeOfDay>,
}

impl OwnTheme {
    /// The whole theme, given the one that it is like.
    pub fn complete(self, like: Option<&Theme>) -> Result<Theme, Fault> {
        macro_rules! theme_of {
            ($($part:ident),*) => {
                Theme {
                    $($part: self.$part.or_else(|| like.map(|like| like.$part.clone())).ok_or_else(|| {
                        Fault::new(concat!("the theme needs `", stringify!($part), "`, or `like` and a theme's name"))
                    })?),*
                }
            };
        }
        Ok(theme_of!(seed, skyline, scatter, road, palette, ground, venom, rapier))
    }
}

// An untagged enum would lose the lines of the faults inside the table.
impl<'de> Deserialize<'de> for ThemeChoice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NameOrTable)
    }
}

struct NameOrTable;

impl<'de> Visitor<'de> for NameOrTable {
    type Value = ThemeChoice;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a theme's name or a table")
    }

    fn visit_str<E>(self, name: &str) -> Result<ThemeChoice, E> {
        Ok(ThemeChoice::Named(name.to_owned()))
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<ThemeChoice, A::Error> {
        Box::deserialize(MapAccessDeserializer::new(table)).map(ThemeChoice::Own)
    }
}

/// The road's pattern and colours.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoadStyle {
    pub paving: Paving,
    pub deck: Hex,
    pub line: Hex,
    pub wall: Hex,
}

/// The pattern of the deck.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Paving {
    Slabs,
    Lanes,
    Grid,
    Plates,
    Honeycomb,
}

/// The colours of props and structures.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    pub structure: Hex,
    pub shadow: Hex,
    pub accent: Hex,
    pub neon: [Hex; 2],
    pub leaves: [Hex; 2],
    pub rock: [Hex; 2],
}

/// The land and the sea.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ground {
    pub landform: Landform,
    /// The height of the lowlands; the sea is at 0.
    pub level: Within<-100, 100>,
    /// How far hills rise above that.
    pub relief: Within<0, 250>,
    /// How much the ground rises with the road.
    pub follow: Within<0, 1>,
    /// Each colour, with the height at which it starts, lowest first.
    pub bands: AtMost<(Within<0, 500>, Hex), 10>,
    /// The colour of steep slopes.
    pub cliff: Option<Hex>,
    pub sea: Sea,
    /// The colour of glowing seams that run through the land.
    pub veins: Option<Hex>,
}

/// The shape of the land, before the road changes it.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Landform {
    Hills,
    Mesas,
    Peaks,
    Craters,
}

/// What fills the land below a height of 0.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sea {
    pub shallow: Hex,
    pub deep: Hex,
    #[serde(default)]
    pub glows: bool,
}

/// Props strewn between two distances from the road.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scatter {
    pub prop: Prop,
    pub count: Within<0, 2000>,
    pub within: [Within<0, 600>; 2],
    #[serde(default = "one")]
    pub size: Within<0, 3>,
}

/// What is painted along the horizon.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Skyline {
    Islands,
    Mesas,
    Peaks,
    Towers,
    Volcanoes,
}

/// The light and sky in one class.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimeOfDay {
    pub sun: Direction,
    pub sunlight: Hex,
    /// Light from above and from below.
    pub ambient: [Hex; 2],
    /// How much lamps and windows shine.
    pub lamps: Within<0, 1>,
    /// At the horizon, a little above it, and overhead.
    pub sky: [Hex; 3],
    /// What the distance fades into.
    pub haze: Hex,
    /// The colour of the nearest skyline.
    pub hills: Hex,
    /// The glow round the sun.
    pub halo: Hex,
    /// The clouds' tops and undersides.
    pub clouds: Option<[Hex; 2]>,
    #[serde(default)]
    pub stars: bool,
    #[serde(default)]
    pub aurora: bool,
    #[serde(default)]
    pub orbs: AtMost<Orb, 6>,
}

/// A sun, moon or planet.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Orb {
    pub at: Direction,
    /// In degrees.
    pub radius: Within<0, 25>,
    /// Top and bottom.
    pub colours: [Hex; 2],
    /// Makes it a banded planet with a ring of this colour.
    pub ring: Option<Hex>,
}
