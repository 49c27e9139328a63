//! A race in a window: what it leaves behind, and what reaches the sound device.

use crate::{in_tests, run};
use std::fs::File;
use std::io::Read;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use test_support::{Display, Home};

#[test]
fn an_unfinished_race_is_kept_and_can_be_watched() {
    let home = Home::new();
    let display = Display::start();
    Home::run(home.play(&display).args([
        "--flat",
        "--race",
        "2",
        "--autopilot",
        "--rate",
        "10",
        "--frames",
        "100",
    ]));
    let last = home.folder().join("replays/last.replay");
    let printed = run(&[&"replay", &last, &"--verify"]).unwrap();
    assert!(printed.starts_with("KARBONIS V") && printed.ends_with("not finished\n"), "{printed}");

    let mut watch = home.play(&display);
    Home::run(watch.env("WIPEOUT_VR_DUMP_FRAME", "5").arg("replay").arg(&last).args([
        "--preview",
        "--frames",
        "9",
    ]));
    assert!(home.dump().state.contains("scene=replay"));
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Plugs a device in, listens until a second of it has been loud in both ears, and pulls it out.
fn listen(device: PathBuf) {
    let (heard, result) = mpsc::channel();
    std::thread::spawn(move || {
        let mut pipe = File::open(device).unwrap();
        let mut block = [0; 8 * 4410];
        let mut loud_blocks = 0;
        while loud_blocks < 10 {
            pipe.read_exact(&mut block).unwrap();
            let samples: Vec<f32> =
                block.as_chunks().0.iter().map(|&bytes| f32::from_ne_bytes(bytes).abs()).collect();
            assert!(samples.iter().all(|&sample| sample < 1.0));
            loud_blocks +=
                usize::from(samples.chunks(2).any(|frame| frame[0] > 0.05 && frame[1] > 0.05));
        }
        heard.send(()).unwrap();
    });
    result.recv_timeout(Duration::from_secs(60)).expect("the game made no sound");
}

/// SDL's disk driver writes to a pipe here, and takes a failed write for an unplugged device.
#[test]
fn sound_comes_back_when_its_device_does() {
    let home = Home::new();
    let display = Display::start();
    let device = home.folder().join("speakers");
    assert!(Command::new("mkfifo").arg(&device).status().unwrap().success());
    let mut command = home.play(&display);
    command.env("SDL_AUDIODRIVER", "disk").env("SDL_DISKAUDIOFILE", &device).stderr(Stdio::null());
    let replay = in_tests("race/recorded/race.replay");
    let _game = Running(command.arg("replay").arg(replay).arg("--preview").spawn().unwrap());
    for _ in 0..2 {
        listen(device.clone());
        // A pipe that is opened again at once would not seem to have gone.
        std::thread::sleep(Duration::from_secs(1));
    }
}
