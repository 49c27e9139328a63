//! A circuit: a line through corners, a theme and a list of features. Lengths are metres.

use super::theme::ThemeChoice;
use super::{AtMost, Name, Within, one};
use assets_layout::Located;
use glam::{Vec2, vec2};
use serde::Deserialize;
use std::collections::BTreeMap;

/// A place on the lap: 3 is the apex of the third corner, and 3.5 is halfway from there to the next.
pub type Place = Within<1, 100>;
/// From one place to another, in the direction of the race.
pub type Stretch = [Place; 2];
pub type Corners = AtMost<Located<Corner>, 64>;

/// A file in `circuits/`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CircuitDescription {
    pub name: Name,
    pub theme: Located<ThemeChoice>,
    pub width: Within<24, 60>,
    pub corners: Located<Corners>,
    /// Where the start line is.
    pub start: Located<Place>,
    /// Where the menu's picture is taken.
    pub picture: Option<Located<Place>>,
    #[serde(default)]
    pub features: AtMost<Located<Feature>, 200>,
    /// By the class's id.
    #[serde(rename = "*")]
    pub classes: BTreeMap<String, Located<ClassDescription>>,
}

/// East, north, height and radius.
#[derive(Clone, Copy, Deserialize)]
pub struct Corner(
    pub Within<-2500, 2500>,
    pub Within<-2500, 2500>,
    pub Within<5, 250>,
    pub Within<60, 2000>,
);

impl Corner {
    /// East and north.
    pub fn point(self) -> Vec2 {
        vec2(self.0.0, self.1.0)
    }

    pub fn height(self) -> f32 {
        self.2.0
    }

    pub fn radius(self) -> f32 {
        self.3.0
    }
}

/// What differs between the classes.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClassDescription {
    /// Enlarges the whole map.
    pub scale: Option<Located<Within<0, 2>>>,
    /// The extra pace of an opponent that is behind.
    pub catch_up: Option<Within<0, 2000>>,
    #[serde(default)]
    pub features: AtMost<Located<Feature>, 200>,
}

impl ClassDescription {
    /// How many times the map is enlarged.
    pub fn scale(&self) -> f32 {
        self.scale.map_or(1.0, |scale| scale.0)
    }
}

/// Something added to the plain road, at one place or over a stretch.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Feature {
    Boost {
        at: Place,
        side: Side,
    },
    Pickup {
        at: Place,
        side: Side,
    },
    Jump {
        at: Place,
        gap: Within<20, 80>,
        drop: Within<5, 40>,
    },
    /// A second route, which swings out to one side.
    Split {
        over: Stretch,
        side: Side,
        swing: Within<20, 200>,
        rise: Within<-30, 30>,
    },
    Tunnel {
        over: Stretch,
    },
    /// A tunnel with windows.
    Gallery {
        over: Stretch,
    },
    Width {
        over: Stretch,
        width: Within<24, 60>,
    },
    /// Multiplies the banking that the corners have by themselves.
    Bank {
        over: Stretch,
        times: Within<0, 4>,
    },
    /// The ground rises steeply on both sides.
    Gorge {
        over: Stretch,
    },
    /// The ground falls away.
    Viaduct {
        over: Stretch,
    },
    /// Structures across the road.
    Spans {
        over: Stretch,
        span: Span,
        every: Within<20, 5000>,
    },
    /// Props beside the road, `offset` from its edge.
    Row {
        over: Stretch,
        prop: Prop,
        side: Side,
        every: Within<20, 5000>,
        offset: Within<0, 400>,
        #[serde(default = "one")]
        size: Within<0, 3>,
    },
}

/// A side of the road, as the pilot sees it.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Left,
    Right,
    Both,
}

impl Side {
    /// -1 for the left and 1 for the right.
    pub fn signs(self) -> &'static [f32] {
        match self {
            Self::Left => &[-1.0],
            Self::Right => &[1.0],
            Self::Both => &[-1.0, 1.0],
        }
    }
}

/// Something that stands on the ground.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Prop {
    Palm,
    Pine,
    Blossom,
    Cactus,
    Rock,
    Hoodoo,
    Crystal,
    Tower,
    Hotel,
    Lighthouse,
    Yacht,
    Pagoda,
    Turbine,
    Chimney,
    Tank,
    Cooler,
    Crane,
    Dome,
    Dish,
    Solar,
    Rocket,
    Billboard,
    Banner,
    Stand,
}

/// Something that reaches over the road.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Span {
    Gantry,
    Arch,
    Ring,
    Gate,
    RockArch,
    Pipes,
    Skybridge,
    Lamps,
    Cables,
    Shards,
}
