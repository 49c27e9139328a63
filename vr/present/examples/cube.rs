//! A turning cube and a HUD: in stereo if an OpenXR runtime answers, or else flat in a window.
//!
//! `cube [--vr | --flat | --preview] [FOLDER]`. Any button recentres and buzzes, and Escape quits. Given a folder, it
//! runs for one second of its own time, and dumps the last frame there.

use std::path::PathBuf;

use anyhow::Result;
use glam::{Affine3A, Quat, Vec3};
use sdl2::event::Event as SdlEvent;
use sdl2::keyboard::Scancode;
use vr_commands::{
    Camera, CommandList, Draw, FrameInfo, Library, LibraryId, Mesh, MeshId, Rect, Rgba, Sides,
    Surface, Triangle, Vertex,
};
use vr_present::{App, Config, Event, Launch, Options, Output, Paths, Requests, Upload};
use vr_render::Prepared;
use vr_stage::Pulse;

/// The world is in metres, with y down and z forward.
const CENTRE: Vec3 = Vec3::new(0.0, 0.0, 1.5);
const HALF_SIDE: f32 = 0.2;
const SECONDS_A_TURN: f64 = 10.0;
/// Of the sides that face along x, y and z.
const COLOURS: [Rgba; 3] = [[220, 40, 40, 255], [40, 200, 40, 255], [40, 80, 230, 255]];
const BAR: Rgba = [250, 210, 30, 255];
const BAR_GROUND: Rgba = [255, 255, 255, 90];
const DUMPED_FRAME: u32 = 30;

struct Cube {
    options: Options,
    mesh: MeshId,
    /// Until the first update has it uploaded.
    library: Option<Prepared>,
    seconds: f64,
}

impl App for Cube {
    fn update(&mut self, events: &[Event], frame: &FrameInfo, requests: &mut Requests) {
        requests.uploads.extend(self.library.take().map(Upload::Library));
        self.seconds += frame.seconds;
        for event in events {
            match event {
                Event::Sdl(SdlEvent::KeyDown { scancode: Some(Scancode::Escape), .. }) => {
                    requests.quit = true;
                }
                Event::Pad(_, 1.0) => {
                    let length = std::time::Duration::from_millis(50);
                    requests.pulse = Some(Pulse { strength: 0.5, length });
                    requests.recentre = true;
                }
                _ => {}
            }
        }
    }

    fn options(&self) -> Options {
        self.options
    }

    fn record(&self, frame: &FrameInfo, list: &mut CommandList) {
        // Stereo wherever it is on offer.
        list.staging.mode = frame.presentation.mode;
        list.world.camera(Camera {
            vertical_fov: 60_f32.to_radians(),
            near: 0.1,
            fade_start: 90.0,
            far: 100.0,
            ..Camera::default()
        });
        let turned = (self.seconds / SECONDS_A_TURN).fract() as f32;
        let rotation =
            Quat::from_rotation_x(0.5) * Quat::from_rotation_y(turned * std::f32::consts::TAU);
        let transform = Affine3A::from_rotation_translation(rotation, CENTRE);
        list.world.draw(Draw::new(self.mesh, transform));

        // The HUD is a bar that fills in one turn.
        let size = frame.presentation.ui_size.as_ivec2();
        let bar = |share: f32| {
            let width = (share * size.x as f32 * 0.8) as i32;
            Rect::new(size.x / 10, size.y * 7 / 8, width, size.y / 12)
        };
        list.overlay.fill(bar(1.0), BAR_GROUND);
        list.overlay.fill(bar(turned), BAR);
    }
}

fn cube_mesh() -> Mesh {
    let mut triangles = Vec::new();
    for (axis, colour) in COLOURS.into_iter().enumerate() {
        let [outward, across, along] = [0, 1, 2].map(|next| Vec3::AXES[(axis + next) % 3]);
        for outward in [outward, -outward] {
            let corners = [-across - along, across - along, across + along, along - across];
            let corners = corners.map(|corner| Vertex {
                position: (outward + corner) * HALF_SIDE,
                colour,
                ..Vertex::default()
            });
            triangles.extend([[0, 1, 2], [0, 2, 3]].map(|indices| Triangle {
                corners: indices.map(|index| corners[index]),
                texture: None,
                surface: Surface::Solid,
                sides: Sides::Both,
            }));
        }
    }
    Mesh { triangles }
}

pub fn main() -> Result<()> {
    env_logger::init_from_env(env_logger::Env::default().default_filter_or("info"));
    let mut output = Output::Best;
    let mut folder = None;
    for argument in std::env::args().skip(1) {
        match argument.as_str() {
            "--vr" => output = Output::Headset,
            "--flat" => output = Output::Window,
            "--preview" => output = Output::Preview,
            _ => folder = Some(PathBuf::from(argument)),
        }
    }
    let frames = folder.is_some().then_some(DUMPED_FRAME);
    let mut options = Options::default();
    // The HUD covers the cube, so it must not seem to be behind it.
    options.stage.hud_distance = 1.0;
    options.diagnostics.dump_frame = frames.unwrap_or(0);
    // A run that is only dumped has nobody to wear the headset.
    options.diagnostics.force_render = frames.is_some();
    let config = Config {
        title: "Cube",
        release: env!("CARGO_PKG_VERSION"),
        paths: Paths::in_folder(&folder.unwrap_or_default()),
        output,
        frames: frames.map(u64::from),
        rate: frames,
    };

    let mut library = Library::new(LibraryId::Resident);
    let mesh = library.add_mesh(cube_mesh());
    let cube = Cube { options, mesh, library: Some(Prepared::new(&library)?), seconds: 0.0 };
    Launch::begin(config, || options.refresh_rate)?.open(&options)?.run(cube)
}
