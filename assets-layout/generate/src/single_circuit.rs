//! A circuit that is one file, raced with any pack's ships.

use crate::circuit::{self, BuiltCircuit, Design, Pad, Route};
use crate::description::class::DiscClass;
use crate::description::league::League;
use crate::description::{Descriptions, Error, LEAGUE_FILE, SIZE_LIMIT};
use crate::{Files, map, pack_design, records};
use assets_layout::layout::GAME_FOLDER;
use assets_layout::{
    CircuitInfo, ClassInfo, Fault, Image, Origin, Pack, RoadId, Tuning, read_at_most, read_toml,
};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// A table whose key is this few letters from a known class's is a slip, and not another pack's class.
const SLIP_LETTERS: usize = 2;

/// It gives a circuit file its hoardings and the initials beside its default times.
static BUILTIN_LEAGUE: LazyLock<League> = LazyLock::new(|| {
    Descriptions::Builtin.load(LEAGUE_FILE).expect("the built-in league is valid")
});

/// A circuit file that has been read, and the classes that it is to be raced in. Its road may still have faults.
pub struct SingleCircuit {
    design: Design,
    classes: Vec<ClassInfo>,
}

/// What a sound circuit file holds.
pub struct CircuitReport {
    /// As the menu shows it.
    pub name: String,
    pub corners: usize,
    /// One for each class.
    pub tracks: Vec<TrackReport>,
}

/// A circuit's road in one class.
pub struct TrackReport {
    /// The class's name.
    pub class: String,
    pub tuning: Tuning,
    pub lap_metres: f32,
    /// The lowest and the highest, in metres.
    pub heights: [f32; 2],
    /// In metres.
    pub tightest_radius: f32,
    pub boost_pads: usize,
    pub pickup_pads: usize,
}

/// Reads a circuit file and lays out its road in the disc's classes, which finds every fault that it can have.
pub fn check_circuit(path: &Path) -> Result<CircuitReport, Error> {
    SingleCircuit::parse(path, &SingleCircuit::read(path)?, &Pack::disc().classes)?.report()
}

