//! Reads and prepares data on a thread, so that frames go on meanwhile.

use std::thread::JoinHandle;

use anyhow::{Result, anyhow};
use assets_layout::{Class, Common, GameData};
use vr_render::Prepared;
use wipeout_draw::CircuitScene;
use wipeout_game::{LoadedCircuit, OtherData};
use wipeout_race::Course;

use crate::data;

pub enum Loaded {
    Circuit(Result<Box<(LoadedCircuit, Prepared)>>),
    Data(Result<Box<(GameData, Common)>>, OtherData),
}

pub fn read_circuit(
    data: &GameData,
    index: usize,
    class: Class,
) -> Result<(LoadedCircuit, Prepared)> {
    let circuit = data.circuit(index, class)?;
    let course = Course::among(&circuit.scenery, &circuit.track, data, index, class)?;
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
            let common = data.common()?;
            Ok(Box::new((data, common)))
        };
        self.job = Some(std::thread::spawn(move || Loaded::Data(load(), which)));
    }

    /// The job's result, if it is done or the caller will `wait`.
    pub fn poll(&mut self, wait: bool) -> Option<Loaded> {
        let job = self.job.take_if(|job| wait || job.is_finished())?;
        Some(job.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}
