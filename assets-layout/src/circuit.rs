//! One circuit in one class.

use crate::format::tiles;
use crate::layout::GAME_FOLDER;
use crate::loader::Loader;
use crate::{Error, Fault, Image, Model, ModelSet, Track, Tuning};
use std::collections::BTreeSet;

/// All that a race needs besides [`Common`](crate::Common). Damaged scenery or sky is empty and has a warning.
#[derive(Clone, Debug)]
pub struct Circuit {
    pub track: Track,
    /// Indexed by a face's tile number, which is in range for every face of a section.
    pub tiles: Vec<Image>,
    pub scenery: ModelSet,
    pub sky: Model,
    pub tuning: Tuning,
    /// On a disc, the scenery's flags cannot be trusted: much that is marked one-sided is seen from behind.
    pub is_from_disc: bool,
    /// What was left out, as sentences. They are logged too.
    pub warnings: Vec<String>,
}

impl Circuit {
    pub(crate) fn load(
        mut loader: Loader,
        track: Track,
        tuning: Tuning,
        is_from_disc: bool,
    ) -> Result<Self, Error> {
        let folder = tuning.folder.as_str();
        let faces = track.sections.iter().flat_map(|section| &track.faces[section.faces.clone()]);
        let drawn: BTreeSet<usize> = faces.map(|face| face.tile.into()).collect();
        let (tiles, scenery, sky_folder) = if folder.starts_with("wipeout64/") {
            let tiles = loader.images(&format!("{folder}/library.cmp"), drawn)?;
            let scenery = loader.optional(|loader| load_cartridge_scenery(loader, folder));
            (tiles, scenery, format!("{GAME_FOLDER}/track01"))
        } else {
            let tiles = load_tiles(&loader, folder, &drawn)?;
            let scenery =
                loader.optional(|loader| loader.model_set(&format!("{folder}/scene"), None));
            (tiles, scenery, folder.to_owned())
        };
        let [sky] = loader.optional(|loader| loader.models(&format!("{sky_folder}/sky")));
        Ok(Self { track, tiles, scenery, sky, tuning, is_from_disc, warnings: loader.warnings })
    }
}

fn load_tiles(loader: &Loader, folder: &str, drawn: &BTreeSet<usize>) -> Result<Vec<Image>, Error> {
    let table = format!("{folder}/library.ttf");
    let recipes = tiles::read(&loader.source.read(&table)?);
    if let Some(tile) = drawn.last().filter(|&&tile| tile >= recipes.len()) {
        return Err(loader.damaged(
            &table,
            Fault(format!("tile {tile} is needed, but it has only {}", recipes.len())),
        ));
    }
    let needed = drawn.iter().flat_map(|&tile| recipes[tile]).map(usize::from);
    let pieces = loader.images(&format!("{folder}/library.cmp"), needed)?;
    Ok(recipes.iter().map(|recipe| tiles::assemble(recipe, &pieces)).collect())
}

/// The cartridge's scenery comes in two halves, each with its own images.
fn load_cartridge_scenery(loader: &mut Loader, folder: &str) -> Result<ModelSet, Error> {
    let mut scenery = loader.model_set(&format!("{folder}/sceneCom"), None)?;
    let mut second = loader.model_set(&format!("{folder}/sceneSin"), None)?;
    for primitive in second.objects.iter_mut().flat_map(|object| &mut object.primitives) {
        if let Some(image) = primitive.image_mut() {
            *image += scenery.images.len() as u16;
        }
    }
    scenery.objects.append(&mut second.objects);
    scenery.images = scenery.images.iter().chain(second.images.iter()).cloned().collect();
    Ok(scenery)
}
