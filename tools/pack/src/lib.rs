//! Generates a complete data folder from short descriptions: the same bytes on every run and CPU.

mod art;
mod audio;
mod circuit;
mod colour;
mod description;
mod files;
mod maths;
mod mesh;
mod models;
mod records;

pub use description::{BUILTIN_DESCRIPTIONS, Descriptions, Error};
pub use files::Files;

use art::screens;
use assets_layout::format::{archive, picture, qoa, sound_bank};
use assets_layout::layout::{self, texture_file};
use assets_layout::{CircuitInfo, Class, Fault, Image, Pack};
use circuit::Built;
use description::circuit::CircuitPlan;
use description::league::League;
use description::theme::Theme;
use description::tune::Tune;
use models::Fleet;

const LEAGUE_FILE: &str = "league.toml";
/// The circuit whose Rapier hour the title shows.
const TITLE_CIRCUIT: usize = 0;

/// Makes every file of a pack.
pub fn generate(descriptions: Descriptions) -> Result<Files, Error> {
    let league: League = descriptions.load(LEAGUE_FILE)?;
    let in_league = |fault| descriptions.invalid(LEAGUE_FILE, fault);
    if league.tunes.len() > layout::TUNES {
        return Err(in_league(Fault(format!("it lists more than {} tunes", layout::TUNES))));
    }
    let tunes: Vec<Tune> = league
        .tunes
        .iter()
        .map(|name| descriptions.load(&format!("tunes/{name}.toml")))
        .collect::<Result<_, _>>()?;
    let fleet = Fleet::new(&league);
    let circuits = in_parallel(0..layout::MAIN_CIRCUITS, |index| {
        make_circuit(descriptions, &league, &fleet, index)
    });

    let (mut files, mut infos, mut pictures) = (Files::default(), Vec::new(), Vec::new());
    for circuit in circuits {
        let (circuit_files, info, picture) = circuit?;
        files.extend(circuit_files);
        infos.push(info);
        pictures.push(picture);
    }
    let pack = Pack {
        version: Pack::VERSION,
        id: league.id.clone(),
        teams: league.teams.each_ref().map(|team| team.name.clone()),
        pilots: std::array::from_fn(|pilot| league.teams[pilot / 2].pilots[pilot % 2].name.clone()),
        tunes: tunes.iter().map(|tune| tune.title.clone()).collect(),
        circuits: infos,
    };
    Pack::parse(&pack.to_toml()).map_err(in_league)?;
    files.add(layout::PACK_FILE.to_owned(), pack.to_toml().into_bytes());
    files.add(texture_file("track.cmp"), archive::write(&pictures));
    models::write(&league, &fleet, &mut files);
    art::write(&league, &fleet, &mut files);
    files.add(layout::SOUND_BANK.to_owned(), sound_bank::write(&audio::effects()));
    let music = in_parallel(&tunes, |tune| qoa::write(&audio::perform(tune)));
    music
        .into_iter()
        .enumerate()
        .for_each(|(index, bytes)| files.add(layout::tune_file(index), bytes));
    Ok(files)
}

/// A circuit's files in both classes, its entry in `pack.toml` and its picture.
fn make_circuit(
    descriptions: Descriptions,
    league: &League,
    fleet: &Fleet,
    index: usize,
) -> Result<(Files, CircuitInfo, Image), Error> {
    let file = format!("circuits/{}.toml", league.circuits[index]);
    let in_file = |fault| descriptions.invalid(&file, fault);
    let plan: CircuitPlan = descriptions.load(&file)?;
    let theme: Theme = descriptions.load(&format!("themes/{}.toml", plan.theme))?;
    let [venom, rapier] =
        Class::ALL.map(|class| Built::new(league, &plan, &theme, class).map_err(in_file));
    let (venom, rapier) = (venom?, rapier?);

    let mut files = Files::default();
    for (built, class) in [&venom, &rapier].into_iter().zip(Class::ALL) {
        built.write(
            &layout::track_folder(index, class).expect("a main circuit has a folder"),
            &mut files,
        );
    }
    let view = |built: &Built| built.edge(plan.picture.unwrap_or(plan.start)).map_err(in_file);
    if index == TITLE_CIRCUIT {
        files.add(
            texture_file("wiptitle.tim"),
            picture::write(&screens::title(league, fleet, &rapier, &view(&rapier)?)),
        );
    }
    let info = CircuitInfo {
        name: plan.name.clone(),
        venom: records::tuning(league, &plan.venom, &theme.venom, Class::Venom, venom.length()),
        rapier: records::tuning(
            league,
            &plan.rapier,
            &theme.rapier,
            Class::Rapier,
            rapier.length(),
        ),
        installed: true,
        bonus: false,
    };
    Ok((files, info, screens::circuit_picture(&venom, &view(&venom)?)))
}

/// Does each job on a thread of its own, and gives the results in order.
fn in_parallel<J: Send, R: Send>(
    jobs: impl IntoIterator<Item = J>,
    work: impl Fn(J) -> R + Sync,
) -> Vec<R> {
    std::thread::scope(|scope| {
        let threads: Vec<_> = jobs.into_iter().map(|job| scope.spawn(|| work(job))).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}
