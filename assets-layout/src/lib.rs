//! Which files a data folder has, and their readers and writers.
//!
//! Open a [`Source`], hand it to [`GameData`], and load [`Common`] once and a [`Circuit`] for each race.
//! Every index in what they return is in range. Positions use the files' axes: +x right, +y down, +z forward.

mod circuit;
mod common;
mod error;
mod file;
pub mod font;
pub mod format;
mod game_data;
mod image;
pub mod layout;
mod loader;
mod model;
mod pack;
mod road;
mod road_id;
mod source;
mod survey;
mod toml;
mod track;

pub use circuit::Circuit;
pub use common::{Common, Hull, MenuModel, MenuModels, Pictures, Portraits, WeaponModels};
pub use error::{Error, Fault};
pub use file::{Stamp, has_extension, is_hidden, read_at_most};
pub use game_data::GameData;
pub use image::Image;
pub use model::{
    Model, ModelSet, Object, Polygon, Primitive, Rgb, Shading, Shape, Sprite, SpriteAnchor,
    Texturing,
};
pub use pack::{
    CircuitInfo, Class, ClassInfo, DefaultTimes, Handling, Origin, Pack, RailPace, Series,
    TuneInfo, Tuning,
};
pub use road::Road;
pub use road_id::RoadId;
pub use source::{Bytes, Source};
pub use survey::Survey;
pub use toml::{Located, read_toml};
pub use track::{Face, Section, Track};
