//! Reproduces the manual's performance tables with `wipeout-vr bench`, and holds the counts to their limits.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::long_track::{self, COPIES};
use crate::{root, run, turnip};

/// Circuit and class of `track02`, `track07` and `track13`, on which the C game was counted.
const COUNTED: [(&str, &str); 3] = [("1", "venom"), ("4", "rapier"), ("6", "rapier")];
const MEASURED_FRAMES: f64 = 2400.0;
const INSTRUCTION_LIMIT: f64 = 75_000.0;
const GROWTH_LIMIT: f64 = 1.5;
const WORST_FRAME_LIMIT_MS: f64 = 4.0;
const COUNT_LIMITS: [(&str, f64); 4] =
    [("draw_calls", 16.0), ("gl_calls", 100.0), ("upload_bytes", 16_000.0), ("allocations", 0.0)];

/// Settings as `WIPEOUT_VR_*` takes them.
pub type Overrides<'a> = &'a [(&'a str, &'a str)];

/// A name, the data, the circuits, and the options and settings that set it apart.
type Row<'a> = (&'a str, &'a Bench, &'a RangeInclusive<u8>, &'a [&'a str], Overrides<'a>);

/// The floating HUD, as the C game was counted. The counts do not depend on the eye's size, and a software renderer's time does.
const COUNTING: Overrides = &[("COCKPIT", "false"), ("EYE_SIZE", "64")];

#[derive(clap::Args)]
pub struct BenchArgs {
    /// Leave out the other tables
    #[arg(long, value_enum)]
    only: Option<Table>,
    /// A release build to measure [default: build one]
    #[arg(long)]
    binary: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Table {
    /// Instructions, calls, bytes and allocations. It needs Valgrind, and fails beyond the limits
    Counts,
    /// CPU and GPU times. It needs a GPU
    Times,
    /// The worst frames from the launch to a restart. It needs a GPU, and fails beyond the limit
    Tour,
    /// Passes, bytes and shaders on the Steam Frame's driver. It fetches Mesa from Debian, and fails beyond the targets
    Turnip,
}

/// A build of the game, and the data to measure it on.
struct Bench {
    binary: PathBuf,
    data: PathBuf,
}

/// Prints the tables, and fails if a figure is beyond its limit.
pub fn report(args: BenchArgs) -> Result<()> {
    let binary = args.binary.map_or_else(build_release, Ok)?;
    let data = Path::new("tests/data");
    let scratch = tempfile::tempdir()?;
    // A copy of this program, on a machine with a GPU, may be all that there is of the build.
    let data = if data.is_dir() { data.to_owned() } else { root().join(data) };
    long_track::write(&data, scratch.path())?;
    let long = Bench { binary: binary.clone(), data: scratch.path().to_owned() };
    let bench = Bench { binary, data };
    let wants = |table| args.only.is_none_or(|only| only == table);
    if wants(Table::Counts) {
        bench.counts(&long)?;
    }
    if wants(Table::Turnip) {
        turnip::report(&bench.binary)?;
    }
    if wants(Table::Times) {
        bench.times(&long)?;
    }
    if wants(Table::Tour) {
        bench.tour()?;
    }
    Ok(())
}

fn build_release() -> Result<PathBuf> {
    run(Command::new(env!("CARGO")).args(["build", "--release", "--locked"]).current_dir(root()))?;
    let target =
        std::env::var_os("CARGO_TARGET_DIR").map_or_else(|| root().join("target"), PathBuf::from);
    Ok(target.join("release/wipeout-vr"))
}

impl Bench {
    fn counts(&self, long: &Self) -> Result<()> {
        println!(
            "| Circuit | Instructions | Draw calls | GL calls | Bytes | Allocations | Ranges | Triangles |"
        );
        println!("|---|---|---|---|---|---|---|---|");
        let mut excesses = Vec::new();
        let mut costs = Vec::new();
        for (circuit, class) in COUNTED {
            let race = ["--race", circuit, "--class", class];
            let instructions = self.instructions_per_frame(&race)?;
            let report = self.measure(&race, COUNTING)?;
            print!("| {circuit} {class} | {instructions:.0} |");
            for name in
                COUNT_LIMITS.map(|(name, _)| name).into_iter().chain(["draw_ranges", "triangles"])
            {
                print!(" {:.1} |", number(&report, name)?);
            }
            println!();
            if instructions > INSTRUCTION_LIMIT {
                excesses.push(format!("instructions on circuit {circuit}"));
            }
            for (name, limit) in COUNT_LIMITS {
                if number(&report, name)? > limit {
                    excesses.push(format!("{name} on circuit {circuit}"));
                }
            }
            costs.push(instructions);
        }
        let growth = long.instructions_per_frame(&[])? / costs[0];
        println!(
            "\nCircuit 1, {COPIES} times as long, takes {growth:.2} times the instructions.\n"
        );
        if growth > GROWTH_LIMIT {
            excesses.push("instructions on the long circuit".into());
        }
        ensure!(excesses.is_empty(), "over the limit: {}", excesses.join(", "));
        Ok(())
    }

