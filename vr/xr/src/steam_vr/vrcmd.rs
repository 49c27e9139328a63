//! Finding and running `vrcmd`, the tool that lies beside SteamVR's runtime library.

use std::io;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A little under the 2 s that a hanging tool may cost.
const PATIENCE: Duration = Duration::from_millis(1900);
const POLL: Duration = Duration::from_millis(10);
/// With these, Steam takes the tool for the game, and its Quit no longer reaches the game.
const STEAM_VARIABLES: [&str; 4] =
    ["SteamAppId", "SteamGameId", "SteamOverlayGameId", "LD_PRELOAD"];

/// The folder of the library that the active runtime's manifest names.
pub fn runtime_folder() -> Option<PathBuf> {
    let manifest = active_manifest()?.canonicalize().ok()?;
    let fields: serde_json::Value = serde_json::from_slice(&std::fs::read(&manifest).ok()?).ok()?;
    let library = manifest.with_file_name(fields["runtime"]["library_path"].as_str()?);
    library.parent().map(PathBuf::from)
}

/// Where OpenXR's loader looks, in its order.
fn active_manifest() -> Option<PathBuf> {
    if let Some(chosen) = std::env::var_os("XR_RUNTIME_JSON").filter(|path| !path.is_empty()) {
        return Some(chosen.into());
    }
    let bases = xdg::BaseDirectories::new();
    let folders =
        bases.get_config_home().into_iter().chain(bases.get_config_dirs()).chain(["/etc".into()]);
    let names =
        [format!("active_runtime.{}.json", std::env::consts::ARCH), "active_runtime.json".into()];
    folders
        .flat_map(|folder| names.each_ref().map(|name| folder.join("openxr/1").join(name)))
        .find(|path| path.exists())
}

/// Runs the tool to its end, unless that takes too long or someone says `stop`. A failure is logged.
pub fn run(arguments: &[&str], stop: &AtomicBool) -> io::Result<()> {
    let outcome = start_and_wait(arguments, stop);
    match &outcome {
        Ok(()) => log::info!("[vr] vrcmd {}: done", arguments.join(" ")),
        Err(error) => log::info!("[vr] vrcmd {}: {error}", arguments.join(" ")),
    }
    outcome
}

fn start_and_wait(arguments: &[&str], stop: &AtomicBool) -> io::Result<()> {
    let folder = runtime_folder().filter(|folder| folder.join("vrcmd").exists());
    let folder =
        folder.ok_or(io::Error::new(io::ErrorKind::NotFound, "the runtime has no such tool"))?;
    let mut command = Command::new(folder.join("vrcmd"));
    command.args(arguments).env("LD_LIBRARY_PATH", &folder);
    for variable in STEAM_VARIABLES {
        command.env_remove(variable);
    }
    let mut tool =
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    let started = Instant::now();
    while started.elapsed() < PATIENCE && !stop.load(Ordering::Relaxed) {
        match tool.try_wait()? {
            Some(status) if status.success() => return Ok(()),
            Some(status) => return Err(io::Error::other(format!("it failed ({status})"))),
            None => std::thread::sleep(POLL),
        }
    }
    tool.kill()?;
    tool.wait()?;
    Err(io::Error::other("it did not finish in time, and was ended"))
}
