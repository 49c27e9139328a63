//! Reproduces the manual's performance tables with `wipeout-vr bench`, and holds the counts to their limits.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::{root, run};

/// Circuit and class of `track02`, `track07` and `track13`, on which the C game was counted.
const COUNTED: [(&str, &str); 3] = [("1", "venom"), ("4", "rapier"), ("6", "rapier")];
const MEASURED_FRAMES: f64 = 2400.0;
const INSTRUCTION_LIMIT: f64 = 75_000.0;
const COUNT_LIMITS: [(&str, f64); 4] =
    [("draw_calls", 16.0), ("gl_calls", 100.0), ("upload_bytes", 16_000.0), ("allocations", 0.0)];

/// Settings as `WIPEOUT_VR_*` takes them.
type Overrides<'a> = &'a [(&'a str, &'a str)];

#[derive(clap::Args)]
pub struct BenchArgs {
    /// Leave out the other table
    #[arg(long, value_enum)]
    only: Option<Table>,
    /// A release build to measure [default: build one]
    #[arg(long)]
    binary: Option<PathBuf>,
    /// The data to race on [default: the test data]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Table {
    /// Instructions, calls, bytes and allocations. It needs Valgrind, and fails beyond the limits
    Counts,
    /// CPU and GPU times. It needs a GPU
    Times,
}

struct Bench {
    binary: PathBuf,
    data: PathBuf,
}

pub fn report(args: BenchArgs) -> Result<()> {
    let binary = args.binary.map_or_else(build_release, Ok)?;
    let bench = Bench { binary, data: args.data.unwrap_or_else(|| root().join("tests/data")) };
    if args.only != Some(Table::Times) {
        bench.counts()?;
    }
    if args.only != Some(Table::Counts) {
        bench.times()?;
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
    fn counts(&self) -> Result<()> {
        println!(
            "| Circuit | Instructions | Draw calls | GL calls | Bytes | Allocations | Ranges | Triangles |"
        );
        println!("|---|---|---|---|---|---|---|---|");
        let mut excesses = Vec::new();
        for (circuit, class) in COUNTED {
            let race = ["--race", circuit, "--class", class];
            // The counts do not depend on the eye's size, and a software renderer's time does.
            let overrides = [("COCKPIT", "false"), ("EYE_SIZE", "64")];
            let [all, first] = ["2400", "1"].map(|frames| {
                self.instructions(&[&race[..], &["--frames", frames]].concat(), &overrides)
            });
            let instructions = (all? - first?) / (MEASURED_FRAMES - 1.0);
            let report = self.measure(&race, &overrides)?;
            print!("| {circuit} {class} | {instructions:.0} |");
            for name in
                COUNT_LIMITS.map(|(name, _)| name).into_iter().chain(["draw_ranges", "triangles"])
            {
                print!(" {:.1} |", number(&report, name)?);
            }
            println!();
            excesses.extend(
                (instructions > INSTRUCTION_LIMIT)
                    .then(|| format!("instructions on circuit {circuit}")),
            );
            for (name, limit) in COUNT_LIMITS {
                excesses.extend(
                    (number(&report, name)? > limit)
                        .then(|| format!("{name} on circuit {circuit}")),
                );
            }
        }
        ensure!(excesses.is_empty(), "over the limit: {}", excesses.join(", "));
        Ok(())
    }

    fn times(&self) -> Result<()> {
        let columns = [
            "cpu_us/total/median",
            "cpu_us/total/p99",
            "gpu_ms/eyes/median",
            "gpu_ms/total/median",
            "load_ms",
        ];
        println!(
            "| Frame | CPU, µs | p99 | GPU eyes, ms | GPU in all, ms | Load, ms |\n|---|---|---|---|---|---|"
        );
        let chase = ["--view", "chase"];
        let cases: [(&str, &[&str], Overrides); 7] = [
            ("chase", &chase, &[]),
            ("cockpit", &[], &[]),
            ("chase, with the mask", &["--view", "chase", "--mask"], &[]),
            ("chase, twopass", &chase, &[("STEREO_MODE", "twopass")]),
            ("chase, multiview", &chase, &[("STEREO_MODE", "multiview")]),
            ("chase, 4x MSAA", &chase, &[("MSAA", "4")]),
            ("cockpit, rear view", &[], &[("COCKPIT_REAR_VIEW", "true")]),
        ];
        let mut renderer = Value::Null;
        for (name, options, overrides) in cases {
            let on = |circuit| self.measure(&[options, &["--race", circuit]].concat(), overrides);
            let reports: Vec<Value> =
                ["1", "2", "3", "4", "5", "6", "7"].into_iter().map(on).collect::<Result<_>>()?;
            print!("| {name} ({}) |", reports[0]["stereo_mode"].as_str().unwrap_or("?"));
            for column in columns {
                let values: Vec<f64> =
                    reports.iter().map(|report| number(report, column)).collect::<Result<_>>()?;
                let [least, most] =
                    [f64::min, f64::max].map(|pick| values.iter().copied().fold(f64::NAN, pick));
                let decimals = if column.starts_with("gpu") { 2 } else { 0 };
                print!(" {least:.decimals$} to {most:.decimals$} |");
            }
            println!();
            renderer = reports[0]["renderer"].clone();
        }
        println!("\nRanges over the seven circuits, on {renderer}.");
        Ok(())
    }

    fn measure(&self, options: &[&str], overrides: Overrides) -> Result<Value> {
        Ok(serde_json::from_slice(
            &self.output(Command::new(&self.binary), options, overrides)?.stdout,
        )?)
    }

    /// Of the whole process.
    fn instructions(&self, options: &[&str], overrides: Overrides) -> Result<f64> {
        let mut valgrind = Command::new("valgrind");
        valgrind.args(["--tool=callgrind", "--callgrind-out-file=/dev/null"]).arg(&self.binary);
        let log = String::from_utf8(
            self.output(valgrind, &[options, &["--no-gl"]].concat(), overrides)?.stderr,
        )?;
        let total =
            log.split_once("Collected :").and_then(|(_, rest)| rest.split_whitespace().next());
        Ok(total.context("Callgrind gave no total")?.parse()?)
    }

    fn output(
        &self,
        mut command: Command,
        options: &[&str],
        overrides: Overrides,
    ) -> Result<std::process::Output> {
        command.args(["bench", "--json", "--data"]).arg(&self.data).args(options);
        command.envs(overrides.iter().map(|(key, value)| (format!("WIPEOUT_VR_{key}"), value)));
        let output = command
            .output()
            .with_context(|| format!("cannot start {:?}", command.get_program()))?;
        ensure!(
            output.status.success(),
            "{command:?} failed: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(output)
    }
}

fn number(report: &Value, path: &str) -> Result<f64> {
    report
        .pointer(&format!("/{path}"))
        .and_then(Value::as_f64)
        .with_context(|| format!("the benchmark gave no {path}"))
}
