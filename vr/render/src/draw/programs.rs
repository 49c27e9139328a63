//! The shaders, compiled from the sources in `shaders/`.

use std::rc::Rc;

use crate::gl::{Gl, Program};
use crate::plan::{LEFT_OUT, PlacementRecord};
use crate::prepare::PackedVertex;
use crate::{Error, Method};

macro_rules! source {
    ($name:literal) => {
        include_str!(concat!("../../../../shaders/", $name))
    };
}

const VERSION: &str = "#version 430 core\n";

/// Everything that draws a world, for one way of reaching the eyes.
pub struct WorldPrograms {
    pub plain: Program,
    pub opaque: Program,
    pub instruments: Program,
    pub cutout: Program,
    pub multisampled_cutout: Program,
    pub fading: Program,
    pub blended: Program,
    pub sprite: Program,
    pub mask: Program,
    pub vignette: Program,
    /// How many draw one copy of a mesh.
    pub instances: u32,
}

impl WorldPrograms {
    pub fn new(gl: &Rc<Gl>, method: Method) -> Result<Self, Error> {
        let capabilities = gl.capabilities();
        let views = match method {
            Method::TwoPass if capabilities.one_view_shaders || !capabilities.picks_viewport => {
                "ONE_VIEW"
            }
            Method::TwoPass | Method::SinglePass => "INSTANCED_VIEWS",
            Method::Multiview => "MULTIVIEW",
        };
        let instances = method.instances_per_copy();
        let constants = constants(instances);
        let build = |name, vertex, switches: &[&str], fragment| {
            let defines: String =
                switches.iter().chain([&views]).map(|name| format!("#define {name}\n")).collect();
            let view = source!("view.glsl");
            let shared = [source!("stereo.glsl"), view, source!("vertex.glsl")].concat();
            let vertex = [VERSION, &defines, &constants, &shared, vertex].concat();
            Program::new(gl, name, &vertex, &[VERSION, &defines, view, fragment].concat())
        };
        let mesh = source!("mesh.vert");
        let surface = source!("surface.frag");
        let veil = source!("veil.frag");
        Ok(Self {
            plain: build("plain", mesh, &["PLAIN"], source!("plain.frag"))?,
            opaque: build("opaque", mesh, &["OPAQUE"], surface)?,
            instruments: build("instruments", mesh, &["OPAQUE", "INSTRUMENTS"], surface)?,
            cutout: build("cutout", mesh, &["CUTOUT"], surface)?,
            multisampled_cutout: build("cutout", mesh, &["CUTOUT", "MULTISAMPLED"], surface)?,
            fading: build("fading", mesh, &["FADING"], surface)?,
            blended: build("blended", mesh, &[], surface)?,
            sprite: build("sprite", source!("sprite.vert"), &[], surface)?,
            mask: build("mask", source!("mask.vert"), &[], veil)?,
            vignette: build("vignette", source!("vignette.vert"), &[], veil)?,
            instances,
        })
    }
}

/// The numbers that the vertex shaders share with this crate.
fn constants(instances_per_copy: u32) -> String {
    [
        format!("#define INSTANCES_PER_COPY {instances_per_copy}\n"),
        format!("#define LEFT_OUT {LEFT_OUT}\n"),
        format!("#define COLOUR {}u\n", PackedVertex::COLOUR),
        format!("#define OFFSET {}u\n", PackedVertex::OFFSET),
        format!("#define WAVE {}u\n", PackedVertex::WAVE),
        format!("#define SKY {:?}\n", PlacementRecord::SKY),
        format!("#define INDOORS {:?}\n", PlacementRecord::INDOORS),
    ]
    .concat()
}

/// Everything that draws in 2D.
pub struct FlatPrograms {
    pub canvas: Program,
    pub copy: Program,
    pub solve: Program,
    pub crt: Program,
    pub compose: Program,
}

impl FlatPrograms {
    pub fn new(gl: &Rc<Gl>) -> Result<Self, Error> {
        let build = |name, vertex, fragment| {
            Program::new(
                gl,
                name,
                &[VERSION, vertex].concat(),
                &[VERSION, source!("light.glsl"), fragment].concat(),
            )
        };
        let whole = source!("whole.vert");
        Ok(Self {
            canvas: build("canvas", source!("canvas.vert"), source!("canvas.frag"))?,
            copy: build("copy", whole, source!("copy.frag"))?,
            solve: build(
                "solve",
                concat!("#define BOUNDS\n", source!("canvas.vert")),
                source!("solve.frag"),
            )?,
            crt: build("crt", whole, source!("crt.frag"))?,
            compose: build("compose", whole, source!("compose.frag"))?,
        })
    }
}
