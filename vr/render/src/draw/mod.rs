//! Submits a plan to GL.

mod canvas;
mod compose;
mod eye_route;
mod eyes;
mod programs;
mod screen;
mod simulated_image;
mod test_scene;
mod upload;
mod world;

use std::ops::Range;
use std::rc::Rc;

use glam::{IVec2, UVec2, Vec2, Vec4};
use vr_commands::{Bitmap, CommandList, INSTRUMENTS_SIZE, Rect};
use vr_stage::{Image, SwapchainId};

use crate::gl::{
    Attachment, Filter, Format, Gl, GpuTimes, MeshBuffers, Phase, Program, Sampler, State,
    StaticBuffer, StreamBuffer, Target, Texture, Timer,
};
use crate::plan::{Arena, Output};
use crate::prepare::PackedVertex;
use crate::{Error, Method, Planner};
pub use compose::{Composition, Eyes};
pub use eyes::EyeSetup;
use eyes::EyeTargets;
use programs::{FlatPrograms, WorldPrograms};
pub use screen::FlatLook;
use screen::Screen;
pub use simulated_image::SimulatedImage;
pub use upload::Upload;

/// The instruments are seen at about their own size, so they need few levels.
const INSTRUMENT_LEVELS: u32 = 3;
const BLACK: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

/// Holds the GL objects. A frame calls [`begin`](Self::begin), then whichever methods put out its pictures.
pub struct Renderer {
    gl: Rc<Gl>,
    stream: StreamBuffer,
    /// For shaders that make their own vertices.
    no_mesh: MeshBuffers,
    /// By [`LibraryId`](vr_commands::LibraryId).
    libraries: [Option<GpuLibrary>; 2],
    pictures: Texture,
    live_picture: Option<(u64, Texture)>,
    smooth: Sampler,
    nearest: Sampler,
    flat_programs: FlatPrograms,
    one_view: Rc<WorldPrograms>,
    /// Those of each stereo method that has been used.
    eye_programs: Vec<(Method, Rc<WorldPrograms>)>,
    /// The small setups that have drawn the test scene, and whether each came out right.
    tested: Vec<(EyeSetup, bool)>,
    instruments: Texture,
    inset_depth: Texture,
    overlay: Texture,
    /// Where this frame's stream has the overlay's quads.
    overlay_quads: Range<u32>,
    hud_is_current: bool,
    screen: Screen,
    /// Drawn into after the eyes' pass, for Zink's sake.
    one_pixel: Screen,
    eyes: Option<EyeTargets>,
    /// A copy of both eyes, for the mirror and dumps.
    kept_eyes: Texture,
    /// The hidden area's corners, and how many they are.
    mask: Option<(StaticBuffer, u32)>,
    timer: Timer,
}

struct GpuLibrary {
    meshes: MeshBuffers,
    textures: Texture,
}

impl Renderer {
    /// Builds the shaders for one view. Those of a stereo method come with its first use.
    pub fn new(gl: &Rc<Gl>) -> Result<Self, Error> {
        gl.take_over();
        let stream = StreamBuffer::new(gl, Arena::ROOM);
        let [vertices, indices] =
            [(); 2].map(|()| StaticBuffer::empty(gl, size_of::<PackedVertex>()));
        let one_view = Rc::new(WorldPrograms::new(gl, Method::TwoPass)?);
        Ok(Self {
            gl: gl.clone(),
            no_mesh: MeshBuffers::new(gl, vertices, indices, &stream),
            stream,
            libraries: [None, None],
            pictures: Texture::array(gl, Format::Colour, UVec2::ONE, 1, 1),
            live_picture: None,
            smooth: Sampler::new(gl, Filter::Smooth),
            nearest: Sampler::new(gl, Filter::Nearest),
            flat_programs: FlatPrograms::new(gl)?,
            eye_programs: vec![(Method::TwoPass, one_view.clone())],
            one_view,
            tested: Vec::new(),
            instruments: Texture::array(gl, Format::Colour, INSTRUMENTS_SIZE, 1, INSTRUMENT_LEVELS),
            inset_depth: Texture::array(gl, Format::Depth, INSTRUMENTS_SIZE, 1, 1),
            overlay: Texture::array(gl, Format::Colour, SwapchainId::UI_SIZE, 1, 1),
            overlay_quads: 0..0,
            hud_is_current: false,
            screen: Screen::new(gl, UVec2::ONE),
            one_pixel: Screen::new(gl, UVec2::ONE),
            eyes: None,
            kept_eyes: Texture::array(gl, Format::Colour, UVec2::ONE, 2, 1),
            mask: None,
            timer: Timer::new(gl),
        })
    }

