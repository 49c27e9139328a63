//! Reads and prepares data on a thread, so that frames go on meanwhile.

use std::thread::JoinHandle;

use anyhow::Result;
use assets_layout::{Class, GameData};
use circuit_files::CircuitFile;
use vr_present::Upload;
use vr_render::Prepared;
use wipeout_draw::CircuitScene;
use wipeout_game::{Assets, LoadedCircuit};
use wipeout_race::Course;

use crate::{circuits, data};

/// The result of one job.
pub enum Loaded {
    Circuit(Result<Box<(LoadedCircuit, Prepared)>>),
    Data(Result<Box<LoadedData>>),
}

/// A pack, ready to start a game on.
pub struct LoadedData {
    pub data: GameData,
    /// If it is one of the installed packs.
    pub key: Option<String>,
    /// One that the command line has named. It is the first circuit after the pack's.
    pub circuit_file: Option<CircuitFile>,
    pub assets: Assets,
    pub uploads: [Upload; 2],
}

/// Loads what every scene needs. `key` is that of an installed pack.
pub fn read_data(data: GameData, key: Option<String>) -> Result<LoadedData> {
    let (pack, common) = rayon::join(|| data.pack_with_roads(), || data.common());
    let (assets, graphics) = Assets::new(pack, common?);
    let library = Prepared::new(&graphics.library)?;
    let uploads = [Upload::Library(library), Upload::Pictures(graphics.pictures)];
    Ok(LoadedData { data, key, circuit_file: None, assets, uploads })
}

/// Loads a circuit, and prepares its meshes for the GPU. `file` is the circuit's, if it is not one of the pack's.
pub fn read_circuit(
    data: &GameData,
    index: usize,
    class: Class,
    file: Option<&CircuitFile>,
) -> Result<(LoadedCircuit, Prepared)> {
    let data = match file {
        Some(file) => &circuits::add_to(data, index, file, class)?,
        None => data,
    };
    let road = data.road(index, class)?;
    let circuit = data.circuit_around(road.track.clone(), index, class)?;
    let course = Course::new(&road, &circuit.scenery);
    let (scene, library) = CircuitScene::new(&circuit);
    log::debug!("loaded road {}", road.id);
    Ok((LoadedCircuit { circuit, course, scene }, Prepared::new(&library)?))
}

/// Does one job at a time; a new one abandons the last.
#[derive(Default)]
pub struct Loader {
    job: Option<JoinHandle<Loaded>>,
}

impl Loader {
    pub fn load_circuit(
        &mut self,
        data: &GameData,
        index: usize,
        class: Class,
        file: Option<CircuitFile>,
    ) {
        let data = data.clone();
        let load = move || read_circuit(&data, index, class, file.as_ref()).map(Box::new);
        self.job = Some(std::thread::spawn(move || Loaded::Circuit(load())));
    }

    pub fn load_pack(&mut self, key: String) {
        let load = move || read_data(data::open_installed(&key)?, Some(key)).map(Box::new);
        self.job = Some(std::thread::spawn(move || Loaded::Data(load())));
    }

    /// The job's result, if it is done or the caller will `wait`.
    pub fn poll(&mut self, wait: bool) -> Option<Loaded> {
        let job = self.job.take_if(|job| wait || job.is_finished())?;
        Some(job.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}
