//! Catches a driver that lists a stereo extension but draws it wrongly.

use glam::{Affine3A, UVec2, Vec3};
use vr_commands::{
    Bitmap, Camera, CommandList, Draw, Library, Mesh, Shelf, Surface, Triangle, Vertex,
};
use vr_stage::{Eye, EyeImages, EyeLayout, Pose, Rig, Sheet};

use super::{EyeSetup, FlatLook, LoanableImage, Painter};
use crate::{Method, Planner, Prepared, Request};

const EYE_SIZE: UVec2 = UVec2::splat(64);
const LEVELS_APART: u8 = 2;
const LEAST_AGREEMENT: f32 = 0.98;

impl Painter {
    /// Draws a small scene this way and in two passes, and compares them. Afterwards the eyes must be configured.
    pub fn agrees_with_two_passes(&mut self, method: Method, samples: u32) -> bool {
        let (library, list) = scene();
        let Ok(prepared) = Prepared::new(&library) else { return false };
        let (shelves, mask) = (std::mem::take(&mut self.shelves), self.mask.take());
        self.stock(&prepared);
        let pictures = [Method::TwoPass, method]
            .map(|method| self.draw_test(&prepared, &list, method, samples));
        (self.shelves, self.mask) = (shelves, mask);
        let [Some(expected), Some(actual)] = pictures else { return false };
        expected.iter().zip(&actual).all(|(expected, actual)| {
            let agree = |(a, b): &(&[u8; 4], &[u8; 4])| {
                (0..3).all(|channel| a[channel].abs_diff(b[channel]) <= LEVELS_APART)
            };
            let agreeing = expected.texels.iter().zip(&actual.texels).filter(agree).count();
            agreeing as f32 >= LEAST_AGREEMENT * expected.texels.len() as f32
        })
    }

    fn draw_test(
        &mut self,
        library: &Prepared,
        list: &CommandList,
        method: Method,
        samples: u32,
    ) -> Option<[Bitmap; 2]> {
        let images = EyeImages { size: EYE_SIZE, layout: EyeLayout::SideBySide, depth: false };
        self.configure_eyes(EyeSetup { images, method, samples }).ok()?;
        let loan = LoanableImage::for_eyes(&self.gl, images);
        let eyes = Eye::pair(Pose::default());
        let rig = Rig {
            eyes,
            near: 0.01,
            pitch_correction: 0.0,
            follow_roll: false,
            camera_shake: false,
            vignette: 0.0,
        };
        let mut planner = Planner::default();
        planner.stock(library);
        planner.plan(list, Request::Stereo { rig: &rig, method });
        self.begin(&planner, list, FlatLook::Smooth, false);
        self.draw_eyes(&planner, Sheet::Eyes, loan.image(), Some(EYE_SIZE));
        self.accepted(loan.image()).then(|| [0, 1].map(|side| self.read_eye(side).wait()))
    }
}

/// Two shaded triangles that cut through each other, so near that the eyes see them very differently.
fn scene() -> (Library, CommandList) {
    let triangle = |tilt: f32| {
        let corner = |x: f32, y: f32, colour| Vertex {
            position: Vec3::new(x, y, 0.2 + tilt * x),
            colour,
            ..Vertex::default()
        };
        let corners = [
            corner(-0.2, tilt * 0.2, [255, 0, 0, 255]),
            corner(0.2, 0.15, [0, 255, 0, 255]),
            corner(0.0, -0.2, [0, 0, 255, 255]),
        ];
        Triangle { corners, texture: None, surface: Surface::Solid, two_sided: true }
    };
    let mut library = Library::new(Shelf::Resident);
    let mesh = library.add_mesh(Mesh { triangles: vec![triangle(0.5), triangle(-0.5)] });
    let mut list = CommandList::default();
    list.world.camera(Camera { fade_start: 5.0, far: 10.0, ..Camera::default() });
    list.world.draw(Draw::new(mesh, Affine3A::IDENTITY));
    (library, list)
}
