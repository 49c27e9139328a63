//! The developers' tasks: `cargo xtask --help`.

mod arch;
mod bench;
mod build;
mod inspect;
mod licences;
mod long_track;
mod package;
mod turnip;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, ensure};
use arch::Arch;
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build WipEoutVR/ and its tarball in target/package/, installing what the build needs
    Package {
        #[arg(long, value_enum, default_value_t = Arch::Arm64)]
        arch: Arch,
    },
    /// Build the ARM64 package and send it to a Steam Frame
    Deploy {
        /// Options for steam-frame/deploy.sh, such as --host
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        options: Vec<OsString>,
    },
    /// Measure the frame loop, and print the manual's performance tables
    Bench(bench::BenchArgs),
    /// Say what would keep a binary from being packaged
    Inspect { binary: PathBuf },
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Package { arch } => {
            package::make(arch).map(|tarball| println!("{}", tarball.display()))
        }
        Task::Deploy { options } => package::make(Arch::Arm64).and_then(|tarball| {
            run(Command::new(root().join("steam-frame/deploy.sh"))
                .arg("--package")
                .arg(tarball)
                .args(options))
        }),
        Task::Bench(args) => bench::report(args),
        Task::Inspect { binary } => inspect::require_portable(&binary),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("xtask: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// The top of the checkout.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("xtask is two folders down")
}

fn run(command: &mut Command) -> anyhow::Result<()> {
    output(command.stdin(Stdio::inherit()).stdout(Stdio::inherit())).map(drop)
}

/// What a command prints; its errors go to the terminal.
fn output(command: &mut Command) -> anyhow::Result<String> {
    let program = command.get_program().display().to_string();
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| format!("{program} cannot be started"))?;
    ensure!(output.status.success(), "{program} failed ({})", output.status);
    Ok(String::from_utf8_lossy(&output.stdout).into())
}
