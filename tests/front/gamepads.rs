//! SDL's virtual joysticks stand in for real ones, from its events on.
#![allow(unsafe_code)]

use std::path::Path;
use std::sync::Mutex;

use sdl2::sys::{self, SDL_JoystickType};
use sdl2::{EventPump, Sdl};
use test_support::player::{PAD, Player};
use wipeout_game::{Input, Start};
use wipeout_vr::devices::Devices;

const LEFT_X: i32 = 0;
const A: i32 = 0;
const START: i32 = 6;
const DPAD_DOWN: i32 = 12;

struct Desk {
    player: Player,
    devices: Devices,
    events: EventPump,
}

struct VirtualPad(*mut sys::SDL_Joystick);

struct Warnings(Mutex<String>);

static WARNINGS: Warnings = Warnings(Mutex::new(String::new()));

impl log::Log for Warnings {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        *self.0.lock().unwrap() += &format!("{}\n", record.args());
    }

    fn flush(&self) {}
}

impl Desk {
    fn new(sdl: &Sdl, folder: &Path) -> Self {
        let mut player = Player::at(Start::MainMenu);
        player.tell(Input::DeviceRemoved(PAD));
        Self { player, devices: Devices::new(sdl, folder), events: sdl.event_pump().unwrap() }
    }

    fn wait(&mut self, seconds: f64) {
        for event in self.events.poll_iter() {
            self.devices.handle(&event, &mut self.player.inputs);
        }
        self.player.wait(seconds);
    }

    fn plug_in(&mut self, resting_x: i16) -> VirtualPad {
        self.plug_in_as(SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER, resting_x)
    }

    fn plug_in_as(&mut self, kind: SDL_JoystickType, resting_x: i16) -> VirtualPad {
        // SAFETY: the joystick subsystem is running, and the index is the one that it just gave.
        let pad = VirtualPad(unsafe {
            sys::SDL_JoystickOpen(sys::SDL_JoystickAttachVirtual(kind, 6, 15, 0))
        });
        assert!(!pad.0.is_null(), "{}", sdl2::get_error());
        self.push_stick(&pad, resting_x);
        pad
    }

    fn unplug_the_first(&mut self) {
        // SAFETY: SDL checks the index.
        assert_eq!(unsafe { sys::SDL_JoystickDetachVirtual(0) }, 0);
        self.wait(0.05);
    }

    fn push_stick(&mut self, pad: &VirtualPad, x: i16) {
        // SAFETY: the joystick is open.
        assert_eq!(unsafe { sys::SDL_JoystickSetVirtualAxis(pad.0, LEFT_X, x) }, 0);
        self.wait(0.05);
    }

    fn tap(&mut self, pad: &VirtualPad, button: i32) {
        for value in [1, 0] {
            // SAFETY: the joystick is open.
            assert_eq!(unsafe { sys::SDL_JoystickSetVirtualButton(pad.0, button, value) }, 0);
            self.wait(0.05);
        }
    }

    /// Radians to the left, in half a second.
    fn turn(&mut self) -> f32 {
        let yaw = |desk: &Self| desk.player.race().first_seat().pose(1.0).angles.yaw;
        let before = yaw(self);
        self.wait(0.5);
        yaw(self) - before
    }
}

/// One test, because SDL can be started from only one thread.
#[test]
fn gamepads() {
    log::set_logger(&WARNINGS).unwrap();
    log::set_max_level(log::LevelFilter::Warn);
    let sdl = sdl2::init().unwrap();
    work_menus_steer_and_come_and_go(&sdl);
    without_a_mapping_are_logged_with_a_cure_that_works(&sdl);
}

fn without_a_mapping_are_logged_with_a_cure_that_works(sdl: &Sdl) {
    let folder = tempfile::tempdir().unwrap();
    let page_after_a_press = || {
        let mut desk = Desk::new(sdl, folder.path());
        let stick = desk.plug_in_as(SDL_JoystickType::SDL_JOYSTICK_TYPE_FLIGHT_STICK, 0);
        desk.tap(&stick, 3);
        desk.player.title()
    };
    assert_eq!(page_after_a_press(), "MAIN MENU");
    let warnings = WARNINGS.0.lock().unwrap().clone();
    let (guid, file) =
        warnings.split_once("add a line for ").unwrap().1.split_once(" to ").unwrap();
    let file = file.lines().next().unwrap().trim_end_matches('.');
    std::fs::write(file, format!("# Mine\r\n{guid},Flight stick,a:b3,platform:Linux,\r\n"))
        .unwrap();
    assert_eq!(page_after_a_press(), "SELECT RACING CLASS");
}

fn work_menus_steer_and_come_and_go(sdl: &Sdl) {
    let mut desk = Desk::new(sdl, tempfile::tempdir().unwrap().path());
    let pad = desk.plug_in(0);
    let _idle_and_stuck = desk.plug_in(i16::MIN);
    [A, A, DPAD_DOWN, A, A, A, A].into_iter().for_each(|button| desk.tap(&pad, button));
    desk.wait(7.0);
    assert_eq!(desk.turn(), 0.0);
    desk.push_stick(&pad, i16::MAX);
    assert!(desk.turn() < -0.1);

    desk.unplug_the_first();
    assert!(desk.player.game.is_paused());
    let pad = desk.plug_in(0);
    desk.tap(&pad, START);
    desk.wait(1.0);
    assert!(!desk.player.game.is_paused() && desk.turn().abs() < 0.01);
    desk.push_stick(&pad, i16::MIN);
    assert!(desk.turn() > 0.1);
}
