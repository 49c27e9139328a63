//! Generates a complete data folder from short descriptions: the same bytes on every run and CPU.

mod art;
mod audio;
mod circuit;
mod circuit_file;
mod colour;
mod description;
mod files;
mod maths;
mod mesh;
mod models;
mod records;

pub use circuit_file::{CircuitReport, check_circuit};
pub use description::{BUILTIN_DESCRIPTIONS, Descriptions, Error};
pub use files::Files;

use art::screens;
use assets_layout::format::{archive, picture, sound_bank};
use assets_layout::layout::{self, texture_file};
use assets_layout::{Class, Image, Pack, TuneInfo};
use circuit::{BuiltCircuit, Design};
use description::league::League;
use description::tune::Tune;
use models::ShipModels;
use rayon::prelude::*;

const LEAGUE_FILE: &str = "league.toml";
/// The circuit that the title shows, in the Rapier class.
const TITLE_CIRCUIT: usize = 0;

/// Makes every file of a pack. All the descriptions are checked before the slow work starts.
pub fn generate(descriptions: Descriptions) -> Result<Files, Error> {
    let league: League = descriptions.load(LEAGUE_FILE)?;
    let load_tune = |name| descriptions.load(&format!("tunes/{name}.toml"));
    let tunes: Vec<Tune> = league.tunes.iter().map(load_tune).collect::<Result<_, _>>()?;
    let designs: Vec<Design> = league
        .circuits
        .iter()
        .map(|name| Design::load(descriptions, name))
        .collect::<Result<_, _>>()?;
    let pack = Pack {
        version: Pack::VERSION,
        id: league.id.clone(),
        name: league.title.0.clone(),
        teams: league.teams.each_ref().map(|team| team.name.0.clone()),
        pilots: std::array::from_fn(|pilot| {
            league.teams[pilot / 2].pilots[pilot % 2].name.0.clone()
        }),
        tunes: (1..)
            .zip(&tunes)
            .map(|(number, tune)| TuneInfo {
                id: format!("track{number:02}"),
                title: tune.title.0.clone(),
            })
            .collect(),
        classes: Pack::disc().classes.clone(),
        series: Vec::new(),
        circuits: designs
            .iter()
            .enumerate()
            .map(|(index, design)| records::entry(&league, index, design))
            .collect(),
    };
    let description = pack.to_toml();
    Pack::parse(&description).map_err(|fault| descriptions.invalid(LEAGUE_FILE, fault))?;

    let mut files = Files::default();
    files.add(layout::PACK_FILE.to_owned(), description.into_bytes());
    let ship_models = ShipModels::new(&league);
    models::write(&league, &ship_models, &mut files);
    art::write(&league, &ship_models, &mut files);
    let (circuits, pictures): (Vec<Files>, Vec<Image>) = designs
        .par_iter()
        .enumerate()
        .map(|(index, design)| make_circuit(&league, &ship_models, index, design))
        .unzip();
    for circuit in circuits {
        files.extend(circuit);
    }
    files.add(texture_file("track.cmp"), archive::write(&pictures));
    files.add(layout::SOUND_BANK.to_owned(), sound_bank::write(&audio::effects()));
    let music: Vec<_> = tunes.par_iter().map(audio::render_tune).collect();
    for (index, bytes) in music.into_iter().enumerate() {
        files.add(layout::tune_file(index), bytes);
    }
    Ok(files)
}

/// A circuit's files in both classes, and its picture.
fn make_circuit(
    league: &League,
    ship_models: &ShipModels,
    index: usize,
    design: &Design,
) -> (Files, Image) {
    let mut files = Files::default();
    let [venom, rapier] = [Class::VENOM, Class::RAPIER].map(|class| {
        let built = BuiltCircuit::new(league, design, class);
        built.write(&Pack::disc().circuits[index].tuning(class).folder, &mut files);
        built
    });
    if index == TITLE_CIRCUIT {
        files.add(
            texture_file("wiptitle.tim"),
            picture::write(&screens::title(league, ship_models, &rapier)),
        );
    }
    (files, screens::circuit_picture(&venom))
}
