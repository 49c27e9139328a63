//! `wipeout-vr check`

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use assets_layout::{GameData, Pack, layout};
use wipeout_settings::Settings;
use wipeout_storage::save;
use wipeout_storage::settings::{self, Loaded};

use crate::output::say;
use crate::{circuits, data, user_folder};

#[derive(clap::Args)]
pub struct CheckArgs {
    /// Report on this circuit file alone
    #[arg(value_name = "CIRCUIT.toml")]
    circuit: Option<PathBuf>,
    /// Draw the circuit's map and height profile
    #[arg(long, value_name = "OUT.png", requires = "circuit")]
    map: Option<PathBuf>,
    /// The class that the map shows [default: the first]
    #[arg(long, value_name = "ID", requires = "map")]
    class: Option<String>,
}

pub fn run(args: &CheckArgs, data: Option<&Path>) -> anyhow::Result<()> {
    match &args.circuit {
        Some(file) => super::check_circuit::run(file, args.map.as_deref(), args.class.as_deref()),
        None => check_game(data),
    }
}

/// Reports on all that the game needs, and changes nothing. Only the data and GL can fail it.
fn check_game(data: Option<&Path>) -> anyhow::Result<()> {
    let data_errors = match data::open(data) {
        Ok(data) => report_data(&data),
        Err(error) => {
            say!("Data: {error}");
            vec![error.to_string()]
        }
    };

    report_catalogue();

    let folder = user_folder::path();
    let notes = Loaded::read(&folder, Settings::default(), std::env::vars_os()).notes;
    let file = folder.join(settings::FILE);
    say!(
        "Settings: {}",
        if file.exists() { file.display().to_string() } else { "the defaults".into() }
    );
    list("warning", notes);
    say!("Save: {}", save::describe(&folder));

    let gl = describe_gl();
    say!("GL: {}", gl.as_ref().map_or_else(|error| format!("{error:#}"), Clone::clone));
    match vr_xr::Runtime::connect() {
        Ok(runtime) => say!("Runtime: {}", runtime.description()),
        Err(why) => say!("Runtime: none, so the game plays flat: {why}"),
    }

    ensure!(data_errors.is_empty(), "this data cannot be played: {}", data_errors[0]);
    gl?;
    say!("The game can be played.");
    Ok(())
}

/// What else the player has installed. A fault there costs only that pack or circuit.
fn report_catalogue() {
    let packs = data::list();
    say!("Packs: {}", Vec::from_iter(packs.iter().map(|pack| pack.key.as_str())).join(", "));
    list("warning", packs.into_iter().filter_map(|pack| pack.summary.err()));
    let files = circuits::list(Pack::disc());
    say!("Circuit files: {} in {}", files.len(), circuits::folder().display());
    list("warning", files.iter().filter_map(|file| circuits::entry(file).circuit?.err()));
}

/// Returns what keeps the data from being played.
fn report_data(data: &GameData) -> Vec<String> {
    let mut survey = data.survey();
    let tunes = count_tunes(data, &mut survey.warnings);
    let mut pieces = film::open(data.source()).into_iter().flatten().map_while(Result::ok);
    let film = match film::find(data.source()) {
        None => "no film",
        Some(_) if pieces.any(|piece| matches!(piece, film::Piece::Picture(..))) => "a film",
        Some(file) => {
            survey.warnings.push(damaged(data, file));
            "no film"
        }
    };
    let circuits = data.pack().circuits.iter().filter(|circuit| circuit.installed).count();
    say!(
        "Data: {} ({}), with {circuits} circuits, {tunes} tunes and {film}",
        data.source(),
        data.pack().id
    );
    if let Ok(common) = data.common() {
        let fitted = wipeout_draw::CommonMeshes::new(&common).0.cockpits_fitted();
        say!("  cockpits fit {fitted} of {} ships", layout::PILOTS);
    }
    list("error", &survey.errors);
    list("warning", survey.warnings);
    survey.errors
}

/// How many tunes start to play. The data's own are also decoded to their ends, which for a whole collection of the
/// player's would take many minutes.
fn count_tunes(data: &GameData, warnings: &mut Vec<String>) -> usize {
    let own = music::Listing::of_pack(data).tunes.len();
    let music::Listing { tunes, mut faults, .. } = crate::audio::list_tunes(data);
    let mut count = 0;
    for (number, tune) in tunes.iter().enumerate() {
        match tune.open() {
            Ok(mut stream) => {
                count += 1;
                if number < own {
                    stream.by_ref().for_each(drop);
                }
                faults.extend(stream.take_fault());
            }
            Err(fault) => faults.push(fault),
        }
    }
    warnings.extend(faults.iter().map(ToString::to_string));
    count
}

fn damaged(data: &GameData, file: &str) -> String {
    format!("{} is damaged; import the disc again", data.source().describe(file))
}

fn list(kind: &str, sentences: impl IntoIterator<Item: Display>) {
    for sentence in sentences {
        say!("  {kind}: {sentence}");
    }
}

/// The renderer and version that the game would get: a window's if there is a display, or else EGL's.
fn describe_gl() -> anyhow::Result<String> {
    let describe = |gl: &std::rc::Rc<vr_render::Gl>| -> anyhow::Result<String> {
        vr_render::Renderer::new(gl)?;
        Ok(format!("{}, {}", gl.renderer(), gl.version()))
    };
    match vr_present::Window::open("", false, |_| {}) {
        Ok(window) => describe(window.gl()),
        Err(_) => describe(&vr_present::headless::open(|_| {})?),
    }
}
