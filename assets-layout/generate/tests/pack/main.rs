//! The built-in pack, generated afresh and read back through the game's own loaders.

mod contents;
mod editing;
mod leagues;
mod racing;
mod sound;

use assets_layout::{Class, GameData, Source};
use pack_generator::{Descriptions, generate};
use std::sync::LazyLock;

static PACK: LazyLock<GameData> = LazyLock::new(|| {
    GameData::open(Source::memory("the pack", generate(Descriptions::Builtin).unwrap())).unwrap()
});

/// Each circuit and class, with a name for messages.
fn every_track() -> impl Iterator<Item = (usize, Class, String)> {
    let track = |circuit: usize, class| {
        (circuit, class, format!("{} {class:?}", PACK.pack().circuits[circuit].name))
    };
    (0..PACK.pack().own_circuits())
        .flat_map(move |circuit| [Class::VENOM, Class::RAPIER].map(|class| track(circuit, class)))
}
