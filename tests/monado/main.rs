//! The real binary on Monado, a real OpenXR runtime. Each test runs itself again inside a rig of its own.

mod player;
mod remote;
mod scenarios;

use std::path::Path;
use std::process::Command;

use libtest_mimic::{Arguments, Failed, Trial};

const SCENARIO_VARIABLE: &str = "MONADO_SCENARIO";
const RIG: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tools/rig/monado-rig.sh");

/// A name, what to do, and the GL drivers to do it on.
type Scenario = (&'static str, fn(), &'static [&'static str]);

const SCENARIOS: [Scenario; 5] = [
    ("controllers_fly_and_the_compositor_shows_it", scenarios::fly, &["llvmpipe", "zink"]),
    ("the_frames_way_of_drawing_equals_two_passes", scenarios::compare_ways, &["zink"]),
    ("title_menus_race_pause_and_quit", scenarios::play_through, &["zink"]),
    ("the_settings_page_works_by_pad_and_pointer", scenarios::change_settings, &["llvmpipe"]),
    ("the_race_survives_monado_being_killed", scenarios::kill_the_runtime, &["llvmpipe"]),
];

fn main() {
    if let Ok(wanted) = std::env::var(SCENARIO_VARIABLE) {
        return SCENARIOS.iter().find(|(name, ..)| *name == wanted).unwrap().1();
    }
    let is_absent = !test_support::rig_folder().join("ready").exists();
    if is_absent {
        eprintln!(
            "The Monado tests are left out: run `tools/rig/monado-rig.sh setup` as root, on Debian."
        );
    }
    let trials = SCENARIOS.into_iter().flat_map(|(name, _, drivers)| {
        drivers.iter().map(move |driver| {
            Trial::test(format!("{name}::{driver}"), move || run_in_rig(name, driver))
                .with_ignored_flag(is_absent)
        })
    });
    let mut arguments = Arguments::from_args();
    // `--include-ignored` asks for the slow tests, not for those that cannot run.
    arguments.include_ignored = false;
    arguments.test_threads = Some(1);
    libtest_mimic::run(&arguments, trials.collect()).exit()
}

fn run_in_rig(scenario: &str, driver: &str) -> Result<(), Failed> {
    let output = Command::new(Path::new(RIG))
        .args(["run", "--"])
        .arg(std::env::current_exe()?)
        .envs([(SCENARIO_VARIABLE, scenario), ("RIG_GL", driver), ("RIG_VALIDATE", "1")])
        .output()?;
    if output.status.success() {
        Ok(())
    } else {
        Err(String::from_utf8_lossy(&output.stderr).into())
    }
}