    fn times(&self, long: &Self) -> Result<()> {
        println!("| Frame | CPU, µs | p99 | GPU, ms | p99 | Load, ms |\n|---|---|---|---|---|---|");
        let built_in = Self { binary: self.binary.clone(), data: "builtin".into() };
        let chase: &[&str] = &["--view", "chase"];
        let all = 1..=7;
        let first = 1..=1;
        let rows: [Row; 13] = [
            ("chase", self, &all, chase, &[]),
            ("cockpit", self, &all, &[], &[]),
            ("chase, 4x MSAA", self, &all, chase, &[("MSAA", "4")]),
            ("chase, built-in pack", &built_in, &all, chase, &[]),
            ("cockpit, built-in pack", &built_in, &all, &[], &[]),
            ("chase, with the mask", self, &first, &["--view", "chase", "--mask"], &[]),
            ("chase, `twopass`", self, &first, chase, &[("STEREO_MODE", "twopass")]),
            ("chase, `multiview`", self, &first, chase, &[("STEREO_MODE", "multiview")]),
            ("chase, ten times as long", long, &first, chase, &[]),
            ("settings page, built-in pack", &built_in, &first, &["--screen", "settings"], &[]),
            ("main menu, built-in pack", &built_in, &first, &["--screen", "menu"], &[]),
            (
                "demo, built-in pack",
                &built_in,
                &first,
                &["--screen", "demo", "--from", "1300"],
                &[],
            ),
            ("mono or flat race, built-in pack", &built_in, &first, &[], &[("FORCE_MONO", "true")]),
        ];
        let mut renderer = Value::Null;
        for (name, bench, circuits, options, overrides) in rows {
            let on = |circuit: u8| {
                bench.measure(&[options, &["--race", &circuit.to_string()]].concat(), overrides)
            };
            let reports: Vec<Value> = circuits.clone().map(on).collect::<Result<_>>()?;
            print!("| {name} |");
            for column in [
                "cpu_us/total/median",
                "cpu_us/total/p99",
                "gpu_ms/total/median",
                "gpu_ms/total/p99",
                "load_ms",
            ] {
                let values: Vec<f64> =
                    reports.iter().map(|report| number(report, column)).collect::<Result<_>>()?;
                let decimals = if column.starts_with("gpu") { 2 } else { 0 };
                print!(" {} |", range_text(&values, decimals));
            }
            println!();
            renderer = reports[0]["renderer"].clone();
        }
        println!(
            "\nOn {renderer}. Ranges are over the seven circuits; other figures are for the first."
        );
        Ok(())
    }

    fn tour(&self) -> Result<()> {
        let built_in = Self { binary: self.binary.clone(), data: "builtin".into() };
        let mut reports = Vec::new();
        for (bench, circuit) in [(self, "1"), (&built_in, "1"), (&built_in, "4")] {
            reports.push(bench.measure(&["--tour", "--race", circuit], &[])?);
        }
        println!("\n| Stage | Worst frame's own work, ms | Until the GPU is done |\n|---|---|---|");
        let mut excesses = Vec::new();
        for stage in ["first_picture", "menus", "load", "race", "restart", "leaving"] {
            let worst = |figure: &str| {
                let path = format!("worst_frame_ms/{stage}/{figure}");
                reports.iter().try_fold(0.0, |worst, report| {
                    number(report, &path).map(|time| time.max(worst))
                })
            };
            let work = worst("work")?;
            println!("| {} | {work:.2} | {:.2} |", stage.replace('_', " "), worst("finished")?);
            if work > WORST_FRAME_LIMIT_MS && stage != "first_picture" {
                excesses.push(stage);
            }
        }
        println!("\nAutomatic MSAA took {}x.", reports[0]["msaa"]);
        ensure!(excesses.is_empty(), "a frame is over the limit in: {}", excesses.join(", "));
        Ok(())
    }

    fn instructions_per_frame(&self, race: &[&str]) -> Result<f64> {
        let [all, first] = ["2400", "1"]
            .map(|frames| self.instructions(&[race, &["--frames", frames]].concat(), COUNTING));
        Ok((all? - first?) / (MEASURED_FRAMES - 1.0))
    }

    fn measure(&self, options: &[&str], overrides: Overrides) -> Result<Value> {
        report_of(Command::new(&self.binary), &self.data, options, overrides)
    }

    /// The instructions of the whole process.
    fn instructions(&self, options: &[&str], overrides: Overrides) -> Result<f64> {
        let mut valgrind = Command::new("valgrind");
        valgrind.args(["--tool=callgrind", "--callgrind-out-file=/dev/null"]).arg(&self.binary);
        let log = String::from_utf8(
            output_of(valgrind, &self.data, &[options, &["--no-gl"]].concat(), overrides)?.stderr,
        )?;
        let total =
            log.split_once("Collected :").and_then(|(_, rest)| rest.split_whitespace().next());
        Ok(total.context("Callgrind gave no total")?.parse()?)
    }
}

/// Such as "3 to 5", or "3" if the least and the greatest look the same.
fn range_text(values: &[f64], decimals: usize) -> String {
    let least = format!("{:.decimals$}", values.iter().copied().fold(f64::NAN, f64::min));
    let greatest = format!("{:.decimals$}", values.iter().copied().fold(f64::NAN, f64::max));
    if least == greatest { least } else { format!("{least} to {greatest}") }
}

/// The figures of a `command` that starts the game.
pub fn report_of(
    command: Command,
    data: &Path,
    options: &[&str],
    overrides: Overrides,
) -> Result<Value> {
    Ok(serde_json::from_slice(&output_of(command, data, options, overrides)?.stdout)?)
}

fn output_of(
    mut command: Command,
    data: &Path,
    options: &[&str],
    overrides: Overrides,
) -> Result<Output> {
    command.args(["bench", "--json", "--data"]).arg(data).args(options);
    command.envs(overrides.iter().map(|(key, value)| (format!("WIPEOUT_VR_{key}"), value)));
    let output =
        command.output().with_context(|| format!("cannot start {:?}", command.get_program()))?;
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(output)
}

/// The figure at a path such as `gpu_ms/total/median`.
pub fn number(report: &Value, path: &str) -> Result<f64> {
    report
        .pointer(&format!("/{path}"))
        .and_then(Value::as_f64)
        .with_context(|| format!("the benchmark gave no {path}"))
}
