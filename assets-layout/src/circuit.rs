//! One circuit in one class.

use crate::format::{tiles, track};
use crate::layout::{GAME_FOLDER, common_file};
use crate::loader::Loader;
use crate::{Error, Fault, Image, Model, ModelSet, Source, Track, Tuning};
use std::collections::BTreeSet;

/// The file with which 2097 replaces each face's tile number and flags.
const FACE_OVERRIDES: &str = "track.tex";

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
        folder: &str,
        tuning: Tuning,
        is_from_disc: bool,
    ) -> Result<Self, Error> {
        let track = load_track(&loader, folder)?;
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

pub(crate) fn load_track(loader: &Loader, folder: &str) -> Result<Track, Error> {
    let [vertices, faces, sections] =
        track::FILES.map(|file| loader.source.read(&format!("{folder}/{file}")));
    track::read([&vertices?, &overridden(faces?.into_owned(), loader.source, folder)?, &sections?])
        .map_err(|(file, fault)| loader.damaged(&format!("{folder}/{file}"), fault))
}

/// The table of faces, with the folder's [`FACE_OVERRIDES`] applied if it has them.
fn overridden(mut faces: Vec<u8>, source: &Source, folder: &str) -> Result<Vec<u8>, Error> {
    let path = format!("{folder}/{FACE_OVERRIDES}");
    if source.contains(&path) {
        track::override_faces(&mut faces, &source.read(&path)?);
    }
    Ok(faces)
}

/// A checksum of everything in the data that decides how a race goes.
pub(crate) fn fingerprint(source: &Source, folder: &str, tuning: &Tuning) -> Result<u32, Error> {
    let [vertices, faces, sections] =
        track::FILES.map(|file| source.read(&format!("{folder}/{file}")));
    let mut hash = crc32fast::Hasher::new();
    hash.update(&vertices?);
    hash.update(&overridden(faces?.into_owned(), source, folder)?);
    hash.update(&sections?);
    hash.update(&source.read(&common_file("alcol.prm"))?);
    hash.update(&tuning.start_line.to_le_bytes());
    for value in [tuning.catch_up, tuning.launch_base, tuning.launch_growth] {
        hash.update(&value.to_le_bytes());
    }
    Ok(hash.finalize())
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