impl SingleCircuit {
    /// The contents of a circuit file.
    pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
        read_at_most(path, SIZE_LIMIT)
            .map_err(|cause| Error::NoCircuitFile { path: path.to_owned(), cause })
    }

    /// Takes a file's contents. Errors call the file `path`.
    pub fn parse(path: &Path, contents: &[u8], classes: &[ClassInfo]) -> Result<Self, Error> {
        Self::new(path, contents, classes.to_vec(), Descriptions::Builtin)
    }

    /// The `league.toml` of the descriptions that a circuit file lies among, if it does.
    pub fn league_around(path: &Path) -> Option<PathBuf> {
        let path = std::path::absolute(path).ok()?;
        let folder = path.parent().filter(|folder| folder.ends_with("circuits"))?;
        Some(folder.with_file_name(LEAGUE_FILE)).filter(|league| league.is_file())
    }

    /// Opens a file for its author: with the themes and classes of the league around it, or else the built-in ones.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let league = Self::league_around(path);
        let folder = league.as_deref().and_then(Path::parent);
        let descriptions = folder.map_or(Descriptions::Builtin, Descriptions::Folder);
        let classes = pack_design::classes(&descriptions.load(LEAGUE_FILE)?)
            .map_err(|fault| descriptions.invalid(LEAGUE_FILE, fault))?;
        Self::new(path, &Self::read(path)?, classes, descriptions)
    }

    fn new(
        path: &Path,
        contents: &[u8],
        classes: Vec<ClassInfo>,
        themes: Descriptions,
    ) -> Result<Self, Error> {
        let invalid = |fault| Error::Invalid { path: path.to_owned(), fault };
        let design = Design::new(path.to_owned(), read_toml(contents).map_err(invalid)?, themes)?;
        for (key, table) in design.spare_tables(&classes) {
            let is_meant = |class: &&ClassInfo| {
                strsim::damerau_levenshtein(&key.to_lowercase(), &class.id) <= SLIP_LETTERS
            };
            // Only the disc's ids are judged, so that a file is sound or not whatever the pack.
            if let Some(meant) = Pack::disc().classes.iter().find(is_meant) {
                let cause = format!("there is no class {key:?}, but there is {:?}", meant.id);
                return Err(invalid(table.fault(cause)));
            }
        }
        Ok(Self { design, classes })
    }

    /// The classes that it was opened for.
    pub fn classes(&self) -> &[ClassInfo] {
        &self.classes
    }

    /// Its entry as a pack would list it, with the id of each road. No scenery is built for that.
    pub fn info(&self, id: String) -> Result<CircuitInfo, Error> {
        let track = |class| self.tuning(&self.design.route(class)?, class);
        Ok(CircuitInfo {
            id,
            name: self.design.description.name.0.clone(),
            needs: None,
            tracks: self.classes.iter().map(track).collect::<Result<_, _>>()?,
            installed: true,
            origin: Origin::File,
        })
    }

    /// Generates its track, scenery and sky in a class, in the folder that its [entry](Self::info) names.
    pub fn files(&self, class: &ClassInfo) -> Result<Files, Error> {
        let route = self.design.route(class)?;
        let mut files = Files::default();
        BuiltCircuit::new(&BUILTIN_LEAGUE, &self.design, &route, DiscClass::nearest(class))
            .write(&folder(class), &mut files);
        Ok(files)
    }

    /// Lays out its road in each class, and measures it.
    pub fn report(&self) -> Result<CircuitReport, Error> {
        let description = &self.design.description;
        let tracks = self.classes.iter().map(|class| self.track_report(class));
        Ok(CircuitReport {
            name: description.name.0.clone(),
            corners: description.corners.len(),
            tracks: tracks.collect::<Result<_, _>>()?,
        })
    }

    /// What it asks for and does not get, a clause each. Finding out takes about as long as building it.
    pub fn warnings(&self) -> Result<Vec<Fault>, Error> {
        let mut warnings = Vec::new();
        for (key, table) in self.design.spare_tables(&self.classes) {
            warnings.push(table.fault(format!("this counts only in a pack with a class {key:?}")));
        }
        for class in &self.classes {
            let omissions = circuit::omissions(&self.design, &self.design.route(class)?);
            let in_class = |omission| Fault(format!("{omission}, in the {} class", class.id));
            warnings.extend(omissions.into_iter().map(in_class));
        }
        Ok(warnings)
    }

    /// Its map and height profile in a class. Of a faulty road, it shows as much as can be laid out.
    pub fn map(&self, class: &ClassInfo) -> Image {
        map::draw(&self.design, class)
    }

    fn tuning(&self, route: &Route, class: &ClassInfo) -> Result<Tuning, Error> {
        let time_of_day = DiscClass::nearest(class);
        let tuning = records::tuning(
            &BUILTIN_LEAGUE,
            &self.design,
            route,
            class,
            time_of_day,
            folder(class),
        );
        let track = circuit::bare_track(route).map_err(|fault| self.design.invalid(fault))?;
        Ok(Tuning { road: Some(RoadId::of(&track, tuning.start_line, &class.handling)), ..tuning })
    }

    fn track_report(&self, class: &ClassInfo) -> Result<TrackReport, Error> {
        let route = self.design.route(class)?;
        let pads = |kind| {
            route.slices().flat_map(|slice| slice.pads).filter(|&pad| pad == Some(kind)).count()
        };
        let radii = self.design.description.corners.iter().map(|corner| corner.radius());
        Ok(TrackReport {
            class: class.name_in_prose(),
            tuning: self.tuning(&route, class)?,
            lap_metres: route.length(),
            heights: route.heights(),
            tightest_radius: radii.fold(f32::MAX, f32::min) * self.design.in_class(class).scale(),
            boost_pads: pads(Pad::Boost),
            pickup_pads: pads(Pad::Pickup),
        })
    }
}

fn folder(class: &ClassInfo) -> String {
    format!("{GAME_FOLDER}/circuit-{}", class.id)
}
