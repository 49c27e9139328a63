//! A source together with its description.

use crate::layout;
use crate::loader::Loader;
use crate::road::TrackFiles;
use crate::{
    Circuit, CircuitInfo, Class, Common, Error, Fault, Origin, Pack, Road, RoadId, Source, Track,
    Tuning, common,
};
use std::sync::Arc;

/// An opened data folder or pack, cheap to clone and to send between threads. Circuits count from 0.
#[derive(Clone, Debug)]
pub struct GameData {
    source: Source,
    /// The same as `source`, unless a circuit file is being raced.
    tracks: Source,
    pack: Arc<Pack>,
}

impl GameData {
    /// Reads the description and sees which circuits are installed.
    pub fn open(source: Source) -> Result<Self, Error> {
        let mut pack = if source.contains(layout::PACK_FILE) {
            let bytes = source.read(layout::PACK_FILE)?;
            let text = str::from_utf8(&bytes).map_err(|_| Fault::new("it is not UTF-8 text"));
            let pack = text.and_then(Pack::parse);
            pack.map_err(|fault| Error::Description {
                path: source.describe(layout::PACK_FILE),
                fault,
            })?
        } else {
            Pack::retail()
        };
        for circuit in &mut pack.circuits {
            let is_there = |track: &Tuning| source.contains(&format!("{}/track.trs", track.folder));
            circuit.installed = circuit.tracks.iter().all(is_there);
        }
        Ok(Self { tracks: source.clone(), source, pack: Arc::new(pack) })
    }

    /// Where the files come from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The data's description: its names, tuning and default times.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// The description, with the id of every road that can be read. It reads each track.
    pub fn pack_with_roads(&self) -> Pack {
        let mut pack = self.pack().clone();
        for circuit in pack.circuits.iter_mut().filter(|circuit| circuit.installed) {
            for (tuning, class) in circuit.tracks.iter_mut().zip(&pack.classes) {
                let track = self.read_track(tuning).ok();
                tuning.road =
                    track.map(|track| RoadId::of(&track, tuning.start_line, &class.handling));
            }
        }
        pack
    }

    /// This pack's ships on a circuit file, which takes the place `index`. Only its tracks, in `files`, can be loaded.
    pub fn with_circuit(&self, index: usize, circuit: CircuitInfo, files: Source) -> Self {
        let mut pack = self.pack().clone();
        let gap = CircuitInfo { installed: false, ..circuit.clone() };
        pack.circuits.resize(index, gap);
        pack.circuits.push(circuit);
        Self { source: self.source.clone(), tracks: files, pack: Arc::new(pack) }
    }

    /// Loads everything that does not depend on the circuit.
    pub fn common(&self) -> Result<Common, Error> {
        Common::load(Loader::new(&self.source), self.pack.own_circuits())
    }

    /// Loads a circuit, to draw it.
    pub fn circuit(&self, circuit: usize, class: Class) -> Result<Circuit, Error> {
        self.circuit_around(self.track(circuit, class)?, circuit, class)
    }

    /// Loads the rest of a circuit whose track has been read already.
    pub fn circuit_around(
        &self,
        track: Track,
        circuit: usize,
        class: Class,
    ) -> Result<Circuit, Error> {
        let tuning = self.entry(circuit, class)?;
        let is_from_disc =
            self.pack.id == Pack::RETAIL_ID && self.pack.circuits[circuit].origin != Origin::File;
        Circuit::load(Loader::new(&self.tracks), track, tuning.clone(), is_from_disc)
    }

    /// Loads what a race on a circuit needs.
    pub fn road(&self, circuit: usize, class: Class) -> Result<Road, Error> {
        let tuning = self.entry(circuit, class)?;
        let files = TrackFiles::read(&self.tracks, &tuning.folder)?;
        let track = self.checked_track(&files, tuning)?;
        let class_info = self.pack.class(class).clone();
        Ok(Road {
            pack_id: self.pack.id.clone(),
            circuit,
            class,
            id: RoadId::of(&track, tuning.start_line, &class_info.handling),
            class_info,
            track,
            tuning: tuning.clone(),
            fingerprint: files.fingerprint(&self.source, tuning)?,
            hulls: common::load_hulls(&mut Loader::new(&self.source))?,
        })
    }

    /// Loads only a circuit's track.
    pub fn track(&self, circuit: usize, class: Class) -> Result<Track, Error> {
        self.read_track(self.entry(circuit, class)?)
    }

    /// A road's [`fingerprint`](Road::fingerprint), even if its files are damaged.
    pub fn fingerprint(&self, circuit: usize, class: Class) -> Result<u32, Error> {
        let tuning = self.entry(circuit, class)?;
        TrackFiles::read(&self.tracks, &tuning.folder)?.fingerprint(&self.source, tuning)
    }

    fn entry(&self, circuit: usize, class: Class) -> Result<&Tuning, Error> {
        let info = self.pack.circuits.get(circuit);
        let info = info.ok_or(Error::NoCircuit { number: circuit.saturating_add(1) })?;
        info.tracks.get(class.0).ok_or(Error::NoClass { number: class.0.saturating_add(1) })
    }

    fn read_track(&self, tuning: &Tuning) -> Result<Track, Error> {
        self.checked_track(&TrackFiles::read(&self.tracks, &tuning.folder)?, tuning)
    }

    fn checked_track(&self, files: &TrackFiles, tuning: &Tuning) -> Result<Track, Error> {
        let loader = Loader::new(&self.tracks);
        let track = files.parse(&loader, &tuning.folder)?;
        if tuning.start_line < track.lap_numbers {
            return Ok(track);
        }
        let fault =
            Fault(format!("its lap ends before the start line at section {}", tuning.start_line));
        Err(loader.damaged(&format!("{}/track.trs", tuning.folder), fault))
    }
}
