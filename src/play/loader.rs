//! Reads and prepares data on a thread, so that frames go on meanwhile.

use std::thread::JoinHandle;

use anyhow::{Result, anyhow};
use assets_layout::{Class, GameData};
use vr_present::Upload;
use vr_render::Prepared;
use wipeout_draw::CircuitScene;
use wipeout_game::{Assets, LoadedCircuit, OtherData};
use wipeout_race::Course;

use crate::data;

/// The result of one job.
pub enum Loaded {
    Circuit(Result<Box<(LoadedCircuit, Prepared)>>),
    Data(Result<Box<LoadedData>>, OtherData),
}

/// A pack, ready to start a game on.
pub struct LoadedData {
    pub data: GameData,
    pub assets: Assets,
    pub uploads: [Upload; 2],
}

pub fn read_data(data: GameData) -> Result<LoadedData> {
    let (assets, graphics) = Assets::new(data.pack().clone(), data.common()?);
    let library = Prepared::new(&graphics.library)?;
    let uploads = [Upload::Library(library), Upload::Pictures(graphics.pictures)];
    Ok(LoadedData { data, assets, uploads })
}

pub fn read_circuit(
    data: &GameData,
    index: usize,
    class: Class,
) -> Result<(LoadedCircuit, Prepared)> {
    let road = data.road(index, class)?;
    let circuit = data.circuit_around(road.track.clone(), index, class)?;
    let course = Course::new(&road, &circuit.scenery);
    let (scene, library) = CircuitScene::new(&circuit);
    Ok((LoadedCircuit { circuit, course, scene }, Prepared::new(&library)?))
}

/// Does one job at a time; a new one abandons the last.
#[derive(Default)]
pub struct Loader {
    job: Option<JoinHandle<Loaded>>,
}

impl Loader {
    pub fn load_circuit(&mut self, data: &GameData, index: usize, class: Class) {
        let data = data.clone();
        let load = move || read_circuit(&data, index, class).map(Box::new);
        self.job = Some(std::thread::spawn(move || Loaded::Circuit(load())));
    }

    pub fn load_data(&mut self, which: OtherData) {
        let load = move || {
            let data = match which {
                OtherData::Disc => {
                    data::imported().ok_or(anyhow!("the imported disc is gone"))??
                }
                OtherData::BuiltInPack => data::builtin()?,
            };
            read_data(data).map(Box::new)
        };
        self.job = Some(std::thread::spawn(move || Loaded::Data(load(), which)));
    }

    /// The job's result, if it is done or the caller will `wait`.
    pub fn poll(&mut self, wait: bool) -> Option<Loaded> {
        let job = self.job.take_if(|job| wait || job.is_finished())?;
        Some(job.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}
