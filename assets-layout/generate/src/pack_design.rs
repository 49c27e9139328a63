//! All of a pack's descriptions, read and checked, and the `pack.toml` that they give.

use crate::circuit::Design;
use crate::description::class::DiscClass;
use crate::description::league::{League, LeagueSeries};
use crate::description::tune::Tune;
use crate::description::{Descriptions, Error, LEAGUE_FILE};
use crate::records;
use assets_layout::layout::GAME_FOLDER;
use assets_layout::{CircuitInfo, ClassInfo, Fault, Located, Origin, Pack, Series, TuneInfo};

/// Leaves room in an id for a number that tells two apart.
const LONGEST_ID_STEM: usize = 34;

/// Descriptions that are sure to build.
pub struct PackDesign {
    pub league: League,
    /// In the order of the pack's circuits.
    pub designs: Vec<Design>,
    pub tunes: Vec<Tune>,
    pub pack: Pack,
}

impl PackDesign {
    /// Reads every description and lays out every road, so that no fault is left for the slow work to find.
    pub fn load(descriptions: Descriptions) -> Result<Self, Error> {
        let league: League = descriptions.load(LEAGUE_FILE)?;
        let league_path = descriptions.path(LEAGUE_FILE);
        let invalid = |fault| descriptions.invalid(LEAGUE_FILE, fault);
        let classes = classes(&league).map_err(invalid)?;
        let ids = circuit_ids(&league).map_err(invalid)?;
        let needs = circuit_needs(&league).map_err(invalid)?;
        let series = series(&league, &classes, &ids).map_err(invalid)?;
        let tunes: Vec<Tune> = (league.tunes.iter())
            .map(|name| descriptions.load_named("tunes", name, &league_path))
            .collect::<Result<_, _>>()?;

        let mut designs = Vec::new();
        for name in league.circuits.iter() {
            let path = descriptions.path(&format!("circuits/{}.toml", name.value));
            let description = descriptions.load_named("circuits", name, &league_path)?;
            let design = Design::new(path, description, descriptions)?;
            if let Some((key, table)) = design.spare_tables(&classes).next() {
                return Err(
                    design.invalid(table.fault(format!("{LEAGUE_FILE} has no class {key:?}")))
                );
            }
            designs.push(design);
        }
        let mut circuits = Vec::new();
        for (index, design) in designs.iter().enumerate() {
            let track = |(class, info): (usize, &ClassInfo)| {
                let time_of_day = time_of_day(&league, class, info);
                let folder = track_folder(index, class, info);
                Ok(records::tuning(
                    &league,
                    design,
                    &design.route(info)?,
                    info,
                    time_of_day,
                    folder,
                ))
            };
            circuits.push(CircuitInfo {
                id: ids[index].clone(),
                name: design.description.name.0.clone(),
                needs: needs[index].clone(),
                tracks: classes.iter().enumerate().map(track).collect::<Result<_, Error>>()?,
                installed: true,
                origin: Origin::Pack,
            });
        }

        let tune = |(number, tune): (usize, &Tune)| TuneInfo {
            id: format!("track{number:02}"),
            title: tune.title.0.clone(),
        };
        let mut pilots = league.pilots().map(|(_, pilot)| pilot.name.0.clone());
        let pack = Pack {
            version: Pack::VERSION,
            id: league.id.0.clone(),
            name: league.title.0.clone(),
            teams: league.teams.each_ref().map(|team| team.name.0.clone()),
            pilots: std::array::from_fn(move |_| pilots.next().unwrap_or_default()),
            tunes: (1..).zip(&tunes).map(tune).collect(),
            classes,
            series,
            circuits,
        };
        Pack::parse(&pack.to_toml()).map_err(|fault| invalid(at_its_unlock(&league, fault)))?;
        Ok(Self { league, designs, tunes, pack })
    }
}

/// The league's classes, as `pack.toml` lists them.
pub fn classes(league: &League) -> Result<Vec<ClassInfo>, Fault> {
    let mut classes = Vec::<ClassInfo>::new();
    for (index, class) in league.classes.iter().enumerate() {
        if classes.iter().any(|earlier| earlier.id == class.id.0) {
            return Err(class.fault(format!("two classes have the id {:?}", class.id.0)));
        }
        classes.push(class.info(index).map_err(|cause| class.fault(cause))?);
    }
    if classes.is_empty() {
        classes = Pack::disc().classes.clone();
        // The disc's second class is locked, which series of the league's own may know nothing of.
        let is_unlocked = |unlock: &mut String| {
            league.series.iter().flat_map(|series| &series.unlocks).any(|id| id.0 == *unlock)
        };
        for class in classes.iter_mut().filter(|_| !league.series.is_empty()) {
            class.needs = class.needs.take_if(is_unlocked);
        }
    }
    Ok(classes)
}

