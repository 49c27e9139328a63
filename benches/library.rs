//! What a large library costs a launch, and how soon a saved circuit is on the screen. It needs Xvfb and xdotool.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use assets_layout::Pack;
use assets_layout::format::qoa;
use pack_generator::BUILTIN_DESCRIPTIONS;
use test_support::{Display, Home, Session};

const PACKS: usize = 50;
const CIRCUITS: usize = 500;
const TUNES: usize = 2000;
const LAUNCHES: usize = 9;

fn main() {
    let display = Display::start();
    let homes = [Home::new(), Home::new()];
    fill(&homes[1].folder());
    // Taking turns spreads any other load on the machine over both.
    let rounds =
        [(); LAUNCHES].map(|()| homes.each_ref().map(|home| time_to_the_title(home, &display)));
    for (index, name) in ["empty", "full"].into_iter().enumerate() {
        let mut times = rounds.map(|round| round[index]);
        times.sort();
        println!(
            "Launching, drawing the title and quitting, with the library {name}: {:.0?}",
            times[LAUNCHES / 2]
        );
    }

    let [_, home] = homes;
    let file = home.folder().join("circuits/0.toml");
    let session = Session::start(home, &[&"--race", &file]);
    let wait_for_the_race = || while !session.state().contains("scene=race") {};
    wait_for_the_race();
    for (name, text) in circuits() {
        let loads = || session.log().matches("loaded road").count();
        let before = loads();
        fs::write(&file, format!("{text}\n# Saved again.")).unwrap();
        let saved = Instant::now();
        while loads() == before {
            std::thread::sleep(Duration::from_millis(5));
        }
        wait_for_the_race();
        println!("From saving {name} to a dump of its race: {} ms", saved.elapsed().as_millis());
    }
}

fn circuits() -> impl Iterator<Item = &'static (&'static str, &'static str)> + Clone {
    BUILTIN_DESCRIPTIONS.iter().filter(|(name, _)| name.starts_with("circuits/"))
}

fn fill(folder: &Path) {
    let write = |path: String, bytes: &[u8]| {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    };
    for number in 0..PACKS {
        let pack = Pack { id: format!("pack{number}"), ..Pack::retail() };
        write(format!("packs/{number}/wipeout/pack.toml"), pack.to_toml().as_bytes());
        for entry in fs::read_dir(test_support::path("data/wipeout")).unwrap().flatten() {
            let link = folder.join(format!("packs/{number}/wipeout")).join(entry.file_name());
            std::os::unix::fs::symlink(entry.path(), link).unwrap();
        }
    }
    for (number, (_, text)) in circuits().cycle().take(CIRCUITS).enumerate() {
        write(format!("circuits/{number}.toml"), text.as_bytes());
    }
    let tune = qoa::write(&[[1000; 2]; 44_100]);
    for number in 0..TUNES {
        write(format!("music/album {}/{number}.qoa", number / 10), &tune);
    }
}

fn time_to_the_title(home: &Home, display: &Display) -> Duration {
    let mut command = home.command();
    command.env("DISPLAY", &display.name).args(["--flat", "--frames", "1"]);
    let started = Instant::now();
    Home::run(&mut command);
    started.elapsed()
}
