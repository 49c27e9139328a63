//! The game as it is shipped: by its launcher, in its packages, and from `cargo install`.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use test_support::checkout;
use test_support::making::{read_files, tool};
use test_support::wait_until;
use test_support::{Display, Home, Picture, Running};

use crate::headset::Headset;

const LAUNCHER: &str = "LAUNCH-STEAM-FRAME.sh";
const RACE: [&str; 6] = ["--race", "1", "--autopilot", "--rate", "10", "--frames"];

fn cargo() -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(checkout());
    cargo
}

/// Builds the package, once in a run, and returns its tarball.
fn tarball(arch: &str) -> &'static Path {
    static BUILT: [OnceLock<PathBuf>; 2] = [const { OnceLock::new() }; 2];
    BUILT[usize::from(arch == "arm64")].get_or_init(|| {
        String::from_utf8(tool(cargo().args(["xtask", "package", "--arch", arch])))
            .unwrap()
            .lines()
            .last()
            .unwrap()
            .into()
    })
}

/// Unpacks a package into `home`, checks it, and returns its folder.
fn unpack(arch: &str, home: &Home) -> PathBuf {
    tool(Command::new("tar").arg("-xzf").arg(tarball(arch)).arg("-C").arg(home.folder()));
    let folder = home.folder().join("WipEoutVR");
    tool(Command::new("sha256sum").current_dir(&folder).args(["--check", "SHA256SUMS"]));
    let licences = fs::read_to_string(folder.join("THIRD-PARTY-LICENCES.txt")).unwrap();
    assert!(["Sam Lantinga", "OpenXR-SDK/", "\nglam v"].iter().all(|name| licences.contains(name)));
    folder
}

/// The ARM64 package, with its binary wrapped in qemu.
fn emulated(home: &Home) -> PathBuf {
    let folder = unpack("arm64", home);
    let cache = std::env::home_dir().unwrap().join(".cache/wipeout-vr");
    tool(Command::new(checkout().join("tools/xtask/prepare.sh")).arg("arm64-run").arg(&cache));
    symlink(cache.join("run"), folder.join("root")).unwrap();
    fs::rename(folder.join("wipeout-vr"), folder.join("arm64")).unwrap();
    fs::write(
        folder.join("wipeout-vr"),
        "#!/bin/sh\nexec qemu-aarch64 -L \"${0%/*}/root\" \"${0%/*}/arm64\" \"$@\"\n",
    )
    .unwrap();
    fs::set_permissions(folder.join("wipeout-vr"), fs::Permissions::from_mode(0o755)).unwrap();
    folder
}

/// `program` in an empty home, far from the checkout, set to dump the given frame.
fn in_home(program: impl AsRef<std::ffi::OsStr>, home: &Home, dump_frame: &str) -> Command {
    let mut command = Command::new(program);
    command
        .current_dir("/")
        .env("XDG_DATA_HOME", home.folder().parent().unwrap())
        .env("SDL_AUDIODRIVER", "dummy");
    command.envs([
        ("WIPEOUT_VR_EYE_SIZE", "256"),
        ("WIPEOUT_VR_DUMP_FRAME", dump_frame),
        ("WIPEOUT_VR_MIRROR", "off"),
    ]);
    command
}

fn assert_races(program: &Path, home: &Home) {
    let display = Display::start();
    // Two seconds after the start.
    let mut game = in_home(program, home, "87");
    let log = Home::run(
        game.env("HOME", home.folder())
            .env_remove("XR_RUNTIME_JSON")
            .env("DISPLAY", &display.name)
            .args(RACE)
            .arg("87"),
    );
    // With neither a runtime nor --flat, the loader has been found and asked.
    assert!(log.contains("playing flat: no OpenXR runtime answers"), "{log}");
    assert!(home.dump().numbers("game", "speed")[0] > 1000.0);
}

#[test]
fn sigint_to_the_launcher_saves_and_quits_within_two_seconds() {
    let home = Home::new();
    let display = Display::start();
    let launcher = home.folder().join(LAUNCHER);
    symlink(checkout().join("steam-frame").join(LAUNCHER), &launcher).unwrap();
    symlink(test_support::program(), home.folder().join("wipeout-vr")).unwrap();
    let mut command = in_home(&launcher, &home, "5");
    command.env("DISPLAY", &display.name).arg("--data").arg(test_support::path("data"));
    command.args(["--flat", "--race", "1"]);
    let mut game = Running::start(home, command, "");
    wait_until(|| {
        fs::read_to_string(game.file("run-stdout.txt")).is_ok_and(|log| log.contains("dumped"))
    });

    game.signal("INT");
    let signalled = Instant::now();
    wait_until(|| game.exit_status().is_some());
    assert!(signalled.elapsed() < Duration::from_secs(2) && game.exit_status().unwrap().success());
    let mut verify = game.home.command();
    tool(
        verify
            .arg("replay")
            .arg(game.file("replays/last.replay"))
            .args(["--verify", "--data"])
            .arg(test_support::path("data")),
    );
}

