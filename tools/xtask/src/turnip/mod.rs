//! What a frame costs on the Steam Frame's own driver, held to its targets.

mod driver;
mod trace;

use std::path::Path;

use anyhow::{Result, ensure};

use self::driver::Driver;
use self::trace::Pass;
use crate::bench::{Overrides, number, report_of};

/// The Frame's Mesa is nearest to the first. The second behaves differently.
const SUITES: [&str; 2] = ["sid", "trixie-backports"];
const EYE: u32 = 2160;
const BYTES_A_PIXEL: f64 = 4.0;
const MAX_RANGES: f64 = 40.0;
const MAX_TEXTURED_INSTRUCTIONS: u32 = 50;
const MAX_PLAIN_INSTRUCTIONS: u32 = 20;

/// One way of drawing a race at 4x MSAA.
struct Case {
    name: &'static str,
    view: &'static str,
    settings: Overrides<'static>,
    variables: &'static [(&'static str, &'static str)],
    /// The targets: passes a frame, and how many planes of colour or depth are stored.
    passes: f64,
    planes: f64,
    /// Players get it without asking, so the limit on ranges and the early depth test apply.
    is_default: bool,
}

const COCKPIT: Case = Case {
    name: "cockpit",
    view: "cockpit",
    settings: &[],
    variables: &[],
    passes: 1.0,
    planes: 1.0,
    is_default: true,
};
const OPT_IN: Case = Case { is_default: false, ..COCKPIT };
const CASES: [Case; 7] = [
    COCKPIT,
    Case { name: "chase", view: "chase", ..COCKPIT },
    Case { name: "`cockpit_rear_view`", settings: &[("COCKPIT_REAR_VIEW", "true")], ..OPT_IN },
    Case { name: "`twopass`", settings: &[("STEREO_MODE", "twopass")], ..OPT_IN },
    Case {
        name: "under the foveation layer",
        variables: &[("VK_INSTANCE_LAYERS", "VK_LAYER_VALVE_fdm_injection")],
        passes: 2.0,
        ..OPT_IN
    },
    Case { name: "`submit_depth`", settings: &[("SUBMIT_DEPTH", "true")], planes: 2.0, ..OPT_IN },
    // Mesa cannot be told to drop a depth texture of two layers.
    Case { name: "`multiview`", settings: &[("STEREO_MODE", "multiview")], planes: 2.0, ..OPT_IN },
];

/// Means for a frame, but the worst frame's ranges.
struct Figures {
    passes: f64,
    megabytes: f64,
    has_early_depth: bool,
    ranges: f64,
    /// The passes that load anything, in the whole run.
    loading_passes: usize,
    textured_instructions: u32,
    plain_instructions: u32,
}

/// Prints the manual's table, and fails beyond the targets.
pub fn report(binary: &Path) -> Result<()> {
    println!(
        "| Mesa | Frame | Eye passes | MB | Early depth | Ranges | Passes that load | Instructions |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    let mut misses = Vec::new();
    for suite in SUITES {
        let driver = Driver::unpack(suite)?;
        for case in &CASES {
            let figures = measure(&driver, binary, case)?;
            println!(
                "| {} | {} | {:.2} | {:.1} | {} | {} | {} | {} and {} |",
                driver.version,
                case.name,
                figures.passes,
                figures.megabytes,
                if figures.has_early_depth { "on" } else { "off" },
                figures.ranges,
                figures.loading_passes,
                figures.textured_instructions,
                figures.plain_instructions,
            );
            misses.extend(
                missed(case, &figures)
                    .map(|what| format!("{what} ({}, {})", case.name, driver.version)),
            );
        }
    }
    println!();
    ensure!(misses.is_empty(), "beyond the target on Turnip: {}", misses.join(", "));
    Ok(())
}

fn measure(driver: &Driver, binary: &Path, case: &Case) -> Result<Figures> {
    let folder = tempfile::tempdir()?;
    let trace_file = folder.path().join("trace");
    let log_file = folder.path().join("log");
    let mut command = driver.command(binary, &trace_file, &log_file);
    command.envs(case.variables.iter().copied());
    let options =
        ["--no-self-test", "--mask", "--view", case.view, "--from", "1800", "--frames", "200"];
    let settings = [case.settings, &[("MSAA", "4")]].concat();
    let report = report_of(command, Path::new("builtin"), &options, &settings)?;
    ensure!(
        report["renderer"].to_string().contains("Turnip"),
        "the game ran on {}",
        report["renderer"]
    );
    let frames = number(&report, "frames")? + number(&report, "warm_up_frames")?;

    let trace = std::fs::read_to_string(trace_file)?;
    let log = std::fs::read_to_string(log_file)?;
    let all = trace::passes(&trace)?;
    // What comes before the first frame's eyes is the launch.
    let is_eyes = |pass: &&Pass| pass.height == EYE && pass.draws > 0;
    let in_play: Vec<&Pass> = all.iter().skip_while(|pass| !is_eyes(pass)).collect();
    let eyes: Vec<&Pass> = in_play.iter().copied().filter(|pass| pass.height == EYE).collect();
    let views = if report["stereo_mode"] == "multiview" { 2.0 } else { 1.0 };
    let bytes = |pass: &&Pass| {
        f64::from(pass.width * pass.height) * f64::from(pass.loaded + pass.stored) * views
    };
    Ok(Figures {
        passes: eyes.len() as f64 / frames,
        megabytes: eyes.iter().map(bytes).sum::<f64>() / frames / 1e6,
        has_early_depth: eyes.iter().all(|pass| pass.has_early_depth),
        ranges: number(&report, "most_draw_ranges")?,
        loading_passes: in_play.iter().filter(|pass| pass.loaded > 0 || pass.unresolves).count()
            + trace::separate_resolves(&trace),
        textured_instructions: trace::instructions(&log, "opaque_colour")?,
        plain_instructions: trace::instructions(&log, "plain_colour")?,
    })
}

fn missed(case: &Case, figures: &Figures) -> impl Iterator<Item = &'static str> {
    let megabytes = case.planes * BYTES_A_PIXEL * f64::from(2 * EYE * EYE) / 1e6;
    let targets = [
        // Fewer would mean that the trace is not whole.
        ("eye passes", figures.passes == case.passes),
        ("bytes", figures.megabytes <= megabytes),
        ("early depth", figures.has_early_depth || !case.is_default),
        ("ranges", figures.ranges <= MAX_RANGES || !case.is_default),
        ("passes that load", figures.loading_passes == 0),
        ("textured instructions", figures.textured_instructions <= MAX_TEXTURED_INSTRUCTIONS),
        ("untextured instructions", figures.plain_instructions <= MAX_PLAIN_INSTRUCTIONS),
    ];
    targets.into_iter().filter(|(_, is_met)| !is_met).map(|(what, _)| what)
}