/// The sky that the league's class at `index` is raced under.
pub fn time_of_day(league: &League, index: usize, class: &ClassInfo) -> DiscClass {
    let chosen = league.classes.get(index).and_then(|class| class.time_of_day);
    chosen.unwrap_or_else(|| DiscClass::nearest(class))
}

/// The disc's own folders, as far as they go, so that the C game can open a pack of the usual shape.
fn track_folder(circuit: usize, class: usize, info: &ClassInfo) -> String {
    match Pack::disc().circuits.get(circuit).and_then(|circuit| circuit.tracks.get(class)) {
        Some(track) => track.folder.clone(),
        None => format!("{GAME_FOLDER}/track{:02}-{}", circuit + 1, info.id),
    }
}

/// An id for each circuit. A file may have any name, and may be listed twice.
fn circuit_ids(league: &League) -> Result<Vec<String>, Fault> {
    if league.circuits.is_empty() {
        return Err(league.circuits.fault("a pack needs at least one circuit"));
    }
    let mut ids = Vec::new();
    for name in league.circuits.iter() {
        let plain = |letter: char| match letter {
            'A'..='Z' | 'a'..='z' | '0'..='9' | '_' => letter.to_ascii_lowercase(),
            _ => '-',
        };
        let stem: String = name.chars().take(LONGEST_ID_STEM).map(plain).collect();
        let mut id = stem.clone();
        let mut number = 1;
        while id.is_empty() || ids.contains(&id) {
            number += 1;
            id = format!("{stem}-{number}");
        }
        ids.push(id);
    }
    Ok(ids)
}

/// The place of a circuit in the league's list. A fault is laid at the line of `mention`.
fn find_circuit<T>(league: &League, name: &str, mention: &Located<T>) -> Result<usize, Fault> {
    let place = league.circuits.iter().position(|listed| listed.value == name);
    place.ok_or_else(|| mention.fault(format!("{name:?} is not in the league's list of circuits")))
}

/// The unlock that each circuit needs.
fn circuit_needs(league: &League) -> Result<Vec<Option<String>>, Fault> {
    let mut needs = vec![None; league.circuits.len()];
    let disc = &Pack::disc().circuits;
    if let Some(locked) = &league.needs {
        for (name, unlock) in locked {
            needs[find_circuit(league, name, unlock)?] = Some(unlock.0.clone());
        }
    } else if league.series.is_empty() && needs.len() >= disc.len() {
        // As on the disc, the last circuit is the reward for the last championship.
        needs[league.circuits.len() - 1] = disc[disc.len() - 1].needs.clone();
    }
    Ok(needs)
}

fn series(league: &League, classes: &[ClassInfo], ids: &[String]) -> Result<Vec<Series>, Fault> {
    let mut all = Vec::<Series>::new();
    for series in league.series.iter() {
        let LeagueSeries { id, name, class, circuits, unlocks } = &series.value;
        if all.iter().any(|earlier| earlier.id == id.0) {
            return Err(series.fault(format!("two series have the id {:?}", id.0)));
        }
        if !classes.iter().any(|known| known.id == class.0) {
            return Err(class.fault(format!("the league has no class {:?}", class.0)));
        }
        let circuits = match circuits {
            None => ids.to_vec(),
            Some(names) if names.is_empty() => {
                return Err(names.fault("a series needs at least one circuit"));
            }
            Some(names) => (names.iter())
                .map(|name| Ok(ids[find_circuit(league, name, name)?].clone()))
                .collect::<Result<_, Fault>>()?,
        };
        all.push(Series {
            id: id.0.clone(),
            name: name.as_ref().map_or_else(Series::usual_name, |name| name.0.clone()),
            class: class.0.clone(),
            circuits,
            unlocks: unlocks.as_ref().map(|unlock| unlock.0.clone()),
        });
    }
    Ok(all)
}

/// Only the whole pack shows that an unlock cannot be won. This finds the line that asks for it.
fn at_its_unlock(league: &League, fault: Fault) -> Fault {
    let classes = league.classes.iter().flat_map(|class| &class.needs);
    let mut unlocks = classes.chain(league.needs.iter().flat_map(|locked| locked.values()));
    match unlocks.find(|unlock| fault.0.contains(&format!("{:?}", unlock.0))) {
        Some(unlock) => unlock.fault(fault),
        None => fault,
    }
}
