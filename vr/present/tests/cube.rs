//! The example, in a window and on Monado. This program is also the example, so that it never runs a stale one.

#[path = "../examples/cube.rs"]
mod cube;

use std::path::PathBuf;
use std::process::{Command, ExitCode};

use glam::Vec2;
use libtest_mimic::{Arguments, Trial};
use tempfile::TempDir;
use test_support::{Display, Picture};

/// When this is set, the program is the example.
const EXAMPLE_VARIABLE: &str = "RUN_CUBE";
const CUBE_METRES_AWAY: f32 = 1.5;
const SIDES: [[u8; 3]; 3] = [[220, 40, 40], [40, 200, 40], [40, 80, 230]];
const BAR: [u8; 3] = [250, 210, 30];

fn main() -> anyhow::Result<ExitCode> {
    if std::env::var_os(EXAMPLE_VARIABLE).is_some() {
        return cube::main().map(|()| ExitCode::SUCCESS);
    }
    let has_rig = test_support::rig_folder().join("ready").exists();
    if !has_rig {
        eprintln!(
            "The Monado test is left out: run `tools/rig/monado-rig.sh setup` as root, on Debian."
        );
    }
    let trial = |name, test: fn()| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    };
    let trials = vec![
        trial("the_window_shows_the_cube_under_its_hud", in_a_window),
        trial("monado_gets_the_cube_in_stereo_and_the_hud_apart", on_monado)
            .with_ignored_flag(!has_rig),
    ];
    let mut arguments = Arguments::from_args();
    // `--include-ignored` asks for the slow tests, not for those that cannot run.
    arguments.include_ignored = false;
    Ok(libtest_mimic::run(&arguments, trials).exit_code())
}

fn in_a_window() {
    let display = Display::start();
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg("--flat").env("DISPLAY", &display.name).env("SDL_VIDEODRIVER", "x11");
    let dump = Dump::of(command);
    let picture = dump.picture("vr-panel.bmp");
    picture.keep("cube-flat");
    let size = Vec2::new(picture.0.width() as f32, picture.0.height() as f32);
    let off_centre = cube_centre(&picture) - size / 2.0;
    assert!(off_centre.length() < 0.02 * size.y, "{off_centre}");
    assert_bar_is_a_tenth_full(&picture);
}

fn on_monado() {
    let mut command = Command::new(test_support::checkout().join("tools/rig/monado-rig.sh"));
    command.args(["run", "--"]).arg(std::env::current_exe().unwrap()).arg("--vr");
    command.env("RIG_VALIDATE", "1");
    let dump = Dump::of(command);
    assert!(dump.log.contains("[vr] session created: "), "{}", dump.log);
    assert!(!dump.log.contains("VALID_ERROR"), "{}", dump.log);
    dump.picture("vr-view.png").keep("cube-stereo");

    // Each eye's line of sight to the cube, as the tangent of its angle to the right.
    let [left, right] = [0, 1].map(|eye| {
        let picture = dump.picture(&format!("vr-eye{eye}.bmp"));
        assert!(find(&picture, BAR).is_empty(), "the HUD is a layer of its own");
        let fov = dump.numbers(&format!("submitted eye{eye} "), "fov=");
        let share = cube_centre(&picture).x / picture.0.width() as f32;
        fov[0].tan() + share * (fov[1].tan() - fov[0].tan())
    });
    let [left_x, right_x] = [0, 1].map(|eye| dump.numbers(&format!("eye{eye} pose "), "pos=")[0]);
    let distance = (right_x - left_x) / (left - right);
    // The sides that can be seen are nearer than the cube's centre.
    assert!((CUBE_METRES_AWAY - 0.3..CUBE_METRES_AWAY).contains(&distance), "{distance} m");

    let hud = dump.picture("vr-hud.bmp");
    assert_bar_is_a_tenth_full(&hud);
    assert_eq!(hud.0.get_pixel(hud.0.width() / 2, hud.0.height() / 2)[3], 0, "the rest is clear");
}

/// What a run of the example left.
struct Dump {
    folder: TempDir,
    log: String,
}

impl Dump {
    fn of(mut command: Command) -> Self {
        let folder = tempfile::tempdir().unwrap();
        command.arg(folder.path()).env(EXAMPLE_VARIABLE, "1").env("RUST_LOG", "info");
        let output = command.output().unwrap();
        let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(output.status.success() && log.contains("[vr] dumped frame 30 "), "{log}");
        Self { folder, log }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join("vr-dumps").join(name)
    }

    fn picture(&self, name: &str) -> Picture {
        Picture::open(&self.path(name))
    }

    /// The numbers after `key`, in the line of the state that has this `start`.
    fn numbers(&self, start: &str, key: &str) -> Vec<f32> {
        let state = std::fs::read_to_string(self.path("vr-state.txt")).unwrap();
        let line = state.lines().find(|line| line.starts_with(start)).expect(start);
        let list = line.split(' ').find_map(|word| word.strip_prefix(key)).expect(key);
        list.split(',').map(|number| number.parse().unwrap()).collect()
    }
}

fn find(picture: &Picture, colour: [u8; 3]) -> Vec<Vec2> {
    picture.find(|pixel| pixel[3] > 0 && (0..3).all(|at| pixel[at].abs_diff(colour[at]) <= 1))
}

/// The middle of the cube's pixels, of which each colour must have its share.
fn cube_centre(picture: &Picture) -> Vec2 {
    let sides = SIDES.map(|colour| find(picture, colour));
    let pixels = sides.concat();
    let counts = sides.map(|side| side.len());
    assert!(counts.iter().all(|&count| count > 100 && count > pixels.len() / 10), "{counts:?}");
    pixels.iter().sum::<Vec2>() / pixels.len() as f32
}

/// One second has passed, of a turn's ten.
fn assert_bar_is_a_tenth_full(picture: &Picture) {
    let (width, height) = picture.0.dimensions();
    let columns = find(picture, BAR).len() as f32 / (height / 12) as f32;
    assert!((columns - 0.08 * width as f32).abs() <= 1.0, "{columns} of {width}");
}
