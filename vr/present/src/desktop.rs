//! The window with its keyboard and mouse.

use anyhow::{Result, anyhow};
use glam::{IVec2, UVec2, Vec2};
use sdl2::EventPump;
use sdl2::event::{Event as SdlEvent, WindowEvent};
use sdl2::keyboard::Scancode;

use crate::inbox::Inbox;
use crate::{Event, Window};

/// The window with its events, focus and mouse.
pub struct Desktop {
    pub has_focus: bool,
    /// How far the mouse has moved in all.
    pub mouse_travel: Vec2,
    /// Where the mouse is in the window, from when it moves until a key or a gamepad takes over.
    mouse: Option<IVec2>,
    shows_mouse: bool,
    events: EventPump,
    pub window: Window,
}

impl Desktop {
    pub fn open(title: &str, prefer_x11: bool) -> Result<Self> {
        let window = Window::open(title, prefer_x11, |_| {})?;
        log::info!("graphics: {}, {}", window.gl().renderer(), window.gl().version());
        let events =
            window.sdl().event_pump().map_err(|cause| anyhow!("cannot read input: {cause}"))?;
        Ok(Self {
            has_focus: true,
            mouse_travel: Vec2::ZERO,
            mouse: None,
            shows_mouse: true,
            events,
            window,
        })
    }

    /// Passes every event on, after acting on those that concern the window.
    pub fn poll(&mut self, inbox: &mut Inbox) {
        for event in self.events.poll_iter() {
            match event {
                SdlEvent::Quit { .. } => inbox.quit(),
                // This key leaves the pointer alone, since taking a picture must not change it.
                SdlEvent::KeyDown { scancode: Some(Scancode::F12), repeat, .. } => {
                    inbox.wants_dump |= !repeat
                }
                SdlEvent::KeyDown { .. } | SdlEvent::ControllerButtonDown { .. } => {
                    self.mouse = None
                }
                SdlEvent::MouseButtonDown { x, y, .. } => self.mouse = Some(IVec2::new(x, y)),
                SdlEvent::MouseMotion { x, y, xrel, yrel, .. } => {
                    self.mouse = Some(IVec2::new(x, y));
                    self.mouse_travel += IVec2::new(xrel, yrel).as_vec2();
                }
                SdlEvent::Window { win_event, .. } => match win_event {
                    WindowEvent::FocusGained => self.has_focus = true,
                    WindowEvent::FocusLost => self.has_focus = false,
                    WindowEvent::Leave => self.mouse = None,
                    _ => {}
                },
                _ => {}
            }
            inbox.events.push(Event::Sdl(event));
        }
    }

    /// The mouse while it is in use, in the pixels of a picture of `size` that fills the window.
    pub fn pointer(&self, size: UVec2) -> Option<Vec2> {
        let window = self.window.points().max(UVec2::ONE);
        self.mouse.map(|mouse| mouse.as_vec2() * size.as_vec2() / window.as_vec2())
    }

    /// Lets the mouse travel without end, for as long as the window has the focus.
    pub fn capture_mouse(&mut self) {
        let mouse = self.window.sdl().mouse();
        if !mouse.relative_mouse_mode() {
            mouse.set_relative_mouse_mode(true);
        }
    }

    pub fn show_mouse(&mut self, shown: bool) {
        if self.shows_mouse != shown {
            self.shows_mouse = shown;
            self.window.sdl().mouse().show_cursor(shown);
        }
    }
}
