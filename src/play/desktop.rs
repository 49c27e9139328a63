//! The window with its keyboard, mouse and gamepads.

use anyhow::{Result, anyhow};
use glam::Vec2;
use sdl2::EventPump;
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::Scancode;

use super::{Window, Workbench};
use crate::pads::Pads;
use crate::user_folder;

pub struct Desktop {
    pub pads: Pads,
    pub has_focus: bool,
    /// How far the mouse has moved in all.
    pub mouse_travel: Vec2,
    shows_mouse: bool,
    events: EventPump,
    pub window: Window,
}

impl Desktop {
    pub fn open(prefer_x11: bool) -> Result<Self> {
        let window = Window::open(prefer_x11, |_| {})?;
        log::info!("graphics: {}, {}", window.gl().renderer(), window.gl().version());
        let events =
            window.sdl.event_pump().map_err(|cause| anyhow!("cannot read input: {cause}"))?;
        let pads = Pads::new(&window.sdl, &user_folder::path());
        Ok(Self {
            pads,
            has_focus: true,
            mouse_travel: Vec2::ZERO,
            shows_mouse: true,
            events,
            window,
        })
    }

    pub fn pump(&mut self, bench: &mut Workbench) {
        for event in self.events.poll_iter() {
            match event {
                Event::Quit { .. } => bench.host.quit(),
                Event::KeyDown { scancode: Some(Scancode::F12), repeat: false, .. } => {
                    bench.dumper.request()
                }
                Event::Window { win_event: WindowEvent::FocusGained, .. } => self.has_focus = true,
                Event::Window { win_event: WindowEvent::FocusLost, .. } => self.has_focus = false,
                Event::MouseMotion { xrel, yrel, .. } => {
                    self.mouse_travel += Vec2::new(xrel as f32, yrel as f32)
                }
                _ => {}
            }
            self.pads.handle(&event, &mut bench.host.game);
        }
    }

    /// Lets the mouse travel without end, for as long as the window has the focus.
    pub fn capture_mouse(&mut self) {
        let mouse = self.window.sdl.mouse();
        if !mouse.relative_mouse_mode() {
            mouse.set_relative_mouse_mode(true);
        }
    }

    pub fn show_mouse(&mut self, shown: bool) {
        if std::mem::replace(&mut self.shows_mouse, shown) != shown {
            self.window.sdl.mouse().show_cursor(shown);
        }
    }
}