#[test]
#[ignore = "full: builds the ARM64 package"]
fn arm64_gives_the_same_traces_and_replays_bit_for_bit() {
    let home = Home::new();
    let arm64 = emulated(&home).join("wipeout-vr");
    let assert_agrees = |arguments: &[&str]| {
        let [here, there] = [&test_support::program(), &arm64].map(|program| {
            tool(
                Command::new(program)
                    .current_dir(test_support::path(""))
                    .args(arguments)
                    .args(["--data", "data"]),
            )
        });
        assert!(!here.is_empty() && here == there, "{arguments:?} differs");
    };
    // tests/race holds this processor's output to the recorded traces.
    let scenarios: Vec<_> = read_files(&test_support::path("traces"))
        .into_keys()
        .filter(|name| name.ends_with(".toml"))
        .collect();
    assert!(scenarios.len() >= 50);
    for name in &scenarios {
        assert_agrees(&["simulate", &format!("traces/{name}")]);
    }
    for replay in ["race/recorded/race.replay", "race/recorded/trial.replay"] {
        assert_agrees(&["replay", replay, "--verify"]);
    }
}

fn rig() -> PathBuf {
    let rig = checkout().join("tools/rig/monado-rig.sh");
    tool(Command::new(&rig).arg("setup"));
    rig
}

#[test]
#[ignore = "full: builds both packages, and needs the Monado rig"]
fn arm64_by_its_launcher_on_monado_draws_what_x86_64_does() {
    let eyes = |name: &str, package: fn(&Home) -> PathBuf| -> [Picture; 3] {
        let home = Home::new();
        let folder = package(&home);
        // An early frame, as each takes seconds under emulation. The runtime leaves a few undrawn.
        let mut game = in_home(rig(), &home, "8");
        let status = game
            .env("RIG_VALIDATE", "0")
            .args(["run", "--"])
            .arg(folder.join(LAUNCHER))
            .arg("--vr")
            .args(RACE)
            .arg("12")
            .status()
            .unwrap();
        let log = fs::read_to_string(folder.join("run-stdout.txt")).unwrap();
        assert!(
            status.success() && log.contains("[vr] session created") && !log.contains("GL error"),
            "{log}"
        );
        let dump = home.dump();
        assert!(
            ["mode stereo", "scene=race paused=0", "fade_alpha 0.0000"]
                .iter()
                .all(|text| dump.state.contains(text)),
            "{}",
            dump.state
        );
        println!("{name}: {:?} s into the race", dump.numbers("game", "race_time"));
        dump.picture("vr-view.png").keep(name);
        ["vr-eye0.bmp", "vr-eye1.bmp", "vr-hud.bmp"].map(|name| dump.picture(name))
    };
    let x86_64 = eyes("package-x86-64", |home| unpack("x86-64", home));
    let arm64 = eyes("package-arm64", emulated);
    assert!(x86_64[0] != x86_64[1]);
    for (here, there) in x86_64.iter().zip(&arm64) {
        // Each side has its own build of llvmpipe, and filtered textures differ by a few levels.
        let agreement = here.agreement(there, 8);
        println!("{agreement} of the pixels agree");
        assert!(agreement > 0.999);
    }
}

#[test]
#[ignore = "full: builds the x86-64 package"]
fn the_x86_64_tarball_races_in_an_empty_home() {
    let home = Home::new();
    assert_races(&unpack("x86-64", &home).join("wipeout-vr"), &home);
}

#[test]
#[ignore = "full: builds the last commit in release"]
fn cargo_install_from_a_git_url_races_in_an_empty_home() {
    let home = Home::new();
    let url = format!("file://{}", checkout().display());
    let mut install = cargo();
    install.current_dir(home.folder()).args([
        "install",
        "--locked",
        "--git",
        &url,
        "wipeout-vr",
        "--root",
        ".",
    ]);
    tool(install.arg("--target-dir").arg(Path::new(env!("CARGO_TARGET_TMPDIR")).join("install")));
    assert_races(&home.folder().join("bin/wipeout-vr"), &home);
}

#[test]
#[ignore = "full: builds the x86-64 package, needs the Monado rig and races for minutes"]
fn the_first_wear_check_measures_the_real_package_on_monado() {
    let headset = Headset::new();
    headset.deploy(&["--package", tarball("x86-64").to_str().unwrap(), "--config", "eye_size=192"]);
    // Steam's stand-in starts the title in the rig if it finds this link.
    symlink(rig(), headset.home.join("rig")).unwrap();
    symlink(std::env::home_dir().unwrap().join(".cache"), headset.home.join(".cache")).unwrap();
    let report = headset.deploy(&["--first-wear", "--seconds", "25"]);
    println!("{report}");
    for expected in [
        "[vr] session created",
        "[vr] refresh rate: the runtime offers 60 Hz",
        "left eye red",
        "open vr-view.png",
        "default: singlepass, msaa ",
        "foveated: twopass, msaa ",
        "an image each; focus came ",
        "twopass     twopass",
        "singlepass  singlepass",
    ] {
        assert!(report.contains(expected), "no {expected}");
    }
}
