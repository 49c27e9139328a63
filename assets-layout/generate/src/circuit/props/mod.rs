//! The things that scenery is made of. Each is built about its own origin, facing the road along +z.

mod buildings;
mod industry;
mod nature;
mod roadside;
mod spans;

pub use roadside::{arrow_board, start_gantry, start_lights};

use crate::colour::Colour;
use crate::description::circuit::{Prop, Span};
use crate::description::theme::Palette;
use crate::maths::Random;
use crate::mesh::{Mesh, Paint, glowing, matt};
use std::ops::Range;

/// What a prop is built from: the theme's paints, random numbers, and the size of the road beside it.
pub struct PropContext {
    pub structure: Paint,
    pub shadow: Paint,
    pub accent: Paint,
    pub neon: [Paint; 2],
    pub leaves: [Colour; 2],
    pub rock: [Colour; 2],
    pub random: Random,
    /// How far the road is above the ground here.
    pub road_height: f32,
    /// Half the width of the road that a span crosses.
    pub half_width: f32,
}

/// What a prop stands on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Footing {
    /// Dry, gentle ground.
    Soil,
    /// Any ground, or the sea bed.
    Bedrock,
    Water,
    /// A level plinth that reaches down to the ground.
    Plinth,
    /// Its own legs, which lift its origin to the level of the road.
    Legs,
}

impl PropContext {
    pub fn new(palette: &Palette, seed: u32) -> Self {
        Self {
            structure: matt(palette.structure.0),
            shadow: matt(palette.shadow.0),
            accent: matt(palette.accent.0),
            neon: palette.neon.map(|neon| glowing(neon.0)),
            leaves: palette.leaves.map(|leaves| leaves.0),
            rock: palette.rock.map(|rock| rock.0),
            random: Random::new(seed),
            road_height: 0.0,
            half_width: 0.0,
        }
    }

    fn any_image(&mut self, images: Range<u16>) -> u16 {
        images.start + self.random.below(images.len()) as u16
    }

    fn any_neon(&mut self) -> Paint {
        self.random.pick(&self.neon)
    }

    fn any_leaves(&mut self) -> Colour {
        self.leaves[0].lerp(self.leaves[1], self.random.between(0.0, 1.0))
    }

    /// The height, from the level of the road, at which legs are safely in the ground.
    fn foot_height(&self) -> f32 {
        -self.road_height.max(0.0) - 8.0
    }
}

type Builder = fn(&mut Mesh, &mut PropContext);

/// How a prop is built, what it stands on, and the radius that it needs for itself.
pub fn prop(prop: Prop) -> (Builder, Footing, f32) {
    use Footing::*;
    match prop {
        Prop::Palm => (nature::palm, Soil, 3.0),
        Prop::Pine => (nature::pine, Soil, 4.5),
        Prop::Blossom => (nature::blossom, Soil, 6.0),
        Prop::Cactus => (nature::cactus, Soil, 3.0),
        Prop::Rock => (nature::rock, Bedrock, 6.0),
        Prop::Hoodoo => (nature::hoodoo, Bedrock, 10.0),
        Prop::Crystal => (nature::crystal, Bedrock, 7.0),
        Prop::Tower => (buildings::tower, Bedrock, 27.0),
        Prop::Hotel => (buildings::hotel, Plinth, 28.0),
        Prop::Lighthouse => (buildings::lighthouse, Plinth, 11.0),
        Prop::Yacht => (buildings::yacht, Water, 12.0),
        Prop::Pagoda => (buildings::pagoda, Plinth, 17.0),
        Prop::Dome => (buildings::dome, Plinth, 27.0),
        Prop::Turbine => (industry::turbine, Plinth, 5.0),
        Prop::Chimney => (industry::chimney, Plinth, 8.0),
        Prop::Tank => (industry::tank, Plinth, 16.0),
        Prop::Cooler => (industry::cooler, Plinth, 32.0),
        Prop::Crane => (industry::crane, Plinth, 7.0),
        Prop::Dish => (industry::dish, Plinth, 12.0),
        Prop::Solar => (industry::solar, Soil, 10.0),
        Prop::Rocket => (industry::rocket, Plinth, 22.0),
        Prop::Billboard => (roadside::billboard, Legs, 6.0),
        Prop::Banner => (roadside::banner, Legs, 2.0),
        Prop::Stand => (roadside::stand, Legs, 17.0),
    }
}

/// How a span is built. Its origin is the middle of the road, and ships come from +z.
pub fn span(span: Span) -> Builder {
    match span {
        Span::Gantry => spans::gantry,
        Span::Arch => spans::arch,
        Span::Ring => spans::ring,
        Span::Gate => spans::gate,
        Span::RockArch => spans::rock_arch,
        Span::Pipes => spans::pipes,
        Span::Skybridge => spans::skybridge,
        Span::Lamps => spans::lamps,
        Span::Cables => spans::cables,
        Span::Shards => spans::shards,
    }
}