    /// Uploads the pictures that canvases name.
    pub fn set_pictures(&mut self, pictures: &[Bitmap]) {
        let size_of = |picture: &Bitmap| UVec2::new(picture.width, picture.height);
        let size = pictures.iter().map(size_of).fold(UVec2::ONE, UVec2::max);
        self.pictures =
            Texture::array(&self.gl, Format::Colour, size, pictures.len().max(1) as u32, 1);
        let clear = vec![[0; 4]; size.element_product() as usize];
        for (layer, picture) in (0..).zip(pictures) {
            self.pictures.upload(0, layer, size, &clear);
            self.pictures.upload(0, layer, size_of(picture), &picture.texels);
        }
    }

    /// Sets what each lens hides, as triangles of tangents.
    pub fn set_hidden_area(&mut self, eyes: [&[Vec2]; 2]) {
        let anticlockwise = |triangle: &[Vec2; 3]| {
            let [a, b, c] = *triangle;
            if (b - a).perp_dot(c - a) < 0.0 { [a, c, b] } else { [a, b, c] }
        };
        let corners_of = |side: usize| {
            eyes[side]
                .as_chunks()
                .0
                .iter()
                .flat_map(anticlockwise)
                .map(move |corner| corner.extend(side as f32).extend(0.0))
        };
        let corners: Vec<Vec4> = corners_of(0).chain(corners_of(1)).collect();
        let upload =
            || (StaticBuffer::new(&self.gl, bytemuck::cast_slice(&corners)), corners.len() as u32);
        self.mask = (!corners.is_empty()).then(upload);
    }

    /// For when the headset's images have been replaced.
    pub fn forget_images(&mut self) {
        self.gl.take_over();
        self.gl.forget_framebuffers();
        self.hud_is_current = false;
    }

    /// Uploads the frame, and draws all that needs no image from a headset: the instruments, and the overlay or the screen.
    pub fn begin(&mut self, planner: &Planner, list: &CommandList, look: FlatLook, timed: bool) {
        let plan = &planner.plan;
        self.gl.forget_bindings();
        self.timer.next_frame(timed);
        self.stream.upload(plan.arena.bytes());
        self.update_live_picture(list);
        if !plan.instruments.changed.is_empty() || plan.inset.is_some() {
            self.timed(Phase::Instruments, |renderer| renderer.draw_instruments(plan));
        }
        match &plan.output {
            Output::Flat { size, backdrop, overlay } => {
                self.timed(Phase::Mono, |renderer| {
                    renderer.draw_screen(plan, *size, [backdrop, overlay], look)
                });
            }
            Output::Stereo { overlay, .. } => {
                self.overlay_quads = overlay.quads.clone();
                if !overlay.changed.is_empty() {
                    self.timed(Phase::Hud, |renderer| renderer.draw_overlay(overlay));
                }
            }
        }
    }

    /// Fills an image, or an area of it, with one colour in straight alpha.
    pub fn fill(&self, image: Image, area: Option<Rect>, colour: Vec4) {
        self.gl.draw_into(Target::colour(Attachment::Flat(image.texture)));
        self.gl.scissor(area);
        // The exact curve does not matter for the one flat colour that is not black, white or primary.
        let rgb = if image.linear { colour.truncate().powf(2.2) } else { colour.truncate() };
        self.gl.clear_colour(rgb.extend(colour.w).into());
    }

    /// The context that it draws with.
    pub fn gl(&self) -> &Rc<Gl> {
        &self.gl
    }

    /// Ends the frame, and gives the times of each timed one that the GPU has finished since the last call.
    pub fn finished_gpu_times(&mut self) -> impl Iterator<Item = GpuTimes> {
        self.timer.next_frame(false);
        std::iter::from_fn(|| self.timer.poll())
    }

    fn timed(&mut self, phase: Phase, draw: impl FnOnce(&mut Self)) {
        self.timer.begin(phase);
        draw(self);
        self.timer.end();
    }

    /// Runs a whole-viewport shader over `area` of the present target.
    fn cover(
        &self,
        area: Rect,
        program: &Program,
        parameters: &[Vec4],
        source: &Texture,
        sampler: &Sampler,
    ) {
        self.gl.viewport(area);
        self.gl.set(State::COPY);
        program.bind_with(parameters);
        source.bind();
        sampler.bind();
        self.no_mesh.draw_generated(0..3, 1);
    }

    /// Stretches a layer of `source` over `area` of the present target.
    fn copy(&self, source: &Texture, layer: u32, area: Rect, linear: bool) {
        let parameters = Vec4::new(layer as f32, linear.into(), 0.0, 0.0);
        self.cover(area, &self.flat_programs.copy, &[parameters], source, &self.nearest);
    }
}

fn whole(size: UVec2) -> Rect {
    Rect::at(IVec2::ZERO, size.as_ivec2())
}

/// A canvas's area as GL counts it, from the bottom.
fn upside_down(area: Rect, size: UVec2) -> Rect {
    Rect::at(IVec2::new(area.min.x, size.y as i32 - area.max.y), area.size())
}

/// The vertices that shaders make from these quads or sprites.
fn six_each(records: &Range<u32>) -> Range<u32> {
    records.start * 6..records.end * 6
}
