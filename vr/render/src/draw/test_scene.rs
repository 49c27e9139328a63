//! Draws a small scene with every shader before play begins. That makes the driver build its pipelines while no frame
//! can be late for it, and it catches a driver that lists a feature but draws with it wrongly.

use glam::{Affine3A, UVec2, Vec2, Vec3};
use vr_commands::{
    Bitmap, Camera, CommandList, Draw, Inset, Library, LibraryId, Mesh, NEUTRAL, Rect, Rgba, Sides,
    Surface, TextureId, Triangle, Vertex,
};
use vr_stage::{Eye, EyeImages, EyeLayout, Fov, Pose, Rig, SwapchainId};

use super::{EyeSetup, FlatLook, Renderer, SimulatedImage, Upload};
use crate::{Planner, Prepared, Request};

const EYE_PIXELS: u32 = 64;
/// So far apart that each eye has a patch of its own before it, and cannot see the other's.
const EYE_X: [f32; 2] = [-10.0, 10.0];
const PATCHES: [Rgba; 2] = [[200, 40, 20, 255], [20, 40, 200, 255]];
const WALL: Rgba = [40, 160, 60, 255];
const LEVELS_APART: u8 = 2;

impl Renderer {
    /// Draws the scene as a flat or mono picture of this size. Afterwards the planner must start afresh.
    pub fn warm_up_screen(&mut self, size: UVec2) {
        self.with_test_scene(|renderer, planner, list| {
            planner.plan(list, Request::Flat { size });
            renderer.begin(planner, list, FlatLook::Smooth, false);
            renderer.show_on_panel(SimulatedImage::for_quad(&renderer.gl, UVec2::ONE).image());
        });
    }

    /// Draws the eyes and the HUD, unless that has been done this way already, and says whether the scene came out
    /// in its known colours. Afterwards the planner must start afresh.
    pub fn test_eyes(&mut self, setup: EyeSetup) -> bool {
        let images = EyeImages { size: UVec2::splat(EYE_PIXELS), ..setup.images };
        let setup = EyeSetup { images, ..setup };
        if let Some(&(_, works)) = self.tested.iter().find(|(known, _)| *known == setup) {
            return works;
        }
        let eyes = self
            .with_test_scene(|renderer, planner, list| renderer.draw_test(setup, planner, list));
        let works = eyes.is_some_and(|eyes| {
            !self.gl.capabilities().self_test || eyes.iter().zip(PATCHES).all(is_right)
        });
        self.tested.push((setup, works));
        works
    }

    /// Runs `draw` with the scene in place of whatever the renderer holds.
    fn with_test_scene<T>(
        &mut self,
        draw: impl FnOnce(&mut Self, &mut Planner, &CommandList) -> T,
    ) -> T {
        let (library, list) = scene();
        let prepared = Prepared::new(&library).expect("one texture is within the limit");
        let mut planner = Planner::default();
        planner.warm_up = true;
        planner.set_library(&prepared);
        let libraries = std::mem::take(&mut self.libraries);
        let mask = self.mask.take();
        let eyes = self.eyes.take();
        self.set_library(Upload::new(prepared));
        self.set_hidden_area([&[Vec2::ZERO; 3], &[]]);
        let outcome = draw(self, &mut planner, &list);
        self.libraries = libraries;
        self.mask = mask;
        self.eyes = eyes;
        self.hud_is_current = false;
        outcome
    }

    fn draw_test(
        &mut self,
        setup: EyeSetup,
        planner: &mut Planner,
        list: &CommandList,
    ) -> Option<[Bitmap; 2]> {
        self.configure_eyes(setup).inspect_err(|error| log::warn!("[vr] {error}")).ok()?;
        planner.plan(list, Request::Stereo { rig: &rig(), method: setup.method });
        self.begin(planner, list, FlatLook::Smooth, false);
        self.solve_hud(SimulatedImage::for_quad(&self.gl, UVec2::ONE).image());
        // What an earlier test kept must not pass for this one's picture.
        self.forget_kept_eyes();
        let images = if setup.images.layout == EyeLayout::Separate { 2 } else { 1 };
        for swapchain in [SwapchainId::Eyes, SwapchainId::RightEye].into_iter().take(images) {
            let simulated = SimulatedImage::for_eyes(&self.gl, setup.images);
            self.draw_eyes(planner, swapchain, simulated.image(), Some(setup.images.size));
        }
        Some([0, 1].map(|side| self.read_eye(side).wait()))
    }
}

/// Whether the patch fills the middle half of each side, and the wall the rest.
fn is_right((picture, patch): (&Bitmap, Rgba)) -> bool {
    let middle = EYE_PIXELS / 4..EYE_PIXELS * 3 / 4;
    (0..).zip(&picture.texels).all(|(index, texel)| {
        let is_patch =
            middle.contains(&(index % EYE_PIXELS)) && middle.contains(&(index / EYE_PIXELS));
        let expected = if is_patch { patch } else { WALL };
        (0..3).all(|channel| texel[channel].abs_diff(expected[channel]) <= LEVELS_APART)
    })
}

fn rig() -> Rig {
    let half = std::f32::consts::FRAC_PI_4;
    let fov = Fov { left: -half, right: half, up: half, down: -half };
    Rig {
        eyes: EYE_X.map(|x| Eye { pose: Pose { position: Vec3::X * x, ..Pose::default() }, fov }),
        near: 0.1,
        pitch_correction: 0.0,
        follow_roll: false,
        camera_shake: false,
        vignette: 0.0,
    }
}

/// A plain patch before each eye, and then a textured wall that the depth test must keep behind them.
fn scene() -> (Library, CommandList) {
    let mut library = Library::new(LibraryId::Resident);
    let mut list = CommandList::default();
    let camera =
        Camera { vertical_fov: 1.0, near: 0.1, fade_start: 100.0, far: 200.0, ..Camera::default() };
    list.world.camera(camera);
    let wall = library.add_texture(Bitmap { width: 1, height: 1, texels: vec![WALL] });
    let patches =
        [0, 1].map(|side| square(Vec3::new(EYE_X[side], 0.0, 1.0), 1.0, PATCHES[side], None));
    for mesh in patches.into_iter().chain([square(Vec3::Z * 4.0, 40.0, NEUTRAL, Some(wall))]) {
        list.world.draw(Draw::new(library.add_mesh(mesh), Affine3A::IDENTITY));
    }
    let corner = Rect::new(0, 0, 8, 8);
    list.overlay.fill(corner, WALL);
    list.instruments.fill(corner, WALL);
    list.inset = Some(Inset { camera, area: corner });
    (library, list)
}

fn square(centre: Vec3, side: f32, colour: Rgba, texture: Option<TextureId>) -> Mesh {
    let corner = |share: Vec2| Vertex {
        position: centre + ((share - 0.5) * side).extend(0.0),
        colour,
        ..Vertex::default()
    };
    let triangle = |shares: [Vec2; 3]| Triangle {
        corners: shares.map(corner),
        texture,
        surface: Surface::Solid,
        sides: Sides::Front,
    };
    Mesh {
        triangles: [[Vec2::ZERO, Vec2::Y, Vec2::X], [Vec2::X, Vec2::Y, Vec2::ONE]]
            .map(triangle)
            .into(),
    }
}
